"""What a rule file does to unlabeled text, and how it stands to labelled examples."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sgspen.rule_tools.scoring import ScoredRules, is_breakable
from sgspen.rule_tools.sections import Cell, Section, percent, signed
from sgspen.rules.kinds import Rule
from sgspen.search.reward import TIE
from sgspen.tasks.task import Marked, Piece
from sgspen.tokens.segments import UNSCORED
from sgspen.tokens.splitting import Indices

WORDS_SHOWN, _RULES_BLAMED, _MISTAKES_SHOWN = 20, 5, 3
_CURES = {
    "the reward prefers a wrong answer": "change a rule",
    "the reward can't tell them apart": "add a rule",
    "search missed the right one": "raise --budget",
}


@dataclass(frozen=True)
class RuleUse:
    """`coverage` is a share of texts, and `broken` one of the `places` where the rule applies."""

    name: str
    kind: str
    weight: float
    coverage: float
    places: int
    broken: float | None

    @classmethod
    def of(cls, rule: Rule, places: np.ndarray, faults: np.ndarray) -> "RuleUse":
        """From each text's counts."""
        kind, coverage = type(rule).__name__.lower(), float(np.mean(places > 0))
        broken = share_of(faults, places) if is_breakable(rule) else None
        return cls(rule.name, kind, rule.weight, coverage, int(places.sum()), broken)


@dataclass(frozen=True)
class Check:
    """A place is a token, or a text if texts are labelled whole."""

    texts: int
    places: int
    average_reward: float
    rules: list[RuleUse]
    label_shares: dict[str, float]
    """The share of texts where the rules ask for a label, and below, where they don't mind."""
    undecided_shares: dict[str, float]
    never_fire: list[str]
    labels_never_reached: list[str]
    uncovered_places: int
    uncovered_words: dict[str, int]


@dataclass(frozen=True)
class Mistake:
    found: list[Piece]
    labelled: list[Piece]
    lead: float
    """How much higher the found labelling scores than the labelled one."""


@dataclass(frozen=True)
class Accuracy:
    """`precision` is the share of a rule's places where the given labels keep it. `blame` is how
    much a rule adds, in all, to the lead of wrong answers that the reward prefers."""

    texts: int
    scores: dict[str, float]
    precision: dict[str, float | None]
    reward_prefers_wrong: list[Mistake]
    reward_ties: list[Mistake]
    search_missed: list[Mistake]
    blame: dict[str, float]


def check(scored: ScoredRules, best: Indices, applies: Indices, broken: Indices) -> Check:
    """`applies` and `broken` are `scored.tally(best)`."""
    rules, task = scored.rules, scored.task
    uses = [RuleUse.of(*row) for row in zip(rules.rules, applies, broken, strict=True)]
    ties, uncovered = task.undecided(scored.reward, best), ~scored.covered()
    wanted = task.present(best, scored.mask) & ~ties
    shares = dict(zip(rules.labels, wanted.mean(0).tolist(), strict=True))
    words = task.words_at(scored.tokens, np.flatnonzero(uncovered))
    return Check(
        texts=len(best),
        places=len(uncovered),
        average_reward=float(scored.total(best).mean()),
        rules=uses,
        label_shares=shares,
        undecided_shares=dict(zip(rules.labels, ties.mean(0).tolist(), strict=True)),
        never_fire=[use.name for use in uses if not use.places],
        labels_never_reached=[label for label, share in shares.items() if not share],
        uncovered_places=int(uncovered.sum()),
        uncovered_words=dict(words.most_common(WORDS_SHOWN)),
    )


