"""`rules check` and `rules explain` for rules that label whole texts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from sgspen.rule_tools.check import (
    WORDS_SHOWN,
    RuleUse,
    outcomes_section,
    share_of,
    uses_section,
)
from sgspen.rule_tools.scoring import TIE, is_breakable, timed_tokens
from sgspen.rule_tools.sections import Section, percent, signed
from sgspen.rules import kinds
from sgspen.rules.keywords import Flags, firing
from sgspen.rules.kinds import Keywords, Python, Rule, RuleSet
from sgspen.rules.whole_text_tables import chosen_labels, compile_document_rules
from sgspen.search.reward import Reward, RuleReward, Scores
from sgspen.search.searches import Search

_PYTHON_SLOWDOWN = 20


class ScoredDocuments:
    """Labellings are `[texts, labels]` flags."""

    def __init__(self, rules: RuleSet, texts: Sequence[str]) -> None:
        self.rules, self.tokens = rules, timed_tokens(texts, rules.tokens)
        self.reward, self.firing = RuleReward(rules, self.tokens), firing(rules, self.tokens)
        self.examples = np.arange(len(texts))

    def best(self, budget: int) -> Flags:
        start = np.zeros((len(self.examples), self.reward.lengths[0]), np.int64)
        budget //= _PYTHON_SLOWDOWN if self.reward.functions else 1
        found, _ = Search(budget=budget)(self.reward, self.examples, start, 0)
        return chosen_labels(found, len(self.rules.labels))

    def rule_scores(self, chosen: Flags) -> Scores:
        """`[rules, texts]`: each rule's score. The rules' scores add up to the reward."""
        scores = [
            self._alone(rule)(self.examples, self._states(chosen)) for rule in self.rules.rules
        ]
        return np.reshape(scores, (-1, len(chosen)))

    def undecided(self, best: Flags) -> Flags:
        """Where a label could as well be given as withheld."""
        reward, single = self.reward(self.examples, self._states(best)), self.reward.lengths[0] == 1
        ties = np.zeros_like(best)
        for label, flag in enumerate(np.eye(best.shape[1], dtype=np.bool_)):
            other = np.broadcast_to(flag, best.shape) if single else best ^ flag
            ties[:, label] = abs(self.reward(self.examples, self._states(other)) - reward) < TIE
        return ties & (ties.sum(1, keepdims=True) > single)

    def _states(self, chosen: Flags) -> np.ndarray:
        return chosen.argmax(1)[:, None] if self.reward.lengths[0] == 1 else chosen.astype(int)

    def _alone(self, rule: Rule) -> Reward:
        alone = replace(self.rules, rules=(rule,))
        if isinstance(rule, Python):
            return RuleReward(alone, self.tokens)
        tables = compile_document_rules(alone, len(self.examples), self.firing)
        return Reward(tables, self.reward.lengths, self.reward.states)

    def tally(self, chosen: Flags) -> tuple[Flags, Flags]:
        """`[rules, texts]` twice: where a rule applies, and where it is broken."""
        rules = self.rules.rules
        applies = np.array([self._applies(rule, chosen) for rule in rules]).reshape(-1, len(chosen))
        costs = np.array([[rule.weight > 0] for rule in rules]).reshape(-1, 1)
        return applies, applies & ((self.rule_scores(chosen) != 0) == costs)

    def _applies(self, rule: Rule, chosen: Flags) -> Flags:
        if isinstance(rule, Keywords):
            return self.firing[rule.name]
        if isinstance(rule, kinds.Count | kinds.Present | Python):
            return np.ones(len(chosen), np.bool_)
        named = getattr(rule, "label", None) or list(rule.named_labels())
        return np.asarray(chosen[:, np.isin(self.rules.labels, named)].any(1))


@dataclass(frozen=True)
class DocumentCheck:
    texts: int
    average_reward: float
    rules: list[RuleUse]
    label_shares: dict[str, float]
    """The share of texts where the rules ask for a label, and below, where they don't mind."""
    undecided_shares: dict[str, float]
    never_fire: list[str]
    labels_never_reached: list[str]
    uncovered_texts: int
    uncovered_words: dict[str, int]


@dataclass(frozen=True)
class DocumentAccuracy:
    """`precision` is the share of a rule's texts where the given labels keep it. The counts are of
    the wrong label sets, by cause."""

    texts: int
    example_f1: float
    precision: dict[str, float | None]
    reward_prefers_wrong: int
    reward_ties: int
    search_missed: int


