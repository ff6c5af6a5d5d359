"""What the parsing benchmarks share: their input and their baseline."""

from typing import NamedTuple

import sgspen
from sgspen.data import Cora
from sgspen.data.restyling import restyle
from sgspen.experiments.baselines import gold_crf
from sgspen.experiments.crf_baseline import CRFBaseline


class Workload(NamedTuple):
    crf: CRFBaseline
    real: list[str]
    texts: list[str]
    """Distinct restylings of the real references. No model trained on either."""


def workload(count: int) -> Workload:
    data = Cora(rules="citations-plain", num_labeled=300, wide=True)
    real = [example.text for name in data.split_names("val") for example in data.examples(name)]
    restyled = restyle(sgspen.load().parse(real), count, seed=1)
    return Workload(gold_crf(data), real, list(dict.fromkeys(e.text for e in restyled)))
