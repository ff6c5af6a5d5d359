"""What a rule file does to unlabeled text, and how it stands to labelled examples."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from sgspen.rule_tools.scoring import TIE, Piece, ScoredRules, is_breakable
from sgspen.rule_tools.sections import Cell, Section, percent, signed
from sgspen.rules.kinds import Rule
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
    uses = [RuleUse.of(*row) for row in zip(rules.rules, applies, broken, strict=True)]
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
        uncovered_words=dict(words.most_common(WORDS_SHOWN)),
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


def uses_section(
    title: str, uses: Sequence[RuleUse], precision: Mapping[str, float | None] | None
) -> Section:
    headers = ["rule", "kind", "weight", "coverage", "places", "broken"]
    rows = [
        [u.name, u.kind, f"{u.weight:g}", percent(u.coverage), f"{u.places:,}", percent(u.broken)]
        for u in uses
    ]
    if precision is not None:
        headers.append("precision")
        for row, use in zip(rows, uses, strict=True):
            row.append(percent(precision[use.name]))
    return Section(title, headers, rows)


def outcomes_section(title: str, texts: int, wrong: Sequence[int]) -> Section:
    """`wrong` counts the texts for each cause."""
    rows = [("right", str(texts - sum(wrong)), "")]
    for (cause, cure), count in zip(_CURES.items(), wrong, strict=True):
        rows.append((cause, str(count), cure * bool(count)))
    return Section(title, ("outcome", "texts", "what helps"), rows)


def check_sections(found: Check, labelled: Accuracy | None = None) -> list[Section]:
    words = ", ".join(f"{word} ({count})" for word, count in found.uncovered_words.items())
    uncovered = f"{found.uncovered_tokens:,} ({percent(found.uncovered_tokens / found.tokens)})"
    gaps = [
        ("rules that never fire", ", ".join(found.never_fire) or "none"),
        ("labels never reached", ", ".join(found.labels_never_reached) or "none"),
        ("tokens that no rule covers", f"{uncovered}: {words}" if words else "none"),
    ]
    title = (
        f"{len(found.rules)} rules on {found.texts:,} texts ({found.tokens:,} tokens); "
        f"the best labellings found score {signed(found.average_reward)} on average"
    )
    return [
        uses_section(title, found.rules, labelled.precision if labelled else None),
        Section("Gaps", ("", ""), gaps),
    ]


def accuracy_sections(found: Accuracy) -> list[Section]:
    wrong = (found.reward_prefers_wrong, found.reward_ties, found.search_missed)
    title = f"On {found.texts:,} labelled texts, search gets {found.token_accuracy:.1%} of tokens"
    sections = [outcomes_section(title, found.texts, list(map(len, wrong)))]
    if blamed := [(name, signed(lead)) for name, lead in found.blame.items()][:_RULES_BLAMED]:
        sections.append(Section("Rules that favour wrong answers", ("rule", "by, in all"), blamed))
    for cause, mistakes in zip(_CURES, wrong, strict=True):
        rows: list[tuple[str, Cell]] = []
        for mistake in sorted(mistakes, key=lambda m: -abs(m.lead))[:_MISTAKES_SHOWN]:
            rows += [("found", mistake.found), ("labelled", mistake.labelled)]
        if rows:
            sections.append(Section(f"Where {cause}", ("", ""), rows))
    return sections
