import gc
import os
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
import torch
from hypothesis import HealthCheck, settings

import sgspen

os.environ["WANDB_ERROR_REPORTING"] = "false"
os.environ["WANDB_MODE"] = "offline"
os.environ.setdefault("OMP_NUM_THREADS", "1")
torch.set_num_threads(1)
gc.set_threshold(100_000)  # by default, the collector searches all of torch again and again
_CACHE = TemporaryDirectory(prefix="sgspen-tests-")
os.environ["SGSPEN_CACHE"] = _CACHE.name
sgspen.load().parse(["a"])  # or the first command that a test runs would say that it compiles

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
    """The slowest files go first, or one worker would be left with them at the end."""
    slowest = ("test_methods", "test_ddp", "test_notebooks", "test_nodes", "test_studio_page")
    items.sort(key=lambda item: item.path.stem not in slowest)


@pytest.fixture(scope="session")
def data_dir():
    folder = os.environ.get("SGSPEN_DATA")
    if not folder or not Path(folder, "citations", "cora.tagged.txt").is_file():
        pytest.skip("needs the public data sets: set SGSPEN_DATA to the folder that holds them")
    return Path(folder)
