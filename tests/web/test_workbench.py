"""The studio without its page: drafts, saving, corrections and scores."""

import json

import pytest
import yaml

from sgspen.cli.main import run
from sgspen.errors import InputError
from sgspen.rules.loading import load_rules, locate_rules, parse_rules
from sgspen.web.studio.rule_file import RuleFile, self_contained
from sgspen.web.studio.training import _complaint
from sgspen.web.studio.workbench import Material, Workbench

RULES = """\
labels: [word, number]
tokens: '\\S+'
rules:
  all is words: {match: '\\S+', label: word, weight: 0.5}
  digits: {match: '^\\d+', label: number}
"""
NEW_RULE = "  spelled: {words: [two], label: number}\n"
TEXTS = ["1 egg", "two eggs", "salt"]
TWO_EGGS = [("number", 0, 3), ("word", 4, 8)]


def bench_for(folder, rules=RULES):
    (folder / "rules.yaml").write_text(rules)
    return Workbench(folder / "rules.yaml", Material(TEXTS))


def changed(view):
    return {row["text"]: row["was"] for row in view["examples"] if "was" in row}


def test_an_edit_names_the_examples_that_it_changes_and_writes_nothing(tmp_path):
    bench = bench_for(tmp_path)
    view = bench.view(RULES + NEW_RULE)
    assert changed(view) == {"two eggs": [("word", 0, 8)]}
    assert view["examples"][1]["spans"] == TWO_EGGS
    assert changed(bench.view(RULES + "# a comment\n")) == {}
    assert [path.read_text() for path in tmp_path.iterdir()] == [RULES]


def test_labels_and_tokens_can_be_edited(tmp_path):
    draft = RULES.replace("number", "count").replace("'\\S+'\n", "'\\S'\n")
    view = bench_for(tmp_path).view(draft)
    assert list(changed(view)) == ["1 egg"]
    assert view["examples"][0]["spans"] == [("count", 0, 1), ("word", 2, 5)]


def test_ties_depend_neither_on_the_order_of_labels_nor_on_earlier_drafts(tmp_path):
    tied = RULES.replace("  all is words", "  # all is words")
    bench = bench_for(tmp_path, tied)
    bench.view(RULES + NEW_RULE)
    swapped = tied.replace("[word, number]", "[number, word]")
    view = bench.view(swapped)
    assert changed(view) == {}
    bench.save(swapped, tied)
    assert bench_for(tmp_path, swapped).view(swapped)["examples"] == view["examples"]


def test_an_edited_gazetteer_shows_at_once_and_is_no_edit_of_the_rules(tmp_path):
    (tmp_path / "numbers.txt").write_text("three\n")
    (tmp_path / "base.yaml").write_text(RULES + "  listed: {gazetteer: numbers.txt, label: number}")
    text = "extends: base.yaml\n"
    bench = bench_for(tmp_path, text)
    bench.view(text)
    stamp = bench.status()["stamp"]
    (tmp_path / "numbers.txt").write_text("three\ntwo\n")
    assert bench.status()["stamp"] != stamp
    assert bench.view(text)["examples"][1]["spans"] == TWO_EGGS
    assert changed(bench.view(text + "# a comment\n")) == {}


def test_python_named_in_a_draft_never_runs(tmp_path):
    bench = bench_for(tmp_path)
    (tmp_path / "trap.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\nf = min")
    text = RULES + "  trap: {python: 'trap.py:f'}\n"
    bench.report(text), bench.fights(text), bench.explain(text, "3 figs"), bench.save(text, RULES)
    assert bench.view(text)["skipped"] == ["trap"]
    assert not (tmp_path / "ran").exists()


def test_saving_keeps_a_good_file_and_other_editors_work(tmp_path):
    bench, path = bench_for(tmp_path), tmp_path / "rules.yaml"
    with pytest.raises(InputError, match="rules.yaml:6.*unknown label"):
        bench.save(RULES + NEW_RULE.replace("number", "nmber"), RULES)
    assert path.read_text() == RULES
    path.write_text(RULES + "# from elsewhere\n")
    with pytest.raises(InputError, match="changed elsewhere"):
        bench.save(RULES + NEW_RULE, RULES)
    assert path.read_text().endswith("elsewhere\n")


