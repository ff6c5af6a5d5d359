"""The compiled scorer and search loops. They share a file, as Numba's cache needs.

A loop asks `query(scorer, ...)` for rewards. Compiled, the scorer is cost tables. For a Python
reward, the same loop runs uncompiled (`kernel.py_func`) and the scorer is a function.

Every loop takes `examples` (corpus ids), their `lengths`, and `labels[row, variable]`, which it
improves in place without touching padding. It writes each row's reward to `rewards`.

`bonus[row, variable, state]` is added to what a search maximises. It has one column more than there
are states, for a change of label just before that variable.
"""

from typing import Any

import numpy as np
from numba import njit
from numba.extending import overload

from sgspen.compiling import compiled
from sgspen.rules.tables import ALWAYS
from sgspen.rules.whole_text_tables import NO_LABEL, DocumentTables
from sgspen.tokens import segments

Array = np.ndarray
SHARED_SEED = -1
"""Gives every example the same random numbers, so that its number changes nothing."""


kernel = compiled(nogil=True)
# Turns off reference counting, which would cost more than the sums.
_NO_ALLOCATION: Any = {"_nrt": False}
# Numba checks a signed index for counting from the end, which costs a third of a query.
_index = np.uint64

_continues = njit(inline="always")(segments.continues)


def f1(right: Any, total: Any) -> Any:
    """`total` counts the predicted and the gold items together. Two empty sets agree."""
    both_empty = total == 0
    return (2 * right + both_empty) / (total + both_empty)


_f1 = njit(inline="always")(f1)


def query(scorer: Any, example: int, labels: Array, size: int, scratch: Array) -> float:
    return scorer(example, labels[:size])


@njit(inline="always")
def _close(scorer: Any, scratch: Array, seen: int, cost: float) -> float:
    """Add the cost of needs that the labels seen don't meet, and leave `scratch` clean."""
    for need in range(scorer.need_cost.shape[0]):
        trigger = scorer.need_trigger[need]
        if trigger == ALWAYS or scratch[0, trigger] >= 0:
            met = False
            for i in range(seen):
                met |= scorer.need_options[need, _index(scratch[2, i])]
            cost += scorer.need_cost[need] * (not met)
    for i in range(seen):
        scratch[0, _index(scratch[2, i])] = -1
    return cost


@overload(query, jit_options=_NO_ALLOCATION)
def _query_tables(scorer, example, labels, size, scratch):  # type: ignore[no-untyped-def] # noqa: ANN001, ANN202
    def of_document(scorer, example, labels, size, scratch):  # type: ignore[no-untyped-def] # noqa: ANN001, ANN202
        cost, seen, right = np.float64(scorer.empty[example]), 0, 0
        for place in range(size):
            label = scorer.label_of[place, labels[place]]
            if label != NO_LABEL:
                cost += scorer.label[example, label]
                right += scorer.given[example, label]
                for i in range(seen):
                    cost += scorer.together[scratch[2, i], label]
                scratch[0, label], scratch[2, seen] = place, label
                seen += 1
        cost = _close(scorer, scratch, seen, cost + scorer.size[seen])
        if scorer.given_count[example] < 0:
            return -cost
        return scorer.given_weight * _f1(right, seen + scorer.given_count[example])

    def of_tagging(scorer, example, labels, size, scratch):  # type: ignore[no-untyped-def] # noqa: ANN001, ANN202
        # The rows of `scratch`: a label's first and last segment, and the labels seen so far.
        base, edge = scorer.offsets[example], _index(scorer.repeat.shape[0])
        longest = scorer.length.shape[1] - 1
        cost, seen, previous, start = 0.0, 0, edge, 0
        while start < size:
            label, end = _index(labels[_index(start)]), start + 1
            first = last = _index(base + start)
            cost += scorer.token[first, label]
            while end < size:
                token = _index(base + end)
                if not _continues(label, _index(labels[_index(end)]), scorer.cut[token, label]):
                    break
                cost += scorer.token[token, label]
                last, end = token, end + 1
            cost += scorer.boundary[first] + scorer.transition[previous, label]
            cost += scorer.opening[first, label] + scorer.closing[last, label]
            cost += scorer.length[label, _index(min(end - start, longest))]
            if end - start > longest:
                slope = scorer.length[label, longest] - scorer.length[label, longest - 1]
                cost += slope * (end - start - longest)
            if scratch[0, label] < 0:
                scratch[0, label], scratch[2, _index(seen)] = start, label
                seen += 1
            else:
                cost += scorer.repeat[label]
            scratch[1, label] = start
            previous, start = label, end
        cost += scorer.transition[previous, edge]
        for i in range(seen):
            a = _index(scratch[2, i])
            for j in range(i):  # b first appeared before a
                b = _index(scratch[2, j])
                pair = scorer.together[a, b] + scorer.disorder[a, b]
                cost += pair + scorer.disorder[b, a] * (scratch[0, a] < scratch[1, b])
        return -_close(scorer, scratch, seen, cost)

    return of_document if scorer.instance_class is DocumentTables else of_tagging


