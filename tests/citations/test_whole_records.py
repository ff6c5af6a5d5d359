"""Regression tests: invented, model-labelled references and the CSL fields that they must give."""

import json
from pathlib import Path

import pytest

import sgspen
from sgspen.citations import dumps, to_records

LINES = Path(__file__).with_name("whole_records.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("case", list(map(json.loads, LINES)), ids=lambda c: c["difficulty"][:40])
def test_the_bundled_model_gives_the_fields(case):
    (item,) = json.loads(dumps(to_records(sgspen.load().parse([case["text"]])), "csl"))
    # The cases give a date's year alone, and names without the mark of a shortened list.
    item["issued"] = {"date-parts": [item["issued"]["date-parts"][0][:1]]}
    item["author"][-1].pop("suffix", None)
    assert {name: item.get(name) for name in case["expect"]} == case["expect"]
