"""Mends slips in a parse's spans that the spans around them give away."""

from sgspen.tagger.results import Parse, Span

_PHRASES = ("title", "booktitle", "journal", "publisher", "institution")
_CONTAINERS = {"booktitle", "journal"}
_SURE = 0.95
"""A span this confident is left alone, as are those that a person gave."""


def mended_spans(parse: Parse) -> list[Span]:
    spans: list[Span] = []
    for span in parse.spans:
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
    return spans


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


def _is_year_of_title(before: list[Span], span: Span) -> bool:
    """Once a reference has its date, the year that ends `Annual report 2021` is the title's."""
    if span.label != "date" or before[-1].label != "title":
        return False
    return span.text.rstrip(".").isdigit() and any(other.label == "date" for other in before)
