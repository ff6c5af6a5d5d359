"""SSVM: a SPEN trained on gold labels as a structured SVM (Belanger and McCallum, 2016)."""

from typing import Any

import torch
from torch import Tensor

from sgspen.data.corpus import Batch
from sgspen.networks.axes import log_softmax, one_hot, pick, softmax
from sgspen.networks.spen import SPEN
from sgspen.training.method import Method


class SSVM(Method[SPEN]):
    """Find the output that breaks the margin most, and push it above the gold labels y*.

        ŷ = argmin E(x, y) - Δ(y*, y)
        hinge = max(0, Δ(y*, ŷ) - E(x, ŷ) + E(x, y*))

    Args:
        cost: Δ is this much for each wrong variable.
        anchor: The weight of the cross-entropy from the energy's linear term to y*. It stands for
            the pretraining of that term in the original.
    """

    predictor = SPEN
    supervised, rewarded = True, False

    def __init__(self, cost: float = 1.0, anchor: float = 1.0, **shared: Any) -> None:
        super().__init__(**shared)
        self.cost, self.anchor = cost, anchor

    def training_step(self, batch: Batch, batch_idx: int) -> Tensor:
        network, (gold, known) = self.network, self.given(batch)
        context = network.prepare(batch.features, batch.mask)
        target = one_hot(gold, network.states)

        # Δ is linear in y, so loss-augmented inference is descent with a changed linear term.
        costs = self.cost * (1 - target) * known[..., None]
        with torch.no_grad():
            found = softmax(network.descend(context._replace(logits=context.logits + costs))[-1])
        target = torch.where(known[..., None], target, found)

        delta = (costs * found).sum((1, 2))
        violation = (
            delta - network.total_energy(context, found) + network.total_energy(context, target)
        )
        losses = violation.relu() - self.anchor * pick(log_softmax(context.logits), gold, known)
        loss = losses.mean() + self.edge_loss(batch, context, gold, known) + self.l2_penalty()
        return self.report(loss, violated_margin_share=violation > 0)
