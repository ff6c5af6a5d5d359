"""Mends slips in a parse's spans that the spans around them give away."""

import re

from sgspen.tagger.results import MARKER, Parse, Span

_PHRASES = ("title", "booktitle", "journal", "publisher", "institution")
_CONTAINERS = {"booktitle", "journal"}
_LONE_NAME = re.compile(r"[^\W\da-z][^\W\d]{3,}(?:\.(?= [^\W\da-z]|$)|[ ,;]*$)")
_SHORTENED_WORD = re.compile(r"[A-Z][a-z]{0,4}\.")
_SURE = 0.95
"""A span this confident is left alone, as are those that a person gave."""


def mended_spans(parse: Parse) -> list[Span]:
    spans: list[Span] = []
    for span in parse.spans:
        if spans and (_is_rest_of_journal(spans[-1], span) or _opens_journal(spans[-1], span)):
            spans[-1] = _joined(parse, spans[-1], span, "journal")
            continue
        if spans and spans[-1].text[-1:].isalnum():  # fields seldom part between bare words
            if _is_interruption(spans, span):
                spans[-2:] = [_joined(parse, spans[-2], span, span.label)]
                continue
            if _is_rest_of_container(spans[-1], span):
                longer = max(spans[-1], span, key=lambda part: len(part.text))
                spans[-1] = _joined(parse, spans[-1], span, longer.label)
                continue
            if _is_year_of_title(spans, span):
                spans[-1] = _joined(parse, spans[-1], span, "title")
                continue
        spans.append(span)
    return _with_lone_name(spans, parse.text)


def _with_lone_name(spans: list[Span], text: str) -> list[Span]:
    """With no other author, the one word before the title in `Homer. Odyssey.` is the author."""
    start = 1 if spans[0].label == MARKER else 0
    if start == len(spans) or spans[start].label != "title" or spans[start].confidence == 1:
        return spans
    opening, later = spans[start], spans[start + 1 :]
    name = _LONE_NAME.match(opening.text)
    if not name or any(span.label == "author" for span in later):
        return spans
    end = opening.start + name.end()
    if end < opening.end:
        later.insert(0, opening._replace(start=end, text=text[end : opening.end]))
    if not any(span.label == "title" for span in later):
        return spans
    return [*spans[:start], opening._replace(label="author", end=end, text=name[0]), *later]


def _joined(parse: Parse, first: Span, last: Span, label: str) -> Span:
    confidence = min(first.confidence, last.confidence)
    return Span(label, first.start, last.end, parse.text[first.start : last.end], confidence)


def _is_interruption(before: list[Span], span: Span) -> bool:
    """Whether the last span is a few doubtful words in the middle of a title or a name."""
    if len(before) < 2 or span.label not in _PHRASES or before[-2].label != span.label:
        return False
    return before[-1].confidence < _SURE and before[-1].label != "date"


def _is_rest_of_container(last: Span, span: Span) -> bool:
    return {last.label, span.label} <= _CONTAINERS and min(last.confidence, span.confidence) < _SURE


def _is_rest_of_journal(last: Span, span: Span) -> bool:
    """A comma or a full stop sets a journal apart from its place, or from a remark."""
    if last.label != "journal" or span.label not in ("location", "note"):
        return False
    runs_on = last.text[-1:].isalpha() or last.text.endswith(":")
    return runs_on and span.confidence < _SURE and span.text.rstrip(".,").isalpha()


def _opens_journal(last: Span, span: Span) -> bool:
    """Physics gives no title, so the `Can.` before `J. Chem.` is not one."""
    if span.label != "journal" or last.label != "title" or last.confidence >= _SURE:
        return False
    return bool(_SHORTENED_WORD.fullmatch(last.text) and _SHORTENED_WORD.match(span.text))


def _is_year_of_title(before: list[Span], span: Span) -> bool:
    """Once a reference has its date, the year that ends `Annual report 2021` is the title's."""
    if span.label != "date" or before[-1].label != "title":
        return False
    return span.text.rstrip(".").isdigit() and any(other.label == "date" for other in before)
