"""What the parsing benchmarks share: their input and their baseline."""

import gc
import platform
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sgspen.data import Cora
from sgspen.experiments.baselines import gold_crf
from sgspen.experiments.crf_baseline import CRFBaseline

IS_X86 = platform.machine().lower() in ("x86_64", "amd64")
AVX2_ALONE = {
    "NUMBA_CPU_NAME": "haswell",
    "NUMBA_CPU_FEATURES": "+avx2,+fma,+bmi,+bmi2",
    "OPENBLAS_CORETYPE": "Haswell",
    "NPY_DISABLE_CPU_FEATURES": "X86_V4 AVX512_ICL",
}
"""The environment of a process that must not use AVX-512."""

Parser = Callable[[Sequence[str]], object]


class Workload(NamedTuple):
    crf: CRFBaseline
    real: list[str]
    """The validation references, on which no model trained."""
    training: list[str]


def workload() -> Workload:
    data = Cora(rules="citations-plain", num_labeled=300, wide=True)
    real = [example.text for name in data.split_names("val") for example in data.examples(name)]
    return Workload(gold_crf(data), real, [example.text for example in data.examples("train")])


def rate(parse: Parser, texts: list[str], at_once: int) -> float:
    """Texts a second of processor time."""
    gc.collect()
    started = time.process_time()
    for first in range(0, len(texts), at_once):
        results = parse(texts[first : first + at_once])
    gc.collect(0)  # the collection that is due for what the last call made
    seconds = time.process_time() - started
    del results
    return len(texts) / seconds
