"""Vectors from a pretrained encoder, reduced to a few columns and kept on disk for training."""

import hashlib
import io
import sys
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import torch
from numpy.typing import NDArray
from tqdm import tqdm

from sgspen.batches import batches
from sgspen.files.cache import cached_file
from sgspen.networks.transformer import EncoderSource, Pieces, Transformer, pooled
from sgspen.tokens.ragged import Indices
from sgspen.tokens.splitting import Tokens, tokenize

Vectors = NDArray[np.float16]
_COLUMNS = 256
_CHARACTERS_AT_ONCE = 30_000
_SAMPLE_ROWS = 12_000
_CACHE_VERSION = 1


class Pretrained:
    """Gives a vector for each token, or for each `whole` text.

    Args:
        projection: An affine map to the principal components, with its shift in the last row.
    """

    def __init__(
        self,
        source: EncoderSource,
        whole: bool,
        projection: NDArray[np.float32],
        download: bool = False,
    ) -> None:
        self.source, self.whole, self.projection = source, whole, projection
        self._download = download

    @classmethod
    def fitted(
        cls, source: EncoderSource, whole: bool, texts: Sequence[str], pattern: str
    ) -> "Pretrained":
        """Finds the principal components on a sample of the texts."""
        transformer = Transformer(source, download=True)
        result = cls(transformer.source, whole, np.zeros((1, 0), np.float32), download=True)
        result.transformer = transformer
        order = np.random.default_rng(0).permutation(len(texts))[:_SAMPLE_ROWS].tolist()
        words = np.cumsum([texts[i].count(" ") + 1 for i in order])
        sample = [
            texts[i]
            for i in order[: 1 + words.searchsorted(2 * _SAMPLE_ROWS if whole else _SAMPLE_ROWS)]
        ]

        def write(stream: BinaryIO) -> None:
            states = torch.cat(list(result._states(sample, pattern, "Sampling")))
            np.save(stream, _principal_components(states))

        key = _CACHE_VERSION, result.source, whole, pattern, sample
        result.projection = np.load(cached_file("projections", key, write))
        return result

    @cached_property
    def transformer(self) -> Transformer:
        return Transformer(self.source, self._download)

    @property
    def width(self) -> int:
        return self.projection.shape[1]

    def rows(self, tokens: Tokens) -> Indices:
        """The number of vectors that each text has."""
        return np.ones(len(tokens.texts), np.int64) if self.whole else tokens.lengths

    def vectors(
        self, texts: Sequence[str], pattern: str, title: str | None = None
    ) -> Iterator[Vectors]:
        """Flat, a few texts' at a time. With a `title`, a bar shows the progress."""
        projection = torch.from_numpy(self.projection)
        for states in self._states(texts, pattern, title):
            yield torch.addmm(projection[-1], states, projection[:-1]).half().numpy()

    def stored(self, texts: Sequence[str], pattern: str) -> Path:
        """A file of the texts' vectors, which later runs find again."""

        def write(stream: BinaryIO) -> None:
            for vectors in self.vectors(texts, pattern, "Encoding"):
                stream.write(vectors.tobytes())

        projection = hashlib.sha256(self.projection.tobytes()).hexdigest()
        return cached_file(
            "vectors", (_CACHE_VERSION, self.source, projection, pattern, texts), write
        )

    def to_dict(self) -> dict[str, Any]:
        stream = io.BytesIO()
        np.save(stream, self.projection)
        return {"source": self.source._asdict(), "projection": stream.getvalue()}

    @classmethod
    def from_dict(cls, stored: dict[str, Any], whole: bool) -> "Pretrained":
        return cls(
            EncoderSource(**stored["source"]), whole, np.load(io.BytesIO(stored["projection"]))
        )

    def _states(
        self, texts: Sequence[str], pattern: str, title: str | None
    ) -> Iterator[torch.Tensor]:
        model = self.transformer.model
        pause = 0.2 if sys.stderr.isatty() else 30
        with tqdm(
            desc=title, total=len(texts), unit="text", disable=not title, mininterval=pause
        ) as bar:
            for some in batches(texts, len, _CHARACTERS_AT_ONCE):
                tokens = tokenize(some, pattern)
                if rows := int(self.rows(tokens).sum()):
                    pieces = self.transformer.pieces(tokens, self.whole)
                    pieces = Pieces(*(part.to(model.device) for part in pieces))
                    with torch.no_grad(), torch.autocast("cpu", enabled=False):
                        states = pooled(model, pieces, rows, self.whole).cpu()
                    yield states
                bar.update(len(some))


def _principal_components(states: torch.Tensor) -> NDArray[np.float32]:
    """The strongest first, scaled so that a column's mean square is 1 on average."""
    mean = states.mean(0)
    centred = (states - mean).double()
    variances, directions = torch.linalg.eigh(centred.T @ centred / len(states))
    variances, directions = variances.flip(0)[:_COLUMNS], directions.flip(1)[:, :_COLUMNS]
    directions = (directions / variances.mean().clamp_min(1e-6).sqrt()).float()
    return torch.vstack([directions, -mean @ directions]).numpy()


class StoredVectors:
    """Reads rows from files as a batch needs them, so that memory doesn't grow with the pool.

    Args:
        groups: The texts of each split, end to end. A file is made when it is first read.
        offsets: Text `i` owns the rows `offsets[i]:offsets[i + 1]`.
    """

    def __init__(
        self,
        pretrained: Pretrained,
        groups: Sequence[Sequence[str]],
        pattern: str,
        offsets: Indices,
    ) -> None:
        self.pretrained, self.groups, self.pattern, self.offsets = (
            pretrained,
            groups,
            pattern,
            offsets,
        )
        self._firsts = np.cumsum([0, *map(len, groups)])
        self._paths: dict[int, Path] = {}

    def path(self, group: int) -> Path:
        if group not in self._paths:
            self._paths[group] = self.pretrained.stored(self.groups[group], self.pattern)
        return self._paths[group]

    def __call__(self, text: int) -> Vectors:
        group, width = int(self._firsts.searchsorted(text, "right")) - 1, self.pretrained.width
        first, beyond = self.offsets[text : text + 2] - self.offsets[self._firsts[group]]
        values = np.fromfile(
            self.path(group), np.float16, (beyond - first) * width, offset=2 * first * width
        )
        return values.reshape(-1, width)
