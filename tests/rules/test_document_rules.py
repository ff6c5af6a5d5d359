"""Rules and searches over label sets, against a plain scorer and enumeration."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sgspen.errors import InputError
from sgspen.rules import kinds
from sgspen.rules.kinds import RuleSet
from sgspen.rules.loading import parse_rules
from sgspen.search.searches import Search, exact_search
from sgspen.search.whole_text_reward import WholeTextReward
from sgspen.tasks import task_of
from sgspen.tokens.splitting import tokenize

LABELS, WORDS = tuple("ABCDEF"), ["ant", "bee", "cat", "Dog", "e-l"]
some_labels = st.lists(st.sampled_from(LABELS), min_size=1, max_size=3, unique=True)
some_words = st.lists(st.sampled_from(WORDS), min_size=1, max_size=2)
texts = st.lists(
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=4).map(" ".join), min_size=1, max_size=3
)
conditions = {
    "words": some_words,
    "along_with": some_words | st.just([]),
    "unless": some_words | st.just([]),
}
KEYS = [
    (kinds.Keywords, {**conditions, "label": some_labels}),
    (kinds.Keywords, {**conditions, "not_label": some_labels}),
    (kinds.Price, {"price": some_labels}),
    (kinds.Count, {"max_labels": st.integers(0, 3)}),
    (kinds.Count, {"min_labels": st.integers(1, 2), "max_labels": st.integers(2, 9)}),
    (kinds.Present, {"present": some_labels}),
    (kinds.Excludes, {"label": some_labels, "excludes": some_labels}),
    (kinds.Requires, {"label": some_labels, "requires": some_labels}),
    (kinds.Implies, {"label": some_labels, "implies": some_labels}),
]


@st.composite
def rule_sets(draw, task="multilabel"):
    rules = []
    for number in range(draw(st.integers(1, 8))):
        kind, keys = draw(st.sampled_from([k for k in KEYS if k[0] in kinds.KINDS[task]]))
        weight = draw(st.sampled_from([-1.5, 0.25, 1.0, 2.0, 3.5]))
        rules.append(kind(name=str(number), weight=weight, **draw(st.fixed_dictionaries(keys))))
    return RuleSet(LABELS, tuple(rules), task=task)


def faults(rule, words, chosen, task):
    match rule:
        case kinds.Keywords():
            company = not rule.along_with or words & {*rule.along_with}
            if not (words & {*rule.words} and company) or words & {*rule.unless}:
                return 0
            if rule.not_label:
                return len(chosen & {*rule.not_label})
            return (
                len({*rule.label} - chosen) if task == "multilabel" else not chosen & {*rule.label}
            )
        case kinds.Price():
            return len(chosen & {*rule.price})
        case kinds.Count():
            return max(0, (rule.min_labels or 0) - len(chosen), len(chosen) - rule.max_labels)
        case kinds.Present():
            return not chosen & {*rule.present}
        case kinds.Excludes():
            pairs = {frozenset((a, b)) for a in rule.label for b in rule.excludes if a != b}
            return sum(pair <= chosen for pair in pairs)
        case kinds.Requires():
            return len(chosen & {*rule.label}) * (not chosen & {*rule.requires})
        case kinds.Implies():
            return len(chosen & {*rule.label}) * len({*rule.implies} - chosen)


def plain_reward(rules, text, chosen):
    return -sum(r.weight * faults(r, {*text.split()}, {*chosen}, rules.task) for r in rules.rules)


def subsets(most):
    return [subset for size in range(most + 1) for subset in combinations(LABELS, size)]


def names(row):
    return [label for label, on in zip(LABELS, row, strict=True) if on]


@given(rule_sets(), texts)
def test_every_label_set_scores_as_in_plain_python(rules, texts):
    reward = task_of(rules).reward(tokenize(texts))
    rows = [[label in subset for label in LABELS] for subset in subsets(6)]
    for i, text in enumerate(texts):
        expected = [plain_reward(rules, text, subset) for subset in subsets(6)]
        assert reward([i] * len(rows), rows).tolist() == pytest.approx(expected)


@given(rule_sets("classification"), texts)
def test_every_class_scores_as_in_plain_python_and_search_finds_the_best(rules, texts):
    reward = task_of(rules).reward(tokenize(texts))
    expected = [plain_reward(rules, texts[0], [label]) for label in LABELS]
    assert reward([0] * 6, np.arange(6)[:, None]).tolist() == pytest.approx(expected)
    assert Search()(reward, [0], np.array([[3]]), 0)[1] == pytest.approx(max(expected))


@given(rule_sets(), texts, st.integers(1, 7))
def test_exact_search_equals_enumeration(rules, texts, most):
    found, rewards = exact_search(
        task_of(rules).reward(tokenize(texts)), np.arange(len(texts)), most
    )
    for text, row, reward in zip(texts, found, rewards, strict=True):
        assert row.sum() <= most
        assert reward == pytest.approx(plain_reward(rules, text, names(row)))
        assert reward == pytest.approx(max(plain_reward(rules, text, s) for s in subsets(most)))


@given(rule_sets(), texts, st.sampled_from(["span", "token"]))
def test_search_reports_its_reward_and_never_does_worse(rules, texts, moves):
    reward, start = (
        task_of(rules).reward(tokenize(texts)),
        np.array([[1, 0, 1, 1, 0, 0]] * len(texts)),
    )
    found, rewards = Search(moves, budget=60)(reward, np.arange(len(texts)), start, 1)
    for text, row, value in zip(texts, found, rewards, strict=True):
        assert value == pytest.approx(plain_reward(rules, text, names(row)))
        assert value >= plain_reward(rules, text, "ACD")


def test_search_swaps_and_adds_pairs_where_no_single_change_helps(tmp_path):
    rules = """
    task: multilabel
    labels: [A, B, C, D, E, F]
    rules:
      weak: {words: [ant], label: A, weight: 2}
      strong: {words: [ant], label: B, weight: 3}
      rivals: {label: A, excludes: B, weight: 9}
      pair: {words: [ant], label: [C, D], weight: 2}
      together: {label: [C, D], implies: [C, D], weight: 9}
      few: {max_labels: 0}
    """
    reward = WholeTextReward(parse_rules(rules, tmp_path / "r.yaml"), tokenize(["ant"]))
    assert names(Search()(reward, [0], np.array([[1, 0, 0, 0, 0, 0]]), 0)[0][0]) == ["B", "C", "D"]


def test_search_climbs_a_hierarchy_in_one_move(tmp_path):
    rules = """
    task: multilabel
    labels: [A, B, C, D, E, F]
    rules:
      few: {max_labels: 0}
      word: {words: [ant], label: F, weight: 5}
      up: {label: F, implies: [D, E], weight: 9}
      further: {label: D, implies: A, weight: 9}
    """
    reward = WholeTextReward(parse_rules(rules, tmp_path / "r.yaml"), tokenize(["ant"]))
    assert names(Search(budget=6)(reward, [0], np.zeros((1, 6), int), 0)[0][0]) == list("ADEF")


def test_a_python_rule_gets_the_words_and_the_chosen_labels():
    def spelt(tokens, labels):
        return -len({token[0].upper() for token in tokens} ^ {*labels})

    rules = RuleSet(LABELS, (kinds.Python(name="spelt", python=spelt),), task="multilabel")
    reward = task_of(rules).reward(tokenize(["eel bee"]))
    assert names(Search(budget=20)(reward, [0], np.zeros((1, 6), int), 0)[0][0]) == ["B", "E"]
    with pytest.raises(InputError, match="no Python rule"):
        exact_search(reward, np.array([0]), 2)


@pytest.mark.parametrize("task", kinds.KINDS)
def test_a_price_is_paid_once_by_a_text_that_has_the_label(task):
    rules = RuleSet(("A", "B", "C"), (), task=task)
    reward = task_of(rules).reward(tokenize(["x y z"])).priced(np.array([0, 2.0, -0.5]))
    only_a, with_b, with_c = {
        "tagging": ([0, 0, 0], [1, 0, 1], [2, 2, 0]),
        "multilabel": ([1, 0, 0], [1, 1, 0], [0, 0, 1]),
        "classification": ([0], [1], [2]),
    }[task]
    rewards = reward([0, 0, 0], [only_a, with_b, with_c])
    assert (rewards - rewards[0]).tolist() == [0, -2, 0.5]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("rules: {r: {label: a, implies: b}}", r"r\.yaml:2: .*'implies' needs `task: multilabel`"),
        ("task: multilabel\nrules: {r: {contiguous: a}}", "'contiguous' needs `task: tagging`"),
        ("task: multi-label\nrules: {r: {price: a}}", r"r\.yaml:2: .*did you mean 'multilabel'"),
        ("rules: {r: {label: a, share: 33}}", "from 0 to 1"),
        ("rules: {r: {label: a, share: 0.3, max_share: 0.4}}", "doesn't go with"),
        ("rules: {r: {share: 0.3}}", "needs a 'label'"),
        ("task: multilabel\nrules: {r: {min_labels: 3, max_labels: 1}}", "min_labels <= max"),
    ],
)
def test_mistakes_are_named(lines, message, tmp_path):
    with pytest.raises(InputError, match=message):
        parse_rules(f"labels: [a, b]\n{lines}", tmp_path / "r.yaml")
