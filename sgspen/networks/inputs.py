"""The seam between texts and networks: what a network sees, and the layers that read it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np
import torch
from torch import nn

from sgspen.networks.axes import Convolution, Features
from sgspen.networks.boundaries import Boundaries
from sgspen.networks.energies import ENERGIES, Energy
from sgspen.networks.pretrained import Pretrained, StoredVectors, Vectors
from sgspen.networks.settings import NetworkSettings
from sgspen.networks.token_encoder import TokenEncoder
from sgspen.networks.transformer import EncoderSource, Pieces
from sgspen.networks.vector_reader import VectorReader
from sgspen.networks.whole_texts import BagEncoder, Document, KeyedBagEncoder, LabelSetEnergy
from sgspen.rules.lexicon import Lexicon
from sgspen.tokens.features import Vocabulary
from sgspen.tokens.ragged import grid
from sgspen.tokens.splitting import Indices, Tokens, tokenize


@dataclass(frozen=True)
class TextFeatures:
    """The features of many texts. Text `i` owns `ids[offsets[i]:offsets[i + 1]]`."""

    ids: np.ndarray
    offsets: Indices
    vectors: Callable[[int], Vectors] | None = None
    """A text's pretrained vectors."""
    pieces: Callable[[Indices], Pieces] | None = None
    """Some texts' word pieces, for a network that computes the vectors itself."""

    def batch(self, texts: Indices) -> Features:
        places, mask = grid(self.offsets, texts)
        ids = self.ids[places]
        if ids.ndim == mask.ndim:  # a bag has no mask of its own, so 0 marks its padding
            ids[~mask] = 0
        if self.pieces:
            return Features(torch.from_numpy(ids), pieces=tuple(self.pieces(texts)))
        return Features(torch.from_numpy(ids), self.padded_vectors(texts) if self.vectors else None)

    def padded_vectors(self, texts: Indices) -> torch.Tensor:
        assert self.vectors
        rows = [torch.from_numpy(self.vectors(text)) for text in texts.tolist()]
        return nn.utils.rnn.pad_sequence(rows, batch_first=True)


@dataclass(frozen=True, kw_only=True)
class Inputs(ABC):
    """Turns tokens into features, and makes the layers that suit them."""

    vocabulary: Any
    pattern: str
    """The regex for a token."""
    pretrained: Pretrained | None = None
    fine_tuned: bool = False
    has_cuts: bool = False
    """Whether training met neighbouring fields with one label."""
    whole: ClassVar[bool]
    """Whether a pretrained encoder gives a text one vector, not one for each token."""

    @abstractmethod
    def ids(self, tokens: Tokens) -> tuple[np.ndarray, Indices]:
        """Feature ids, flat, and the offsets that part the texts."""

    @abstractmethod
    def encoder(self, settings: NetworkSettings, distinct_states: bool = False) -> nn.Module:
        """A module from features and a mask to a state for each variable.

        Args:
            distinct_states: The network shares its weights between variables, so no two of a
                text's variables may get the same state.
        """

    @abstractmethod
    def energy(self, states: int, settings: NetworkSettings) -> Energy: ...

    def boundaries(self, settings: NetworkSettings) -> Boundaries | None:
        return None

    def cuts(self, settings: NetworkSettings) -> nn.Module | None:
        return Convolution(settings.width, 1, 3) if self.has_cuts else None

    def suited_to(self, settings: NetworkSettings, texts: Sequence[str]) -> Self:
        """With the pretrained encoder that the settings name, reduced to suit these texts."""
        if settings.pretrained is None:
            return replace(self, pretrained=None, fine_tuned=False)
        source = EncoderSource(settings.pretrained, settings.revision)
        pretrained = Pretrained.fitted(source, self.whole, texts, self.pattern)
        return replace(self, pretrained=pretrained, fine_tuned=settings.fine_tune)

    def encode(self, tokens: Tokens, stored: Sequence[Sequence[str]] = ()) -> TextFeatures:
        """`stored` parts the texts into groups, whose vectors are kept on disk, not in memory."""
        features, pretrained = TextFeatures(*self.ids(tokens)), self.pretrained
        if pretrained is None:
            return features
        if self.fine_tuned:

            def pieces(texts: Indices) -> Pieces:
                some = tokenize([tokens.texts[text] for text in texts], self.pattern)
                return pretrained.transformer.pieces(some, self.whole)

            features = replace(features, pieces=pieces)
        offsets = np.append(0, pretrained.rows(tokens).cumsum())
        if stored:
            return replace(
                features, vectors=StoredVectors(pretrained, stored, self.pattern, offsets)
            )
        if self.fine_tuned or not offsets[-1]:
            return features
        held = np.concatenate(list(pretrained.vectors(tokens.texts, self.pattern)))
        return replace(features, vectors=lambda text: held[offsets[text] : offsets[text + 1]])

    def to_dict(self) -> dict[str, Any]:
        stored = {"vocabulary": self.vocabulary.to_dict(), "has_cuts": self.has_cuts}
        if self.pretrained:
            stored |= {"pretrained": self.pretrained.to_dict(), "fine_tuned": self.fine_tuned}
        return stored

    def _vector_reader(self, settings: NetworkSettings) -> VectorReader | None:
        return VectorReader(self.pretrained, settings) if self.pretrained else None


@dataclass(frozen=True, kw_only=True)
class TokenInputs(Inputs):
    """For tagging: a row of feature ids for each token."""

    whole = False

    def ids(self, tokens: Tokens) -> tuple[np.ndarray, Indices]:
        return self.vocabulary.encode(tokens), tokens.offsets

    def encoder(self, settings: NetworkSettings, distinct_states: bool = False) -> nn.Module:
        return TokenEncoder(len(self.vocabulary), settings, self._vector_reader(settings))

    def energy(self, states: int, settings: NetworkSettings) -> Energy:
        return ENERGIES[settings.energy](states, settings)

    def boundaries(self, settings: NetworkSettings) -> Boundaries | None:
        return Boundaries(len(self.vocabulary), settings.boundary) if settings.boundary else None


@dataclass(frozen=True, kw_only=True)
class BagInputs(Inputs):
    """For whole texts: the set of a text's words, and the keyword rules that fire on it."""

    variables: int
    whole = True

    @property
    def document(self) -> Document:
        return Document(self.variables, len(self.vocabulary.cues))

    def ids(self, tokens: Tokens) -> tuple[np.ndarray, Indices]:
        return self.vocabulary.encode(tokens)

    def encoder(self, settings: NetworkSettings, distinct_states: bool = False) -> nn.Module:
        kind = KeyedBagEncoder if distinct_states else BagEncoder
        return kind(len(self.vocabulary), self.document, settings, self._vector_reader(settings))

    def energy(self, states: int, settings: NetworkSettings) -> Energy:
        return LabelSetEnergy(self.document, states, settings)


def stored_inputs(stored: Mapping[str, Any], variables: int, pattern: str) -> Inputs:
    """The reverse of `to_dict`. `variables` is the number that a text has, or 0 for one a token."""
    shared = {"pattern": pattern, "has_cuts": stored.get("has_cuts", False)}
    if "pretrained" in stored:
        shared["pretrained"] = Pretrained.from_dict(stored["pretrained"], whole=variables > 0)
        shared["fine_tuned"] = stored["fine_tuned"]
    if variables:
        return BagInputs(vocabulary=Lexicon(**stored["vocabulary"]), variables=variables, **shared)
    return TokenInputs(vocabulary=Vocabulary(**stored["vocabulary"]), **shared)
