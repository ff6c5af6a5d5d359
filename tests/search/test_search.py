import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from oracle import plain_reward, random_rules, random_text

from sgspen.errors import InputError
from sgspen.rules import kinds
from sgspen.rules.kinds import Match, Python, RuleSet
from sgspen.search.reward import Reward
from sgspen.search.searches import Search, beam_search, random_restarts, search_alone
from sgspen.search.tagging_reward import TaggingReward
from sgspen.tokens.splitting import tokenize

LABELS = ["a", "b", "c"]
PADDING = 99


class Problem:
    def __init__(self, seed, longest=9, count=5, only=kinds.Rule):
        rng = random.Random(seed)
        rules = random_rules(rng, LABELS)
        self.rules = replace(rules, rules=tuple(r for r in rules.rules if isinstance(r, only)))
        self.texts = [random_text(rng, longest) for _ in range(count)]
        self.reward = TaggingReward(self.rules, tokenize(self.texts))
        self.examples = np.arange(count)
        self.mask = np.arange(self.reward.lengths.max()) < self.reward.lengths[:, None]
        labels = np.random.default_rng(seed).integers(3, size=self.mask.shape)
        self.start = np.where(self.mask, labels, PADDING)

    def oracle(self, example, labels):
        names = [LABELS[label] for label in labels[: self.reward.lengths[example]]]
        return plain_reward(self.rules.rules, self.texts[example], names)

    def rescored(self, labels):
        return np.array([self.oracle(example, row) for example, row in enumerate(labels)])

    def optimum(self, example):
        every = product(range(3), repeat=self.reward.lengths[example])
        return max(self.oracle(example, labels) for labels in every)


def test_compiled_reward_equals_plain_python_on_random_rules():
    for seed in range(300):
        problem = Problem(seed)
        rewards = problem.reward(problem.examples, problem.start)
        assert rewards == pytest.approx(problem.rescored(problem.start)), seed


@pytest.mark.parametrize("moves", ["token", "span"])
def test_search_reports_its_reward_and_leaves_padding(moves):
    for seed in range(30):
        problem = Problem(seed)
        found, rewards = Search(moves, 60)(problem.reward, problem.examples, problem.start, seed)
        assert rewards == pytest.approx(problem.rescored(found))
        assert (rewards >= problem.rescored(problem.start)).all()
        assert (found[~problem.mask] == PADDING).all()


def test_truncated_search_meets_the_margin_or_returns_its_start():
    outcomes = set()
    for seed in range(30):
        problem = Problem(seed)
        search = Search("token", 40, margin=2.0)
        found, rewards = search(problem.reward, problem.examples, problem.start, seed)
        moved = (found != problem.start).any(1)
        assert (moved == (rewards > problem.rescored(problem.start) + 2)).all()
        outcomes |= set(moved)
    assert outcomes == {True, False}


def test_truncated_search_stops_at_the_first_gain():
    reward = Reward(lambda _, labels: float((labels != 0).sum()), np.array([8]), 3)
    found, _ = Search("token", 100, margin=1.5)(reward, [0], np.zeros((1, 8), int), 0)
    assert (found != 0).sum() == 2


@pytest.mark.parametrize("moves", ["token", "span"])
def test_budget_is_kept(moves):
    queries = []
    flat = Reward(lambda example, _: queries.append(example) or 0.0, np.array([6, 4]), 3)
    Search(moves, budget=17)(flat, [0, 1], np.zeros((2, 6), int), 0)
    assert queries == [0] * 18 + [1] * 18


@pytest.mark.parametrize("moves", ["token", "span"])
def test_a_python_scorer_searches_as_the_tables_do(moves):
    problem, search = Problem(4), Search(moves, 50)
    in_python = Reward(problem.oracle, problem.reward.lengths, 3)
    in_python.likely_edges = problem.reward.likely_edges
    in_python.near_best = problem.reward.near_best
    compiled, plain = (
        search(r, problem.examples, problem.start, 1) for r in (problem.reward, in_python)
    )
    assert (compiled[0] == plain[0]).all()


def test_a_row_depends_on_the_seed_and_not_on_its_batch():
    problem, search = Problem(1, longest=30), Search(budget=10, beam=0)
    together, _ = search(problem.reward, problem.examples, problem.start, 5)
    alone, _ = search(problem.reward, [3], problem.start[3:4], 5)
    reseeded, _ = search(problem.reward, problem.examples, problem.start, 6)
    assert (alone[0] == together[3]).all()
    assert (reseeded != together).any()
    threaded, _ = search(problem.reward, problem.examples, problem.start, 5, threads=3)
    assert (threaded == together).all()


