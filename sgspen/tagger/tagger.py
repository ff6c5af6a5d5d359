"""Text in, spans out."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from sgspen.networks.axes import softmax
from sgspen.tagger.confidence import TEMPERATURE, count_shares, text_confidences
from sgspen.tagger.results import MARKER, Parse, Span
from sgspen.tagger.storage import Model, load_model, save_model
from sgspen.text.markers import LIST_MARKER
from sgspen.text.tokens import MAX_TOKENS, Indices, Tokens, tokenize

BUNDLED = Path(__file__).parent / "citation-model"
MAX_CHARACTERS = 100_000
_TEXTS_AT_ONCE = 4096
_TOKENS_AT_ONCE = 8192
_MARKER = re.compile(LIST_MARKER)


class Tagger:
    """A trained network with its vocabulary and the rule file that it was trained from."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.network, self.rules = model.network.eval(), model.rules
        self.labels: tuple[str, ...] = tuple(self.rules["labels"])

    @classmethod
    def load(cls, folder: str | PathLike[str] | None = None) -> "Tagger":
        return cls(load_model(BUNDLED if folder is None else Path(folder).expanduser()))

    def save(self, folder: str | PathLike[str], dtype: torch.dtype = torch.float32) -> None:
        """Write a folder that doesn't exist yet."""
        save_model(Path(folder), self.model, dtype)

    def accustomed_to(self, texts: Iterable[str]) -> "Tagger":
        """A tagger that doubts a text with fewer fields than nearly all of these have."""
        counts = [sum(span.label != MARKER for span in parse.spans) for parse in self.parse(texts)]
        return Tagger(self.model._replace(usual_counts=count_shares(np.array(counts))))

    def parse(self, texts: Iterable[str | None]) -> list[Parse]:
        """One result per input, in order. None and NaN count as blank."""
        if isinstance(texts, str | bytes):
            raise TypeError("parse() takes a list of strings; for one, call parse([text])[0]")
        remaining, parses = map(_as_text, texts), []
        while chunk := list(islice(remaining, _TEXTS_AT_ONCE)):
            parses += self._parse_chunk(chunk)
        return parses

    @torch.inference_mode()
    def label_tokens(self, tokens: Tokens) -> tuple[Indices, NDArray[np.float32]]:
        """Each token's label number and its probability. Over-long texts are skipped."""
        features = self.model.vocabulary.encode(tokens)
        device = next(self.network.parameters()).device
        labels = np.zeros(len(features), np.int64)
        probabilities = np.zeros(len(features), np.float32)
        for examples in _batches(tokens.lengths):
            places, mask = tokens.grid(examples)
            inputs = (torch.from_numpy(array).to(device) for array in (features[places], mask))
            best, logits = self.network.predict(*inputs)
            chances = softmax(logits.float() / TEMPERATURE).gather(-1, best[..., None])[..., 0]
            places = places[mask]
            labels[places] = best.cpu().numpy()[mask]
            probabilities[places] = chances.cpu().numpy()[mask]
        return labels, probabilities

    def _parse_chunk(self, texts: list[str]) -> list[Parse]:
        bodies = [text if len(text) <= MAX_CHARACTERS else "" for text in texts]
        markers = {}
        if self.rules["list_markers"]:
            markers = {i: found for i, found in enumerate(map(_MARKER.match, bodies)) if found}
            for i, found in markers.items():  # blanked, so that offsets still index the text
                bodies[i] = " " * found.end() + bodies[i][found.end() :]
        tokens = tokenize(bodies, self.rules["tokens"])
        parses = self._to_parses(texts, tokens, *self.label_tokens(tokens))
        for i, found in markers.items():
            marker = found[0].strip()
            start = found[0].index(marker)
            parses[i].spans.insert(0, Span(MARKER, start, start + len(marker), marker, 1.0))
        for i, length in enumerate(tokens.lengths.tolist()):
            if length > MAX_TOKENS or len(texts[i]) > MAX_CHARACTERS:
                limit = f"{MAX_TOKENS:,} tokens or {MAX_CHARACTERS:,} characters"
                parses[i] = Parse(texts[i], [], 0.0, f"longer than the limit of {limit}")
        return parses

    def _to_parses(
        self, texts: list[str], tokens: Tokens, labels: Indices, probabilities: NDArray[np.float32]
    ) -> list[Parse]:
        opens = np.diff(labels, prepend=-1, append=-1) != 0
        opens[tokens.offsets] = True
        edges = np.flatnonzero(opens)
        firsts, lasts = edges[:-1], edges[1:] - 1
        span_offsets = np.searchsorted(firsts, tokens.offsets)
        counts = np.diff(span_offsets)
        owners = np.repeat(np.arange(len(texts)), counts)
        confidences = np.minimum.reduceat(probabilities, firsts).astype(float)
        overall = text_confidences(probabilities, edges, counts, self.model.usual_counts)
        columns = (labels[firsts], tokens.starts[firsts], tokens.ends[lasts], confidences.round(4))
        names, make = self.labels, tuple.__new__  # skips a Python-level constructor
        spans = [
            make(Span, (names[label], start, end, texts[owner][start:end], confidence))
            for owner, label, start, end, confidence in zip(
                owners.tolist(), *(column.tolist() for column in columns), strict=True
            )
        ]
        rows = zip(texts, pairwise(span_offsets.tolist()), overall.round(4).tolist(), strict=True)
        return [Parse(text, spans[a:b], confidence) for text, (a, b), confidence in rows]


def _as_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if value is None or str(value) in ("nan", "<NA>"):  # pandas' blanks
        return ""
    raise TypeError(f"parse() takes strings, got {type(value).__name__}: {value!r:.60}")


def _batches(lengths: Indices) -> Iterator[Indices]:
    """Texts of like length, longest first, so that little of a batch is padding."""
    order = np.argsort(-lengths, kind="stable")
    order = order[(lengths[order] > 0) & (lengths[order] <= MAX_TOKENS)]
    while len(order):
        count = _TOKENS_AT_ONCE // lengths[order[0]]
        yield order[:count]
        order = order[count:]
