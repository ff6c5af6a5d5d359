"""A linear-chain CRF, which predicts each variable's most probable state."""

import torch
from torch import Tensor, nn

from sgspen.networks.axes import Convolution, Features, Logits, Mask, log_softmax, reverse, softmax
from sgspen.networks.inputs import BagInputs, Inputs
from sgspen.networks.predictor import Predictor
from sgspen.networks.settings import NetworkSettings
from sgspen.networks.whole_texts import LabelScores


def log_marginals(emissions: Logits, transitions: Tensor, mask: Mask) -> Logits:
    """log p(y_t | x) by forward-backward; `transitions[a, b]` scores `b` after `a`."""
    # The backward pass is the forward pass of the reversed rows, so one loop runs both.
    potentials = softmax(torch.stack([emissions, reverse(emissions, mask)]))
    steps = (transitions - transitions.max()).exp()
    steps = torch.stack([steps, steps.T])
    incoming = [torch.ones_like(potentials[:, :, 0])]
    for potential in potentials.unbind(2)[:-1]:
        message = (incoming[-1] * potential) @ steps
        incoming.append(message / message.sum(-1, keepdim=True))
    from_left, from_right = torch.stack(incoming, 2).clamp_min(1e-30).log()
    return log_softmax(from_left + emissions + reverse(from_right, mask))


class CRF(Predictor):
    """Emissions are linear in the encoder's states for a token and its two neighbours.

    The labels of a whole text form no chain, so each is predicted on its own.
    """

    kind = "crf"

    def __init__(self, inputs: Inputs, states: int, settings: NetworkSettings) -> None:
        super().__init__(inputs, states, settings)
        self.emission: nn.Module
        self.transitions: nn.Parameter | None = None
        if isinstance(inputs, BagInputs):
            self.emission = LabelScores(inputs.document, states, settings)
            return
        self.emission = Convolution(settings.width, states, 3)
        # Labels come in runs. GE's constraints on single tokens can't teach that from nothing.
        self.transitions = nn.Parameter(3 * torch.eye(states))

    def forward(self, features: Features, mask: Mask) -> Logits:
        emissions = self.emission(self.encoder(features, mask))
        if self.transitions is None:
            return log_softmax(emissions)
        return log_marginals(emissions, self.transitions, mask)
