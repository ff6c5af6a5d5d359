"""The studio's tables. A count is a list of examples' numbers, so that it leads to them."""

from collections import defaultdict
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from sgspen.rule_tools.check import check
from sgspen.rule_tools.examples import failed_examples
from sgspen.rule_tools.explanation import explain
from sgspen.rule_tools.fights import find_fights
from sgspen.rules.kinds import RuleSet
from sgspen.text.examples import Example
from sgspen.web.studio.labelling import Labelled

Json = dict[str, Any]


def _numbers(counts: ArrayLike) -> list[int]:
    return np.flatnonzero(counts).tolist()


def rules_report(labelled: Labelled, rules: RuleSet, path: Path) -> Json:
    """`rules` are those of `labelled`, with the lines that they stand on now."""
    scored, (applies, broken) = labelled.scored, labelled.tally
    found, failures = check(scored, labelled.best, applies, broken), failed_examples(rules)
    rows = [
        {
            "name": rule.name,
            "weight": rule.weight,
            "line": rule.origin[1] if rule.origin and rule.origin[0] == path else None,
            "applies": _numbers(applies[number]),
            "broken": None if use.broken is None else _numbers(broken[number]),
            "misses": [example for name, example in failures if name == rule.name],
        }
        for number, (rule, use) in enumerate(zip(rules.rules, found.rules, strict=True))
    ]
    owners, uncovered = scored.reward.owners, np.flatnonzero(~scored.covered())
    holders = defaultdict(set)
    for place in uncovered:
        for word in scored.task.words_at(scored.tokens, np.array([place])):
            holders[word].add(int(owners[place]))
    return {
        "rules": rows,
        "place": scored.task.place,
        "uncovered": np.unique(owners[uncovered]).tolist(),
        "words": [(word, sorted(holders[word])) for word in found.uncovered_words],
        "undecided": _numbers(scored.task.undecided(scored.reward, labelled.best).any(1)),
        "unreached": found.labels_never_reached,
    }


def fights_report(labelled: Labelled) -> list[Json]:
    broken = labelled.tally[1]
    numbers = {rule.name: number for number, rule in enumerate(labelled.rules.rules)}
    return [
        {
            "loser": fight.loser,
            "winner": fight.winner,
            "broken": _numbers(broken[numbers[fight.loser]]),
            "example": labelled.texts.index(fight.example),
        }
        for fight in find_fights(labelled.scored, labelled.best, broken)
    ]


def explanation(alone: Labelled, wanted: Example | None) -> Json:
    """For a labelling of one text, and the one that the user wants instead."""
    scored, given = alone.scored, None
    if wanted is not None:
        gold = scored.task.gold(scored.tokens, [wanted])
        given = scored.completed(gold[None], alone.best)[0]
    found = explain(scored, 0, alone.best[0], given)
    return {
        "score": found.score,
        "wantedScore": found.given_score,
        "agrees": found.given == found.best,
        "shares": [asdict(share) for share in found.shares],
        "undecided": found.undecided,
    }
