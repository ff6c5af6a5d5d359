"""Compiles the rules about whole texts into cost tables.

A label set has a two-state variable for each label. A class is one variable with a state for each.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from sgspen.rules import kinds
from sgspen.rules.kinds import CLASSIFICATION, Keywords, RuleSet
from sgspen.rules.tables import ALWAYS, Costs, compile_relations
from sgspen.tokens.ragged import Flags
from sgspen.tokens.splitting import Indices

NO_LABEL = -1


class DocumentTables(NamedTuple):
    """Costs for a corpus. A text with given labels is scored by its F1 against them instead."""

    label_of: Indices  # [variables, states]: the label that a state stands for, or NO_LABEL
    empty: Costs  # [texts]: the keywords' cost for no label at all
    label: Costs  # [texts, labels]: what taking a label adds to that
    size: Costs  # [labels + 1]: by the number of labels
    together: Costs  # these four are as in `Tables`
    need_trigger: Indices
    need_options: Flags
    need_cost: Costs
    given: Flags  # [texts, labels]
    given_count: Indices  # [texts]: -1 where none are given
    given_weight: float = 1.0


def chosen_labels(states: Indices, labels: int) -> Flags:
    """`[texts, variables]` as `[texts, labels]`."""
    return states == np.arange(labels) if states.shape[1] == 1 else states == 1


def implied_labels(tables: DocumentTables) -> Flags:
    """`[labels, labels]`: what a label needs, directly or through others, with itself."""
    needs = (
        (tables.need_trigger != ALWAYS) & (tables.need_options.sum(1) == 1) & (tables.need_cost > 0)
    )
    triggers, implied = tables.need_trigger[needs], tables.need_options[needs].argmax(1)
    closure = np.eye(len(tables.together), dtype=np.bool_)
    has_grown = True
    while has_grown:
        links_before = closure.sum()
        np.logical_or.at(closure, triggers, closure[implied])
        has_grown = closure.sum() > links_before
    return closure


def compile_document_rules(
    rules: RuleSet, texts: int, firing: Mapping[str, Flags]
) -> DocumentTables:
    count = len(rules.labels)
    single, numbers, sizes = rules.task == CLASSIFICATION, np.arange(count), np.arange(count + 1)
    empty, label = np.zeros(texts, np.float32), np.zeros((texts, count), np.float32)
    by_count = np.zeros(count + 1, np.float32)

    for rule in rules.rules:
        named = np.flatnonzero(np.isin(rules.labels, list(rule.named_labels())))
        match rule:
            case Keywords() if rule.label:
                fires = firing[rule.name]
                empty[fires] += rule.weight * (1 if single else len(named))
                label[np.ix_(fires, named)] -= rule.weight
            case Keywords():
                label[np.ix_(firing[rule.name], named)] += rule.weight
            case kinds.Price():
                label[:, named] += rule.weight
            case kinds.Count():
                nearest = np.clip(sizes, rule.min_labels, rule.max_labels)
                by_count += rule.weight * np.abs(sizes - nearest)

    label_of = numbers[None] if single else np.column_stack([np.full(count, NO_LABEL), numbers])
    return DocumentTables(
        label_of=label_of,
        empty=empty,
        label=label,
        size=by_count,
        given=np.zeros((texts, count), np.bool_),
        given_count=np.full(texts, -1),
        **compile_relations(rules.rules, rules.labels),
    )
