from dataclasses import replace

import numpy as np
import pytest

from sgspen.rules.loading import load_rules
from sgspen.search import stored_tables, tagging_reward
from sgspen.search.tagging_reward import TaggingReward
from sgspen.tokens.splitting import tokenize

RULES = load_rules("citations-plain")
TEXTS = ["A. Ng. On tides. Journal of Tides, 3, 1999.", "B. Li (2001) Sand, pp. 3-9", "In press"]


@pytest.fixture
def folder(monkeypatch, tmp_path):
    monkeypatch.setenv("SGSPEN_CACHE", str(tmp_path))
    monkeypatch.setattr(stored_tables, "FEWEST_TOKENS", 5)
    return tmp_path / "tables"


def files_in(folder):
    return [path for path in folder.glob("*") if not path.suffix]


def in_training(rules=RULES, texts=TEXTS):
    return TaggingReward(rules, tokenize(texts), skip=np.zeros(len(texts), bool)).tables


def assert_equal(tables, expected):
    for ours, theirs in zip(tables, expected, strict=True):
        np.testing.assert_array_equal(ours, theirs, strict=True)
        assert ours.flags.writeable


def test_a_second_run_reads_what_the_first_compiled(folder, monkeypatch):
    expected = TaggingReward(RULES, tokenize(TEXTS)).tables
    assert not files_in(folder)  # texts that are only parsed leave nothing behind
    in_training().token[:] += 1
    monkeypatch.delattr(tagging_reward, "compile_rules")
    assert_equal(in_training(), expected)


def test_other_rules_or_texts_get_their_own_tables(folder):
    heavier = replace(RULES, rules=tuple(replace(rule, weight=7.0) for rule in RULES.rules))
    for rules, texts in ((RULES, TEXTS), (heavier, TEXTS), (RULES, TEXTS[::-1])):
        assert_equal(in_training(rules, texts), TaggingReward(rules, tokenize(texts)).tables)
    assert len(files_in(folder)) == 3


def test_no_damage_changes_a_table(folder):
    expected = in_training()
    (path,) = files_in(folder)
    whole = path.read_bytes()
    flipped = [whole[:i] + bytes([whole[i] ^ 4]) + whole[i + 1 :] for i in range(0, len(whole), 97)]
    for damaged in (b"", whole[:-30], *flipped):
        path.write_bytes(damaged)
        assert_equal(in_training(), expected)


def test_only_the_latest_files_are_kept(folder, monkeypatch):
    monkeypatch.setattr(stored_tables, "FILES_KEPT", 2)
    for year in range(1990, 1994):
        in_training(texts=[*TEXTS, str(year)])
    assert len(files_in(folder)) == 2
