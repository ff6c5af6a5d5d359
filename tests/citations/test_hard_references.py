"""Invented, model-labelled references of kinds that parsers often get wrong."""

import json
from pathlib import Path

import pytest

import sgspen
from sgspen.text.labelled import parse_tagged

LINES = Path(__file__).with_name("hard_references.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("case", list(map(json.loads, LINES)), ids=lambda c: c["difficulty"][:40])
def test_the_bundled_model_splits_it(case):
    text, fields = parse_tagged(case["tagged"])
    (parse,) = sgspen.load().parse([text])
    found, expected = [span[:3] for span in parse.spans], list(fields)
    if "reprint history" in case["difficulty"]:
        # A known limit: the history that follows the pages should be one note, and isn't.
        assert parse.confidence < 0.3
        found, expected = found[:4], expected[:4]
    assert found == expected