@kernel
def _scratch(labels: Array, states: int) -> Array:
    """A column for each label, whether labels are states or, as in a label set, variables."""
    return np.full((3, max(states, labels.shape[1])), -1, np.int64)


@kernel
def _uniform(stream: Array) -> float:
    """SplitMix64: `seed_everything` doesn't reach Numba, and each example wants its own stream."""
    stream[0] += np.uint64(0x9E3779B97F4A7C15)
    bits = stream[0]
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64((bits ^ (bits >> np.uint64(31))) >> np.uint64(11)) / 2.0**53


@kernel
def _stream(seed: int, example: int) -> Array:
    if seed == SHARED_SEED:
        seed = example = 0
    stream = np.full(1, seed, np.uint64)
    for part in (0, example):
        stream[0] = np.uint64(_uniform(stream) * 2.0**53) + np.uint64(part)
    return stream


@kernel
def _below(stream: Array, limit: int) -> int:
    return int(_uniform(stream) * limit)


@kernel
def _another(stream: Array, states: int, current: int) -> int:
    return (current + 1 + _below(stream, states - 1)) % states


@kernel
def _shuffle(stream: Array, items: Array) -> None:
    for i in range(len(items) - 1, 0, -1):
        j = _below(stream, i + 1)
        items[i], items[j] = items[j], items[i]


@kernel
def score(
    scorer: Any, examples: Array, lengths: Array, labels: Array, rewards: Array, states: int
) -> None:
    scratch = _scratch(labels, states)
    for row, example in enumerate(examples):
        rewards[row] = query(scorer, example, labels[row], lengths[row], scratch)


@kernel
def truncated_random(
    scorer: Any, examples: Array, lengths: Array, labels: Array, rewards: Array, states: int,
    bonus: Array, seed: int, budget: int, margin: float, queries: Array,
) -> None:  # fmt: skip
    """Resample one variable at a time, keep what helps, and stop once the gain passes `margin`.

    A row that stops early has its count written to `queries`.
    """
    scratch = _scratch(labels, states)
    for row, example in enumerate(examples):
        size, stream = lengths[row], _stream(seed, example)
        current, order = labels[row].copy(), np.arange(size)
        reward = rewards[row] = query(scorer, example, current, size, scratch)
        gain = 0.0
        for spent in range(budget):
            if spent % size == 0:
                _shuffle(stream, order)
            place = order[spent % size]
            old = current[place]
            new = current[place] = _another(stream, states, old)
            proposed = query(scorer, example, current, size, scratch)
            change = proposed - reward + bonus[row, place, new] - bonus[row, place, old]
            if place > 0:
                left = current[place - 1]
                change += bonus[row, place, states] * (int(left != new) - int(left != old))
            if place + 1 < size:
                right = current[place + 1]
                change += bonus[row, place + 1, states] * (int(right != new) - int(right != old))
            if change <= 0:
                current[place] = old
                continue
            reward, gain = proposed, gain + change
            if gain > margin:
                labels[row], rewards[row], queries[row] = current, reward, spent + 2
                break


@compiled(**_NO_ALLOCATION)
def _span_move(
    stream: Array, labels: Array, size: int, cuts: Array, states: int,
    segment_share: float, run_share: float,
) -> tuple[int, int, int]:  # fmt: skip
    """Choose `start`, `end` and a new label for the tokens between."""
    start = _below(stream, size)
    end, kind = start + 1, _uniform(stream)
    if kind < segment_share:
        while start > 0 and labels[start - 1] == labels[start]:
            start -= 1
        while end < size and labels[end] == labels[start]:
            end += 1
    elif kind < segment_share + run_share:
        while start > 0 and not (cuts[start] or labels[start - 1] != labels[start]):
            start -= 1
        while end < size:
            if (cuts[end] or labels[end - 1] != labels[end]) and _uniform(stream) < 0.5:
                break
            end += 1
    source = _uniform(stream)
    if source < 0.3 and start > 0 and labels[start - 1] != labels[end - 1]:
        return start, end, labels[start - 1]
    if source > 0.7 and end < size and labels[end] != labels[start]:
        return start, end, labels[end]
    return start, end, _another(stream, states, labels[start])


