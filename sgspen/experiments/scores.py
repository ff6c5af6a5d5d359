"""Scores any tagger from text to labels, so that every row of a table is measured one way."""

import time
from collections.abc import Callable, Sequence

import numpy as np
import torch

from sgspen.data import TaskData
from sgspen.tagger.classifier import Classifier
from sgspen.tagger.tagger import Tagger
from sgspen.tokens.segments import UNSCORED
from sgspen.tokens.splitting import Indices, tokenize
from sgspen.training.evaluation import aligned, score_split
from sgspen.training.metrics import field_counts

Labeller = Callable[[Sequence[str]], Indices]
"""From texts to the state of each of their variables, end to end."""
_RESAMPLES = 2000


def labeller(tagger: Tagger | Classifier) -> Labeller:
    if isinstance(tagger, Classifier):
        return lambda texts: tagger.label_texts(tokenize(texts, tagger.rules["tokens"]))[0].ravel()
    return lambda texts: tagger.label_tokens(tokenize(texts, tagger.rules["tokens"]))[0]


def label_split(data: TaskData, split: str, label: Labeller) -> tuple[Indices, float]:
    """Labels in their places in the corpus, and the processor seconds that they took."""
    task, examples = data.task, data.task.splits[split]
    texts = [task.tokens.texts[example] for example in examples]
    seconds: list[float] = []
    while len(seconds) < 5 and sum(seconds) < 1:  # a quick labeller is timed again, warm
        started = time.process_time()
        found = label(texts)
        seconds.append(time.process_time() - started)
    labels = np.zeros_like(task.gold)
    labels[task.offsets[examples[0]] : task.offsets[examples[-1] + 1]] = found
    return labels, min(seconds)


def measure(data: TaskData, split: str, label: Labeller) -> dict[str, float]:
    labels, seconds = label_split(data, split, label)
    scores = score_split(data, split, labels, shares_of=data.rules.labels)
    return {**scores, f"{split}/inference_seconds": seconds}


def intervals(data: TaskData, split: str, labels: Indices) -> dict[str, tuple[float, float]]:
    """95% bootstrap intervals over examples."""
    counts = [
        torch.stack([(predicted == gold).sum(1), (gold != UNSCORED).sum(1)])
        for _, predicted, gold in aligned(data, split, labels)
    ]
    right, scored = torch.cat(counts, 1).numpy()
    draws = np.random.default_rng(0).integers(len(right), size=(_RESAMPLES, len(right)))
    samples = {
        "token_accuracy": right[draws].sum(1) / scored[draws].sum(1),
        "exact_match": (right == scored)[draws].mean(1),
    }
    return {name: tuple(np.quantile(values, [0.025, 0.975])) for name, values in samples.items()}


def field_f1(data: TaskData, split: str, labels: Indices) -> dict[str, float]:
    """Each label's F1 over whole segments, for the labels that the split has."""
    counts = [field_counts(p, g, data.task.states) for _, p, g in aligned(data, split, labels)]
    rows = zip(data.rules.labels, torch.stack(counts).sum(0).T.tolist(), strict=True)
    return {label: 2 * right / (found + gold) for label, (right, found, gold) in rows if gold}
