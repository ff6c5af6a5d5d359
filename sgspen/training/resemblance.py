"""How much a token, or a whole text, resembles those that the rules gave each label.

This is linear discriminant analysis on a pretrained encoder's vectors. It has one mean for each
label, so it learns from a handful of words and can't learn a rule's mistakes by heart.
"""

from collections import Counter

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import one_hot, pad

from sgspen.data.corpus import Corpus
from sgspen.search.reward import is_covered
from sgspen.tokens.features import SUFFIX
from sgspen.tokens.ragged import Indices, like_sized
from sgspen.tokens.segments import OUTSIDE
from sgspen.tokens.splitting import tokenize
from sgspen.training.token_prices import TokenPrices

_SAMPLE_ROWS = 100_000
_RIDGE = 3.0
_NEIGHBOUR_COLUMNS, _NEIGHBOUR_SCALE = 48, 0.4
_SUFFIX_COLUMNS, _SUFFIX_SCALE = 64, 0.5
_COUNT_POWER = 0.3
"""A word weighs its count to this power, so that a few common words don't set the means."""
_ROUNDS = (0.3, 0.55, 0.75, 0.9)
"""For each round of relabelling, the part of a `token_share` that it fills."""
_SEED_SHARE = 0.3
"""The part of each mean that stays with the rules' own words, against drift."""
_COMMON, _COMMON_COST = 1e-4, 0.3
"""Beside a `token_share`: a user who listed a few words would have noticed a common one."""


class Resemblance:
    """Is fitted once, on a sample of `texts`, from the rules alone."""

    def __init__(self, corpus: Corpus, texts: Indices, weight: float) -> None:
        self.corpus, self.weight, self.shares = corpus, weight, TokenPrices(corpus.rules)
        self.is_tagging = not corpus.task.variables
        self.frequency = (
            _frequencies(corpus, texts) if self.is_tagging else np.ones(len(corpus.gold))
        )
        random = torch.Generator().manual_seed(0)
        size = len(corpus.inputs.vocabulary), _SUFFIX_COLUMNS
        self.suffixes = _SUFFIX_SCALE * torch.randn(size, generator=random)

        texts = np.random.default_rng(0).permutation(texts)
        texts = texts[: 1 + corpus.lengths[texts].cumsum().searchsorted(_SAMPLE_ROWS)]
        groups = [texts[rows] for rows in like_sized(corpus.lengths[texts])]
        grids = [corpus.grid(group) for group in groups]
        places = np.concatenate([places[mask] for places, mask in grids])
        points = torch.cat(
            [self._points(g)[torch.tensor(m)] for g, (_, m) in zip(groups, grids, strict=True)]
        )
        weights = torch.tensor(self.frequency[places] ** (_COUNT_POWER - 1)).float()
        weights /= weights.sum()

        self.centre = weights @ points
        points -= self.centre
        covariance = (points.T * weights) @ points + _RIDGE * torch.eye(points.shape[1])
        self.precision = torch.linalg.inv(covariance)
        self._fit_means(points, weights, places, np.concatenate(groups))

    def __call__(self, texts: Indices) -> Tensor:
        """`[texts, variables, states]`: a bonus for the search."""
        return self._scores(self._points(texts) - self.centre, self.corpus.grid(texts)[0])

    def _fit_means(self, points: Tensor, weights: Tensor, places: Indices, texts: Indices) -> None:
        corpus, labels = self.corpus, self.corpus.rules.labels
        reward = corpus.task.reward(tokenize(corpus.texts(texts), corpus.rules.tokens))
        rows = np.split(np.arange(len(texts)), range(64, len(texts), 64))
        costs = np.concatenate([reward.local_costs(r)[corpus.grid(texts[r])[1]] for r in rows])

        # Where rules disagree, the one that fires less often is the more telling.
        fires, allows = corpus.task.labelled_features(reward)
        votes, counts = np.zeros(costs.shape, np.float32), fires.sum(0)
        for fired, count, allowed in zip(fires.T, counts, allows, strict=True):
            votes[fired] += allowed * counts.mean() / max(1, count * allowed.sum())
        runner_up, top = np.sort(votes, 1)[:, -2:].T
        sureness = (top - runner_up).clip(max=1) * is_covered(costs)
        seeds = torch.tensor((votes == top[:, None]) * sureness[:, None])
        if self.is_tagging:  # a default label is for everything else, so its mean is everyone's
            seeds[:, _default_label(costs, labels.index(OUTSIDE))] = 0

        def means(members: Tensor) -> Tensor:
            members = members * weights[:, None]
            return members.T @ points / members.sum(0).clamp_min(1e-12)[:, None]

        self.means = seed_means = means(seeds)
        for part in _ROUNDS:
            scores = self._scores(points, places) - torch.from_numpy(costs)
            for named, share in zip(
                torch.tensor(self.shares.members), self.shares.targets, strict=True
            ):
                if not named.all():
                    lead = scores[:, named].amax(1) - scores[:, ~named].amax(1)
                    scores[:, named] -= lead.quantile(1 - part * share)
            found = means(one_hot(scores.argmax(1), len(labels)))
            self.means = torch.lerp(found, seed_means, _SEED_SHARE)

    def _scores(self, centred: Tensor, places: Indices) -> Tensor:
        directions = self.means @ self.precision
        scores = centred @ directions.T - (directions * self.means).sum(1) / 2
        if self.shares:
            commonness = np.log(self.frequency[places] / _COMMON).clip(0)
            charges = _COMMON_COST * commonness[..., None] * self.shares.members.any(0)
            scores -= torch.from_numpy(charges).float()
        return self.weight * scores

    def _points(self, texts: Indices) -> Tensor:
        """A token's vector is joined by a little of its neighbours', and a code for its ending."""
        features = self.corpus.features
        vectors = features.padded_vectors(texts).float()
        if not self.is_tagging:
            return vectors
        beside = pad(_NEIGHBOUR_SCALE * vectors[..., :_NEIGHBOUR_COLUMNS], (0, 0, 1, 1))
        endings = self.suffixes[features.ids[self.corpus.grid(texts)[0], SUFFIX]]
        return torch.cat([vectors, beside[:, :-2], beside[:, 2:], endings], -1)


def _default_label(costs: np.ndarray, otherwise: int) -> int:
    """The label that the rules favour where they know nothing."""
    totals = costs[~is_covered(costs)].sum(0)
    return otherwise if totals[otherwise] == totals.min() else int(totals.argmin())


def _frequencies(corpus: Corpus, texts: Indices) -> np.ndarray:
    """For each token of the corpus, the share of the tokens of `texts` that are the same word."""
    words = [word.lower() for word in corpus.tokens.words]
    counts = Counter(word for text in texts for word in words[corpus.tokens.rows(text)])
    return np.array([counts[word] or 1 for word in words], np.float32) / counts.total()
