"""How a trained model stands to its rules, in a few lines for the end of `fit`."""

from collections.abc import Iterator
from itertools import compress

import numpy as np

from sgspen.batches import spread
from sgspen.methods import Method
from sgspen.rules.kinds import Share
from sgspen.search.reward import TIE
from sgspen.search.searches import Search
from sgspen.training.evaluation import label_shares, predictions

_TEXTS, _PYTHON_BUDGET, _LABELS_NAMED = 1000, 50, 8


def outcome(method: Method) -> Iterator[str]:
    corpus, texts = method.corpus, np.array(spread(method.data.originals.tolist(), _TEXTS))
    labels, expected = corpus.rules.labels, [r for r in corpus.rules.rules if isinstance(r, Share)]
    if not (expected or corpus.task.variables):
        return
    shares = label_shares(method.averaged, corpus, texts)
    for rule in expected:
        low, high = rule.bounds
        wanted = f"{low:g}" if low == high else f"{low:g} to {high:g}"
        found = ", ".join(f"{label} {shares[labels.index(label)]:.3f}" for label in rule.label)
        ignored = "" if method.rewarded else f"; {type(method).__name__} doesn't use such rules"
        yield f"{rule.name!r} asks for a share of {wanted}, and the model gives {found}{ignored}"
    if not corpus.task.variables:
        return
    given = predictions(method.averaged, corpus, texts)
    search = Search(budget=_PYTHON_BUDGET) if corpus.reward.functions else Search()
    best = search(corpus.reward, texts, given, 0)[1] < corpus.reward(texts, given) + TIE
    share = f"{np.mean(best):.1%} of {len(texts):,} training texts"
    yield f"Search finds no better labels than the model's for {share}"
    if never := list(compress(labels, shares == 0)):
        named = ", ".join(never if len(never) <= _LABELS_NAMED else [*never[:_LABELS_NAMED], "..."])
        yield (
            f"The model gives none of them {named}. A keyword must outweigh its label's cost; "
            "`sgspen rules check` shows what the rules ask for"
        )