def accuracy(scored: ScoredRules, best: Indices, marked: Marked) -> Accuracy:
    """`marked` has a state, or `UNSCORED`, for each variable of the texts."""
    found = Marked(best[scored.mask], scored.reward.cuts(scored.examples, best)[scored.mask])
    rules, scores = scored.rules.rules, scored.task.scores(found, marked, scored.offsets)
    gold = np.where(scored.mask, marked.states[scored.places], UNSCORED)
    wrong, given = (best != gold) & (gold != UNSCORED), scored.completed(gold, best)
    applies, broken = scored.tally(given)
    favour = scored.rule_scores(best) - scored.rule_scores(given)
    lead = favour.sum(0)

    def mistakes(among: np.ndarray) -> list[Mistake]:
        return [
            Mistake(scored.pieces(i, best[i]), scored.pieces(i, given[i]), float(lead[i]))
            for i in np.flatnonzero(wrong.any(1) & among).tolist()
        ]

    blame = favour[:, wrong.any(1) & (lead > TIE)].sum(1)
    return Accuracy(
        texts=len(best),
        scores=scores,
        precision={
            rule.name: share_of(places - faults, places) if is_breakable(rule) else None
            for rule, places, faults in zip(rules, applies, broken, strict=True)
        },
        reward_prefers_wrong=mistakes(lead > TIE),
        reward_ties=mistakes(abs(lead) <= TIE),
        search_missed=mistakes(lead < -TIE),
        blame={rules[n].name: float(blame[n]) for n in np.argsort(-blame) if blame[n] > TIE},
    )


def share_of(part: np.ndarray, whole: np.ndarray) -> float | None:
    return float(part.sum() / whole.sum()) if whole.any() else None


def _uses_section(title: str, uses: Sequence[RuleUse], labelled: Accuracy | None) -> Section:
    headers = ["rule", "kind", "weight", "coverage", "places", "broken"]
    rows = [
        [u.name, u.kind, f"{u.weight:g}", percent(u.coverage), f"{u.places:,}", percent(u.broken)]
        for u in uses
    ]
    if labelled:
        headers.append("precision")
        for row, use in zip(rows, uses, strict=True):
            row.append(percent(labelled.precision[use.name]))
    return Section(title, headers, rows)


def check_sections(found: Check, place: str, labelled: Accuracy | None = None) -> list[Section]:
    """`place` is the task's."""
    words = ", ".join(f"{word} ({count})" for word, count in found.uncovered_words.items())
    uncovered = f"{found.uncovered_places:,} ({percent(found.uncovered_places / found.places)})"
    gaps = [
        ("rules that never fire", ", ".join(found.never_fire) or "none"),
        ("labels never reached", ", ".join(found.labels_never_reached) or "none"),
        (f"{place} that no rule covers", f"{uncovered}: {words}" if words else "none"),
    ]
    shares = [
        (label, percent(share), percent(found.undecided_shares[label]))
        for label, share in sorted(found.label_shares.items(), key=lambda item: -item[1])
        if share or found.undecided_shares[label]
    ]
    columns = 3 if any(found.undecided_shares.values()) else 2
    title = (
        f"{len(found.rules)} rules on {found.texts:,} texts; "
        f"the best labellings found score {signed(found.average_reward)} on average"
    )
    return [
        _uses_section(title, found.rules, labelled),
        Section(
            "Labels",
            ("label", "share of texts", "undecided")[:columns],
            [row[:columns] for row in shares],
        ),
        Section("Gaps", ("", ""), gaps),
    ]


def accuracy_sections(found: Accuracy) -> list[Section]:
    wrong = (found.reward_prefers_wrong, found.reward_ties, found.search_missed)
    outcomes = [("right", str(found.texts - sum(map(len, wrong))), "")]
    for (cause, cure), mistakes in zip(_CURES.items(), wrong, strict=True):
        outcomes.append((cause, str(len(mistakes)), cure if mistakes else ""))
    scores = [(name, f"{value:.1%}") for name, value in found.scores.items()]
    sections = [
        Section(f"The rules alone, on {found.texts:,} labelled texts", ("score", ""), scores),
        Section("Why they go wrong", ("outcome", "texts", "what helps"), outcomes),
    ]
    if blamed := [(name, signed(lead)) for name, lead in found.blame.items()][:_RULES_BLAMED]:
        sections.append(Section("Rules that favour wrong answers", ("rule", "by, in all"), blamed))
    for cause, mistakes in zip(_CURES, wrong, strict=True):
        rows: list[tuple[str, Cell]] = []
        for mistake in sorted(mistakes, key=lambda m: -abs(m.lead))[:_MISTAKES_SHOWN]:
            rows += [("found", mistake.found), ("labelled", mistake.labelled)]
        if rows:
            sections.append(Section(f"Where {cause}", ("", ""), rows))
    return sections
