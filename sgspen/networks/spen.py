"""A structured prediction energy network: an encoder, an energy and inference by descent."""

import torch

from sgspen.networks.axes import Features, Labels, Logits, Mask, softmax
from sgspen.networks.energies import Context
from sgspen.networks.inputs import Inputs
from sgspen.networks.predictor import Predictor
from sgspen.networks.settings import NetworkSettings


class SPEN(Predictor):
    kind = "spen"

    def __init__(self, inputs: Inputs, states: int, settings: NetworkSettings) -> None:
        super().__init__(inputs, states, settings)
        self.energy = inputs.energy(states, settings)

    def prepare(self, features: Features, mask: Mask) -> Context:
        return self.energy.prepare(self.encoder(features, mask), mask)

    def descend(self, context: Context) -> list[Logits]:
        """The start and every step of `z = decay * z - step_size * dE/dy`, with y = softmax(z)."""
        settings = self.settings
        path = [context.logits if settings.warm_start else torch.zeros_like(context.logits)]
        for _ in range(settings.steps):
            gradient = self.energy.gradient(context, softmax(path[-1]))
            logits = torch.add(settings.decay * path[-1], gradient, alpha=-settings.step_size)
            if self.training and settings.noise:
                logits = logits + settings.noise * torch.randn_like(logits)
            path.append(logits)
        return path

    def forward(self, features: Features, mask: Mask) -> Logits:
        return self.descend(self.prepare(features, mask))[-1]

    def predict(self, features: Features, mask: Mask) -> tuple[Labels, Logits]:
        # A margin drives descent's end to certainty; only its start is trained as a probability.
        path = self.descend(self.prepare(features, mask))
        return path[-1].argmax(-1), path[0 if self.settings.warm_start else -1]
