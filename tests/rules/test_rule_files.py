"""Rule files: what they mean, how their mistakes are reported, and their schema."""

import json

import jsonschema
import numpy as np
import pytest
import yaml

from sgspen.cli.init import STARTERS
from sgspen.errors import InputError
from sgspen.rules import matching
from sgspen.rules.loading import PACKS, load_rules, pack_names, parse_rules
from sgspen.rules.mistakes import RuleFileError
from sgspen.rules.schema import PUBLISHED, rule_schema
from sgspen.search.tagging_reward import TaggingReward
from sgspen.tasks.rewording import reworded
from sgspen.tokens.splitting import tokenize

HEAD = "labels: [a, b]\nrules:\n"


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "r.yaml").write_text(text, encoding="utf-8")
        return load_rules(tmp_path / "r.yaml")

    return load


def touched(rules, text):
    tokens = tokenize([text], rules.tokens)
    return [tokens.words[i] for i in matching.Matcher(tokens).touched(rules.rules[0])]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEAD + "  x: {first: a}\n  x: {last: a}", "4: 'x' is already on line 3"),
        (HEAD + "  x: {first: aa}", "3: rule 'x': unknown label 'aa'; did you mean 'a'"),
        (
            HEAD + "  x: {mach: y, label: a}",
            "3: rule 'x': unknown key 'mach'; did you mean 'match'",
        ),
        (HEAD + "  x: {match: '(', label: a}", "3: rule 'x': 'match' is not a valid regex"),
        (HEAD + '  x: {match: "\\bx", label: a}', "3: .*backspace"),
        (HEAD + "  x: {match: '{{y}}', label: a}", "3: .*unknown pattern 'y'"),
        (HEAD + "  x: {match: y}", "3: .*needs a 'label'"),
        (HEAD + "  x: {match: [A-Z], label: a}", "3: .*single quotes"),
        (HEAD + "  x: {words: [!yes , z], label: a}", "3: .*single quotes"),
        (HEAD + "  x: {first: a, weight: high}", "3: .*expected a number"),
        (HEAD + "  x: {first: a, weight: nan}", "3: .*the weight must be"),
        (HEAD + "  x: {weight: 2}", "3: .*overrides no inherited rule"),
        (HEAD + "  x: {gazetteer: gone.txt, label: a}", "3: .*gone.txt"),
        (HEAD + "\tx: {first: a}", "3: not valid YAML"),
        ("labels: [a, a]", "1: 'labels' needs two or more different"),
        ("labels: [a, b c]", "1: a label has only"),
        ("format: 2\nnovelty: 1", "1: this format is newer"),
        ("extends: r.yaml", "1: r.yaml extends itself"),
        ("extends: citation", "1: .*the packs are"),
        ("tokens: 'a*'\n" + HEAD, "1: 'tokens' must not match the empty string"),
        ("", " the rule file is empty"),
    ],
)
def test_a_mistake_is_named_with_its_line(load, text, message):
    with pytest.raises(InputError, match=f"r.yaml:{message}"):
        load(text)


SOUND = """labels: [a, b]
patterns:
  year: '\\d{4}'
  late: '{{year}}s'
rules:
  one: {match: 'x', label: a}
  two: {words: [p, q], label: b}
  three:
    match: 'z'
    label: a
  four: {match: '{{late}}', label: a}
  five: {first: a}
"""


