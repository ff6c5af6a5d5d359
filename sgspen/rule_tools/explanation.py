"""Why one text gets its labelling: each rule's share of the score, and of a rival's."""

from dataclasses import dataclass
from itertools import compress

import numpy as np

from sgspen.rule_tools.scoring import ScoredRules
from sgspen.rule_tools.sections import Cell, Section, signed
from sgspen.search.reward import TIE
from sgspen.tasks.task import Piece
from sgspen.tokens.splitting import Indices

_SITES_SHOWN = 4


@dataclass(frozen=True)
class RuleShare:
    rule: str
    score: float
    given_score: float | None
    matched: list[str]
    """The words that a rule matched, or `left|right` for a gap."""


@dataclass(frozen=True)
class Explanation:
    """`shares` holds every rule that scores, and every token rule that matched."""

    best: list[Piece]
    score: float
    given: list[Piece] | None
    given_score: float | None
    shares: list[RuleShare]
    undecided: list[str]
    """The labels that a whole text could as well have as lack."""


def explain(
    scored: ScoredRules, example: int, best: Indices, given: Indices | None = None
) -> Explanation:
    """`best` and `given` are one example's rows of labels."""
    rows = np.stack([best] if given is None else [best, given])
    scores = scored.rule_scores(rows, np.full(len(rows), example))
    shares = []
    for rule, own in zip(scored.rules.rules, scores.tolist(), strict=True):
        matched = scored.task.matched(scored.reward, rule, example)
        if any(own) or matched and getattr(rule, "label", None):
            shares.append(RuleShare(rule.name, own[0], None if given is None else own[1], matched))
    shares.sort(key=lambda s: (-abs(s.score - (s.given_score or 0)), s.score))
    ties = scored.task.undecided(scored.reward, np.tile(best, (len(scored.examples), 1)))
    return Explanation(
        best=scored.pieces(example, best),
        score=float(scores[:, 0].sum()),
        given=None if given is None else scored.pieces(example, given),
        given_score=None if given is None else float(scores[:, 1].sum()),
        shares=shares,
        undecided=list(compress(scored.rules.labels, ties[example])),
    )


def explanation_sections(found: Explanation, given_name: str = "yours") -> list[Section]:
    labellings: list[tuple[Cell, ...]] = [("best found", signed(found.score), found.best)]
    headers = ["rule", "score", "matched"]
    rows = [[s.rule, signed(s.score), _listed(s.matched)] for s in found.shares]
    verdict = [Section(f"Undecided: {', '.join(found.undecided)}")] if found.undecided else []
    if found.given is not None and found.given_score is not None:
        labellings.append((given_name, signed(found.given_score), found.given))
        headers[1:2] = ["best", given_name, "difference"]
        for row, share in zip(rows, found.shares, strict=True):
            theirs = share.given_score or 0.0
            row[2:2] = [signed(theirs), signed(theirs - share.score)]
        verdict.append(Section(_verdict(found, found.given_score - found.score, given_name)))
    return [
        Section("Labelling", ("", "score", "fields"), labellings),
        *verdict,
        Section("Each rule's share" if rows else "No rule scores or matches.", headers, rows),
    ]


def _listed(matched: list[str]) -> str:
    shown = " · ".join(text[:40] for text in matched[:_SITES_SHOWN])
    return f"{shown} …" if len(matched) > _SITES_SHOWN else shown


def _verdict(found: Explanation, gain: float, name: str) -> str:
    if found.given == found.best:
        return "The two labellings are the same."
    if abs(gain) <= TIE:
        return "The rules can't tell the two apart."
    if gain > 0:
        return f"Search missed {name}, which scores {gain:.2f} higher."
    return f"The rules prefer the best found to {name}, by {-gain:.2f}."
