import gc
import os
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, settings

import sgspen

os.environ["WANDB_ERROR_REPORTING"] = "false"
os.environ["WANDB_MODE"] = "offline"
os.environ.setdefault("OMP_NUM_THREADS", "1")
gc.set_threshold(100_000)  # by default, the collector searches all of torch again and again
_CACHE = TemporaryDirectory(prefix="sgspen-tests-")
os.environ["SGSPEN_CACHE"] = _CACHE.name

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """Slow files go early, or one worker would be left with them at the end.

    Those that start processes wait until `test_methods` has compiled the search kernels.
    """
    first = ["methods", "long_inputs", "parse_processes", "ddp", "nodes", "studio_page"]
    places = {f"test_{name}": place for place, name in enumerate([*first, "notebooks"])}
    items.sort(key=lambda item: places.get(item.path.stem, len(places)))


def pytest_sessionfinish():
    gc.freeze()  # or the collections on the way out take seconds


@pytest.fixture(scope="session", autouse=True)
def warm_worker():
    import torch  # not at the top, where the process that only starts the workers would wait for it

    torch.set_num_threads(1)
    sgspen.load().parse(["a"])  # or the first command that a test runs would say that it compiles


@pytest.fixture(scope="session")
def data_dir():
    folder = os.environ.get("SGSPEN_DATA")
    if not folder or not Path(folder, "citations", "cora.tagged.txt").is_file():
        pytest.skip("needs the public data sets: set SGSPEN_DATA to the folder that holds them")
    return Path(folder)
