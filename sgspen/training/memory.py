"""The best labels found so far for each training example."""

import hashlib
from typing import Any

import numpy as np
import torch

from sgspen.data.corpus import Corpus
from sgspen.tokens.splitting import Indices
from sgspen.training.evaluation import from_all_ranks

_NEVER = -1


class SearchMemory:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.labels = np.zeros(len(corpus.gold), np.int32)
        self.written_at = np.full(len(corpus.lengths), _NEVER)
        if len(corpus.labelled):  # no need to search for what is given
            self.store(corpus.labelled, corpus.given(corpus.labelled).clip(0), step=0)

    def recall(self, examples: Indices, otherwise: Indices) -> Indices:
        known = self.written_at[examples, None] != _NEVER
        return np.where(known, self.labels[self.corpus.grid(examples)[0]], otherwise)

    def store(self, examples: Indices, labels: Indices, step: int) -> None:
        places, mask = self.corpus.grid(examples)
        self.labels[places[mask]] = labels[mask]
        self.written_at[examples] = step

    def merge_ranks(self) -> None:
        """Every rank takes each example's latest entry, and the lowest rank's on a tie."""
        labels, steps = map(
            np.stack, zip(*from_all_ranks((self.labels, self.written_at)), strict=True)
        )
        owners = np.repeat(steps.argmax(0), self.corpus.lengths)
        self.labels, self.written_at = labels[owners, np.arange(len(owners))], steps.max(0)

    def state_dict(self) -> dict[str, Any]:
        arrays = {"labels": self.labels, "written_at": self.written_at}
        return {"corpus": self._digest(), **{k: torch.tensor(v) for k, v in arrays.items()}}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        """Entries made for other texts are dropped."""
        if state["corpus"] == self._digest():
            self.labels, self.written_at = state["labels"].numpy(), state["written_at"].numpy()

    def _digest(self) -> str:
        return hashlib.sha256(self.corpus.fingerprint()).hexdigest()
