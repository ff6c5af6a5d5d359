"""The command and the documented recipes, with the bundled model."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from sgspen.cli.main import run

REFERENCE = "Hallam, D. (2003). Waiting as work. Service Behaviour, 8(3), 211-236."
MANUAL = Path(__file__).parents[2] / "docs" / "parsing.md"


@pytest.fixture(scope="module")
def recipes():
    """The variables left by running the manual's Python examples in order."""
    variables = {"__name__": "recipes"}
    for code in re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL):
        exec(code, variables)
    return variables


def test_records_recipe(recipes):
    record = recipes["records"][0]
    assert (record.author[0].family, record.date.year, record.pages) == ("Hallam", 2003, "211-236")


def test_pandas_recipe_keeps_the_index_and_blank_rows(recipes):
    assert recipes["frame"]["year"].to_dict() == {"a": "2003", "b": ""}


def test_datasets_recipe(recipes):
    assert list(recipes["dataset"]["year"]) == ["2003", ""]
    assert [bool(spans) for spans in recipes["dataset"]["spans"]] == [True, False]


def test_a_marker_is_kept_apart_and_an_overlong_line_is_kept(tmp_path, capsys):
    (tmp_path / "list.txt").write_text(f"[Hal03] {REFERENCE}\n{'word ' * 2001}\n")
    assert run(["parse", str(tmp_path / "list.txt"), "--format", "csl"]) == 3
    out, err = capsys.readouterr()
    parsed, unparsed = json.loads(out)
    assert parsed["author"] == [{"family": "Hallam", "given": "D."}]
    assert unparsed["note"].count("word") == 2001 and "line 2" in err


def test_a_closed_pipe_is_quiet_and_training_libraries_stay_unloaded(tmp_path):
    (tmp_path / "list.txt").write_text(f"{REFERENCE}\n" * 1000)
    command = [sys.executable, "-X", "importtime", "-m", "sgspen", "parse", tmp_path / "list.txt"]
    with (
        (tmp_path / "errors").open("w") as errors,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors) as process,
    ):
        assert json.loads(process.stdout.readline())["line"] == 1
        process.stdout.close()
        assert process.wait() == 141
    lines = (tmp_path / "errors").read_text().splitlines()
    assert all(line.startswith("import time:") for line in lines)
    imported = {line.rpartition("|")[2].strip() for line in lines}
    assert not imported & {"lightning", "torchmetrics", "torch"}
