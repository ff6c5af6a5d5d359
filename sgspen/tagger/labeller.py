"""What a tagger and a classifier share: a model, and the way from tokens to its decisions."""

from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sgspen.errors import InputError
from sgspen.rules.kinds import TAGGING, RuleSet
from sgspen.rules.shapes import output_shape
from sgspen.search.opinion import Opinion
from sgspen.tagger.compiled.chances import chances
from sgspen.tagger.model import Model
from sgspen.tagger.storage import save_model
from sgspen.tokens.ragged import Flags, Indices, ranges
from sgspen.tokens.splitting import MAX_TOKENS, Tokens, tokenize

if TYPE_CHECKING:
    from sgspen.networks.inputs import TextFeatures


class Decisions(NamedTuple):
    """Flat, with an entry for each variable. An empty or over-long text has zeros."""

    labels: Indices
    probabilities: NDArray[np.float32]
    cuts: Flags


class Labeller:
    """A trained network with its rule file, or a rule file alone."""

    temperature = 1.0
    """Divides the logits that probabilities are made from."""

    def __init__(self, model: Model) -> None:
        if model.network is not None:
            from sgspen.tagger.torch_models import with_compiled

            model.network.eval()
            model = with_compiled(model)
        self.model, self.rules = model, model.rules
        self.labels: tuple[str, ...] = tuple(self.rules["labels"])
        self.variables, self.states = output_shape(
            self.rules.get("task", TAGGING), len(self.labels)
        )

    @property
    def network(self) -> Any:
        """The torch module, or None for rules alone. A compiled model labels with its own copy."""
        return self._in_torch().network

    def _in_torch(self) -> Model:
        if self.model.network is None and self.model.compiled is not None:
            from sgspen.tagger.torch_models import with_torch

            self.model = with_torch(self.model)
        return self.model

    def save(self, folder: str | PathLike[str], dtype: Any = None) -> None:
        """Write a folder that doesn't exist yet. `dtype` is the weights' torch type."""
        if not self.model.is_trained:
            raise InputError("rules alone have no model to save; keep the rule file")
        save_model(Path(folder), self._in_torch(), dtype)

    def label_tokens(self, tokens: Tokens) -> Decisions:
        takes_empty_texts = self.model.compiled and not self.model.rule_search
        if takes_empty_texts and len(tokens.starts) <= MAX_TOKENS:
            return self.decide(tokens, self.opinion(tokens, tokens.offsets))
        lengths = np.full(len(tokens.texts), self.variables) if self.variables else tokens.lengths
        offsets = np.append(0, lengths.cumsum())
        texts = np.flatnonzero((tokens.lengths > 0) & (lengths <= max(MAX_TOKENS, self.variables)))
        if len(texts) == len(lengths) > 0:
            return self.decide(tokens, self.opinion(tokens, offsets))
        whole = Decisions(*(np.zeros(offsets[-1], kind) for kind in (np.int64, np.float32, bool)))
        if len(texts):
            some = tokenize([tokens.texts[text] for text in texts.tolist()], self.rules["tokens"])
            found, places = self.label_tokens(some), ranges(offsets[texts], lengths[texts])
            whole.labels[places], whole.cuts[places] = found.labels, found.cuts
            whole.probabilities[places] = found.probabilities
        return whole

    def opinion(self, tokens: Tokens, offsets: Indices) -> Opinion:
        if self.model.compiled is not None:
            return self.model.compiled(tokens)
        if self.model.inputs is None:
            return Opinion.blank(offsets[-1], self.states)
        from sgspen.networks.inference import infer

        features: TextFeatures = self.model.inputs.encode(tokens)
        return infer(self.network, features, offsets, np.arange(len(tokens.texts)))

    def decide(self, tokens: Tokens, opinion: Opinion) -> Decisions:
        """Gives the rules their say, if the model uses them."""
        if self.model.rule_search:
            from sgspen.search.rule_search import reward_of

            opinion = self.model.rule_search(reward_of(self._rule_set, tokens), opinion)
        return Decisions(opinion.labels, chances(opinion, self.temperature), opinion.cuts)

    @cached_property
    def _rule_set(self) -> RuleSet:
        return self.model.searched_rules()
