"""How a trained model stands to its rules, for the start and the end of `fit`."""

from collections.abc import Iterator, Mapping
from itertools import compress

import numpy as np

from sgspen.batches import spread
from sgspen.data import TaskData
from sgspen.methods import Method
from sgspen.rules.kinds import Share
from sgspen.tagger.loading import labeller_of
from sgspen.tagger.model import Model
from sgspen.tasks.task import Marked
from sgspen.tokens.splitting import tokenize
from sgspen.training.evaluation import as_scored, label_shares, network_opinion

_TEXTS, _LABELS_NAMED = 1000, 8
_FEW_TEXTS, _FEW_TOKENS = 500, 10_000
_PARTS = {"rules_alone": "rules alone", "network_alone": "network alone"}


def too_little_text(data: TaskData) -> str | None:
    texts, tokens = len(data.originals), data.corpus.tokens.lengths[data.originals].sum()
    if texts >= _FEW_TEXTS or tokens >= _FEW_TOKENS or len(data.corpus.labelled) >= texts:
        return None
    return (
        f"{texts:,} texts are too few to learn much beyond the rules; "
        "give a thousand or more if you have them, with no labels"
    )


def scores_of_the_parts(method: Method) -> dict[str, float]:
    """Under keys such as `val/rules_alone/field_f1`: what each part scores without the other."""
    data, corpus = method.data, method.corpus
    scores: dict[str, float] = {}
    alone = labeller_of(Model.of_rules(corpus.rules)) if corpus.rules.rules else None
    for split in (*data.split_names("val"), *data.split_names("test")):
        examples, parts = corpus.splits[split], {}
        if alone:
            found = alone.label_tokens(tokenize(corpus.texts(examples), corpus.rules.tokens))
            parts["rules_alone"] = Marked(found.labels, found.cuts)
        if method.rule_search():
            opinion = network_opinion(method.averaged, corpus, examples)
            parts["network_alone"] = Marked(opinion.labels, opinion.cuts)
        for part, marked in parts.items():
            own = data.task.scores(*as_scored(data, split, marked, examples))
            scores |= {f"{split}/{part}/{name}": float(value) for name, value in own.items()}
    return scores


def score_lines(metrics: Mapping[str, float]) -> Iterator[str]:
    """A row for each of the model's scores, with a column for each part that has it too."""
    parts = [part for part in _PARTS if any(f"/{part}/" in key for key in metrics)]
    width = max(map(len, metrics), default=0)
    if parts:
        yield " " * width + "".join(f"{name:>15}" for name in ("model", *map(_PARTS.get, parts)))
    for key, value in metrics.items():
        split, _, name = key.partition("/")
        if name.partition("/")[0] not in _PARTS:
            values = [value, *(metrics.get(f"{split}/{part}/{name}") for part in parts)]
            cells = (" " * 15 if cell is None else f"{cell:15.4f}" for cell in values)
            yield (key.ljust(width) + "".join(cells)).rstrip()


def outcome(method: Method) -> Iterator[str]:
    """Remarks on the shares that the rules ask for, and on labels that the model never gives."""
    corpus, texts = method.corpus, np.array(spread(method.data.originals.tolist(), _TEXTS))
    labels, states = corpus.rules.labels, method.decisions(texts).states
    shares = label_shares(corpus, texts, states)
    for rule in corpus.rules.rules:
        if isinstance(rule, Share):
            low, high = rule.bounds
            wanted = f"{low:g}" if low == high else f"{low:g} to {high:g}"
            found = ", ".join(f"{label} {shares[labels.index(label)]:.3f}" for label in rule.label)
            ignored = "" if method.rewarded else f"; {type(method).__name__} doesn't use such rules"
            yield f"{rule.name!r} asks for a share of {wanted}; the model gives {found}{ignored}"
    prices = method.token_prices
    for name, target, share in zip(
        prices.names, prices.targets, prices.shares(states), strict=True
    ):
        yield f"{name!r} asks for {target:g} of the tokens; the model gives {share:.3f}"
    if never := list(compress(labels, shares == 0)):
        named = ", ".join(never if len(never) <= _LABELS_NAMED else [*never[:_LABELS_NAMED], "..."])
        yield (
            f"In {len(texts):,} training texts, the model never gives {named}. A rule must "
            "outweigh its label's cost; `sgspen rules check` shows what the rules ask for"
        )
