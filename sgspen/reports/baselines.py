"""The rows that train no network: searches on the rules, and CRFsuite."""

import time
from collections.abc import Sequence

import numpy as np

from sgspen.data import Cora, TaggingData
from sgspen.reports.crf_baseline import CRFBaseline
from sgspen.reports.scores import Labeller, measure
from sgspen.rules.kinds import RuleSet
from sgspen.search import searches
from sgspen.search.reward import RuleReward
from sgspen.text.tokens import Indices, tokenize

SEARCHES = {
    "beam": searches.beam_search,
    "restarts": searches.random_restarts,
    "spans": searches.search_alone,
}
_PSEUDO_LABEL_QUERIES = 30_000


def searcher(rules: RuleSet, kind: str, effort: int, seed: int = 0) -> Labeller:
    """`effort` is the beam's width, the number of restarts or the number of queries."""

    def label(texts: Sequence[str]) -> Indices:
        tokens, examples = tokenize(texts, rules.tokens), np.arange(len(texts))
        found, _ = SEARCHES[kind](RuleReward(rules, tokens), examples, effort, seed=seed)  # type: ignore[operator]
        return found[tokens.grid(examples)[1]]

    label(["Compile the kernel first."])
    return label


def gold_crf(data: TaggingData, *splits: str) -> CRFBaseline:
    """Trained on the labelled examples of `train`, and on all of any further splits."""
    task = data.task
    examples = np.concatenate([task.labelled, *(task.splits[split] for split in splits)])
    gold = [task.gold[task.tokens.rows(example)] for example in examples]
    return CRFBaseline([task.tokens.texts[example] for example in examples], gold)


def run_baseline(kind: str, effort: int, rules: str, seed: int) -> dict[str, float]:
    """`kind` is a search, `crf_gold` with `effort` labels, or `crf_searched`."""
    data = Cora(rules=rules, num_labeled=effort if kind == "crf_gold" else 0)
    _ = data.task.reward
    started = time.process_time()
    label: Labeller
    if kind in SEARCHES:
        return measure(data, "test", searcher(data.rules, kind, effort, seed))
    if kind == "crf_gold":
        label = gold_crf(data)
    else:
        task, train = data.task, data.task.splits["train"]
        found, _ = searches.search_alone(task.reward, train, _PSEUDO_LABEL_QUERIES, seed)
        rows = [row[:length] for row, length in zip(found, task.lengths[train], strict=True)]
        label = CRFBaseline([task.tokens.texts[example] for example in train], rows)
    return {"train/seconds": time.process_time() - started, **measure(data, "test", label)}
