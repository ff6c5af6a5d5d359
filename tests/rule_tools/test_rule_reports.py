"""`rules check`, `rules explain` and the report after training, against counts made by hand."""

import json
import subprocess
import sys

import numpy as np
import pytest
import yaml

from sgspen.cli.main import run
from sgspen.rule_tools.check import accuracy
from sgspen.rule_tools.disagreement import write_report
from sgspen.rule_tools.scoring import ScoredRules
from sgspen.rules.loading import load_rules
from sgspen.tasks.task import Marked

RULES = r"""
labels: [name, count, year, note]
rules:
  numbers count: {match: '\d+', label: count}
  long numbers are years: {match: '\d{4}', label: year, weight: 3}
  capitals are names: {match: '[A-Z]\w+', label: name, weight: 2}
  never: {words: [zebra], label: note}
  notes cost: {segment: note, weight: 5}
  name first: {first: name, weight: 0.5}
  a count may end: {split_after: '\b\d\b', weight: -0.25}
"""


@pytest.fixture(autouse=True)
def task(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rules.yaml").write_text(RULES)
    (tmp_path / "text.txt").write_text("Ada 1999\nBob 7 cats\n12 Eve\nIda 2001 cats\n")


@pytest.fixture
def report(capsys):
    def report(command, *arguments):
        assert run(["rules", command, "rules.yaml", *arguments, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return report


def test_check_without_labels(report):
    found = report("check", "text.txt")
    assert {r["name"]: (r["coverage"], r["places"], r["broken"]) for r in found["rules"]} == {
        "numbers count": (1, 4, 0.5),
        "long numbers are years": (0.5, 2, 0),
        "capitals are names": (1, 4, 0),
        "never": (0, 0, None),
        "notes cost": (0, 0, None),
        "name first": (1, 4, 0.25),
        "a count may end": (0.25, 1, 0),
    }
    assert found["average_reward"] == (-1 + 0.25 - 0.5 - 1) / 4
    assert found["never_fire"] == ["never", "notes cost"]
    assert found["labels_never_reached"] == ["note"]
    assert found["uncovered_words"] == {"cats": 2}
    assert [(f["loser"], f["winner"], f["lost"]) for f in found["fights"]] == [
        ("numbers count", "long numbers are years", 2),
        ("name first", "numbers count", 1),
    ]


def test_check_with_labels(report, tmp_path):
    (tmp_path / "gold.txt").write_text(
        "<who> Ada </who> <year> 1999 </year>\n<who> Bob </who> <count> 5000 </count>\n"
        "<who> Eve </who> <mystery> 7 </mystery>\n"
    )
    found = report("check", "text.txt", "--labelled", "gold.txt", "--rename", "who=name")[
        "labelled"
    ]
    assert found["token_accuracy"] == 4 / 5
    assert found["precision"]["long numbers are years"] == 0.5
    assert found["precision"]["never"] is None
    assert [mistake["lead"] for mistake in found["reward_prefers_wrong"]] == [2]
    assert found["blame"] == {"long numbers are years": 3}
    assert found["search_missed"] == found["reward_ties"] == []


def test_a_missed_answer_is_told_from_a_wrong_reward_and_a_tie():
    rules = load_rules("rules.yaml")
    scored = ScoredRules(rules, ["Ada 1999", "Bob 5000", "Eve cats"])
    found = accuracy(
        scored, np.array([[0, 1], [0, 2], [0, 0]]), Marked.uncut(np.array([0, 2, 0, 1, 0, 1]))
    )
    causes = (found.search_missed, found.reward_prefers_wrong, found.reward_ties)
    assert [[m.labelled[0].text for m in cause] for cause in causes] == [["Ada"], ["Bob"], ["Eve"]]


@pytest.mark.parametrize("mine", ["count count", "<count> Ada  1999 </count>"])
def test_explain_sets_two_labellings_side_by_side(report, mine):
    found = report("explain", "Ada 1999", "--labelling", mine)
    assert found["best"] == [["name", "Ada"], ["year", "1999"]]
    assert (found["score"], found["given_score"]) == (-1, -5.5)
    assert {s["rule"]: (s["score"], s["given_score"], s["matched"]) for s in found["shares"]} == {
        "numbers count": (-1, 0, ["1999"]),
        "long numbers are years": (0, -3, ["1999"]),
        "capitals are names": (0, -2, ["Ada"]),
        "name first": (0, -0.5, []),
    }


def test_python_rules_steer_the_search_unless_left_out(report, tmp_path):
    (tmp_path / "f.py").write_text("def f(tokens, labels):\n    return 9 * (labels[0] == 'year')")
    (tmp_path / "rules.yaml").write_text(RULES + "  mine: {python: 'f.py:f'}")
    found = report("explain", "Ada", "--budget", "2000")
    assert (found["best"], found["score"]) == ([["year", "Ada"]], 9 - 2 - 0.5)
    assert report("explain", "Ada", "--no-python")["best"] == [["name", "Ada"]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["explain", "rules.yaml", " "], "has 0 tokens"),
        (["explain", "rules.yaml", "a b", "--labelling", "name"], "1 labels for 2 tokens"),
        (["explain", "rules.yaml", "a", "--labelling", "nam"], "did you mean 'name'"),
        (["explain", "rules.yaml", "a", "--labelling", "<name> b </name>"], "is 'b', not 'a'"),
        (["check", "rules.yaml", "gone.txt"], "gone.txt: No such file"),
        (["check", "rules.yaml", "text.txt", "--labelled", "text.txt"], "text.txt:1: expected"),
    ],
)
def test_bad_input_gets_a_message(arguments, message, capsys):
    assert run(["rules", *arguments]) == 1
    assert message in capsys.readouterr().err


def test_text_stays_text_in_a_terminal(capsys):
    assert run(["rules", "explain", "rules.yaml", "A[bold]b\x1b[2J:smile:[/x]"]) == 0
    shown = capsys.readouterr().out
    assert "\x1b" not in shown and "bold" in shown and "smile" in shown


def test_rules_commands_import_no_training_library():
    script = (
        "import sys; from sgspen.cli.main import run; run(['init', 'new']);"
        "run(['rules', 'check', 'rules.yaml', 'text.txt']);"
        "sys.exit(bool({'torch', 'lightning', 'torchmetrics', 'starlette'} & set(sys.modules)))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0 and "Rules that fight" in done.stdout


def test_disagreements_and_suggested_rules(tmp_path):
    rules = RULES + "  rest: {match: '\\S+', label: name, weight: 0.1}"
    (tmp_path / "rules.yaml").write_text(rules)
    texts = ["Ada no 1999 so", "Bob no 3 so", "Eve no 4 rare"]
    labels = np.array([0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 2])  # 1999 as a count breaks a rule
    write_report(tmp_path, load_rules("rules.yaml"), texts, labels)
    text = (tmp_path / "disagreements.txt").read_text(encoding="utf-8")
    assert "long numbers are years 1" in " ".join(text.split())
    # `so` is steadily a name too, but the default labels it already.
    expected = {"suggested count words": {"label": "count", "words": ["no"], "weight": 2}}
    assert yaml.safe_load(text[text.index("\nrules:") :]) == {"rules": expected}
    assert yaml.safe_load((tmp_path / "suggestions.yaml").read_text()) == {"rules": expected}


def test_check_fails_where_a_rule_misses_its_example(tmp_path, capsys):
    pets = "  pets: {words: cat, label: note, examples: [a cat, cats]}"
    (tmp_path / "rules.yaml").write_text(RULES + pets)
    assert run(["rules", "check", "rules.yaml", "text.txt", "--json"]) == 1
    shown = capsys.readouterr()
    assert json.loads(shown.out)["failed_examples"] == [["pets", "cats"]]
    assert "'pets' on 'cats'" in shown.err
