"""The rows of Table 1. Configs are named from the repository's root."""

from sgspen.experiments.jobs import Baseline, Fit
from sgspen.experiments.paper import PLAIN, REWARD, RICH, TAGGING_SCORES, TIMES, UNITS, Table, block

AS_PUBLISHED, TUNED = "As published (plain rules)", "Tuned (plain rules)"
TUNED_METHODS = {"PG": "pg", "DVN": "dvn", "R-SPEN": "rspen", "SG-SPEN": "sg"}
"""Each one's name, and how its configs' names begin."""
_BEAMS = {1: 30.5, 2: 35.7, 5: 39.3, 10: 39.0}
_RESTARTS = {10: 34.0, 100: 39.0, 1000: 42.0}
_PAPERS_COLUMNS = ("test/token_accuracy", "test/avg_reward", "test/inference_seconds")
_COLUMNS = TAGGING_SCORES | REWARD | TIMES


def _published(method: str, *options: str) -> Fit:
    return Fit(f"configs/paper/{method}_cora.yaml", options)


TABLE1 = Table(
    "Table 1",
    f"{UNITS} Rewards under different rule packs don't compare. The published figures are "
    "accuracies; those of V search are the talk's.",
    block(
        AS_PUBLISHED,
        ("GE", _published("ge"), 37.3),
        *((f"Beam search, K={k}", Baseline("beam", k, PLAIN), p) for k, p in _BEAMS.items()),
        ("PG, EMA baseline", _published("pg_ema"), 41.8),
        ("PG, parametric baseline", _published("pg"), 42.0),
        ("DVN", _published("dvn"), 29.6),
        ("R-SPEN", _published("rspen"), 48.3),
        ("SG-SPEN", _published("sg"), 50.3),
    )
    + block(
        TUNED,
        *((name, Fit(f"configs/tuned/{stem}_cora.yaml")) for name, stem in TUNED_METHODS.items()),
    )
    + block(
        "Reference (plain rules)",
        ("GE, squared error", _published("ge", "--model.score=squared", "--model.first_label=0.2")),
        *(
            (f"V search, {n} restarts", Baseline("restarts", n, PLAIN), p)
            for n, p in _RESTARTS.items()
        ),
        ("Span search alone", Baseline("spans", 200_000, PLAIN)),
    )
    + block(
        "Reference (rich rules)",
        ("SG-SPEN", Fit("configs/sg_cora.yaml")),
        ("Span search alone", Baseline("spans", 200_000, RICH)),
        ("CRFsuite on searched labels", Baseline("crf_searched", 0, RICH)),
        ("CRFsuite on gold labels", Baseline("crf_gold", 300, RICH)),
    ),
    {key: _COLUMNS[key] for key in _PAPERS_COLUMNS} | _COLUMNS,
)
