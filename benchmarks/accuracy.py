"""The model card's figures by token:

python benchmarks/accuracy.py [--model DIR] [--validation-only]
"""

import argparse
import re
from dataclasses import replace

import numpy as np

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


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |")


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def scores(data: Cora, split: str, labels: np.ndarray) -> list[str]:
    found = score_split(data, split, Marked.uncut(labels))
    return [
        f"{100 * found[f'{split}/{name}']:.1f} ({100 * low:.1f}-{100 * high:.1f})"
        for name, (low, high) in intervals(data, split, labels).items()
    ]


def confidence(data: Cora, split: str, tagger: Tagger, labels: np.ndarray) -> None:
    examples = data.corpus.splits[split]
    (found, _), (gold, _), offsets = as_scored(data, split, Marked.uncut(labels), examples)
    wrong = np.add.reduceat((found != gold) & (gold != UNSCORED), offsets[:-1], dtype=np.int64)
    sure = np.array([p.confidence for p in tagger.parse(e.text for e in data.examples(split))])
    tenth = np.argsort(sure, kind="stable")[: len(sure) // 10]
    share = wrong[tenth].sum() / wrong.sum()
    print(f"\n{split}: the least confident tenth holds {share:.1%} of the wrong tokens")
    heading("Confidence", "References", "Wholly right")
    for low, high in ((0, 0.5), (0.5, 0.8), (0.8, 0.95), (0.95, 1.01)):
        among = (low <= sure) & (sure < high)
        row(f"{low} to {min(high, 1)}", among.sum(), f"{(wrong[among] == 0).mean():.0%}")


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
        "CRFsuite, Cora's labels": gold_crf(data),
        "CRFsuite, those and wide validation's": gold_crf(data, "wide_val"),
    }
    for stage in ("val",) if options.validation_only else ("val", "test"):
        splits = (stage, f"wide_{stage}")
        found = {
            name: {split: label_split(data, split, system)[0] for split in splits}
            for name, system in systems.items()
            if stage == "test" or "wide validation" not in name
        }
        heading(
            "", *(f"{split} {score}" for split in splits for score in ("tokens", "wholly right"))
        )
        for name, labels in found.items():
            row(name, *(cell for split in splits for cell in scores(data, split, labels[split])))

        shown = [
            (name, split)
            for split in splits
            for name in found
            if "CRF" in name or name == "The model"
        ]
        columns = [field_f1(data, split, found[name][split]) for name, split in shown]
        heading("Field F1", *(f"{split}: {name}" for name, split in shown))
        for label in tagger.labels:
            row(label, *(f"{100 * c[label]:.0f}" if label in c else "-" for c in columns))
        confidence(data, splits[1], tagger, found["The model"][splits[1]])


if __name__ == "__main__":
    main()
