"""Turns tagged spans into records."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate, compress

from sgspen.citations.dates import read_date
from sgspen.citations.identifiers import BARE_ARXIV_ID, Identifier, find_identifiers
from sgspen.citations.mending import mended_spans
from sgspen.citations.name_lists import split_names
from sgspen.citations.numbering import read_pages, read_report, read_volume
from sgspen.citations.record import Date, Name, Record
from sgspen.citations.titles import take_edition, take_medium, without_in
from sgspen.citations.trimming import TERMINAL_CODE, clean, trim
from sgspen.citations.work_types import settle_container, type_of
from sgspen.tagger.results import MARKER, Parse, Span

LABELS = (
    "author",
    "booktitle",
    "date",
    "editor",
    "institution",
    "journal",
    "location",
    "note",
    "pages",
    "publisher",
    "tech",
    "title",
    "volume",
)
SAME_AUTHOR = Name(literal="———")
"""Opens a record's names when they repeat ones that are not known."""

_TRANSLATOR = re.compile(
    r"(?:translated by|trans(?:l)?\.(?: by)?|tr\.|traduit par|übersetzt von|übers\.(?: von)?"
    r"|tradu(?:ção|cción)(?: de|:)?|trad\.(?: de| par)?|пер\.) (\D+)"
    r"|(\D+?)(?:, | \()(?:trans|translators?|trad|übers)\.?\)?",
    re.IGNORECASE,
)
_LONGEST_CREDIT = 200
_ARTICLE_NUMBER = re.compile(r"e?\d{5,9}")
_BARE_NUMBER = re.compile(r"(\d{1,3}) (?=[^\W\d])")
_WORD = re.compile(r"\w")
_trimmed_date = lru_cache(maxsize=4096)(trim)


def is_bibliographic(labels: Iterable[str]) -> bool:
    """Whether a model with these labels gives spans that records can be made from."""
    return set(LABELS) <= set(labels)


def to_records(parses: Iterable[Parse], previous: list[Name] | None = None) -> Iterator[Record]:
    """One record for each parse of a list, in order. `———` stands for the names before it.

    `previous` are the names that stand before the first parse.
    """
    previous = previous or []
    for parse in parses:
        record = to_record(parse, previous)
        previous = names_to_repeat(parse, record, previous)
        yield record


def names_to_repeat(parse: Parse, record: Record, previous: list[Name]) -> list[Name]:
    """What a dash after this record stands for. A refused entry's names are not known."""
    if parse.error:
        return []
    return record.author or record.editor or previous


def to_record(parse: Parse, previous_authors: list[Name] | None = None) -> Record:
    """The record of one reference. One that was not parsed keeps its text as a note."""
    record = Record(text=parse.text, confidence=parse.confidence)
    if "\x1b" in parse.text:
        parse = _without_terminal_codes(parse)
    if not parse.spans:
        if text := clean(parse.text):
            record.notes.append(text)
        return record

    identifiers = list(find_identifiers(parse.text))
    for identifier in identifiers:
        _add_identifier(record, identifier, parse.text)
    fields: dict[str, list[str]] = {}
    for span in mended_spans(parse):
        text = clean(_without(span, identifiers) if identifiers else span.text)
        if span.label in ("author", "editor"):
            _add_names(record, span.label, text, previous_authors or [])
        elif span.label == MARKER:
            record.marker = text.strip("[]().: ")
        elif _WORD.search(text):
            fields.setdefault(span.label, []).append(text)

    medium_code = _add_titles(record, fields)
    for label in ("publisher", "institution", "location"):
        if label in fields:
            setattr(record, label, ", ".join(dict.fromkeys(map(trim, fields.pop(label)))))
    if "tech" in fields:
        record.genre, record.number = read_report(", ".join(map(trim, fields.pop("tech"))))
    _add_date(record, fields.pop("date", []))
    _add_numbering(record, fields.pop("volume", []), fields.pop("pages", []))
    for texts in fields.values():
        for text in texts:
            _add_note(record, text)
    settle_container(record)
    record.type = type_of(record, medium_code)
    return record


def _without_terminal_codes(parse: Parse) -> Parse:
    """They go before fields are cut, since a span or a link may begin or end inside one."""
    kept = [True] * len(parse.text)
    for code in TERMINAL_CODE.finditer(parse.text):
        kept[code.start() : code.end()] = [False] * len(code[0])
    text, moved = "".join(compress(parse.text, kept)), [0, *accumulate(kept)]
    spans = [
        Span(label, moved[start], moved[end], text[moved[start] : moved[end]], confidence)
        for label, start, end, _, confidence in parse.spans
        if moved[start] < moved[end]
    ]
    return Parse(text, spans, parse.confidence)


