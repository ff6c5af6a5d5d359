"""The third step of `make model`: distil a model's BiLSTM into a narrower and faster one."""

import random
import string
import sys
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import mse_loss

from sgspen.data import Cora
from sgspen.data.batching import TrainingBatches
from sgspen.networks.axes import Features, Logits, Mask, log_softmax
from sgspen.networks.spen import SPEN
from sgspen.tagger.confidence import TEMPERATURE
from sgspen.tagger.tagger import Tagger
from sgspen.tokens.features import SHAPE
from sgspen.tokens.splitting import tokenize

_RESTYLED, _REAL_REPEATS, _SCRAMBLED = 100_000, 4, 30_000
_BATCH = 48
_FEATURE_DROPOUT = torch.tensor([0.25, 0.05, 0.05])
"""For word, prefix and suffix. It shows the student what the teacher makes of unknown words."""
_LSTMS = ("encoder.rightward", "encoder.leftward")
_LEARNT = (*_LSTMS, "encoder.merge", "energy.linear", "energy.from_input")


def pruned(tagger: Tagger, lstm_width: int) -> Tagger:
    """Keep the units of each LSTM that weigh most in the encoder's output."""
    weights, merged = tagger.network.state_dict(), []
    for lstm, merge in zip(_LSTMS, weights["encoder.merge.weight"].chunk(2, 1), strict=True):
        units = merge.norm(dim=(0, 2)).topk(lstm_width).indices
        merged.append(merge[:, units])
        for name in [name for name in weights if name.startswith(lstm)]:
            gates = weights[name].unflatten(0, (4, -1))[:, units].flatten(0, 1)
            weights[name] = gates[:, units] if "weight_hh" in name else gates
    settings = replace(tagger.network.settings, lstm_width=lstm_width)
    network = SPEN(tagger.model.inputs, tagger.network.states, settings)
    network.load_state_dict(weights | {"encoder.merge.weight": torch.cat(merged, 1)})
    return Tagger(tagger.model._replace(network=network))


def distil(tagger: Tagger, pupil: Tagger, texts: Sequence[str], steps: int, rate: float) -> None:
    """Train `pupil` to mimic `tagger`. Its embeddings and its energy over labels stay fixed."""
    teacher, student = tagger.network, pupil.network
    assert isinstance(teacher, SPEN) and isinstance(student, SPEN)
    for name, weight in student.named_parameters():
        weight.requires_grad_(name.startswith(_LEARNT))

    tokens = tokenize(texts, tagger.rules["tokens"])
    encoded = tagger.model.inputs.vocabulary.encode(tokens)
    weights = [weight for weight in student.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(weights, rate, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0.002, steps)
    step = 0
    batches = TrainingBatches(np.arange(len(texts)), tokens.lengths, _BATCH, 0, lambda: step)
    while step < steps:
        for examples in islice(batches, steps - step):
            places, mask = tokens.grid(np.array(examples))
            features = _with_unknowns(torch.from_numpy(encoded[places]))
            optimizer.zero_grad()
            _difference(teacher, student, features, torch.from_numpy(mask)).backward()
            torch.nn.utils.clip_grad_norm_(weights, 1.0)
            optimizer.step()
            schedule.step()
            step += 1


def _with_unknowns(features: Features) -> Features:
    dropped = torch.rand(*features.shape[:2], SHAPE) < _FEATURE_DROPOUT
    unknown = torch.arange(SHAPE, dtype=features.dtype)
    features[..., :SHAPE] = torch.where(dropped, unknown, features[..., :SHAPE])
    return features


def _difference(teacher: SPEN, student: SPEN, features: Features, mask: Mask) -> Tensor:
    """Descent's start and end, and the energy's input, which keeps the descent between alike."""
    with torch.no_grad():
        target = teacher.prepare(features, mask)
        end = teacher.descend(target)[-1]
    context = student.prepare(features, mask)
    losses = _divergence(target.logits, context.logits)
    losses = losses + _divergence(end, student.descend(context)[-1])
    losses = losses + 0.1 * mse_loss(context.hidden, target.hidden, reduction="none").mean(-1)
    return (losses * mask).sum() / len(mask)


def _divergence(target: Logits, logits: Logits) -> Tensor:
    wanted, found = log_softmax(target / TEMPERATURE), log_softmax(logits / TEMPERATURE)
    return (wanted.exp() * (wanted - found)).sum(-1)


def _scrambled(texts: Sequence[str], count: int) -> list[str]:
    """Nonsense, on which the student learns its teacher's doubt: stray tokens, or punctuation."""
    draw, words = random.Random(0), tokenize(texts).words
    marks = [mark * times for mark in string.punctuation for times in (1, 2, 3)]
    stocks = draw.choices([words, marks], k=count)
    return [" ".join(draw.choices(stock, k=draw.randint(1, 8))) for stock in stocks]


def main(source: str, destination: str) -> None:
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    data = Cora(pool="all", wide=True, teacher=source, restyled=_RESTYLED)
    texts = [example.text for example in data.examples("train")]
    real = [example.text for example in data.read()["train"]]
    texts += _REAL_REPEATS * real
    teacher = Tagger.load(source)
    student = pruned(teacher, lstm_width=48)
    distil(teacher, student, texts, steps=12_000, rate=0.01)
    torch.manual_seed(0)
    distil(teacher, student, texts + _scrambled(real, _SCRAMBLED), steps=3000, rate=0.001)
    student.save(destination)


if __name__ == "__main__":
    main(*sys.argv[1:])
