"""What a table is, and the paper's. Configs are named from the repository's root."""

from collections.abc import Mapping
from typing import NamedTuple

from sgspen.experiments.jobs import Baseline, Fit, Job

PLAIN, RICH = "citations-plain", "citations"
TUNED_METHODS = {"PG": "pg", "DVN": "dvn", "R-SPEN": "rspen", "SG-SPEN": "sg"}
"""Each one's name, and how its configs' names begin."""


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


def _published(method: str, *options: str) -> Fit:
    return Fit(f"configs/paper/{method}_cora.yaml", options)


def _plain(*options: str) -> Fit:
    return Fit(_ON_PLAIN_RULES.config, (NETWORK_ALONE, *options))


def block(name: str, *rows: tuple[str, Job] | tuple[str, Job, float]) -> list[Row]:
    return [Row(name, *row) for row in rows]


_UNITS = (
    "Scores are on Cora's 100 test references. Times are processor seconds on one thread; "
    "inference is from text to labels for all 100."
)
_PACKS = "Rewards under different rule packs don't compare."
_BEAMS = {1: 30.5, 2: 35.7, 5: 39.3, 10: 39.0}
_RESTARTS = {10: 34.0, 100: 39.0, 1000: 42.0}
_NEURIPS = {0: 57.1, 5: 65.5, 10: 71.7, 50: 82.9, 300: 91.0}
NETWORK_ALONE = "--model.with_rules=false"
_LABELS = (5, 10, 50, 300)
_ON_RICH_RULES, _ON_PLAIN_RULES = Fit("configs/sg_cora.yaml"), Fit("configs/sg_plain_cora.yaml")

TABLE1 = Table(
    "Table 1",
    f"{_UNITS} {_PACKS} The V search figures are the talk's.",
    block(
        "As published (plain rules)",
        ("GE, KL", _published("ge"), 37.3),
        ("GE, squared error", _published("ge", "--model.score=squared"), 37.3),
        *((f"Beam search, K={k}", Baseline("beam", k, PLAIN), p) for k, p in _BEAMS.items()),
        *(
            (f"V search, {n} restarts", Baseline("restarts", n, PLAIN), p)
            for n, p in _RESTARTS.items()
        ),
        ("PG, EMA baseline", _published("pg_ema"), 41.8),
        ("PG, parametric baseline", _published("pg"), 42.0),
        ("DVN", _published("dvn"), 29.6),
        ("R-SPEN", _published("rspen"), 48.3),
        ("SG-SPEN", _published("sg"), 50.3),
    )
    + block(
        "Tuned (rich rules)",
        ("PG", Fit("configs/pg_cora.yaml")),
        ("DVN", Fit("configs/dvn_cora.yaml")),
        ("R-SPEN", Fit("configs/rspen_cora.yaml")),
        ("SG-SPEN", _ON_RICH_RULES),
    )
    + block(
        "Reference (rich rules)",
        ("Span search alone", Baseline("spans", 200_000, RICH)),
        ("CRFsuite on searched labels", Baseline("crf_searched", 0, RICH)),
        ("CRFsuite on gold labels", Baseline("crf_gold", 300, RICH)),
    )
    + block(
        "Reference (plain rules)",
        ("Span search alone", Baseline("spans", 200_000, PLAIN)),
        ("SG-SPEN, tuned", _plain()),
    ),
)

ABLATION = Table(
    "Ablation",
    _UNITS,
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
    f"{_UNITS} The published figures are from the paper's NeurIPS 2019 version.",
    block(
        "SG-SPEN (plain rules, the network alone)",
        ("0 labels", _plain(), _NEURIPS[0]),
        *((f"{n} labels", _plain(f"--data.num_labeled={n}"), _NEURIPS[n]) for n in _LABELS),
    )
    + block("CRFsuite", *((f"{n} labels", Baseline("crf_gold", n, RICH)) for n in _LABELS)),
)

TABLES = {"table1": TABLE1, "ablation": ABLATION, "few-labels": FEW_LABELS}