def _without(span: Span, identifiers: list[Identifier]) -> str:
    kept, position = [], 0
    for identifier in identifiers:
        if identifier.start < span.end and identifier.end > span.start:
            kept.append(span.text[position : max(identifier.start - span.start, 0)])
            position = identifier.end - span.start
    kept.append(span.text[position:])
    return span.text if len(kept) == 1 else " ".join(filter(_WORD.search, kept))


def _add_identifier(record: Record, identifier: Identifier, text: str) -> None:
    kind, value, start, end = identifier
    if kind == "accessed":
        date, complete = read_date(value)
        if complete and not record.accessed:
            record.accessed = date
            return
    elif getattr(record, kind) in ("", value):
        setattr(record, kind, value)
        return
    if note := clean(text[start:end]):
        record.notes.append(note)


def _add_names(record: Record, label: str, text: str, previous: list[Name]) -> None:
    # A list number with no punctuation is not set apart before tagging.
    if not record.marker and (number := _BARE_NUMBER.match(text)):
        record.marker, text = number[1], text[number.end() :]
    found = split_names(text)
    role = "editor" if found.are_editors else label
    names: list[Name] = getattr(record, role)
    if found.repeats and not (record.author or record.editor):
        names += previous or [SAME_AUTHOR]
    names += found.names
    if found.et_al and role not in record.et_al:
        record.et_al.append(role)


def _add_titles(record: Record, fields: dict[str, list[str]]) -> str:
    """Returns the medium code that they show, if any."""
    medium_code, is_contained = "", "booktitle" in fields
    for label in ("title", "booktitle", "journal"):
        if label not in fields:
            continue
        joined = ""
        for text in fields.pop(label):
            text, code, genre = take_medium(text if label == "title" else without_in(text))
            medium_code = medium_code or code
            if genre:
                fields.setdefault("tech", [genre])
            if label != "journal" and not record.edition:
                text, record.edition = take_edition(text, only_at_end=True)
            part = trim(text, abbreviated=label == "journal")
            if joined and part:
                joined += " " if joined[-1] in ".?!" else ". "
            joined += part
        setattr(record, label, joined)
    if is_contained and not (record.booktitle or record.journal or medium_code):
        return "C"  # ABNT leaves a bare `In:` where a meeting has no name
    return medium_code


def _add_date(record: Record, texts: list[str]) -> None:
    if not texts:
        return
    # `(2003). ... May 4` is one date in two places.
    date, complete = read_date(" ".join(dict.fromkeys(map(_trimmed_date, texts))))
    if complete:
        record.date = date
        return
    for text in texts:
        date, complete = read_date(text)
        record.date = record.date or date
        if not complete or date != record.date:
            record.notes.append(trim(text))


def _add_numbering(record: Record, volumes: list[str], pages: list[str]) -> None:
    for text in pages:
        found, rest = read_pages(text)
        record.pages = ", ".join(filter(None, (record.pages, found)))
        if rest:
            record.notes.append(rest)
    if not volumes:
        return
    text = " ".join(volumes)
    dated = record.date is not None and str(record.date.year) not in text
    numbering = read_volume(text, dated, paged=bool(record.pages))
    record.volume, record.issue = numbering.volume, numbering.issue
    record.pages = ", ".join(filter(None, (numbering.pages, record.pages)))
    if numbering.year:
        record.date = record.date or Date(int(numbering.year))
        if record.date.year != int(numbering.year):
            record.notes.append(numbering.year)
    if numbering.rest:
        record.notes.append(numbering.rest)


def _add_note(record: Record, text: str) -> None:
    if not record.edition:
        text, record.edition = take_edition(text)
    text = trim(text)
    if len(text) < _LONGEST_CREDIT and (translator := _TRANSLATOR.fullmatch(text)):
        record.translator += split_names(translator[1] or translator[2]).names
    elif not record.arxiv and BARE_ARXIV_ID.fullmatch(text):
        record.arxiv = text
    elif record.journal and record.volume and not record.pages and _ARTICLE_NUMBER.fullmatch(text):
        record.pages = text
    elif _WORD.search(text):
        record.notes.append(text)
