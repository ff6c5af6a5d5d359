"""`sgspen parse` as a process: workers, endless input, signals and full disks."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil
import pytest
from citations.test_layouts import REFERENCES

from sgspen.cli.main import run

resource = pytest.importorskip("resource", reason="needs POSIX signals and limits")

COMMAND = [sys.executable, "-m", "sgspen", "parse", "--layout=lines"]
PATIENCE = 60


@contextmanager
def endless_parse(*options):
    """The command, in a process group of its own, reading references that never end."""
    with (
        subprocess.Popen(["yes", REFERENCES[1]], stdout=subprocess.PIPE) as feeder,
        subprocess.Popen(
            [*COMMAND, *options],
            stdin=feeder.stdout,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process,
    ):
        try:
            yield process
        finally:
            feeder.kill()
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)


def until(condition):
    for _ in range(PATIENCE * 50):
        if found := condition():
            return found
        time.sleep(0.02)
    pytest.fail("waited in vain")


def workers_of(process):
    children = psutil.Process(process.pid).children()
    return [child for child in children if "spawn_main" in " ".join(child.cmdline())]


def ending(process):
    """Workers share the command's standard error, which so ends only when no orphan is left."""
    errors = process.communicate(timeout=PATIENCE)[1]
    return process.returncode, errors.decode()


@pytest.mark.parametrize("format", ["bibtex", "csv"])
def test_workers_change_no_byte(tmp_path, monkeypatch, format):
    monkeypatch.setattr("sgspen.cli.parsing.inputs.CHUNK", 7)
    lines = [*REFERENCES, "———. (1999). Weirs. Leeds: Finch."] * 40 + ["word " * 2001]
    (tmp_path / "list").write_text("\n".join(lines), encoding="utf-8")
    for count in "12":
        options = ["--layout=lines", "-f", format, "-w", count, "-o", str(tmp_path / count)]
        assert run(["parse", str(tmp_path / "list"), *options]) == 3
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()


def test_a_worker_reports_a_bad_model_once(tmp_path, capfd):
    assert run(["parse", "--text", "a", "--model", str(tmp_path), "--workers", "2"]) == 1
    errors = capfd.readouterr().err
    assert "not a model folder" in errors and errors.count("\n") == 1


def test_output_starts_before_the_input_ends_and_a_closed_pipe_stops_all():
    with endless_parse("--workers=2") as process:
        assert process.stdout.readline().startswith(b'{"line": 1,')
        process.stdout.close()
        assert ending(process) == (141, "")


@pytest.mark.parametrize(
    ("workers", "target", "name", "status"),
    [
        (2, "group", "SIGINT", 130),
        (1, "command", "SIGTERM", 143),
        (2, "command", "SIGTERM", 143),
        (2, "worker", "SIGKILL", 1),
        (2, "command", "SIGKILL", -9),
    ],
)
def test_a_signal_leaves_the_old_output_and_no_process(tmp_path, workers, target, name, status):
    (tmp_path / "a.bib").write_text("old")
    with endless_parse(f"--workers={workers}", "-o", tmp_path / "a.bib") as process:
        until(lambda: any(draft.stat().st_size for draft in tmp_path.glob(".*")))
        pid = workers_of(process)[0].pid if target == "worker" else process.pid
        os.kill(-pid if target == "group" else pid, getattr(signal, name))
        code, errors = ending(process)
    assert code == status and errors.count("\n") == errors.count("worker ended") == (status == 1)
    assert (tmp_path / "a.bib").read_text() == "old"
    assert len(list(tmp_path.iterdir())) == 1 + (status == -9)


def test_ctrl_c_while_workers_start_is_quiet():
    with endless_parse("--workers=2") as process:
        until(lambda: sum(w.memory_info().rss > 50e6 for w in workers_of(process)) == 2)
        os.killpg(process.pid, signal.SIGINT)
        assert ending(process) == (130, "")


def test_a_stalled_reader_cannot_hold_up_the_end():
    with endless_parse() as process:
        process.stdout.readline()
        process.terminate()
        assert process.wait(PATIENCE) == 143


@pytest.mark.parametrize("options", [["-o", "a.bib", "--workers=2"], ["-f", "bibtex"]])
def test_a_full_disk_gets_one_line(tmp_path, options):
    (tmp_path / "a.bib").write_text("old")
    with (tmp_path / "redirected").open("w") as redirected:
        done = subprocess.run(
            [*COMMAND, *options],
            input="\n".join(REFERENCES * 5).encode(),
            stdout=redirected,
            stderr=subprocess.PIPE,
            cwd=tmp_path,
            env={**os.environ, "PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
            timeout=PATIENCE,
        )
    assert done.returncode == 1 and done.stderr.count(b"\n") == 1
    assert b": cannot write: " in done.stderr
    assert (tmp_path / "a.bib").read_text() == "old" and not list(tmp_path.glob(".*"))
