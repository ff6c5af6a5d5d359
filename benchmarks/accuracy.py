"""The model card's figures by token:

python benchmarks/accuracy.py [--model DIR] [--validation-only]
"""

import argparse
import re
from dataclasses import replace

import numpy as np
from publishing import publish

import sgspen
from sgspen.data import Cora
from sgspen.experiments.baselines import gold_crf, searcher
from sgspen.experiments.scores import field_f1, intervals, label_split, labeller
from sgspen.tagger.tagger import Tagger
from sgspen.tasks.task import Marked
from sgspen.tokens.segments import UNSCORED
from sgspen.training.evaluation import as_scored, score_split

# The labelled files have a space between fields even where the original had none.
_JOIN = re.compile(r"(?<=[\d)][;:]) (?=\d)")
_CRF, _WIDER_CRF = "CRFsuite, Cora's labels", "CRFsuite, those and wide validation's"
_SHORT_NAMES = {"The model": "model", _CRF: "CRF", _WIDER_CRF: "CRF+"}


def scores(data: Cora, split: str, labels: np.ndarray) -> list[str]:
    found = score_split(data, split, Marked.uncut(labels))
    return [
        f"{100 * found[f'{split}/{name}']:.1f} ({100 * low:.1f}-{100 * high:.1f})"
        for name, (low, high) in intervals(data, split, labels).items()
    ]


def confidence(data: Cora, split: str, tagger: Tagger, labels: np.ndarray) -> list[list[str]]:
    examples = data.corpus.splits[split]
    (found, _), (gold, _), offsets = as_scored(data, split, Marked.uncut(labels), examples)
    wrong = np.add.reduceat((found != gold) & (gold != UNSCORED), offsets[:-1], dtype=np.int64)
    sure = np.array([p.confidence for p in tagger.parse(e.text for e in data.examples(split))])
    tenth = np.argsort(sure, kind="stable")[: len(sure) // 10]
    share = wrong[tenth].sum() / wrong.sum()
    print(f"{split}: the least confident tenth holds {share:.1%} of the wrong tokens")
    rows = []
    for low, high in ((0, 0.5), (0.5, 0.8), (0.8, 0.95), (0.95, 1.01)):
        among = (low <= sure) & (sure < high)
        right = (wrong[among] == 0).mean()
        rows.append([f"{low} to {min(high, 1)}", str(among.sum()), f"{right:.0%}"])
    return rows


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--model")
    parser.add_argument("--validation-only", action="store_true")
    options = parser.parse_args()
    data, tagger = Cora(wide=True, num_labeled=300), sgspen.load(options.model)
    undescended = sgspen.load(options.model)
    undescended.network.settings = replace(undescended.network.settings, steps=0)
    undescended = Tagger(undescended.model)  # compiles the changed network
    ours = labeller(tagger)
    systems = {
        "The model": ours,
        "The model, fields glued": lambda texts: ours([_JOIN.sub("", text) for text in texts]),
        "The model, 0 descent steps": labeller(undescended),
        "Span search on the rules": searcher(data.rules, "spans", 200_000),
        _CRF: gold_crf(data),
        _WIDER_CRF: gold_crf(data, "wide_val"),
    }
    for stage in ("val",) if options.validation_only else ("val", "test"):
        splits = {stage: "Cora", f"wide_{stage}": "Wide"}
        found = {
            name: {split: label_split(data, split, system)[0] for split in splits}
            for name, system in systems.items()
            if stage == "test" or name != _WIDER_CRF
        }
        keep = stage == "test" and not options.model
        columns = [f"{s}: {score}" for s in splits.values() for score in ("tokens", "all tokens")]
        rows = [
            [name, *(cell for split in splits for cell in scores(data, split, labels[split]))]
            for name, labels in found.items()
        ]
        publish("accuracy", [stage.capitalize(), *columns], rows, keep)

        by_field = {
            f"{title}: {short}": field_f1(data, split, found[name][split])
            for split, title in splits.items()
            for name, short in _SHORT_NAMES.items()
            if name in found
        }
        rows = [
            [label, *(f"{100 * f1[label]:.0f}" if label in f1 else "-" for f1 in by_field.values())]
            for label in tagger.labels
        ]
        publish("accuracy-by-field", ["Field F1", *by_field], rows, keep)

        rows = confidence(data, f"wide_{stage}", tagger, found["The model"][f"wide_{stage}"])
        headings = ["Confidence", f"Wide {stage} references", "All tokens right"]
        publish("accuracy-confidence", headings, rows, keep)


if __name__ == "__main__":
    main()
