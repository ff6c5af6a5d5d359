"""Parses built from tagged text, so that records and formats are tested with no model."""

import re

from sgspen.citations import to_record
from sgspen.tagger.results import Parse, Span


def parse_of(tagged):
    """`<title>A title.</title> <date>2003.</date>`; what stands between fields is kept."""
    text, spans = "", []
    parts = re.split(r"<(\w+)>(.*?)</\1>", tagged, flags=re.DOTALL)
    for gap, label, inside in zip(parts[::3], parts[1::3], parts[2::3], strict=False):
        text += gap
        spans.append(Span(label, len(text), len(text) + len(inside), inside, 0.9))
        text += inside
    return Parse(text, spans, 0.8)


def parse_of_fields(*fields):
    text, spans = "", []
    for label, inside in fields:
        spans.append(Span(label, len(text), len(text) + len(inside), inside, 0.9))
        text += inside + " "
    return Parse(text.removesuffix(" "), spans, 0.8)


def record_of(**fields):
    return to_record(parse_of_fields(*fields.items()))
