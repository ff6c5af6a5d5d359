"""Rules' own examples."""

import pytest

from sgspen.rule_tools.examples import failed_examples
from sgspen.rules.loading import load_rules, pack_names, parse_rules


@pytest.mark.parametrize(
    ("task", "keys", "fires", "silent"),
    [
        ("tagging", "words: [thai], label: a", "cheap thai food", "thailand"),
        ("tagging", r"match: '\d', not_label: a", "for 2", ""),
        ("tagging", "split_after: ','", "a, b", "a b,"),
        ("tagging", "split_after: ',', out_of: a", "a b,", "a b"),
        ("tagging", "split_inside: '<.*>'", "<a>", "a"),
        ("multilabel", "words: [pain], unless: [no], label: a", "some pain", "no pain"),
    ],
)
def test_an_example_fails_where_its_rule_is_silent(tmp_path, task, keys, fires, silent):
    head = f"task: {task}\nlabels: [a, b]\nrules:\n  x: {{{keys}"
    rules = parse_rules(f"{head}, examples: ['{silent}', '{fires}']}}", tmp_path / "r")
    assert failed_examples(rules) == [("x", silent)]
    assert rules.to_dict() == parse_rules(head + "}", tmp_path / "r").to_dict()


@pytest.mark.parametrize("name", pack_names())
def test_the_packs_fire_on_their_examples(name):
    assert failed_examples(load_rules(name)) == []
