"""How a trained model stands to its rules, in a few lines for the end of `fit`."""

from collections.abc import Iterator
from itertools import compress

import numpy as np

from sgspen.methods import Method
from sgspen.rule_tools.scoring import TIE
from sgspen.rules.kinds import Share
from sgspen.search.searches import Search
from sgspen.tokens.ragged import thinned
from sgspen.training.evaluation import label_shares

_TEXTS, _PYTHON_BUDGET, _LABELS_NAMED = 1000, 50, 8


def outcome(method: Method) -> Iterator[str]:
    task, texts = method.task, thinned(method.data.originals, _TEXTS)
    labels, expected = task.rules.labels, [r for r in task.rules.rules if isinstance(r, Share)]
    if not (expected or task.variables):
        return
    shares = label_shares(method.averaged, task, texts)
    for rule in expected:
        low, high = rule.bounds
        wanted = f"{low:g}" if low == high else f"{low:g} to {high:g}"
        found = ", ".join(f"{label} {shares[labels.index(label)]:.3f}" for label in rule.label)
        ignored = f"; {type(method).__name__} doesn't use such rules" * (not method.rewarded)
        yield f"{rule.name!r} asks for a share of {wanted}, and the model gives {found}{ignored}"
    if not task.variables:
        return
    _, features, mask = task[texts.tolist()]
    given = (
        method.averaged(features.to(method.device), mask.to(method.device)).argmax(-1).cpu().numpy()
    )
    search = Search(budget=_PYTHON_BUDGET) if task.reward.functions else Search()
    best = search(task.reward, texts, given, 0)[1] < task.reward(texts, given) + TIE
    share = f"{np.mean(best):.1%} of {len(texts):,} training texts"
    yield f"Search finds no better labels than the model's for {share}"
    if never := list(compress(labels, shares == 0)):
        named = ", ".join(never[:_LABELS_NAMED]) + ", ..." * (len(never) > _LABELS_NAMED)
        yield (
            f"The model gives none of them {named}. A keyword must outweigh its label's cost; "
            "`sgspen rules check` shows what the rules ask for"
        )
