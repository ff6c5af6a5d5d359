"""The seam between texts and networks: what a network sees, and the encoder that reads it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import nn

from sgspen.networks.axes import Features
from sgspen.networks.energies import ENERGIES, Energy
from sgspen.networks.settings import NetworkSettings
from sgspen.networks.token_encoder import TokenEncoder
from sgspen.networks.whole_texts import BagEncoder, Document, KeyedBagEncoder, LabelSetEnergy
from sgspen.rules.lexicon import Lexicon
from sgspen.tokens.features import Vocabulary
from sgspen.tokens.ragged import grid
from sgspen.tokens.splitting import Indices, Tokens


class TextFeatures(NamedTuple):
    """The features of many texts, held flat."""

    ids: np.ndarray
    offsets: Indices
    """Text `i` owns `ids[offsets[i]:offsets[i + 1]]`."""

    def batch(self, texts: Indices) -> Features:
        places, mask = grid(self.offsets, texts)
        ids = self.ids[places]
        if ids.ndim == mask.ndim:  # a bag has no mask of its own, so 0 marks its padding
            ids[~mask] = 0
        return torch.from_numpy(ids)


class Inputs(ABC):
    """Turns tokens into features, and makes the layers that suit them."""

    vocabulary: Any

    @abstractmethod
    def encode(self, tokens: Tokens) -> TextFeatures: ...

    @abstractmethod
    def encoder(self, settings: NetworkSettings, distinct_states: bool = False) -> nn.Module:
        """A module from features and a mask to a state for each variable.

        Args:
            distinct_states: The network shares its weights between variables, so no two of a
                text's variables may get the same state.
        """

    @abstractmethod
    def energy(self, states: int, settings: NetworkSettings) -> Energy: ...


class TokenInputs(Inputs):
    """For tagging: a row of feature ids for each token."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary

    def encode(self, tokens: Tokens) -> TextFeatures:
        return TextFeatures(self.vocabulary.encode(tokens), tokens.offsets)

    def encoder(self, settings: NetworkSettings, distinct_states: bool = False) -> nn.Module:
        return TokenEncoder(len(self.vocabulary), settings)

    def energy(self, states: int, settings: NetworkSettings) -> Energy:
        return ENERGIES[settings.energy](states, settings)


class BagInputs(Inputs):
    """For whole texts: the set of a text's words, and the keyword rules that fire on it."""

    def __init__(self, lexicon: Lexicon, variables: int) -> None:
        self.vocabulary, self.document = lexicon, Document(variables, len(lexicon.cues))

    def encode(self, tokens: Tokens) -> TextFeatures:
        return TextFeatures(*self.vocabulary.encode(tokens))

    def encoder(self, settings: NetworkSettings, distinct_states: bool = False) -> nn.Module:
        kind = KeyedBagEncoder if distinct_states else BagEncoder
        return kind(len(self.vocabulary), self.document, settings)

    def energy(self, states: int, settings: NetworkSettings) -> Energy:
        return LabelSetEnergy(self.document, states, settings)


def stored_inputs(vocabulary: Mapping[str, Any], variables: int) -> Inputs:
    """`variables` is the number that each text has, or 0 for one a token."""
    if variables:
        return BagInputs(Lexicon(**vocabulary), variables)
    return TokenInputs(Vocabulary(**vocabulary))
