"""Networks that label a whole text: a feature network over its words, and an energy on labels."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, pad, softplus

from sgspen.networks.axes import Encoded, Features, Logits, Mask, PerExample, Probabilities
from sgspen.networks.energies import Context, Energy
from sgspen.networks.settings import NetworkSettings

_FLAG_GAIN = 40.0
"""A rule that fires must outweigh a long text's words, before those are learnt by heart."""


class Document(NamedTuple):
    """The sizes that only a whole text has. The feature ids 1 to `cues` stand for keyword rules."""

    variables: int
    cues: int

    @property
    def flags(self) -> int:
        """How many inputs lead straight to the scores: each rule's, and one for "rules shown".

        A class has none. Where no keyword fires it must follow from the other words, and the
        network learns those only while it can't lean on the rules.
        """
        return 1 + self.cues if self.cues and self.variables > 1 else 0


class BagEncoder(nn.Module):
    """One hidden layer over a set of features, followed by the document's flags.

    Its features are `[batch, ids]`, with 0 for padding. Every variable gets the same state.
    """

    def __init__(
        self,
        inputs: int,
        document: Document,
        settings: NetworkSettings,
        vectors: nn.Module | None = None,
    ) -> None:
        super().__init__()
        self.settings, self.document, self.vectors = settings, document, vectors
        self.embedding = nn.EmbeddingBag(inputs, settings.width, mode="sum")
        nn.init.normal_(self.embedding.weight, std=0.01)
        self.bias = nn.Parameter(torch.zeros(settings.width))

    def forward(self, features: Features, mask: Mask) -> Encoded:
        ids, settings, scale = features.ids, self.settings, 1.0
        kept = ids > (0 if settings.rule_features else self.document.cues)
        if self.training and 0 < settings.word_dropout < 1:
            kept &= torch.rand(ids.shape, device=ids.device) >= settings.word_dropout
            scale = 1 / (1 - settings.word_dropout)
        counts = kept.sum(1)
        summed = self.embedding(ids[kept], counts.cumsum(0) - counts)
        hidden = self.bias.add(summed, alpha=scale)
        if self.vectors:
            hidden = hidden + self.vectors(features, mask[:, :1])[:, 0]
        hidden = dropout(hidden.relu(), settings.dropout, self.training)
        state = torch.cat([hidden, self._flags(ids).to(hidden.dtype)], 1)
        return state[:, None].expand(-1, mask.shape[1], -1)

    def _flags(self, ids: Tensor) -> Tensor:
        """Training hides all of a text's flags at once, so a hidden one isn't taken for absent."""
        flags = torch.zeros(len(ids), self.document.flags, device=ids.device)
        if self.document.flags and self.settings.rule_features:
            flags.scatter_(1, ids * (ids <= self.document.cues), _FLAG_GAIN)
            flags[:, 0] = _FLAG_GAIN
            if self.training:
                flags *= torch.rand_like(flags[:, :1]) >= self.settings.word_dropout
        return flags


class KeyedBagEncoder(BagEncoder):
    """Gives each variable a state of its own, for networks that share weights between variables."""

    def __init__(
        self,
        inputs: int,
        document: Document,
        settings: NetworkSettings,
        vectors: nn.Module | None = None,
    ) -> None:
        super().__init__(inputs, document, settings, vectors)
        self.keys = nn.Parameter(torch.randn(document.variables, settings.width))
        self.offsets = nn.Parameter(torch.zeros(document.variables, settings.width))

    def forward(self, features: Features, mask: Mask) -> Encoded:
        hidden = super().forward(features, mask)[..., : self.settings.width]
        return torch.addcmul(self.offsets, hidden, self.keys)


class LabelScores(nn.Linear):
    """A logit for each state of each variable. The first state, a label's absence, is held at 0."""

    def __init__(self, document: Document, states: int, settings: NetworkSettings) -> None:
        self.variables = variables = document.variables
        super().__init__(settings.width + document.flags, variables * (states - 1))
        self.shift = torch.logit(torch.tensor(settings.threshold)).item() if variables > 1 else 0
        nn.init.zeros_(self.weight[:, settings.width :])
        # Few labels apply to a text, so start with about one.
        nn.init.constant_(self.bias, -torch.tensor(variables).log().item())

    def forward(self, encoded: Encoded) -> Logits:
        scores = super().forward(encoded[:, 0]).unflatten(1, (self.variables, -1))
        return pad(scores if self.training else scores - self.shift, (1, 0))

    @torch.no_grad()
    def favour(self, label: int, amount: float) -> None:
        """Add to one label's logit."""
        if self.variables > 1 or label:
            self.bias[label - (self.variables == 1)] += amount
        else:
            self.bias.sub_(amount)


class LabelSetEnergy(Energy):
    """The energy of Belanger and McCallum (2016): a term for each label, and one for the whole set.

    E = -Σ_l s_l(x) y_l + v·softplus(C y)
    """

    def __init__(self, document: Document, states: int, settings: NetworkSettings) -> None:
        super().__init__()
        self.local = LabelScores(document, states, settings)
        self.from_labels = nn.Linear(document.variables * (states - 1), settings.energy_width)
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
