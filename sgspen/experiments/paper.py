"""What a table is, and the smaller ones on Cora. Configs are named from the repository's root."""

from collections.abc import Mapping
from typing import NamedTuple

from sgspen.experiments.jobs import Baseline, Fit, Job

PLAIN, RICH = "citations-plain", "citations"


class Column(NamedTuple):
    heading: str
    scale: float
    style: str
    spread: bool


REWARD = {"test/avg_reward": Column("Average reward", 1, ".1f", True)}
TIMES = {
    "test/inference_seconds": Column("Inference (s)", 1, ".3g", False),
    "train/seconds": Column("Training (s)", 1, ".0f", False),
}
TAGGING_SCORES = {
    "test/token_accuracy": Column("Token accuracy", 100, ".1f", True),
    "test/exact_match": Column("Exact match", 100, ".0f", False),
}


class Row(NamedTuple):
    block: str
    name: str
    job: Job
    published: float | None = None
    """What the paper or the talk reports for the table's first column."""
    score: str = ""
    """Fills the `{}` in the columns' keys, where a table's rows have different scores."""


class Table(NamedTuple):
    title: str
    note: str
    rows: list[Row]
    columns: Mapping[str, Column] = TAGGING_SCORES | REWARD | TIMES


def _plain(*options: str) -> Fit:
    return Fit("configs/sg_plain_cora.yaml", (NETWORK_ALONE, *options))


def block(name: str, *rows: tuple[str, Job] | tuple[str, Job, float]) -> list[Row]:
    return [Row(name, *row) for row in rows]


UNITS = (
    "Scores are on Cora's 100 test references. Times are processor seconds on one thread; "
    "inference is from text to labels for all 100."
)
_NEURIPS = {0: 57.1, 5: 65.5, 10: 71.7, 50: 82.9, 300: 91.0}
NETWORK_ALONE = "--model.with_rules=false"
_LABELS = (5, 10, 50, 300)

ABLATION = Table(
    "Ablation",
    UNITS,
    block(
        "Plain rules, the network alone",
        ("The defaults", _plain()),
        ("no BiLSTM", _plain("--model.network.lstm_width=0")),
        ("the paper's energy", _plain("--model.network.energy=cnn")),
        ("the paper's search", _plain("--model.search.moves=token")),
        ("no dynamic programming", _plain("--model.search.beam=0")),
        ("no anchor", _plain("--model.anchor=0")),
        ("no memory", _plain("--model.memory=false")),
        ("no hinge and no descent", _plain("--model.network.steps=0", "--model.hinge=0")),
    ),
)

FEW_LABELS = Table(
    "Few labels",
    f"{UNITS} The published figures are from the paper's NeurIPS 2019 version.",
    block(
        "SG-SPEN (plain rules, the network alone)",
        ("0 labels", _plain(), _NEURIPS[0]),
        *((f"{n} labels", _plain(f"--data.num_labeled={n}"), _NEURIPS[n]) for n in _LABELS),
    )
    + block("CRFsuite", *((f"{n} labels", Baseline("crf_gold", n, RICH)) for n in _LABELS)),
)

RICH_RULES = Table(
    "The rich rules",
    UNITS,
    block(
        "Rich rules, every web citation",
        ("PG", Fit("configs/pg_cora.yaml")),
        ("DVN", Fit("configs/dvn_cora.yaml")),
        ("R-SPEN", Fit("configs/rspen_cora.yaml")),
        ("SG-SPEN", Fit("configs/sg_cora.yaml")),
    ),
)

TABLES = {"rich-rules": RICH_RULES, "ablation": ABLATION, "few-labels": FEW_LABELS}
