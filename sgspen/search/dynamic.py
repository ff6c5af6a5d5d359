"""Dynamic programming over a text's segments, which gives search a near-best start.

Most of a reward is a sum over segments, and for that part this is Viterbi's algorithm. The rest
depends on which labels have appeared. So a few candidates are kept for each label, which differ in
the set of labels that they have used.
"""

from typing import Any

import numpy as np

from sgspen.compiling import compiled
from sgspen.rules.tables import ALWAYS

Array = np.ndarray
_TRACKED_LABELS = 63  # a set of labels is the bits of a number


@compiled()
def _label_bits(tables: Any) -> Array:
    """A bit for each label whose appearance changes a later cost, and 0 for the others."""
    states = len(tables.repeat)
    bits, taken = np.zeros(states, np.int64), 0
    for label in range(states):
        matters = (
            tables.repeat[label] != 0
            or tables.together[label].any()
            or tables.disorder[:, label].any()
            or tables.disorder[label].any()
            or tables.need_options[:, label].any()
            or (tables.need_trigger == label).any()
        )
        if matters and taken < _TRACKED_LABELS:
            bits[label] = 1 << taken
            taken += 1
    return bits


@compiled()
def _unmet_needs(tables: Any, bits: Array, used: int) -> float:
    cost = 0.0
    for need, trigger in enumerate(tables.need_trigger):
        if trigger == ALWAYS or used & bits[trigger]:
            met = False
            for label in range(len(bits)):
                met |= tables.need_options[need, label] and (used & bits[label]) != 0
            if not met:
                cost += tables.need_cost[need]
    return cost


@compiled(nogil=True)
def best_segments(
    tables: Any, examples: Array, lengths: Array, labels: Array, bonus: Array, beam: int
) -> None:
    """Write each example's cheapest labelling found into its row of `labels`."""
    states, longest = len(tables.repeat), tables.length.shape[1] - 1
    bits = _label_bits(tables)
    if not bits.any():
        beam = 1
    # Candidate `label * beam + i` ends in `label`. Arrays have a row for this token and the last.
    cost = np.empty((2, states * beam))
    used = np.zeros((2, states * beam), np.int64)
    run = np.zeros((2, states * beam), np.int64)  # the length of the last segment
    entry = np.zeros((2, states * beam, states), np.float32)  # what a new segment of a label costs
    parents = np.zeros((lengths.max(), states * beam), np.int32)

    for row, example in enumerate(examples):
        base, size = tables.offsets[example], lengths[row]
        cost[0] = np.inf
        for label in range(states):
            first = label * beam
            cost[0, first] = (
                tables.transition[states, label]
                + tables.opening[base, label]
                + tables.length[label, 1]
                + tables.token[base, label]
                - bonus[row, 0, label]
            )
            used[0, first], run[0, first] = bits[label], 1
            for later in range(states):
                entry[0, first, later] = (
                    tables.together[later, label] + tables.disorder[later, label]
                )
            entry[0, first, label] = tables.repeat[label]

        for place in range(1, size):
            now, last, token = place % 2, 1 - place % 2, base + place
            cost[now] = np.inf
            for label in range(states):
                first = worst = label * beam
                opening = tables.boundary[token] + tables.opening[token, label]
                opening += tables.length[label, 1]
                for previous in range(states):
                    goes_on = previous == label and not tables.cut[token, label]
                    change = opening + tables.closing[token - 1, previous]
                    change += tables.transition[previous, label]
                    if previous != label:
                        change -= bonus[row, place, states]
                    for parent in range(previous * beam, (previous + 1) * beam):
                        if goes_on:
                            length = min(run[last, parent] + 1, longest)
                            step = tables.length[label, length] - tables.length[label, length - 1]
                        else:
                            step = change + entry[last, parent, label]
                        total = cost[last, parent] + step
                        if not total < cost[now, worst]:
                            continue
                        # It takes the place of a candidate with the same labels, or of the worst.
                        labels_used, slot = used[last, parent] | bits[label], worst
                        for rival in range(first, first + beam):
                            if used[now, rival] == labels_used and cost[now, rival] < np.inf:
                                slot = rival
                        if total < cost[now, slot]:
                            cost[now, slot], used[now, slot] = total, labels_used
                            run[now, slot] = run[last, parent] + 1 if goes_on else 1
                            parents[place, slot] = parent
                            for rival in range(first, first + beam):
                                if cost[now, rival] > cost[now, worst]:
                                    worst = rival
                for slot in range(first, first + beam):
                    if cost[now, slot] == np.inf:
                        continue
                    cost[now, slot] += tables.token[token, label] - bonus[row, place, label]
                    parent = parents[place, slot]
                    is_new = used[now, slot] != used[last, parent]
                    for later in range(states):
                        price = entry[last, parent, later]
                        if is_new:
                            price += tables.disorder[later, label]
                            if not used[now, slot] & bits[later]:
                                price += tables.together[later, label]
                        entry[now, slot, later] = price
                    entry[now, slot, label] = tables.repeat[label]

        now, best, least = (size - 1) % 2, 0, np.inf
        for slot in range(states * beam):
            label = slot // beam
            total = cost[now, slot] + tables.closing[base + size - 1, label]
            total += tables.transition[label, states]
            if total < np.inf:
                total += _unmet_needs(tables, bits, used[now, slot])
            if total < least:
                best, least = slot, total
        for place in range(size - 1, -1, -1):
            labels[row, place], best = best // beam, parents[place, best]