def with_bonus(problem, example, labels, bonus):
    labels = labels[: problem.reward.lengths[example]]
    earned = sum(bonus[example, t, label] for t, label in enumerate(labels))
    changes = (t for t in range(1, len(labels)) if labels[t - 1] != labels[t])
    return problem.oracle(example, labels) + earned + sum(bonus[example, t, 3] for t in changes)


def shortfalls(problem, search, seed):
    bonus = np.random.default_rng(seed).normal(size=(*problem.start.shape, 4))
    found, _ = search(problem.reward, problem.examples, problem.start, 0, bonus)
    for example, row in enumerate(found):
        every = product(range(3), repeat=problem.reward.lengths[example])
        best = max(with_bonus(problem, example, labels, bonus) for labels in every)
        yield best - with_bonus(problem, example, row, bonus)


def test_dynamic_programming_is_exact_where_the_reward_is_a_sum_over_neighbours():
    local = (kinds.Match, kinds.Split, kinds.Follows, kinds.Edge, kinds.Segment)
    for seed in range(25):
        problem = Problem(seed, longest=4, count=3, only=local)
        assert max(shortfalls(problem, Search(budget=0), seed)) < 2e-3, seed


@pytest.mark.parametrize("search", [Search(budget=0), Search(budget=2000, beam=0, temperature=3)])
def test_with_any_rules_and_bonus_search_is_nearly_always_exact(search):
    missed = [s for n in range(15) for s in shortfalls(Problem(n, 4, 3), search, n)]
    assert np.mean(np.array(missed) < 2e-3) >= 0.9


def test_bonus_steers_the_search_and_stays_out_of_the_reward():
    problem = Problem(2)
    bonus = np.zeros((*problem.start.shape, 4))
    bonus[..., 1] = 1000
    found, rewards = Search()(problem.reward, problem.examples, problem.start, 0, bonus)
    assert (found[problem.mask] == 1).all()
    assert rewards == pytest.approx(problem.rescored(found))


@pytest.mark.parametrize(
    "search",
    [
        lambda reward, examples: beam_search(reward, examples, width=81, restarts=1),
        lambda reward, examples: random_restarts(reward, examples, 300),
        lambda reward, examples: search_alone(reward, examples, 20_000),
    ],
    ids=["beam", "restarts", "spans"],
)
def test_search_with_room_finds_the_enumerated_optimum(search):
    for seed in range(15):
        problem = Problem(seed, longest=4, count=3)
        found, rewards = search(problem.reward, problem.examples)
        assert rewards == pytest.approx([problem.optimum(i) for i in problem.examples])
        assert rewards == pytest.approx(problem.rescored(found))


@pytest.mark.parametrize("width", [1, 2, 5])
def test_a_narrow_beam_ends_where_no_single_change_helps(width):
    for seed in range(8):
        problem = Problem(seed, count=2)
        found, rewards = beam_search(problem.reward, problem.examples, width, restarts=1)
        for example, place in zip(*problem.mask.nonzero(), strict=True):
            for label in range(3):
                changed = found[example].copy()
                changed[place] = label
                assert problem.oracle(example, changed) <= rewards[example] + 1e-6


def test_python_rule_is_added_to_the_tables():
    def long_words_as_b(tokens, labels):
        return sum(len(token) for token, label in zip(tokens, labels, strict=True) if label == "b")

    digits = Match(name="digits", match=r"\d", label="a", weight=7)
    rules = RuleSet(("a", "b"), (digits, Python(name="mine", python=long_words_as_b, weight=2)))
    reward = TaggingReward(rules, tokenize(["xyz 1"]))
    assert reward([0], [[1, 1]]) == [2 * 4 - 7]
    assert Search(budget=50)(reward, [0], [[0, 1]], 0)[0].tolist() == [[1, 0]]


@pytest.mark.parametrize("result", [lambda: float("nan"), lambda: 1 / 0])
def test_failing_python_rule_names_itself_and_the_example(result):
    def mine(tokens, labels):
        return result()

    reward = TaggingReward(RuleSet(("a", "b"), (Python(name="r", python=mine),)), tokenize(["x y"]))
    with pytest.raises(InputError, match=r"mine\(\).*'x y'"):
        reward([0], [[0, 0]])


@pytest.mark.parametrize("labels", [[[0]], [[0, 2]], [[-1, 0]]])
def test_labels_out_of_bounds_never_reach_compiled_code(labels):
    rules = RuleSet(("a", "b"), (Match(name="r", match="x", label="a"),))
    with pytest.raises(ValueError, match="labels"):
        TaggingReward(rules, tokenize(["x y"]))([0], labels)