def test_a_pack_is_read_only():
    file = RuleFile(locate_rules("citations-plain"))
    with pytest.raises(InputError, match="read-only"):
        file.save(file.saved_text(), file.saved_text())


def test_corrections_are_scored_explained_and_read_by_the_check(tmp_path, capsys):
    bench = bench_for(tmp_path)
    bench.correct("tagging", "two eggs", [["word", 0, 8]])
    bench.correct("tagging", "salt", [["number", 0, 4]])
    bench.correct("tagging", "two eggs", TWO_EGGS)
    bench.correct("tagging", "9 figs", [["number", 0, 1], ["word", 2, 6]])
    bench.correct("tagging", "salt", None)
    accuracy = bench.view(RULES)["accuracy"]
    assert (accuracy["scored"], accuracy["wrong"]) == ([1, 3], [1])
    assert accuracy["figures"]["token_accuracy"] == 3 / 4
    explained = bench.explain(RULES, "two eggs", TWO_EGGS)
    assert explained["score"] - explained["wantedScore"] == 0.5

    assert run(["rules", "check", str(bench.file.path), str(bench.corrections), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["labelled"]["token_accuracy"] == 3 / 4
    with pytest.raises(InputError, match="within their text"):
        bench.correct("tagging", "salt", [["word", 0, 9]])


@pytest.mark.parametrize("task", ["multilabel", "classification"])
def test_whole_texts_have_every_report(tmp_path, task):
    rules = f"""\
task: {task}
labels: [dairy, spice]
rules:
  eggs: {{words: [egg, eggs], label: dairy, weight: 3}}
  two: {{words: [two], not_label: dairy}}
"""
    bench = bench_for(tmp_path, rules)
    bench.correct(task, "1 egg", [["spice", 0, 5]])
    assert json.loads(bench.corrections.read_text()) == {"text": "1 egg", "labels": ["spice"]}
    assert bench.view(rules)["accuracy"]["wrong"] == [0]
    report = bench.report(rules)
    assert [(row["applies"], row["broken"]) for row in report["rules"]] == [
        ([0, 1], []),
        ([1], [1]),
    ]
    assert report["words"] == [("salt", [2])]
    assert [(fight["loser"], fight["winner"]) for fight in bench.fights(rules)] == [("two", "eggs")]
    explained = bench.explain(rules, "1 egg", [["spice", 0, 5]])
    assert explained["score"] - explained["wantedScore"] == 3


@pytest.mark.parametrize(
    "ending",
    [
        "",
        "rules:",
        "rules:  # mine\n    a: {words: [x], label: word}",
        "rules: {digits: {weight: 2}}",
    ],
)
def test_a_suggested_rule_joins_a_file_of_any_form(tmp_path, ending):
    (tmp_path / "base.yaml").write_text(RULES)
    text, file = f"extends: base.yaml\n{ending}", RuleFile(tmp_path / "rules.yaml")
    settings = {"words": ["no", "été"], "label": "number", "weight": 2.0}
    rules = yaml.safe_load(file.with_rule(text, "digits", settings))["rules"]
    assert rules == {"yet digits": settings, **(yaml.safe_load(text).get("rules") or {})}


@pytest.mark.parametrize("pack", ["citations-plain", "icd9"])
def test_training_gets_the_same_rules(tmp_path, pack):
    rules = load_rules(pack)
    copied = parse_rules(self_contained(rules), tmp_path / "rules.yaml")
    assert (copied.to_dict(), copied.word_lists) == (rules.to_dict(), rules.word_lists)


def test_a_failed_run_is_told_by_its_message_and_not_by_a_warning():
    lines = ["sgspen: warning: few texts", "Device: cpu", "sgspen: bad key:", "- model"]
    assert _complaint(lines) == "bad key: - model"
    assert _complaint([*lines[:2], "Traceback", "MemoryError"]) == "MemoryError"
