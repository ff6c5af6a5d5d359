import re

import pytest

from sgspen.data import Sample
from sgspen.data.restyling import restyle
from sgspen.errors import InputError
from sgspen.tagger.results import Parse, Span


def parses(confidence):
    return [
        Parse(
            text, [Span(*field, text[field.start : field.end], confidence) for field in fields], 1
        )
        for text, fields in Sample(rules="citations-plain").read()["train"]
    ]


def test_restyled_references_are_seeded_wholly_labelled_and_keep_the_fields_meaning():
    source = parses(1.0)
    examples = restyle(source, 1500, seed=3)
    assert examples == restyle(source, 1500, seed=3) != restyle(source, 1500, seed=4)
    labels = {span.label for parse in source for span in parse.spans}
    assert {field.label for example in examples for field in example.fields} == labels
    for text, fields in examples:
        parts = [(label, text[start:end]) for label, start, end in fields]
        assert "".join(part for _, part in parts).replace(" ", "") == text.replace(" ", "")
        assert not re.search(r"[{}]|<[a-z]+>", text)
        assert all(
            re.search(r"(?i)\d{4}|n\.d|press|forth", part)
            for label, part in parts
            if label == "date"
        )


def test_doubtful_parses_are_not_used():
    with pytest.raises(InputError, match="too few"):
        restyle(parses(0.5), 10, seed=0)
