"""The tables of `make experiments`: the rest of the talk."""

from sgspen.experiments.jobs import Baseline, Fit
from sgspen.experiments.paper import (
    NETWORK_ALONE,
    PLAIN,
    REWARD,
    TAGGING_SCORES,
    TIMES,
    Column,
    Row,
    Table,
    block,
)

_SET_SCORES = {
    "test/example_f1": Column("Example F1", 100, ".1f", True),
    "test/micro_f1": Column("Micro F1", 100, ".1f", False),
    "test/macro_f1": Column("Macro F1", 100, ".1f", False),
}
_UNITS = "Times are processor seconds on one thread; inference is from text to labels for all."
_EXHAUSTIVE = {1: 15.5, 2: 18.3, 3: 19.6, 4: 20.5, 5: 21.1, 6: 20.3}
_KEYWORDS = {4: 85.0, 9: 92.0, 14: 94.5, 19: 96.0}


def _fit(config: str, *options: str) -> Fit:
    return Fit(f"configs/{config}.yaml", options)


def _talks_reward(title: str, names: str) -> list[Row]:
    """The talk's figures stand beside the files' names, which it presumably used."""
    rows = [
        Row(
            title,
            f"Exact search, at most {n}",
            Baseline("exact", n, "icd9-talk", f"icd9-{names}"),
            figure,
        )
        for n, figure in _EXHAUSTIVE.items()
    ]
    rows.append(Row(title, "R-SPEN", _fit("paper/rspen_icd9", f"--data.names={names}"), 22.6))
    return rows if names == "files" else [row._replace(published=None) for row in rows]


ICD9 = Table(
    "ICD-9 codes with no labels",
    f"Scores are on the 645 test reports. {_UNITS} Rewards under different rules don't compare.",
    _talks_reward("The talk's reward, the files' names", "files")
    + _talks_reward("The talk's reward, corrected names", "corrected")
    + block(
        "The icd9 pack, corrected names",
        ("Exact search, at most 6", Baseline("exact", 6, "icd9", "icd9-corrected")),
        ("PG", _fit("pg_icd9")),
        ("DVN", _fit("dvn_icd9")),
        ("R-SPEN", _fit("rspen_icd9")),
        ("SG-SPEN, no reworded copies", _fit("sg_icd9", "--data.reworded=0")),
        ("SG-SPEN", _fit("sg_icd9")),
    ),
    _SET_SCORES | REWARD | TIMES,
)

BIBTEX = Table(
    "Bibtex with gold labels",
    f"Scores are on the 2,515 test records. {_UNITS} The published figure is from the paper's "
    "NeurIPS 2019 version.",
    block(
        "F1 against gold as the reward",
        ("SG-SPEN, the paper's search and loss", _fit("paper/sg_bibtex"), 44.0),
        ("SG-SPEN, span moves and the anchor", _fit("sg_bibtex"), 44.0),
    )
    + block(
        "Supervised",
        ("SSVM", _fit("ssvm_bibtex")),
        ("End-to-end", _fit("e2e_bibtex")),
        ("The feature network alone", _fit("e2e_bibtex", "--model.network.steps=0")),
    ),
    _SET_SCORES | TIMES,
)

SUPERVISED_CORA = Table(
    "Cora with gold labels",
    f"Scores are on Cora's 100 test references. {_UNITS}",
    block(
        "Cora's training labels",
        ("CRFsuite", Baseline("crf_gold", 300, PLAIN)),
        ("SSVM", _fit("ssvm_cora")),
        ("End-to-end", _fit("e2e_cora")),
        ("The encoder alone", _fit("e2e_cora", "--model.network.steps=0")),
    ),
    TAGGING_SCORES | TIMES,
)

LABELLED_FEATURES = Table(
    "Baseball against hockey from keywords",
    f"Scores are on the odd lines of each newsgroup. {_UNITS}",
    block(
        "GE",
        *(
            (
                f"{n} keywords",
                _fit("ge_newsgroups", f"--data.rules=configs/rules/sports-{n}.yaml"),
                p,
            )
            for n, p in _KEYWORDS.items()
        ),
    )
    + block(
        "The keywords alone",
        ("19 keywords", Baseline("spans", 100, "configs/rules/sports-19.yaml", "newsgroups")),
    ),
    {"test/accuracy": Column("Accuracy", 100, ".1f", True)} | TIMES,
)

_PRICED = "SG-SPEN. The share is of test texts, where the rule held on the training texts."

JOURNAL_SHARE = Table(
    "A corpus-wide rule on Cora",
    f"{_PRICED} A third of the validation references have a journal.",
    block(
        "Plain rules",
        ("No corpus-wide rule", _fit("sg_plain_cora", NETWORK_ALONE)),
        *(
            (
                f"A share of 0.{n} have a journal",
                _fit("sg_plain_cora", f"--data.rules=configs/rules/journals-{n}.yaml"),
            )
            for n in (15, 33, 60)
        ),
    ),
    TAGGING_SCORES | {"test/share/journal": Column("Have a journal", 1, ".2f", True)} | TIMES,
)

_TALKS_REWARD = (NETWORK_ALONE, "--data.reworded=0", "--trainer.max_steps=2000")
RARE_CODES = Table(
    "Corpus-wide rules on ICD-9",
    _PRICED,
    block(
        "The talk's reward, corrected names",
        ("No corpus-wide rule", _fit("sg_icd9", *_TALKS_REWARD, "--data.rules=icd9-talk")),
        (
            "17 codes have a share of at most 0.02",
            _fit("sg_icd9", *_TALKS_REWARD, "--data.rules=configs/rules/icd9-rare.yaml"),
        ),
    ),
    _SET_SCORES
    | {
        f"test/share/{code}": Column(f"Have {code}", 1, ".3f", False)
        for code in ("753.0", "593.89")
    }
    | TIMES,
)

TALK_TABLES = {
    "icd9": ICD9,
    "bibtex": BIBTEX,
    "supervised-cora": SUPERVISED_CORA,
    "keywords": LABELLED_FEATURES,
    "journal-share": JOURNAL_SHARE,
    "rare-codes": RARE_CODES,
}
