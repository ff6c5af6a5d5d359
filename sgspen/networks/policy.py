"""A recurrent policy that labels from left to right, seeing its previous choices."""

import torch
from torch import nn
from torch.nn.functional import linear, pad

from sgspen.networks.axes import Encoded, Features, Labels, Logits, Mask
from sgspen.networks.inputs import Inputs
from sgspen.networks.predictor import Predictor
from sgspen.networks.settings import NetworkSettings


class Policy(Predictor):
    """An Elman network over the encoder's state and the previous label."""

    kind = "policy"
    needs_distinct_states = True

    def __init__(self, inputs: Inputs, states: int, settings: NetworkSettings) -> None:
        super().__init__(inputs, states, settings)
        self.previous = nn.Embedding(states + 1, settings.width)  # the last one starts a row
        self.recurrence = nn.RNN(settings.width, settings.energy_width, batch_first=True)
        self.from_history = nn.Linear(settings.energy_width, states, bias=False)
        self.from_input = nn.Linear(settings.width, states)

    def logits_given(self, encoded: Encoded, labels: Labels) -> Logits:
        """Each variable's logits when `labels` came before it."""
        previous = self.previous(pad(labels[:, :-1], (1, 0), value=self.states))
        return self.from_input(encoded) + self.from_history(self.recurrence(encoded + previous)[0])

    @torch.no_grad()
    def unroll(self, encoded: Encoded, sample: bool) -> Logits:
        """Logits whose argmax is the greedy labelling or, with Gumbel noise added, a sample."""
        if torch.is_autocast_enabled(encoded.device.type):  # it would skip the in-place steps
            with torch.autocast(encoded.device.type, enabled=False):
                return self.unroll(encoded.float(), sample)
        into, within, bias, other_bias = self.recurrence.parameters()
        steps = encoded.transpose(0, 1)
        drives = linear(steps, into, bias + other_bias)
        from_label = linear(self.previous.weight, into)
        logits = self.from_input(steps).contiguous()
        if sample:
            logits -= torch.rand_like(logits).clamp_min(1e-20).log().neg().log()
        state = torch.zeros_like(drives[0])
        labels = torch.full((len(encoded),), self.states, device=encoded.device)
        onward, outward = within.T, self.from_history.weight.T
        for drive, step_logits in zip(drives, logits, strict=True):
            state = from_label.index_select(0, labels).add_(drive).addmm_(state, onward).tanh_()
            labels = step_logits.addmm_(state, outward).argmax(-1)
        return logits.transpose(0, 1)

    def forward(self, features: Features, mask: Mask) -> Logits:
        return self.unroll(self.encoder(features, mask), sample=False)
