"""Batches of like length, shared out among DDP's ranks.

Each sampler yields whole batches. As a `DistributedSampler`, Lightning doesn't share it out again.
"""

import math
from collections.abc import Callable, Iterator
from itertools import chain, count, islice
from typing import NamedTuple

import numpy as np
from torch.utils.data import DistributedSampler

from sgspen.tokens.splitting import Indices

MIN_EPOCH_STEPS = 200
_BATCHES_SORTED_TOGETHER = 16
_EVALUATION_BATCH = 64


class Ending(NamedTuple):
    """From the batch numbered `start()` on, examples are drawn from `pool` first.

    Others fill what is left of a batch: a network that saw only a handful would forget the rest.
    """

    pool: Indices
    start: Callable[[], float]


class TrainingBatches(DistributedSampler[list[int]]):
    """An endless stream of shuffled passes over the pool, cut into epochs.

    An epoch is one pass, or `MIN_EPOCH_STEPS` if that is more: validation and a checkpoint follow
    every epoch, and would swamp one pass over a small pool.

    Args:
        position: Tells how many batches this rank has had, so that a resumed run goes on exactly.
    """

    def __init__(
        self,
        pool: Indices,
        lengths: Indices,
        size: int,
        seed: int,
        position: Callable[[], int],
        rank: int = 0,
        ranks: int = 1,
        ending: Ending | None = None,
    ) -> None:
        super().__init__(pool, ranks, rank, seed=seed)  # type: ignore[arg-type]
        self.pool, self.lengths, self.size, self.position = pool, lengths, size, position
        self.per_pass, self.ending = math.ceil(len(pool) / size), ending

    def __len__(self) -> int:
        return max(MIN_EPOCH_STEPS, math.ceil(self.per_pass / self.num_replicas))

    def __iter__(self) -> Iterator[list[int]]:
        position = self.position()
        first, skip = divmod(position * self.num_replicas + self.rank, self.per_pass)
        stream = chain.from_iterable(map(self._one_pass, count(first)))
        own = islice(islice(stream, skip, None, self.num_replicas), len(self))
        for number, batch in enumerate(own, position):
            if self.ending and number >= self.ending.start():
                random = np.random.default_rng([self.seed, number, self.rank])
                first_choice = random.permutation(self.ending.pool)[: self.size].tolist()
                batch = first_choice + batch[len(first_choice) :]
            yield batch

    def _one_pass(self, number: int) -> list[list[int]]:
        random = np.random.default_rng([self.seed, number])
        order = random.permutation(self.pool)
        groups = np.arange(len(order)) // (self.size * _BATCHES_SORTED_TOGETHER)
        order = order[np.lexsort([self.lengths[order], groups])]
        starts = self.size * random.permutation(self.per_pass)
        return [order[start : start + self.size].tolist() for start in starts]


class EvaluationBatches(DistributedSampler[list[int]]):
    """A rank's share, in order. A rank with none repeats an example, which still counts once."""

    def __init__(self, examples: Indices, rank: int = 0, ranks: int = 1) -> None:
        super().__init__(examples, ranks, rank, shuffle=False)  # type: ignore[arg-type]
        share = (examples[rank::ranks] if rank < len(examples) else examples[:1]).tolist()
        starts = range(0, len(share), _EVALUATION_BATCH)
        self.batches = [share[start : start + _EVALUATION_BATCH] for start in starts]

    def __len__(self) -> int:
        return len(self.batches)

    def __iter__(self) -> Iterator[list[int]]:
        return iter(self.batches)