@pytest.mark.parametrize(
    ("right", "slip", "line", "message"),
    [
        ("  one", "   one", 6, "indented"),
        ("  one", " one", 6, "indented"),
        ("  two", "   two", 7, "indented"),
        ("  two", " two", 7, "indented"),
        ("  two", "two", 7, "indented"),
        ("  three", "    three", 8, "indented"),
        ("    label: a", "     label: a", 10, "indented"),
        ("    match: 'z'", "     match: 'z'", 9, "indented"),
        ("  four", "    four", 11, "indent it like"),
        ("  five", "five", 12, "indent it like"),
        ("label: b}", "label: b", 7, "no closing }"),
        ("first: a}", "first: a", 12, "no closing }"),
        ("q]", "q", 7, "no closing ]"),
        ("[a, b]", "[a, b", 1, "no closing ]"),
        ("{words", "words", 7, "no opening {"),
        ("'x',", "'x'", 6, "a comma"),
        ("'x'", "'x", 6, "quote"),
        ("'z'", "'z", 9, "quote"),
        ("'{{late}}'", "'{{late}}", 11, "quote"),
        ("{4}'", "{4}", 3, "quote"),
        ("'x'", '"\\d"', 6, "backslash"),
        ("{4}'", "{4}('", 3, "pattern 'year': not a valid regex"),
        ("}}s'", "}}[s'", 4, "pattern 'late': not a valid regex"),
        ("'z'", "'z)'", 9, "not a valid regex"),
        ("    label: a", "    label: c", 10, "unknown label"),
        ("{4}", "{100000000}", 3, "300,000 characters"),
        ("'z'", "'((z{999}){999}){999}'", 9, "300,000 characters"),
    ],
)
def test_a_slip_is_traced_to_its_own_line(load, tmp_path, right, slip, line, message):
    with pytest.raises(RuleFileError, match=f"r.yaml:{line}: .*{message}") as caught:
        load(SOUND.replace(right, slip, 1))
    assert (caught.value.path, caught.value.line) == (tmp_path / "r.yaml", line)


def test_patterns_that_keep_doubling_are_refused(load):
    doubling = "".join(f"  p{n + 1}: '{{{{p{n}}}}}|{{{{p{n}}}}}'\n" for n in range(40))
    with pytest.raises(InputError, match="pattern 'p1[0-9]': it passes 300,000"):
        load(f"patterns:\n  p0: x\n{doubling}{HEAD}  x: {{match: '{{{{p40}}}}', label: a}}")


def test_a_regex_may_run_over_lines_with_comments(load):
    block = "|\n      # a number\n      No #\\d+  # its digits\n        |a b\n"
    assert load(f"{HEAD}  x:\n    label: a\n    match: {block}").rules[0].match == r"No #\d+|a b"
    spaced = load(f"{HEAD}  x:\n    label: a\n    match: |\n      (?x) a # one\n      b\n")
    assert touched(spaced, "a b ab") == ["ab"]


def test_a_gazetteer_may_be_a_column(load, tmp_path):
    (tmp_path / "menu.csv").write_text('price,dish\n9,"fish, fried"\n4,soup\n')
    source = "gazetteer: menu.csv, column: dish"
    in_rule = load(f"{HEAD}  x: {{{source}, label: a}}")
    named = load(f"patterns:\n  d: {{{source}}}\n{HEAD}  x: {{match: '{{{{d}}}}', label: a}}")
    assert touched(in_rule, "dish 4 soup") == touched(named, "dish 4 soup") == ["soup"]
    with pytest.raises(InputError, match="r.yaml:3: .*column"):
        load(HEAD + "  x: {gazetteer: menu.csv, label: a}")


def test_new_labels_join_a_packs_own(load):
    pack = load_rules("icd9").labels
    assert load("extends: icd9\nlabels: [new]").labels == (*pack, "new")
    assert load(f"extends: icd9\nlabels: {['new', *pack]}").labels == ("new", *pack)
    with pytest.raises(InputError, match="r.yaml:2: .*list only the new ones"):
        load(f"extends: icd9\nlabels: {['new', pack[0]]}")


def test_yaml_scalars_stay_as_typed(load):
    rules = load("labels: [no, yes]\nrules:\n  1.0: {words: [no, 1.0, 1.10, 010, null], label: no}")
    assert rules.labels == ("no", "yes")
    words = touched(rules, "No False 1.10 or 1.1 010 8 null None")
    assert words == ["No", "1", ".", "10", "010", "null"]


def test_a_gazetteer_may_come_from_windows(load, tmp_path):
    (tmp_path / "g.txt").write_bytes("# towns\r\nSão Paulo \r\n\r\nBonn\r\n".encode("utf-16"))
    rules = load(HEAD + "  x: {gazetteer: g.txt, label: a}")
    assert touched(rules, "São  Paulo, BONN, bonn, towns") == ["São", "Paulo", "BONN"]


