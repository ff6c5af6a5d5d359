"""What every network offers to a tagger."""

from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple

from torch import Tensor, nn

from sgspen.networks.axes import Features, Labels, Logits, Mask
from sgspen.networks.inputs import Inputs
from sgspen.networks.settings import NetworkSettings


class Prediction(NamedTuple):
    labels: Labels
    logits: Logits
    """How likely each label is."""
    boundary_costs: Tensor | None = None
    """`[batch, variables]`: the energy of a change of label before a variable."""
    cuts: Mask | None = None
    """Where a field ends although the label doesn't change."""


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

    def start(self, features: Features, mask: Mask) -> Logits:
        """The logits that are trained as probabilities."""
        return self(features, mask)

    def predict(self, features: Features, mask: Mask) -> Prediction:
        logits = self(features, mask)
        return Prediction(logits.argmax(-1), logits)