@kernel
def annealed_spans(
    scorer: Any, examples: Array, lengths: Array, labels: Array, rewards: Array, states: int,
    bonus: Array, seed: int, budget: int, cuts: Array, temperature: float,
    segment_share: float, run_share: float,
) -> None:  # fmt: skip
    """Relabel spans, cooling to zero, and keep the best labelling seen."""
    scratch = _scratch(labels, states)
    for row, example in enumerate(examples):
        size, stream, likely = lengths[row], _stream(seed, example), cuts[row]
        current, proposal = labels[row].copy(), labels[row].copy()
        reward = rewards[row] = query(scorer, example, current, size, scratch)
        gain = best_gain = 0.0
        for spent in range(budget):
            start, end, label = _span_move(
                stream, current, size, likely, states, segment_share, run_share
            )
            change = 0.0
            for place in range(start, end):
                change += bonus[row, place, label] - bonus[row, place, current[place]]
                proposal[place] = label
            for place in range(max(start, 1), min(end + 1, size)):
                will_change = proposal[place - 1] != proposal[place]
                changes_now = current[place - 1] != current[place]
                change += bonus[row, place, states] * (int(will_change) - int(changes_now))
            proposed = query(scorer, example, proposal, size, scratch)
            change += proposed - reward
            heat = temperature * (1 - spent / budget)
            accepted = change >= 0 or change > heat * np.log(1 - _uniform(stream))
            for place in range(start, end):
                current[place] = proposal[place] = label if accepted else current[place]
            if accepted:
                reward, gain = proposed, gain + change
                if gain > best_gain + 1e-6:
                    labels[row], rewards[row], best_gain = current, reward, gain


@compiled(**_NO_ALLOCATION)
def _set_move(
    stream: Array, labels: Array, place: int, kind: int, implied: Array, on: Array
) -> None:
    """Flip a label: with those that it implies, in exchange for one that is on, alone, or with any
    other."""
    state = 1 - labels[place]
    if kind == 0:
        for other in range(len(implied)):
            if implied[place, other]:
                labels[other] = state
    elif kind == 1 and len(on):
        labels[on[_below(stream, len(on))]] = 0
    elif kind == 3:
        labels[_below(stream, len(implied))] ^= 1
    labels[place] = state


@kernel
def flips_and_swaps(
    scorer: Any, examples: Array, lengths: Array, labels: Array, rewards: Array, states: int,
    bonus: Array, seed: int, budget: int, implied: Array,
) -> None:  # fmt: skip
    """Sweep a label set with each kind of move in turn, or try every class, and keep what helps."""
    scratch = _scratch(labels, states)
    for row, example in enumerate(examples):
        size, stream, current = lengths[row], _stream(seed, example), labels[row]
        reward = query(scorer, example, current, size, scratch)
        order, on, proposal = np.arange(size), np.flatnonzero(current[:size]), current.copy()
        for spent in range(budget):
            sweep, turn = divmod(spent, size)
            if turn == 0:
                _shuffle(stream, order)
            if size == 1:
                proposal[0] = spent
            else:
                _set_move(stream, proposal, order[turn], sweep % 4, implied, on)
            proposed = query(scorer, example, proposal, size, scratch)
            change = proposed - reward
            for place in range(size):
                if proposal[place] != current[place]:
                    change += bonus[row, place, proposal[place]] - bonus[row, place, current[place]]
            if change > 1e-6:
                reward, on = proposed, np.flatnonzero(proposal[:size])
            source, target = (proposal, current) if change > 1e-6 else (current, proposal)
            for place in range(size):
                target[place] = source[place]
        rewards[row] = reward


