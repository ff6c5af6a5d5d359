"""A trained SPEN that labels one text at a time, so that no answer depends on a batch."""

import threading
from collections.abc import Mapping
from typing import Any, NamedTuple

from sgspen.compiling import bare_kernel
from sgspen.networks.settings import NetworkSettings
from sgspen.search.opinion import Opinion
from sgspen.tagger.compiled.arithmetic import Array, aligned_zeros
from sgspen.tagger.compiled.descent import DescentMemory, descend, price_boundaries
from sgspen.tagger.compiled.encoding import EncodingMemory, encode
from sgspen.tagger.compiled.layers import Encoder, Energy, encoder_of, energy_of, expected_shapes
from sgspen.tokens.features import Vocabulary
from sgspen.tokens.splitting import MAX_TOKENS, Tokens


def is_default_backbone(kind: str, settings: NetworkSettings) -> bool:
    """Whether a tagging network can be compiled."""
    return kind == "spen" and settings.energy == "local" and settings.pretrained is None


class _Memory(NamedTuple):
    encoding: EncodingMemory
    heads: Array
    descent: DescentMemory


class CompiledSPEN:
    """
    Args:
        tensors: The torch network's `state_dict`.
    """

    def __init__(
        self,
        tensors: Mapping[str, Array],
        settings: NetworkSettings,
        vocabulary: Vocabulary,
        states: int,
        has_cuts: bool,
    ) -> None:
        shapes = expected_shapes(settings, len(vocabulary), states, has_cuts)
        for name in sorted({*shapes, *tensors}):  # compiled code checks no bounds
            if name not in tensors or tensors[name].shape != shapes.get(name):
                raise ValueError(f"{name} doesn't suit the network's settings")
        self.tensors, self.settings, self.vocabulary = tensors, settings, vocabulary
        self.states, self.has_cuts = states, has_cuts
        self._encoder, self._energy = encoder_of(tensors, settings), energy_of(tensors, settings)
        self._thread = threading.local()
        self._memory()  # so that the first call is as quick as the others

    def __reduce__(self) -> tuple[Any, ...]:
        arguments = self.tensors, self.settings, self.vocabulary, self.states, self.has_cuts
        return CompiledSPEN, arguments

    def __call__(self, tokens: Tokens) -> Opinion:
        ids = self.vocabulary.encode(tokens)
        opinion = Opinion.blank(len(ids), self.states)
        _predict(self._encoder, self._energy, self._memory(), ids, tokens.offsets, opinion)
        return opinion

    def _memory(self) -> _Memory:
        """Each thread has its own. The system provides a page only once a text reaches it."""
        if not hasattr(self._thread, "memory"):
            self._thread.memory = _Memory(
                EncodingMemory.of(self._encoder, MAX_TOKENS),
                aligned_zeros((MAX_TOKENS, len(self._encoder.to_heads.scales))),
                DescentMemory.of(self._energy, MAX_TOKENS),
            )
        return self._thread.memory


@bare_kernel
def _predict(
    encoder: Encoder, energy: Energy, memory: _Memory, ids: Array, offsets: Array, opinion: Opinion
) -> None:
    """`SPEN.predict`, into a blank opinion."""
    heads, z = memory.heads, memory.descent.z
    logits = heads if energy.warm_start else z
    cut_taps = len(energy.absent) + len(energy.from_labels.scales)
    for text in range(len(offsets) - 1):
        first, end = offsets[text], offsets[text + 1]
        if end - first > len(memory.encoding.places):
            raise ValueError("a text has too many tokens")
        if end == first:
            continue
        encode(encoder, memory.encoding, ids[first:end], heads)
        price_boundaries(energy, ids[first:end], opinion.boundary_costs[first:end])
        descend(energy, memory.descent, heads, opinion.boundary_costs[first:end])
        for token in range(end - first):
            best, highest = 0, z[token, 0]
            for state in range(opinion.logits.shape[1]):
                opinion.logits[first + token, state] = logits[token, state]
                if z[token, state] > highest:
                    best, highest = state, z[token, state]
            opinion.labels[first + token] = best
            if heads.shape[1] > cut_taps:
                odds = heads[token, cut_taps + 1]
                if token > 0:
                    odds += heads[token - 1, cut_taps]
                if first + token + 1 < end:
                    odds += heads[token + 1, cut_taps + 2]
                opinion.cuts[first + token] = odds > 0
