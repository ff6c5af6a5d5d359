"""A kernel is compiled once, says so, and survives what can happen to its cache."""

import os
import subprocess
import sys

import pytest

KERNEL = """
from helper import step
from sgspen.compiling import bare_kernel

@bare_kernel
def advance(number):
    return step(number)
"""
HELPER = """
from sgspen.compiling import bare_helper

@bare_helper()
def step(number):
    return number + 1
"""


@pytest.fixture
def run(tmp_path):
    """Returns the kernel's answer, and whether the process said that it compiled."""
    (tmp_path / "kernel.py").write_text(KERNEL)
    (tmp_path / "helper.py").write_text(HELPER)

    def run(**variables):
        done = subprocess.run(
            [sys.executable, "-B", "-c", "import kernel; print(kernel.advance(1))"],
            cwd=tmp_path,
            env={k: str(v) for k, v in (os.environ | variables).items() if k != "NUMBA_CACHE_DIR"},
            capture_output=True,
            text=True,
            check=True,
        )
        return int(done.stdout), "compiling for this processor" in done.stderr

    return run


def test_a_changed_helper_or_a_damaged_cache_is_compiled_again(run, tmp_path):
    assert run() == (2, True)
    (tmp_path / "helper.py").write_text(HELPER.replace("+ 1", "+ 2"))
    assert run() == (3, True)
    for path in (tmp_path / "__pycache__").iterdir():
        path.write_bytes(path.read_bytes()[:50])
    assert [run(), run()] == [(3, True), (3, False)]


def test_a_read_only_install_with_no_home_caches_in_the_named_folder(run, tmp_path):
    blocked = tmp_path / "__pycache__"
    blocked.touch()  # permissions don't bind root, but a file in a folder's place does
    variables = {"HOME": blocked, "XDG_CACHE_HOME": blocked, "SGSPEN_CACHE": tmp_path / "cache"}
    assert [run(**variables), run(**variables)] == [(2, True), (2, False)]
