"""The finder's network. It reads each line once, and then twice more beside the document's habits.

The layers use only what NumPy and torch have in common: one runs them, and the other trains them.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from safetensors import safe_open

from sgspen.citations.lists.cues import (
    FIRST_TOKENS,
    LAST_TOKENS,
    SHAPES,
    Cues,
    Floats,
    describe,
    shifted,
)
from sgspen.citations.lists.habits import habits
from sgspen.files.lines import Line

WEIGHTS = Path(__file__).with_name("finder.safetensors")
LEADING_TOKENS = 10
"""These and the last tokens are read in order, and the rest as a bag."""
NEIGHBOURS = (2, 1, 0, -1, -2)
REVISIONS = ("second", "third")
PHRASE_BUCKETS = 4093
_LINES_AT_ONCE = 2048

Array = Any
Weights = Mapping[str, Array]


class Finder(NamedTuple):
    weights: Weights
    vocabulary: dict[str, int]

    def roles(self, lines: Sequence[Line]) -> tuple[Floats, Cues]:
        """`[lines, roles]`, in probabilities, and the cues that they came from."""
        cues = describe(lines, self.vocabulary)
        return self.guess(cues, REVISIONS), cues

    def guess(self, cues: Cues, revisions: Sequence[str]) -> Floats:
        parts = [
            slice(start, start + _LINES_AT_ONCE)
            for start in range(0, len(cues.shapes), _LINES_AT_ONCE)
        ]
        states = [
            line_states(self.weights, cues.shapes[part], cues.words[part], cues.wording[part])
            for part in parts
        ]
        guess = self._probabilities("first", np.concatenate(states))
        for stage in revisions:
            guess = self._probabilities(
                stage, revision_states(self.weights, stage, habits(cues, guess))
            )
        return guess

    def _probabilities(self, stage: str, states: Floats) -> Floats:
        neighbours = [shifted(states, distance) for distance in NEIGHBOURS]
        logits = role_logits(self.weights, stage, neighbours)
        odds = np.exp(logits - logits.max(1, keepdims=True))
        return odds / odds.sum(1, keepdims=True)


@cache
def bundled_finder() -> Finder:
    with safe_open(WEIGHTS, "numpy") as file:
        names = file.keys()
        weights = {name: file.get_tensor(name).astype(np.float32) for name in names}
        return Finder(weights, numbered_words(json.loads(file.metadata()["words"])))


def numbered_words(words: Sequence[str]) -> dict[str, int]:
    """Zero stands for any other word."""
    return {word: number for number, word in enumerate(words, 1)}


def line_states(weights: Weights, shapes: Array, words: Array, wording: Array) -> Array:
    tokens = weights["shapes"][shapes] + weights["words"][words]
    first = shapes[:, :FIRST_TOKENS]
    triples = (first[:, :-2] * len(SHAPES) + first[:, 1:-1]) * len(SHAPES) + first[:, 2:]
    total = (
        tokens[:, :LEADING_TOKENS].reshape(len(tokens), -1) @ weights["leading"]
        + tokens[:, -LAST_TOKENS:].reshape(len(tokens), -1) @ weights["last"]
        + tokens.mean(1) @ weights["bag"]
        + weights["phrases"][triples % PHRASE_BUCKETS].mean(1) @ weights["phrase_bag"]
        + wording @ weights["first.input"]
    )
    return total.clip(min=0)


def revision_states(weights: Weights, stage: str, habits: Array) -> Array:
    return (habits @ weights[f"{stage}.input"]).clip(min=0)


def role_logits(weights: Weights, stage: str, neighbours: Sequence[Array]) -> Array:
    """`neighbours` has the states of the lines at each distance in `NEIGHBOURS`."""
    mixed = sum(states @ weights[f"{stage}.mix"][at] for at, states in enumerate(neighbours))
    return (mixed + weights[f"{stage}.bias"]).clip(min=0) @ weights[f"{stage}.output"]
