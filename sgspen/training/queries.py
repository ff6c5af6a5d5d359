"""How often training has asked the reward about a labelling."""

from sgspen.training.evaluation import from_all_ranks


class QueryCount:
    def __init__(self, before: int = 0) -> None:
        self._summed, self._own = before, 0

    def add(self, queries: int) -> None:
        self._own += queries

    def total(self) -> int:
        """Over all ranks, each of which must call this."""
        self._summed, self._own = self._summed + sum(from_all_ranks(self._own)), 0
        return self._summed
