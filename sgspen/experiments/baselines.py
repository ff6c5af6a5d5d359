"""The rows that train no network: searches on the rules, and CRFsuite."""

import time
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from sgspen.data import Addresses, Bc5cdr, Cora, Icd9, Newsgroups, Restaurants, TaskData, Trec
from sgspen.experiments.crf_baseline import CRFBaseline
from sgspen.experiments.scores import Labeller, measure
from sgspen.rules.kinds import RuleSet
from sgspen.search import searches
from sgspen.tasks import task_of
from sgspen.tokens.splitting import Indices, tokenize

SEARCHES = {
    "beam": searches.beam_search,
    "restarts": searches.random_restarts,
    "spans": searches.search_alone,
    "exact": searches.exact_search,
}
_DATA: dict[str, Callable[..., TaskData]] = {
    "cora": Cora,
    "icd9-files": partial(Icd9, names="files"),
    "icd9-corrected": Icd9,
    "newsgroups": Newsgroups,
    "addresses": Addresses,
    "restaurants": Restaurants,
    "bc5cdr": Bc5cdr,
    "trec": Trec,
}
_PSEUDO_LABEL_QUERIES = 30_000


def searcher(rules: RuleSet, kind: str, effort: int, seed: int = 0) -> Labeller:
    """`effort` is the beam's width, the number of restarts or of queries, or the most labels."""

    def label(texts: Sequence[str]) -> Indices:
        tokens, examples = tokenize(texts, rules.tokens), np.arange(len(texts))
        reward = task_of(rules).reward(tokens)
        found, _ = SEARCHES[kind](reward, examples, effort, seed=seed)  # type: ignore[operator]
        return found[np.arange(found.shape[1]) < reward.lengths[:, None]]

    label(["Compile the kernel first."])
    return label


def gold_crf(data: TaskData, *splits: str) -> CRFBaseline:
    """Trained on the labelled examples of `train`, and on all of any further splits."""
    corpus = data.corpus
    examples = np.concatenate([corpus.labelled, *(corpus.splits[split] for split in splits)])
    gold = [corpus.gold[corpus.tokens.rows(example)] for example in examples]
    return CRFBaseline(
        [corpus.tokens.texts[example] for example in examples], gold, data.rules.tokens
    )


def run_baseline(
    kind: str, effort: int, rules: str, seed: int, data: str = "cora"
) -> dict[str, float]:
    """`kind` is a search, `crf_gold` with `effort` labels, or `crf_searched`."""
    labels = effort if kind == "crf_gold" else 0
    return _run(kind, effort, _DATA[data](rules=rules or None, num_labeled=labels), seed)


def _run(kind: str, effort: int, data: TaskData, seed: int) -> dict[str, float]:
    _ = data.corpus.reward
    started = time.process_time()
    label: Labeller
    if kind in SEARCHES:
        return measure(data, "test", searcher(data.rules, kind, effort, seed))
    if kind == "crf_gold":
        label = gold_crf(data)
    else:
        corpus, train = data.corpus, data.corpus.splits["train"]
        found, _ = searches.search_alone(
            corpus.reward, train, effort or _PSEUDO_LABEL_QUERIES, seed
        )
        rows = [row[:length] for row, length in zip(found, corpus.lengths[train], strict=True)]
        label = CRFBaseline(
            [corpus.tokens.texts[example] for example in train], rows, data.rules.tokens
        )
    return {"train/seconds": time.process_time() - started, **measure(data, "test", label)}
