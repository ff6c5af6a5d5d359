"""What every network offers to a tagger."""

from abc import ABC, abstractmethod
from typing import ClassVar

from torch import nn

from sgspen.networks.axes import Features, Labels, Logits, Mask
from sgspen.networks.inputs import Inputs
from sgspen.networks.settings import NetworkSettings


class Predictor(nn.Module, ABC):
    """Maps features to logits, whose argmax is the prediction.

    Args:
        inputs: What it sees of a text.
        states: The number of states that a variable can take.
    """

    kind: ClassVar[str]
    """The name that a saved model knows this class by."""
    needs_distinct_states: ClassVar[bool] = False

    def __init__(self, inputs: Inputs, states: int, settings: NetworkSettings) -> None:
        super().__init__()
        self.states, self.settings = states, settings
        self.encoder = inputs.encoder(settings, self.needs_distinct_states)

    @abstractmethod
    def forward(self, features: Features, mask: Mask) -> Logits: ...

    def predict(self, features: Features, mask: Mask) -> tuple[Labels, Logits]:
        """The labels, and logits that say how likely each one is."""
        logits = self(features, mask)
        return logits.argmax(-1), logits
