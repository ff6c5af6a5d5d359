"""A structured prediction energy network: an encoder, an energy and inference by descent."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, pad

from sgspen.networks.axes import (
    Features,
    Labels,
    Logits,
    Mask,
    PerExample,
    Probabilities,
    noise_in_runs,
    softmax,
)
from sgspen.networks.energies import Context
from sgspen.networks.inputs import Inputs
from sgspen.networks.predictor import Prediction, Predictor
from sgspen.networks.settings import NetworkSettings


class SPEN(Predictor):
    """Its total energy is `energy` plus the boundary term Σ_t b_t(x) (1 - y_t-1·y_t)."""

    kind = "spen"

    def __init__(self, inputs: Inputs, states: int, settings: NetworkSettings) -> None:
        super().__init__(inputs, states, settings)
        self.energy = inputs.energy(states, settings)
        self.boundaries = inputs.boundaries(settings)
        self.cuts = inputs.cuts(settings)

    def prepare(self, features: Features, mask: Mask) -> Context:
        encoded = self.encoder(features, mask)
        return self.energy.prepare(encoded, mask)._replace(
            boundary_odds=self.boundaries(features) if self.boundaries else None,
            cut_odds=self.cuts(encoded)[..., 0] if self.cuts else None,
        )

    def boundary_costs(self, context: Context) -> Tensor | None:
        """b_t(x), which is 0 at a text's start and on padding."""
        if self.boundaries is None or context.boundary_odds is None:
            return None
        return self.boundaries.costs(context.boundary_odds, context.mask)

    def total_energy(self, context: Context, y: Probabilities) -> PerExample:
        energy, costs = self.energy(context, y), self.boundary_costs(context)
        if costs is None:
            return energy
        return energy + (costs[:, 1:] * (1 - (y[:, :-1] * y[:, 1:]).sum(-1))).sum(1)

    def gradient(self, context: Context, y: Probabilities) -> Logits:
        """dE/dy."""
        gradient, costs = self.energy.gradient(context, y), self.boundary_costs(context)
        if costs is None:
            return gradient
        costs = costs[:, 1:, None]
        return gradient - pad(costs * y[:, :-1], (0, 0, 1, 0)) - pad(costs * y[:, 1:], (0, 0, 0, 1))

    def edge_loss(
        self, context: Context, labels: Labels, known: Mask, cuts: Mask, cuts_known: Mask
    ) -> Tensor | float:
        """Teaches the boundary term where `labels` change, and the cut layer where `cuts` are."""
        loss: Tensor | float = 0.0
        if self.boundaries and context.boundary_odds is not None:
            loss = self.boundaries.loss(context.boundary_odds, labels, known)
        if context.cut_odds is not None:
            inside = known & cuts_known & pad(labels[:, 1:] == labels[:, :-1], (1, 0))
            odds = context.cut_odds
            losses = binary_cross_entropy_with_logits(odds, cuts.to(odds.dtype), reduction="none")
            loss = loss + (losses * inside).sum(1).mean()
        return loss

    def descend(self, context: Context, noise_run: float = 1.0) -> list[Logits]:
        """The start and every step of `z = decay * z - step_size * dE/dy`, with y = softmax(z).

        Training adds noise, for which `noise_run` is as in `noise_in_runs`.
        """
        settings = self.settings
        path = [context.logits if settings.warm_start else torch.zeros_like(context.logits)]
        for _ in range(settings.steps):
            gradient = self.gradient(context, softmax(path[-1]))
            logits = torch.add(settings.decay * path[-1], gradient, alpha=-settings.step_size)
            if self.training and settings.noise:
                logits = logits + settings.noise * noise_in_runs(logits, noise_run)
            path.append(logits)
        return path

    def start(self, features: Features, mask: Mask) -> Logits:
        """Descent's start, or with a cold start its end."""
        context = self.prepare(features, mask)
        return context.logits if self.settings.warm_start else self.descend(context)[-1]

    def forward(self, features: Features, mask: Mask) -> Logits:
        return self.descend(self.prepare(features, mask))[-1]

    def predict(self, features: Features, mask: Mask) -> Prediction:
        # A margin drives descent's end to certainty; only its start is trained as a probability.
        context = self.prepare(features, mask)
        path = self.descend(context)
        return Prediction(
            labels=path[-1].argmax(-1),
            logits=path[0 if self.settings.warm_start else -1],
            boundary_costs=self.boundary_costs(context),
            cuts=None if context.cut_odds is None else context.cut_odds > 0,
        )
