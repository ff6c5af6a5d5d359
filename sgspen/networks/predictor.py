"""What every network offers to a tagger."""

from abc import ABC, abstractmethod
from typing import ClassVar

from torch import nn

from sgspen.networks.axes import Features, Labels, Logits, Mask
from sgspen.networks.encoder import TokenEncoder
from sgspen.networks.settings import NetworkSettings
from sgspen.networks.whole_texts import BagEncoder, Document


class Predictor(nn.Module, ABC):
    """Maps features to logits, whose argmax is the prediction.

    Args:
        inputs: The number of feature ids.
        states: The number of states that a variable can take.
        document: Given for a network that labels whole texts.
    """

    kind: ClassVar[str]
    """The name that a saved model knows this class by."""
    bag_encoder: ClassVar[type[BagEncoder]] = BagEncoder

    def __init__(
        self, inputs: int, states: int, settings: NetworkSettings, document: Document | None = None
    ) -> None:
        super().__init__()
        self.states, self.settings = states, settings
        self.variables = document.variables if document else 0
        self.encoder = (
            self.bag_encoder(inputs, document, settings)
            if document
            else TokenEncoder(inputs, settings)
        )

    @abstractmethod
    def forward(self, features: Features, mask: Mask) -> Logits: ...

    def predict(self, features: Features, mask: Mask) -> tuple[Labels, Logits]:
        """The labels, and logits that say how likely each one is."""
        logits = self(features, mask)
        return logits.argmax(-1), logits