@kernel
def best_subset(
    scorer: Any, examples: Array, lengths: Array, labels: Array, rewards: Array, states: int,
    seed: int, most: int,
) -> None:  # fmt: skip
    """The best set of at most `most` labels, by branch and bound. Ties fall at random."""
    scratch, size = _scratch(labels, states), labels.shape[1]
    # No set escapes more than the bonuses among the pair costs and the needs.
    relief = -np.minimum(scorer.together, 0).sum() / 2 - np.minimum(scorer.need_cost, 0).sum()
    for row, example in enumerate(examples):
        order, current = np.arange(size), np.zeros(size, labels.dtype)
        _shuffle(_stream(seed, example), order)
        order = order[np.argsort(scorer.label[example][order], kind="mergesort")]
        costs = scorer.label[example][order].astype(np.float64)
        labels[row], rewards[row] = current, query(scorer, example, current, size, scratch)
        # `chosen[:depth]` are places in `order`, and `sure[depth]` is what they cost at least.
        chosen, sure = (
            np.zeros(most + 1, np.int64),
            np.full(most + 1, scorer.empty[example] - relief),
        )
        depth = candidate = 0
        while depth >= 0:
            least, total = np.inf, np.float64(sure[depth])
            for more in range(min(most - depth, size - candidate)):
                total += costs[candidate + more]
                least = min(least, total + scorer.size[depth + more + 1])
            if -least <= rewards[row] + 1e-5:
                depth -= 1
                if depth >= 0:
                    current[order[chosen[depth]]], candidate = 0, chosen[depth] + 1
                continue
            label, added = order[candidate], costs[candidate]
            for other in order[chosen[:depth]]:
                added += max(0, scorer.together[other, label])
            chosen[depth], sure[depth + 1], current[label] = candidate, sure[depth] + added, 1
            depth, candidate = depth + 1, candidate + 1
            reward = query(scorer, example, current, size, scratch)
            if reward > rewards[row]:
                labels[row], rewards[row] = current, reward


@kernel
def hill_climb(
    scorer: Any, examples: Array, lengths: Array, labels: Array, rewards: Array, states: int,
    seed: int, restarts: int,
) -> None:  # fmt: skip
    """From random starts, take one-token gains in random order until none is left."""
    scratch = _scratch(labels, states)
    for row, example in enumerate(examples):
        size, stream = lengths[row], _stream(seed, example)
        current, moves = labels[row].copy(), np.arange(size * states)
        rewards[row] = -np.inf
        for _ in range(restarts):
            for place in range(size):
                current[place] = _below(stream, states)
            _shuffle(stream, moves)
            reward = query(scorer, example, current, size, scratch)
            turn = last_gain = 0
            while turn - last_gain < len(moves):
                place, label = divmod(moves[turn % len(moves)], states)
                turn += 1
                old, current[place] = current[place], label
                if label != old:
                    proposed = query(scorer, example, current, size, scratch)
                    if proposed > reward + 1e-6:
                        reward, last_gain = proposed, turn
                    else:
                        current[place] = old
            if reward > rewards[row]:
                labels[row], rewards[row] = current, reward


@kernel
def _offer(beam: Array, ranks: Array, candidate: Array, rank: float) -> None:
    """Put a candidate in the worst member's place, unless the beam holds it already."""
    for member in range(len(beam)):
        if ranks[member] > -np.inf and np.array_equal(beam[member], candidate):
            return
    worst = ranks.argmin()
    beam[worst], ranks[worst] = candidate, rank


@kernel
def beam_search(
    scorer: Any, examples: Array, lengths: Array, labels: Array, rewards: Array, states: int,
    seed: int, restarts: int, width: int, patience: int,
) -> None:  # fmt: skip
    """From random starts, keep the best `width` of all one-token changes until rewards stand."""
    scratch = _scratch(labels, states)
    jitter = 1e-6  # breaks ties at random, so that the beam can cross plateaus
    for row, example in enumerate(examples):
        size, stream = lengths[row], _stream(seed, example)
        rewards[row] = -np.inf
        for _ in range(restarts):
            beam, ranks = np.zeros((width, size), labels.dtype), np.full(width, -np.inf)
            for place in range(size):
                beam[0, place] = _below(stream, states)
            ranks[0] = query(scorer, example, beam[0], size, scratch)
            standing = 0
            while standing < patience:
                parents, before = beam[ranks > -np.inf], np.sort(ranks)
                ranks[:] = floor = -np.inf
                for parent in parents:
                    for place in range(size):
                        old = parent[place]
                        for label in range(states):
                            if label != old or place == 0:  # the parent competes too, once
                                parent[place] = label
                                rank = query(scorer, example, parent, size, scratch)
                                rank += jitter * _uniform(stream)
                                if rank > floor:
                                    _offer(beam, ranks, parent, rank)
                                    floor = ranks.min()
                        parent[place] = old
                standing = 0 if (np.sort(ranks) > before + 10 * jitter).any() else standing + 1
            best = beam[ranks.argmax()]
            reward = query(scorer, example, best, size, scratch)
            if reward > rewards[row]:
                labels[row, :size], rewards[row] = best, reward
