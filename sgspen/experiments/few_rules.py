"""What a few rules are worth, on five tasks, and what each part of training adds."""

from sgspen.experiments.jobs import Baseline, Fit
from sgspen.experiments.paper import PLAIN, Column, Row, Table

ENCODER = "--model.network.pretrained=sentence-transformers/all-MiniLM-L6-v2"
_FEW, _RESTAURANTS, _SEEDS = (
    f"configs/rules/{name}.yaml" for name in ("citations-few", "restaurants", "bc5cdr-seeds")
)
_COLUMNS = {
    "test/{}": Column("Test score", 100, ".1f", True),
    "test/network_alone/{}": Column("Its network alone", 100, ".1f", False),
    "train/seconds": Column("Training (s)", 1, ".0f", False),
}
_NOTE = (
    "A model searches its rules as it tags; its network alone doesn't. Times are processor seconds "
    "on one thread, and include encoding only in the run that does it first."
)


def _fit(config: str, *options: str) -> Fit:
    # Scores between epochs choose nothing, and would take longer than some of the training.
    options = ("--trainer.check_val_every_n_epoch=100", *options)
    return Fit(f"configs/{config}.yaml", options, timed=False)


def _rows(title: str, score: str, *rows: tuple[str, Fit | Baseline]) -> list[Row]:
    return [
        Row(f"{title}: {score.replace('_f1', ' F1').replace('_', ' ')}", *row, score=score)
        for row in rows
    ]


def _baselines(rules: str, data: str, queries: int) -> list[tuple[str, Baseline]]:
    return [
        ("The rules alone", Baseline("spans", queries, rules, data)),
        ("CRFsuite on the rules' labels", Baseline("crf_searched", queries, rules, data)),
    ]


FEW_RULES = Table(
    "A few rules",
    _NOTE,
    _rows(
        "Cora, 49 plain rules",
        "token_accuracy",
        *_baselines(PLAIN, "cora", 20_000),
        ("SG-SPEN", _fit("sg_plain_cora")),
        ("SG-SPEN, pretrained", _fit("sg_plain_cora", ENCODER)),
        ("CRFsuite on 298 labels", Baseline("crf_gold", 300, PLAIN)),
    )
    + _rows(
        "Cora, 18 rules",
        "token_accuracy",
        *_baselines(_FEW, "cora", 20_000),
        ("SG-SPEN, pretrained", _fit("sg_few_cora")),
        ("SG-SPEN, pretrained, 50 labels", _fit("sg_few_cora", "--data.num_labeled=50")),
        ("CRFsuite on 50 labels", Baseline("crf_gold", 50, _FEW)),
    )
    + _rows(
        "Restaurant queries, 17 rules",
        "field_f1",
        *_baselines(_RESTAURANTS, "restaurants", 2000),
        ("SG-SPEN, pretrained", _fit("sg_restaurants")),
        ("SG-SPEN, pretrained, 500 labels", _fit("sg_restaurants", "--data.num_labeled=500")),
        ("CRFsuite on 500 labels", Baseline("crf_gold", 500, _RESTAURANTS, "restaurants")),
    )
    + _rows(
        "BC5CDR, 20 terms",
        "field_f1",
        *_baselines(_SEEDS, "bc5cdr", 100),
        ("SG-SPEN, pretrained", _fit("sg_bc5cdr")),
    )
    + _rows(
        "TREC, 68 regexes",
        "accuracy",
        ("The rules alone", Baseline("spans", 100, "", "trec")),
        ("SG-SPEN, pretrained", _fit("sg_trec")),
    )
    + _rows(
        "US addresses, 80 rules",
        "token_accuracy",
        ("The rules alone", Baseline("spans", 200_000, "addresses", "addresses")),
        ("SG-SPEN", _fit("sg_addresses")),
    ),
    _COLUMNS,
)

_PARTS = {
    "no pretrained encoder": "--model.network.pretrained=null",
    "no boundary term": "--model.network.boundary=0",
    "no masking": "--model.network.masking=0",
    "no blend": "--model.blend=0",
    "uncovered tokens count fully": "--model.unknown=1",
    "no resemblance": "--model.resemblance=0",
}


def _without(config: str, parts: list[str]) -> list[tuple[str, Fit]]:
    return [("All parts", _fit(config)), *((part, _fit(config, _PARTS[part])) for part in parts)]


PARTS = Table(
    "What each part adds",
    _NOTE,
    _rows("Cora, 18 rules", "token_accuracy", *_without("sg_few_cora", list(_PARTS)[:-1]))
    + _rows("Restaurant queries", "field_f1", *_without("sg_restaurants", list(_PARTS))),
    _COLUMNS,
)

FEW_RULES_TABLES = {"few-rules": FEW_RULES, "few-rules-parts": PARTS}
