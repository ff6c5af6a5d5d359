"""Scores any tagger from text to labels, so that every row of a table is measured one way."""

import time
from collections.abc import Callable, Sequence

import numpy as np

from sgspen.data import TaskData
from sgspen.tagger.classifier import Classifier
from sgspen.tagger.tagger import Tagger
from sgspen.tasks.task import Marked
from sgspen.tokens.segments import UNSCORED
from sgspen.tokens.splitting import Indices, tokenize
from sgspen.training.evaluation import as_scored, score_split

Labeller = Callable[[Sequence[str]], Indices]
"""From texts to the state of each of their variables, end to end."""
_RESAMPLES = 2000


def labeller(tagger: Tagger | Classifier) -> Labeller:
    return lambda texts: tagger.label_tokens(tokenize(texts, tagger.rules["tokens"]))[0]


def label_split(data: TaskData, split: str, label: Labeller) -> tuple[Indices, float]:
    """A split's labels, end to end, and the processor seconds that they took."""
    texts = data.corpus.texts(data.corpus.splits[split])
    label(texts[:1])  # the first call may compile
    seconds: list[float] = []
    while len(seconds) < 5 and sum(seconds) < 1:  # a quick labeller is timed again, warm
        started = time.process_time()
        found = label(texts)
        seconds.append(time.process_time() - started)
    return found, min(seconds)


def measure(data: TaskData, split: str, label: Labeller) -> dict[str, float]:
    labels, seconds = label_split(data, split, label)
    scores = score_split(data, split, Marked.uncut(labels), shares_of=data.rules.labels)
    return {**scores, f"{split}/inference_seconds": seconds}


def intervals(data: TaskData, split: str, labels: Indices) -> dict[str, tuple[float, float]]:
    """95% bootstrap intervals over examples."""
    examples = data.corpus.splits[split]
    (predicted, _), (gold, _), offsets = as_scored(data, split, Marked.uncut(labels), examples)
    right = np.add.reduceat(predicted == gold, offsets[:-1], dtype=np.int64)
    scored = np.add.reduceat(gold != UNSCORED, offsets[:-1], dtype=np.int64)
    draws = np.random.default_rng(0).integers(len(right), size=(_RESAMPLES, len(right)))
    samples = {
        "token_accuracy": right[draws].sum(1) / scored[draws].sum(1),
        "exact_match": (right == scored)[draws].mean(1),
    }
    return {name: tuple(np.quantile(values, [0.025, 0.975])) for name, values in samples.items()}


def field_f1(data: TaskData, split: str, labels: Indices) -> dict[str, float]:
    """Each label's F1 over whole segments, for the labels that the split has."""
    scores, prefix = score_split(data, split, Marked.uncut(labels)), f"{split}/field_f1/"
    return {key.removeprefix(prefix): f1 for key, f1 in scores.items() if key.startswith(prefix)}
