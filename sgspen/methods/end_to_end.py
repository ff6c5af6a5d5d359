"""End-to-end training of a SPEN on gold labels (Belanger, Yang and McCallum, 2017)."""

import torch
from torch import Tensor

from sgspen.data.corpus import Batch
from sgspen.networks.axes import log_softmax, pick
from sgspen.networks.spen import SPEN
from sgspen.training.method import Method


class EndToEnd(Method[SPEN]):
    """Unroll descent, and backpropagate a cross-entropy through it.

        loss = -mean over the steps t of log softmax(z_t)[y*]

    Each step holds dE/dy, so the backward pass takes the energy's second derivatives, exactly.
    """

    predictor = SPEN
    supervised, rewarded = True, False

    def training_step(self, batch: Batch, batch_idx: int) -> Tensor:
        gold, known = self.given(batch)
        context = self.network.prepare(batch.features, batch.mask)
        path = self.network.descend(context)
        losses = -torch.stack([pick(log_softmax(logits), gold, known) for logits in path])
        # With no steps the energy's other terms go unused, and DDP needs a gradient for each.
        unused = 0 * sum(weight.sum() for weight in self.network.energy.parameters())
        loss = losses.mean() + unused + self.edge_loss(batch, context, gold, known)
        return self.report(loss + self.l2_penalty(), last_step_loss=losses[-1])
