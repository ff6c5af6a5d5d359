"""Networks that label a whole text: a feature network over its words, and an energy on labels."""

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, pad, softplus

from sgspen.networks.axes import Encoded, Features, Logits, Mask, PerExample, Probabilities
from sgspen.networks.energies import Context, Energy
from sgspen.networks.settings import NetworkSettings


class BagEncoder(nn.Module):
    """One hidden layer over a set of words. Every variable gets the same state.

    Its features are `[batch, words]`, with 0 for padding.
    """

    def __init__(self, inputs: int, variables: int, settings: NetworkSettings) -> None:
        super().__init__()
        self.word_dropout, self.dropout = settings.word_dropout, settings.dropout
        self.embedding = nn.EmbeddingBag(inputs, settings.width, mode="sum")
        nn.init.normal_(self.embedding.weight, std=0.01)
        self.bias = nn.Parameter(torch.zeros(settings.width))

    def forward(self, features: Features, mask: Mask) -> Encoded:
        kept, scale = features > 0, 1.0
        if self.training and 0 < self.word_dropout < 1:
            kept &= torch.rand(features.shape, device=features.device) >= self.word_dropout
            scale = 1 / (1 - self.word_dropout)
        counts = kept.sum(1)
        summed = self.embedding(features[kept].long(), counts.cumsum(0) - counts)
        state = dropout(self.bias.add(summed, alpha=scale).relu(), self.dropout, self.training)
        return state[:, None].expand(-1, mask.shape[1], -1)


class KeyedBagEncoder(BagEncoder):
    """Gives each variable a state of its own, for networks that share weights between variables."""

    def __init__(self, inputs: int, variables: int, settings: NetworkSettings) -> None:
        super().__init__(inputs, variables, settings)
        self.keys = nn.Parameter(torch.randn(variables, settings.width))
        self.offsets = nn.Parameter(torch.zeros(variables, settings.width))

    def forward(self, features: Features, mask: Mask) -> Encoded:
        return torch.addcmul(self.offsets, super().forward(features, mask), self.keys)


class LabelScores(nn.Linear):
    """A logit for each state of each variable. The first state, a label's absence, is held at 0."""

    def __init__(self, variables: int, states: int, settings: NetworkSettings) -> None:
        super().__init__(settings.width, variables * (states - 1))
        self.variables = variables
        self.shift = torch.logit(torch.tensor(settings.threshold)).item() * (variables > 1)
        # Few labels apply to a text, so start with about one.
        nn.init.constant_(self.bias, -torch.tensor(variables).log().item())

    def forward(self, encoded: Encoded) -> Logits:
        scores = super().forward(encoded[:, 0]).unflatten(1, (self.variables, -1))
        return pad(scores if self.training else scores - self.shift, (1, 0))


class LabelSetEnergy(Energy):
    """The energy of Belanger and McCallum (2016): a term for each label, and one for the whole set.

    E = -Σ_l s_l(x) y_l + v·softplus(C y)
    """

    def __init__(self, variables: int, states: int, settings: NetworkSettings) -> None:
        super().__init__()
        self.local = LabelScores(variables, states, settings)
        self.from_labels = nn.Linear(variables * (states - 1), settings.energy_width)
        self.output = nn.Linear(settings.energy_width, 1, bias=False)

    def prepare(self, encoded: Encoded, mask: Mask) -> Context:
        return Context(mask, self.local(encoded), encoded.new_zeros(()))

    def forward(self, context: Context, probabilities: Probabilities) -> PerExample:
        whole = self.output(softplus(self._hidden(probabilities)))[:, 0]
        return whole - (context.logits * probabilities).sum((1, 2))

    def gradient(self, context: Context, probabilities: Probabilities) -> Logits:
        slopes = self._hidden(probabilities).sigmoid() * self.output.weight
        whole = (slopes @ self.from_labels.weight).unflatten(1, (self.local.variables, -1))
        return pad(whole, (1, 0)) - context.logits

    def _hidden(self, probabilities: Probabilities) -> Tensor:
        return self.from_labels(probabilities[..., 1:].flatten(1))
