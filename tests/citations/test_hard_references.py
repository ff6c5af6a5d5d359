"""Regression tests: invented, model-labelled references of kinds that parsers often get wrong.

The bundled model's training text has references in these styles, so they measure no accuracy.
"""

import json
from pathlib import Path

import pytest

import sgspen
from sgspen.text.labelled import parse_tagged

LINES = Path(__file__).with_name("hard_references.jsonl").read_text(encoding="utf-8").splitlines()


def as_parameter(line):
    case = json.loads(line)
    marks = [pytest.mark.xfail(reason=case["fails"], strict=True)] if "fails" in case else []
    return pytest.param(case["tagged"], id=case["difficulty"][:40], marks=marks)


@pytest.mark.parametrize("tagged", list(map(as_parameter, LINES)))
def test_the_bundled_model_still_splits_it(tagged):
    text, fields = parse_tagged(tagged)
    (parse,) = sgspen.load().parse([text])
    assert [span[:3] for span in parse.spans] == list(fields)
