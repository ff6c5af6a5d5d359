"""Training against a stand-in for W&B's server on loopback, which goes down."""

import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import wandb
from toy import write_config

from sgspen.cli.main import run
from sgspen.methods import SGSPEN
from sgspen.training import tracking

PROJECT = {"name": "sgspen", "entity": {"name": "me"}}
ANSWER = {
    "viewer": {"id": "1", "entity": "me", "username": "me"},
    "upsertBucket": {"bucket": {"id": "1", "name": "run", "project": PROJECT}},
}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        # wandb gives up on its login check by itself, but only after a fixed 10 s.
        if self.server.down and b"viewer" not in request:
            self.server.unanswered += 1
            self.server.released.wait()
            return
        body = json.dumps({"data": ANSWER}).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.down, server.unanswered, server.released = False, 0, threading.Event()
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    wandb.teardown()  # it reads the environment once
    monkeypatch.setenv("WANDB_BASE_URL", f"http://127.0.0.1:{server.server_port}")
    # Or wandb might ask a cloud's metadata address about the machine.
    monkeypatch.setenv("WANDB_X_STATS_COREWEAVE_METADATA_BASE_URL", os.environ["WANDB_BASE_URL"])
    monkeypatch.setenv("WANDB_API_KEY", "k" * 40)
    monkeypatch.setenv("WANDB_MODE", "online")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for name in ("NETRC", "WANDB_CONFIG_DIR", "WANDB_CACHE_DIR", "WANDB_DATA_DIR"):
        monkeypatch.setenv(name, str(tmp_path / name))
    monkeypatch.setitem(tracking._WAIT_SECONDS, "finish_timeout", 1)
    yield server
    wandb.teardown()  # as at exit, and with the server still down
    server.released.set()
    server.shutdown()
    server.server_close()


def fit(folder):
    options = ["--config", write_config(folder, steps=10), "--trainer.log_every_n_steps=1"]
    assert run(["fit", *options]) == 0
    (result,) = folder.glob("runs/*")
    assert "test/token_accuracy" in json.loads((result / "metrics.json").read_text())
    return result


@pytest.mark.filterwarnings("ignore:W&B failed to finish")  # the stand-in takes no uploads
def test_after_wandb_login_a_run_is_online_and_says_so(server, tmp_path, monkeypatch, capsys):
    address, key = os.environ["WANDB_BASE_URL"], os.environ["WANDB_API_KEY"]
    monkeypatch.delenv("WANDB_API_KEY")
    monkeypatch.delenv("WANDB_MODE")
    login = [sys.executable, "-m", "wandb", "login", "--host", address, key]
    subprocess.run(login, check=True, capture_output=True, cwd=tmp_path)
    assert list(fit(tmp_path).glob("wandb/run-*/*.wandb"))
    assert f"W&B: online, in the project sgspen at {address}" in capsys.readouterr().out


def test_down_at_the_start_the_run_logs_offline(server, tmp_path, monkeypatch):
    monkeypatch.setenv("WANDB_INIT_TIMEOUT", "1")
    server.down = True
    with pytest.warns(match="logs offline"):
        assert list(fit(tmp_path).glob("wandb/offline-run-*/*.wandb"))
    assert server.unanswered


def test_down_from_mid_run_through_the_finish(server, tmp_path, monkeypatch):
    def go_down(self, *_):
        server.down = self.global_step >= 5

    monkeypatch.setattr(SGSPEN, "on_before_backward", go_down)
    folder = fit(tmp_path)
    assert server.unanswered
    assert list(folder.glob("wandb/run-*/*.wandb"))  # for `wandb sync`
    assert not list(folder.glob("wandb/offline-run-*"))


def test_training_outlives_wandbs_background_process(server, tmp_path, monkeypatch):
    def kill_it(self, *_):
        if self.global_step == 2:
            process = wandb.setup()._connection._proc._process
            process.kill()
            process.wait()

    monkeypatch.setattr(SGSPEN, "on_before_backward", kill_it)
    with pytest.warns(match="W&B failed"):
        fit(tmp_path)
