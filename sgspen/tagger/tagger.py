"""Text in, spans out."""

from collections.abc import Iterable
from contextlib import nullcontext
from itertools import accumulate, chain, pairwise
from os import PathLike
from pathlib import Path

from sgspen.errors import InputError
from sgspen.garbage import collector_paused
from sgspen.tagger.compiled.fields import fields_of
from sgspen.tagger.confidence import TEMPERATURE, text_confidences
from sgspen.tagger.inputs import as_texts, chunks
from sgspen.tagger.labeller import Decisions, Labeller
from sgspen.tagger.model import Model
from sgspen.tagger.results import MARKER, Parse, Span
from sgspen.tagger.storage import load_model
from sgspen.tokens.markers import LIST_MARKER, marker_end, without_marker
from sgspen.tokens.splitting import MAX_TOKENS, Tokens, tokenize

BUNDLED = Path(__file__).parent / "citation-model"
MAX_CHARACTERS = 100_000
_WORTH_A_PAUSE = 500


class Tagger(Labeller):
    temperature = TEMPERATURE

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        if self.variables:
            raise InputError("this model labels whole texts; open it with sgspen.load()")

    @classmethod
    def load(cls, folder: str | PathLike[str] | None = None) -> "Tagger":
        return cls(load_model(BUNDLED if folder is None else Path(folder).expanduser()))

    def parse(self, texts: Iterable[str | None]) -> list[Parse]:
        """One result per input, in order. None and NaN count as blank."""
        strings = as_texts(texts)
        with collector_paused() if len(strings) >= _WORTH_A_PAUSE else nullcontext():
            return list(chain.from_iterable(map(self._parse_chunk, chunks(strings))))

    def _parse_chunk(self, texts: list[str]) -> list[Parse]:
        bodies = [text if len(text) <= MAX_CHARACTERS else "" for text in texts]
        markers = map(LIST_MARKER.match, bodies) if self.rules["list_markers"] else ()
        marked = [i for i, marker in enumerate(markers) if marker]
        for i in marked:
            bodies[i] = without_marker(bodies[i])
        tokens = tokenize(bodies, self.rules["tokens"])
        parses = self._to_parses(texts, tokens, self.label_tokens(tokens))
        for i in marked:
            end = marker_end(texts[i])
            marker = texts[i][:end].strip()
            parses[i].spans.insert(0, Span(MARKER, end - len(marker), end, marker, 1.0))
        for i, length in enumerate(tokens.lengths.tolist()):
            if length > MAX_TOKENS or len(texts[i]) > MAX_CHARACTERS:
                limit = f"{MAX_TOKENS:,} tokens or {MAX_CHARACTERS:,} characters"
                parses[i] = Parse(texts[i], [], 0.0, f"longer than the limit of {limit}")
        return parses

    def _to_parses(self, texts: list[str], tokens: Tokens, decisions: Decisions) -> list[Parse]:
        table, confidences, counts = fields_of(tokens, *decisions)
        overall = text_confidences(confidences, counts, self.model.usual_counts)
        names, new = self.labels, tuple.__new__  # which skips a Python-level constructor
        rows = zip(*table.tolist(), confidences.round(4).tolist(), strict=True)
        spans = [
            new(Span, (names[label], start, end, texts[text][start:end], confidence))
            for text, label, start, end, confidence in rows
        ]
        grouped = [spans[a:b] for a, b in pairwise(accumulate(counts.tolist(), initial=0))]
        return list(map(Parse, texts, grouped, overall.round(4).tolist()))
