"""Compiles rules into cost tables, so that scoring a labelling runs no regex and no Python."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sgspen.rules import kinds
from sgspen.rules.matching import Matcher
from sgspen.tokens.splitting import Indices

Costs = NDArray[np.float32]
ALWAYS = -1
PER_TOKEN = ("token", "boundary", "opening", "closing", "cut")
"""The tables that have a row for each token."""


class Tables(NamedTuple):
    """Costs for a corpus. `tokens` counts over all its texts, split by `offsets`."""

    offsets: Indices
    token: Costs  # [tokens, labels]
    boundary: Costs  # [tokens]: a label change just before this token
    opening: Costs  # [tokens, labels]: a segment that starts here
    closing: Costs  # [tokens, labels]: a segment that ends here
    cut: NDArray[np.bool_]  # [tokens, labels]: this token starts a field, also after one like it
    transition: Costs  # [labels + 1, labels + 1]; the extra label is the text's edge
    length: Costs  # [labels, sizes]; longer segments continue the last step
    repeat: Costs  # [labels]: each segment but the first
    together: Costs  # [labels, labels]: both appear
    disorder: Costs  # [labels, labels]: the second appears before the first has ended
    need_trigger: Indices  # [needs]: the label that raises a need, or ALWAYS
    need_options: NDArray[np.bool_]  # [needs, labels]: the labels that meet it
    need_cost: Costs  # [needs]


def compile_rules(rules: Sequence[kinds.Rule], labels: Sequence[str], matcher: Matcher) -> Tables:
    """Python rules have no table form and are left out."""
    count, size = len(labels), len(matcher.tokens.words)
    bounds = [max(r.min_length or 0, r.max_length or 0) for r in rules if type(r) is kinds.Length]
    sizes = np.arange(max(bounds, default=0) + 2)

    def zeros(*shape: int) -> Costs:
        return np.zeros(shape, np.float32)

    among = partial(np.isin, labels)
    token, opening, closing = (zeros(size, count) for _ in range(3))
    boundary, transition = zeros(size), zeros(count + 1, count + 1)
    length, repeat = zeros(count, len(sizes)), zeros(count)
    disorder, cut = zeros(count, count), np.zeros((size, count), np.bool_)

    for rule in rules:
        weight = rule.weight
        match rule:
            case kinds.Match():
                wrong = ~among(rule.label) if rule.label else among(rule.not_label)
                token[matcher.touched(rule)] += weight * wrong
            case kinds.Split() if rule.between:
                cut[matcher.gaps(rule)] |= among(rule.between)
            case kinds.Split() if rule.into:
                opening[matcher.gaps(rule)] += weight * among(rule.into)
            case kinds.Split() if rule.out_of:
                closing[matcher.gaps(rule)] += weight * among(rule.out_of)
            case kinds.Split():
                boundary[matcher.gaps(rule)] += weight
            case kinds.Contiguous():
                repeat += weight * among(rule.contiguous)
            case kinds.Before():
                disorder += weight * np.outer(among(rule.label), among(rule.before))
            case kinds.Follows():
                wrong = ~among(rule.follows) if rule.follows else among(rule.never_follows)
                wrong = np.append(wrong, bool(rule.follows))
                transition[:, :count] += weight * np.outer(wrong, among(rule.label))
            case kinds.Edge() if rule.first:
                transition[count, :count] += weight * ~among(rule.first)
            case kinds.Edge():
                transition[:count, count] += weight * ~among(rule.last)
            case kinds.Length():
                nearest = np.clip(sizes, rule.min_length, rule.max_length)
                length[among(rule.label)] += weight * np.abs(sizes - nearest)
            case kinds.Segment():
                length[among(rule.segment)] += weight

    np.fill_diagonal(disorder, 0)
    return Tables(
        offsets=matcher.tokens.offsets,
        token=token,
        boundary=boundary,
        opening=opening,
        closing=closing,
        cut=cut,
        transition=transition,
        length=length,
        repeat=repeat,
        disorder=disorder,
        **compile_relations(rules, labels),
    )


def compile_relations(rules: Sequence[kinds.Rule], labels: Sequence[str]) -> dict[str, Any]:
    """The rules about which labels appear at all, as keyword arguments for tables."""
    among, together = partial(np.isin, labels), np.zeros((len(labels), len(labels)), np.float32)
    needs: list[tuple[int, NDArray[np.bool_], float]] = []
    for rule in rules:
        weight = rule.weight
        match rule:
            case kinds.Present():
                needs.append((ALWAYS, among(rule.present), weight))
            case kinds.Excludes():
                pairs = np.outer(among(rule.label), among(rule.excludes))
                together += weight * (pairs | pairs.T)
            case kinds.Requires():
                triggers = np.flatnonzero(among(rule.label))
                needs += [(int(trigger), among(rule.requires), weight) for trigger in triggers]
            case kinds.Implies():
                links = np.argwhere(np.outer(among(rule.label), among(rule.implies)))
                needs += [(label, among(labels[implied]), weight) for label, implied in links]
    np.fill_diagonal(together, 0)
    option_rows = [options for _, options, _ in needs]
    return {
        "together": together,
        "need_trigger": np.array([trigger for trigger, _, _ in needs], np.int64),
        "need_options": np.array(option_rows, np.bool_).reshape(-1, len(labels)),
        "need_cost": np.array([cost for _, _, cost in needs], np.float32),
    }
