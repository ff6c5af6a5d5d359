"""What the review page asks of its server. The page keeps the references, and sends them along."""

import hashlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from threading import Lock
from typing import Any

from starlette.routing import Route

from sgspen.citations import Record, dumps, to_records, to_row
from sgspen.citations.lists.link_words import parsed_without_link_words
from sgspen.errors import InputError
from sgspen.files.entry import Entry
from sgspen.files.sources import Source, bytes_source, file_source
from sgspen.tagger.formats import CsvTable, Result, jsonl
from sgspen.tagger.results import MARKER, Parse, Span
from sgspen.tagger.tagger import Tagger
from sgspen.text.entries import stream_entries
from sgspen.web.endpoints import endpoint
from sgspen.web.spans import read_example, token_ranges

MAX_REFERENCES = 10_000
Json = dict[str, Any]


class Review:
    """Each method that `routes` lists answers one of the page's requests."""

    def __init__(self, tagger: Tagger) -> None:
        self.tagger, self._parsing = tagger, Lock()
        self.subject = ""
        self._opening: Json = {"references": [], "notes": []}

    def open(self, path: Path, layout: str, column: str | None, encoding: str | None) -> None:
        """Have the page start with a file's references."""
        self._opening = self._found(file_source(path, encoding), layout, column)
        self.subject = str(path.absolute())

    def routes(self) -> list[Route]:
        requests: list[Any] = [self.start, self.reparse, self.tokens, self.records, self.export]
        uploads = [endpoint(read, upload=True) for read in (self.read, self.read_lines)]
        return [*map(endpoint, requests), *uploads]

    def start(self) -> Json:
        """`version` tells the page whether its kept work began with these references."""
        texts = ascii([reference["text"] for reference in self._opening["references"]])
        return {
            "subject": self.subject,
            "name": Path(self.subject).name,
            "version": hashlib.sha256(texts.encode()).hexdigest(),
            "labels": [*self.tagger.labels, MARKER],
            "limit": MAX_REFERENCES,
            **self._opening,
        }

    def read(self, data: bytes, name: str) -> Json:
        """The references in a document, or in pasted text. `name` is never used as a path."""
        return self._found(bytes_source(data, name), "auto", None)

    def read_lines(self, data: bytes, name: str) -> Json:
        """For an input in which `read` found no list."""
        return self._found(bytes_source(data, name), "plain", None)

    def reparse(self, texts: Any) -> list[Json]:
        if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
            raise InputError("expected a list of texts")
        with self._parsing:
            return list(map(_reference, self.tagger.parse(texts)))

    def tokens(self, text: str) -> list[tuple[int, int]]:
        return token_ranges(text, self.tagger.rules["tokens"])

    def records(self, references: Any) -> list[dict[str, str]]:
        rows = map(to_row, to_records(_parses(references)))
        return [{name: value for name, value in row.items() if value} for row in rows]

    def export(self, references: Any, format: str) -> str:
        parses = _parses(references)
        results = [Result(Entry(p.text, line, {}), p) for line, p in enumerate(parses, 1)]
        if format == "jsonl":
            return "".join(jsonl(results))
        if format == "csv":
            return "".join(_csv(results))
        return dumps(to_records(parses), format)

    def _found(self, source: Source, layout: str, column: str | None) -> Json:
        notes: list[str] = []
        texts = []
        for entry in stream_entries(source, layout, column, True, notes.append):
            if entry.text.strip():
                texts.append(entry.text)
            if len(texts) > MAX_REFERENCES:
                raise InputError(
                    f"{source.name}: over the page's limit of {MAX_REFERENCES:,} references; "
                    "`sgspen parse` takes any number"
                )
        with self._parsing:
            parses = parsed_without_link_words(self.tagger, texts)
        return {"references": list(map(_reference, parses)), "notes": notes}


def _reference(parse: Parse) -> Json:
    return {
        "text": parse.text,
        "spans": [[*span[:3], span.confidence] for span in parse.spans],
        "confidence": parse.confidence,
        "error": parse.error,
    }


def _parses(references: Any) -> list[Parse]:
    if not isinstance(references, list):
        raise InputError("expected a list of references")
    return list(map(_parse, references))


def _parse(reference: Any) -> Parse:
    """A span has its confidence as a fourth value, until the user has checked its reference."""
    match reference:
        case {"text": str(text), "spans": list(spans), "confidence": int() | float() as confidence}:
            pass
        case _:
            raise InputError("a reference needs 'text', 'spans' and 'confidence'")
    fields = read_example(text, spans).fields
    sureness = [span[3] if span[3:] and isinstance(span[3], int | float) else 1.0 for span in spans]
    found = [
        Span(label, start, end, text[start:end], sure)
        for (label, start, end), sure in zip(fields, sureness, strict=True)
    ]
    return Parse(text, found, confidence, reference.get("error"))


def _csv(results: Sequence[Result]) -> Iterator[str]:
    table = CsvTable(list(to_row(Record())), [], False)
    yield "\ufeff" + table.header()  # or Excel takes the file for Windows-1252
    for result, record in zip(results, to_records(r.parse for r in results), strict=True):
        yield table.row(result, to_row(record))
