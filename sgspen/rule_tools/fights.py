"""Which rules fight: make a broken rule win, search again, and see which other rule then loses."""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from sgspen.batches import spread
from sgspen.rule_tools.scoring import ScoredRules
from sgspen.rule_tools.sections import Section
from sgspen.rules.kinds import MAX_WEIGHT, Rule
from sgspen.search.reward import TIE
from sgspen.search.searches import Search
from sgspen.tokens.splitting import Indices

_TRIALS = 8
_SEARCH = Search()
_SHOWN = 12


@dataclass(frozen=True)
class Fight:
    """`loser` is broken in `broken` texts. In `lost` of the `tried` ones, mending it would cost
    `winner` more than any other rule."""

    loser: str
    winner: str
    broken: int
    lost: int
    tried: int
    example: str


def find_fights(scored: ScoredRules, best: Indices, broken: Indices) -> list[Fight]:
    """The commonest first. `broken[rule, example]` counts the broken places under `best`."""
    rules = scored.rules.rules
    trials = {
        number: np.array(spread(np.flatnonzero(row).tolist(), _TRIALS))
        for number, row in enumerate(broken)
        if row.any() and rules[number].weight > 0  # a bonus is only an offer
    }
    if not trials:
        return []
    mended = np.concatenate([_mended(scored, rules[n], e, best) for n, e in trials.items()])
    examples = np.concatenate(list(trials.values()))
    losers = np.repeat(list(trials), [len(tried) for tried in trials.values()])
    after, before = np.hsplit(
        scored.rule_scores(np.vstack([mended, best[examples]]), np.tile(examples, 2)), 2
    )
    losses = defaultdict(list)
    for loser, example, change in zip(losers, examples, (after - before).T, strict=True):
        if change[loser] > TIE and change.min() < -TIE:
            losses[loser, change.argmin()].append(scored.tokens.texts[example])
    fights = [
        Fight(
            loser=rules[loser].name,
            winner=rules[winner].name,
            broken=int(np.count_nonzero(broken[loser])),
            lost=len(texts),
            tried=len(trials[loser]),
            example=min(texts, key=len),
        )
        for (loser, winner), texts in losses.items()
    ]
    return sorted(fights, key=lambda fight: -fight.broken * fight.lost / fight.tried)


def _mended(scored: ScoredRules, rule: Rule, examples: Indices, best: Indices) -> Indices:
    heaviest = max(abs(other.weight) for other in scored.rules.rules)
    boosted = replace(rule, name="", weight=min(5 * heaviest, MAX_WEIGHT))
    return _SEARCH(scored.table_reward.with_rule(boosted), examples, best[examples], 0)[0]


def fights_section(fights: list[Fight]) -> Section:
    if not fights:
        return Section("No two rules fight.")
    rows = [
        (f.loser, str(f.broken), f.winner, f"{f.lost} of {f.tried}", f.example[:70])
        for f in fights[:_SHOWN]
    ]
    headers = ("rule", "texts broken", "loses to", "in trials", "example")
    return Section(f"Rules that fight ({len(rows)} of {len(fights)} pairs)", headers, rows)
