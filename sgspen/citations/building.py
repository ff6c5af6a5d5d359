"""Turns tagged spans into records."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate, compress

from sgspen.citations.dates import read_date
from sgspen.citations.identifiers import BARE_ARXIV_ID, Identifier, find_identifiers
from sgspen.citations.name_lists import split_names
from sgspen.citations.numbering import read_pages, read_report, read_volume
from sgspen.citations.record import Date, Name, Record
from sgspen.citations.trimming import TERMINAL_CODE, clean, trim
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

_IN = re.compile(
    r"^(?:(?:[Ii]n|[Dd]ans|[Ee]n|[Ee]m) ?: ?|(?:[Ii]n|[Dd]ans)(?: (?![Vv]i[tv]r?o)|$))"
)
_EDITION = re.compile(
    r"(?:^|[(\[]|(?<=[.,] ))(\d{1,2}(?:st|nd|rd|th|d|e|ème|\.|ª)?|first|second|third|fourth|fifth"
    r"|sixth|rev(?:ised|\.)) ?(?:[eé]d(?:ition|n)?|aufl(?:age)?)\b\.?[)\]]?",
    re.IGNORECASE,
)
_TRANSLATOR = re.compile(
    r"(?:translated by|trans(?:l)?\.(?: by)?|tr\.|traduit par|übersetzt von) (\D+)"
    r"|(\D+), trans\.?",
    re.IGNORECASE,
)
_THESIS = re.compile(
    r"thes[ie]s|th[èe]se|tesis?\b|\bdiss|\bph\.? ?d|master|doctora|mémoire|habilitation|diplom",
    re.IGNORECASE,
)
_UNPUBLISHED = re.compile(r"unpublished|manuscript", re.IGNORECASE)
_CONFERENCE = re.compile(
    r"(?i:\bproc\b|proceedings|\bconf\b|conference|symp|workshop|congr[eè]s|meeting|colloqu|actes"
    r"|advances in neural)|\b[A-Z]{3,}[ -]?['’]?\d\d"
)
_BARE_NUMBER = re.compile(r"(\d{1,3}) (?=[^\W\d])")
_WORD = re.compile(r"\w")
_trimmed_date = lru_cache(maxsize=1024)(trim)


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
    if not parse.spans:
        record.notes = [text] if (text := clean(parse.text)) else []
        return record

    if "\x1b" in parse.text:
        parse = _without_terminal_codes(parse)
    identifiers = list(find_identifiers(parse.text))
    for identifier in identifiers:
        _add_identifier(record, identifier, parse.text)
    fields: dict[str, list[str]] = {}
    for span in _with_title_years(parse):
        text = clean(_without(span, identifiers) if identifiers else span.text)
        if span.label in ("author", "editor"):
            _add_names(record, span.label, text, previous_authors or [])
        elif span.label == MARKER:
            record.marker = text.strip("[]().: ")
        elif _WORD.search(text):
            fields.setdefault(span.label, []).append(text)

    _add_titles(record, fields)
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
    record.type = _type_of(record)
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


def _with_title_years(parse: Parse) -> list[Span]:
    """Once a reference has its date, the year that ends `Annual report 2021` is the title's."""
    spans: list[Span] = []
    for span in parse.spans:
        if (
            span.label == "date"
            and spans
            and spans[-1].label == "title"
            and spans[-1].text[-1:].isalnum()
            and span.text.rstrip(".").isdigit()
            and any(s.label == "date" for s in spans)
        ):
            spans[-1] = spans[-1]._replace(
                end=span.end, text=parse.text[spans[-1].start : span.end]
            )
        else:
            spans.append(span)
    return spans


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


def _add_titles(record: Record, fields: dict[str, list[str]]) -> None:
    for label in ("title", "booktitle", "journal"):
        if label not in fields:
            continue
        joined = ""
        for text in fields.pop(label):
            if label != "title":
                text = _IN.sub("", text.lstrip(" ,.(/"))
            if label != "journal":
                text = _take_edition(record, text, only_at_end=True)
            if part := trim(text, abbreviated=label == "journal"):
                joined += part if not joined else f" {part}" if joined[-1] in ".?!" else f". {part}"
        setattr(record, label, joined)


def _take_edition(record: Record, text: str, only_at_end: bool = False) -> str:
    start = max(len(text) - 30, 0) if only_at_end else 0
    lower = text[start:].lower()
    if record.edition or not ("ed" in lower or "éd" in lower or "aufl" in lower):
        return text
    match = _EDITION.search(text, start)
    if not match or (only_at_end and _WORD.search(text, match.end())):
        return text
    number = re.match(r"\d+", match[1])
    record.edition = number[0] if number else match[1]
    return text[: match.start()] + text[match.end() :].lstrip(" .,")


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
    numbering = read_volume(" ".join(volumes))
    record.volume, record.issue = numbering.volume, numbering.issue
    record.pages = ", ".join(filter(None, (numbering.pages, record.pages)))
    if numbering.year:
        record.date = record.date or Date(int(numbering.year))
        if record.date.year != int(numbering.year):
            record.notes.append(numbering.year)
    if numbering.rest:
        record.notes.append(numbering.rest)


def _add_note(record: Record, text: str) -> None:
    text = trim(_take_edition(record, text))
    if translator := _TRANSLATOR.fullmatch(text) if len(text) < 200 else None:
        record.translator += split_names(translator[1] or translator[2]).names
    elif not record.arxiv and BARE_ARXIV_ID.fullmatch(text):
        record.arxiv = text
    elif _WORD.search(text):
        record.notes.append(text)


def _type_of(record: Record) -> str:
    if _THESIS.search(record.genre):
        return "thesis"
    if record.booktitle:
        return "paper-conference" if _CONFERENCE.search(record.booktitle) else "chapter"
    if record.journal:
        return "article-journal"
    if _UNPUBLISHED.search(record.genre):
        return "manuscript"
    if record.arxiv:
        return "article"
    if record.genre or record.number or (record.institution and not record.publisher):
        return "report"
    if record.publisher or record.location or record.isbn or record.edition:
        return "book"
    return "webpage" if record.url else "document"
