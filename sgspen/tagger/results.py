"""What a tagger or a classifier returns."""

from dataclasses import dataclass
from typing import Any, NamedTuple

MARKER = "marker"
"""The label of a list marker such as `[12]`, which is set apart before tagging."""


class Span(NamedTuple):
    """A run of tokens with one label. `text` is `parse.text[start:end]`."""

    label: str
    start: int
    end: int
    text: str
    confidence: float


@dataclass(slots=True)
class Parse:
    """One input, as typed, with spans that cover each of its tokens.

    A blank input has no spans. Nor has one that was refused, and `error` then says why.
    """

    text: str
    spans: list[Span]
    confidence: float
    error: str | None = None

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as in a `jsonl` row."""
        row = {
            "text": self.text,
            "spans": [span._asdict() for span in self.spans],
            "confidence": self.confidence,
        }
        return row if self.error is None else {**row, "error": self.error}


class Label(NamedTuple):
    label: str
    confidence: float


@dataclass(slots=True)
class Labelling:
    """One input, as typed, with its labels, the surest first.

    `confidence` is that of the least sure choice, to give a label or to withhold one. A blank
    input has no labels. Nor has one that was refused, and `error` then says why.
    """

    text: str
    labels: list[Label]
    confidence: float
    error: str | None = None

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as in a `jsonl` row."""
        labels = [label._asdict() for label in self.labels]
        row = {"text": self.text, "labels": labels, "confidence": self.confidence}
        return row if self.error is None else {**row, "error": self.error}
