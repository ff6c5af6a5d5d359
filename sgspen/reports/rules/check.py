"""What a rule file does to unlabeled text, and how it stands to labelled examples."""

from collections import Counter
from dataclasses import dataclass
from itertools import compress

import numpy as np

from sgspen.reports.rules.scoring import TIE, Piece, ScoredRules, is_breakable
from sgspen.reports.rules.sections import Cell, Section, percent, signed
from sgspen.text.labelled import UNSCORED
from sgspen.text.tokens import Indices

_WORDS_SHOWN, _RULES_BLAMED, _MISTAKES_SHOWN = 20, 5, 3


@dataclass(frozen=True)
class RuleUse:
    """`coverage` is a share of texts, and `broken` one of the `places` where the rule applies."""

    name: str
    kind: str
    weight: float
    coverage: float
    places: int
    broken: float | None


@dataclass(frozen=True)
class Check:
    texts: int
    tokens: int
    average_reward: float
    rules: list[RuleUse]
    never_fire: list[str]
    labels_never_reached: list[str]
    uncovered_tokens: int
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
    token_accuracy: float
    precision: dict[str, float | None]
    reward_prefers_wrong: list[Mistake]
    reward_ties: list[Mistake]
    search_missed: list[Mistake]
    blame: dict[str, float]


def check(scored: ScoredRules, best: Indices, applies: Indices, broken: Indices) -> Check:
    """`applies` and `broken` are `scored.tally(best)`."""
    corpus, rules = scored.corpus, scored.rules
    uses = [
        RuleUse(
            name=rule.name,
            kind=type(rule).__name__.lower(),
            weight=rule.weight,
            coverage=float(np.mean(places > 0)),
            places=int(places.sum()),
            broken=_share(faults, places) if is_breakable(rule) else None,
        )
        for rule, places, faults in zip(rules.rules, applies, broken, strict=True)
    ]
    reached, uncovered = set(best[corpus.mask].tolist()), ~scored.covered()
    words = Counter(map(str.lower, compress(corpus.tokens.words, uncovered)))
    return Check(
        texts=len(best),
        tokens=len(uncovered),
        average_reward=float(scored.total(best).mean()),
        rules=uses,
        never_fire=[use.name for use in uses if not use.places],
        labels_never_reached=[name for i, name in enumerate(rules.labels) if i not in reached],
        uncovered_tokens=int(uncovered.sum()),
        uncovered_words=dict(words.most_common(_WORDS_SHOWN)),
    )


def accuracy(scored: ScoredRules, best: Indices, gold: Indices) -> Accuracy:
    """`gold` has a label number, or `UNSCORED`, for each token of the corpus."""
    corpus, rules = scored.corpus, scored.rules.rules
    gold = np.where(corpus.mask, gold[corpus.places], UNSCORED)
    wrong, given = (best != gold) & (gold != UNSCORED), scored.completed(gold, best)
    applies, broken = scored.tally(given)
    favour = scored.shares(best) - scored.shares(given)
    lead = favour.sum(0)

    def mistakes(among: np.ndarray) -> list[Mistake]:
        return [
            Mistake(scored.pieces(i, best[i]), scored.pieces(i, given[i]), float(lead[i]))
            for i in np.flatnonzero(wrong.any(1) & among).tolist()
        ]

    blame = favour[:, wrong.any(1) & (lead > TIE)].sum(1)
    return Accuracy(
        texts=len(best),
        token_accuracy=float(1 - wrong.sum() / (gold != UNSCORED).sum()),
        precision={
            rule.name: _share(places - faults, places) if is_breakable(rule) else None
            for rule, places, faults in zip(rules, applies, broken, strict=True)
        },
        reward_prefers_wrong=mistakes(lead > TIE),
        reward_ties=mistakes(abs(lead) <= TIE),
        search_missed=mistakes(lead < -TIE),
        blame={rules[n].name: float(blame[n]) for n in np.argsort(-blame) if blame[n] > TIE},
    )


def _share(part: Indices, whole: Indices) -> float | None:
    return float(part.sum() / whole.sum()) if whole.any() else None


def check_sections(found: Check, labelled: Accuracy | None = None) -> list[Section]:
    headers = ["rule", "kind", "weight", "coverage", "places", "broken"]
    rows = [
        [u.name, u.kind, f"{u.weight:g}", percent(u.coverage), f"{u.places:,}", percent(u.broken)]
        for u in found.rules
    ]
    if labelled:
        headers.append("precision")
        for row, use in zip(rows, found.rules, strict=True):
            row.append(percent(labelled.precision[use.name]))
    words = ", ".join(f"{word} ({count})" for word, count in found.uncovered_words.items())
    uncovered = f"{found.uncovered_tokens:,} ({percent(found.uncovered_tokens / found.tokens)})"
    gaps = [
        ("rules that never fire", ", ".join(found.never_fire) or "none"),
        ("labels never reached", ", ".join(found.labels_never_reached) or "none"),
        ("tokens that no rule covers", f"{uncovered}: {words}" if words else "none"),
    ]
    title = (
        f"{len(rows)} rules on {found.texts:,} texts ({found.tokens:,} tokens); "
        f"the best labellings found score {signed(found.average_reward)} on average"
    )
    return [Section(title, headers, rows), Section("Gaps", ("", ""), gaps)]


def accuracy_sections(found: Accuracy) -> list[Section]:
    causes = {
        "the reward prefers a wrong answer": (found.reward_prefers_wrong, "change a rule"),
        "the reward can't tell them apart": (found.reward_ties, "add a rule"),
        "search missed the right one": (found.search_missed, "raise --budget"),
    }
    right = found.texts - sum(len(mistakes) for mistakes, _ in causes.values())
    outcomes = [("right", str(right), "")]
    outcomes += [
        (cause, str(len(some)), cure * bool(some)) for cause, (some, cure) in causes.items()
    ]
    title = f"On {found.texts:,} labelled texts, search gets {found.token_accuracy:.1%} of tokens"
    sections = [Section(title, ("outcome", "texts", "what helps"), outcomes)]
    if blamed := [(name, signed(lead)) for name, lead in found.blame.items()][:_RULES_BLAMED]:
        sections.append(Section("Rules that favour wrong answers", ("rule", "by, in all"), blamed))
    for cause, (mistakes, _) in causes.items():
        rows: list[tuple[str, Cell]] = []
        for mistake in sorted(mistakes, key=lambda m: -abs(m.lead))[:_MISTAKES_SHOWN]:
            rows += [("found", mistake.found), ("labelled", mistake.labelled)]
        if rows:
            sections.append(Section(f"Where {cause}", ("", ""), rows))
    return sections