def test_a_file_extends_a_pack_and_overrides_by_name(load):
    pack = {rule.name: rule for rule in load_rules("addresses").rules}
    mine = load(
        "extends: addresses\nrules:\n  zip code: {weight: 0}\n  country: {weight: 2}\n"
        "  box word: {words: [locker], label: USPSBoxType}\n"
        "  new: {match: '{{zip}}', label: ZipCode}"
    )
    mine = {rule.name: rule for rule in mine.rules}
    assert mine.keys() ^ pack.keys() == {"zip code", "new"}
    assert (mine["country"].weight, mine["country"].match) == (2, pack["country"].match)
    assert (mine["box word"].words, mine["box word"].match) == (("locker",), None)


@pytest.mark.parametrize("texts", [["a" * 60 + "!"], ["a" * 20 + "!"] * 2000], ids=["one", "many"])
def test_a_backtracking_regex_is_stopped_and_named(load, monkeypatch, texts):
    monkeypatch.setattr(matching, "REGEX_SECONDS", 0.1)
    monkeypatch.setattr(matching, "_SECONDS_A_CHARACTER", 0)
    rules = load(HEAD + "  runaway: {match: '(a|aa)+$', label: a}")
    with pytest.raises(InputError, match="r.yaml:3: rule 'runaway': its regex was stopped.*aaa"):
        TaggingReward(rules, tokenize(texts))


def test_a_backtracking_token_pattern_is_refused(load, monkeypatch):
    monkeypatch.setattr(matching, "REGEX_SECONDS", 0.1)
    with pytest.raises(InputError, match="r.yaml:1: 'tokens' was stopped"):
        load("tokens: '(a|aa)+$'\n" + HEAD)


def test_a_python_rule_is_found_beside_its_file(load, tmp_path):
    (tmp_path / "mine.py").write_text("def f(tokens, labels):\n    return labels.count('b')")
    rules = load(HEAD + "  x: {python: 'mine.py:f', weight: 2}\n  y: {first: a}")
    assert TaggingReward(rules, tokenize(["p q r"]))(np.array([0]), [[1, 0, 1]]) == [2 * 2 - 1]


@pytest.mark.parametrize("name", pack_names())
def test_a_stored_pack_reads_back_the_same(name, tmp_path):
    rules = load_rules(name)
    assert parse_rules(yaml.safe_dump(rules.to_dict(), sort_keys=False), tmp_path / "r") == rules


def test_rewording_brings_in_listed_words_and_repeats(load):
    rules = load("patterns:\n  fruit: [fig, plum, lime]\n" + HEAD + "  x: {first: a}")
    texts = ["a ripe fig", "one fig, halved"]
    copies = reworded(texts, rules, 100)
    assert len(copies) == 100 and all(copies)
    assert {"plum", "lime"} <= set(" ".join(copies).lower().split())
    assert copies == reworded(texts, rules, 100) != reworded(texts, rules, 100, seed=1)


def test_the_published_schema_is_current():
    published = json.loads(PUBLISHED.read_text())
    assert published == rule_schema(), "run python -m sgspen.rules.schema"
    jsonschema.Draft7Validator.check_schema(published)


def test_the_schema_accepts_every_shipped_file():
    validator = jsonschema.Draft7Validator(rule_schema())
    paths = [*PACKS.glob("*.yaml"), *STARTERS.glob("*/rules.yaml")]
    assert len(paths) > 4
    for path in paths:
        validator.validate(yaml.safe_load(path.read_text(encoding="utf-8")))


@pytest.mark.parametrize(
    "rule", ["{mach: x, label: a}", "{match: x}", "{first: a, last: a}", "{first: a, weight: x}"]
)
def test_the_schema_refuses_what_the_loader_does(rule):
    document = yaml.safe_load(f"{HEAD}  x: {rule}")
    assert not jsonschema.Draft7Validator(rule_schema()).is_valid(document)