def check_documents(scored: ScoredDocuments, best: Flags) -> DocumentCheck:
    rules, tokens = scored.rules, scored.tokens
    applies, broken = scored.tally(best)
    uses = [RuleUse.of(*row) for row in zip(rules.rules, applies, broken, strict=True)]
    suggests = np.array([isinstance(r, Keywords) and bool(r.label) for r in rules.rules], np.bool_)
    uncovered = np.flatnonzero(~applies[suggests].any(0))
    bags = (dict.fromkeys(map(str.lower, tokens.words[tokens.rows(i)])) for i in uncovered.tolist())
    words = Counter(word for bag in bags for word in bag if any(map(str.isalpha, word)))
    ties = scored.undecided(best)
    shares = dict(zip(rules.labels, (best & ~ties).mean(0).tolist(), strict=True))
    return DocumentCheck(
        texts=len(best),
        average_reward=float(scored.rule_scores(best).sum(0).mean()),
        rules=uses,
        label_shares=shares,
        undecided_shares=dict(zip(rules.labels, ties.mean(0).tolist(), strict=True)),
        never_fire=[use.name for use in uses if not use.places],
        labels_never_reached=[label for label, share in shares.items() if not share],
        uncovered_texts=len(uncovered),
        uncovered_words=dict(words.most_common(WORDS_SHOWN)),
    )


def document_accuracy(scored: ScoredDocuments, best: Flags, gold: Flags) -> DocumentAccuracy:
    applies, broken = scored.tally(gold)
    lead = (scored.rule_scores(best) - scored.rule_scores(gold)).sum(0)[(best != gold).any(1)]
    both: NDArray[np.int64] = best.sum(1) + gold.sum(1)
    rows = zip(scored.rules.rules, applies, broken, strict=True)
    return DocumentAccuracy(
        texts=len(best),
        example_f1=float(np.where(both, 2 * (best & gold).sum(1) / both.clip(1), 1).mean()),
        precision={r.name: share_of(a & ~b, a) if is_breakable(r) else None for r, a, b in rows},
        reward_prefers_wrong=int((lead > TIE).sum()),
        reward_ties=int((abs(lead) <= TIE).sum()),
        search_missed=int((lead < -TIE).sum()),
    )


def document_sections(found: DocumentCheck, labelled: DocumentAccuracy | None) -> list[Section]:
    title = (
        f"{len(found.rules)} rules on {found.texts:,} texts; "
        f"the best labels found score {signed(found.average_reward)} on average"
    )
    shares = [
        (label, percent(share), percent(found.undecided_shares[label]))
        for label, share in sorted(found.label_shares.items(), key=lambda item: -item[1])
        if share or found.undecided_shares[label]
    ]
    words = ", ".join(f"{word} ({count})" for word, count in found.uncovered_words.items())
    uncovered = f"{found.uncovered_texts:,} ({percent(found.uncovered_texts / found.texts)})"
    gaps = [
        ("rules that never fire", ", ".join(found.never_fire) or "none"),
        ("labels never reached", ", ".join(found.labels_never_reached) or "none"),
        ("texts with no keyword", f"{uncovered}: {words}" if found.uncovered_texts else "none"),
    ]
    sections = [
        uses_section(title, found.rules, labelled.precision if labelled else None),
        Section("Labels", ("label", "share of texts", "undecided"), shares),
        Section("Gaps", ("", ""), gaps),
    ]
    if labelled:
        title = (
            f"On {labelled.texts:,} labelled texts, search has an F1 of {labelled.example_f1:.1%}"
        )
        sections.append(
            outcomes_section(
                title,
                labelled.texts,
                (labelled.reward_prefers_wrong, labelled.reward_ties, labelled.search_missed),
            )
        )
    return sections


@dataclass(frozen=True)
class ScoredLabels:
    labels: list[str]
    undecided: list[str]
    reward: float
    shares: dict[str, float]
    """Each rule's score, for the rules that apply or cost something."""


def explain_document(scored: ScoredDocuments, chosen: Flags) -> ScoredLabels:
    """For a corpus of one text."""
    shares, (applies, _) = scored.rule_scores(chosen)[:, 0], scored.tally(chosen)
    rows = zip(scored.rules.rules, shares.tolist(), applies[:, 0], strict=True)
    return ScoredLabels(
        list(compress(scored.rules.labels, chosen[0])),
        list(compress(scored.rules.labels, scored.undecided(chosen)[0])),
        float(shares.sum()),
        {rule.name: share for rule, share, met in rows if share or met and type(rule) is Keywords},
    )


def explanation_of_labels(columns: dict[str, ScoredLabels]) -> list[Section]:
    found = columns.values()
    names = dict.fromkeys(name for column in found for name in column.shares)
    rows = [("labels", *(", ".join(column.labels) or "none" for column in found))]
    if any(column.undecided for column in found):
        rows.append(("undecided", *(", ".join(column.undecided) for column in found)))
    rows += [(name, *(signed(column.shares.get(name, 0)) for column in found)) for name in names]
    rows.append(("reward", *(signed(column.reward) for column in found)))
    return [Section("Each rule's share of the score", ("", *columns), rows)]
