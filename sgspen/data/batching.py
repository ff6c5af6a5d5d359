"""Batches of like length, shared out among DDP's ranks."""

import math
from collections.abc import Iterator

import numpy as np
from torch.utils.data import Sampler

from sgspen.text.tokens import Indices

MIN_EPOCH_STEPS = 200
_BATCHES_SORTED_TOGETHER = 16


class TrainingBatches(Sampler[list[int]]):
    """Shuffled passes over the pool, as many as give each rank an epoch of `MIN_EPOCH_STEPS`.

    Validation and a checkpoint follow every epoch, and would swamp one pass over a small pool.
    """

    def __init__(
        self, pool: Indices, lengths: Indices, size: int, seed: int, rank: int = 0, ranks: int = 1
    ) -> None:
        self.pool, self.lengths, self.size = pool, lengths, size
        self.seed, self.rank, self.ranks, self.epoch = seed, rank, ranks, 0
        self.per_pass = math.ceil(len(pool) / size)
        self.passes = math.ceil(MIN_EPOCH_STEPS * ranks / self.per_pass)

    def set_epoch(self, epoch: int) -> None:
        self.epoch = epoch

    def __len__(self) -> int:
        return self.passes * self.per_pass // self.ranks

    def __iter__(self) -> Iterator[list[int]]:
        random = np.random.default_rng([self.seed, self.epoch])
        batches = [batch for _ in range(self.passes) for batch in self._one_pass(random)]
        return iter(batches[self.rank :: self.ranks][: len(self)])

    def _one_pass(self, random: np.random.Generator) -> list[list[int]]:
        order = random.permutation(self.pool)
        groups = np.arange(len(order)) // (self.size * _BATCHES_SORTED_TOGETHER)
        order = order[np.lexsort([self.lengths[order], groups])]
        starts = self.size * random.permutation(self.per_pass)
        return [order[start : start + self.size].tolist() for start in starts]


def evaluation_batches(
    examples: Indices, size: int, rank: int = 0, ranks: int = 1
) -> list[list[int]]:
    """A rank's batches. A rank with none repeats an example, which counts once all the same."""
    share = examples[rank::ranks] if rank < len(examples) else examples[:1]
    return [share[start : start + size].tolist() for start in range(0, len(share), size)]
