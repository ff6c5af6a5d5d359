"""Whether W&B would go online. Only files are read here: no run starts."""

import os

import pytest
import wandb
from wandb.sdk.lib.wbauth import write_netrc_auth

from sgspen.errors import InputError
from sgspen.training import tracking

KEY = "k" * 40


@pytest.fixture(autouse=True)
def fresh_account(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("WANDB_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("WANDB_ERROR_REPORTING", "false")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    monkeypatch.setenv("WANDB_CONFIG_DIR", str(tmp_path))


def test_a_key_that_wandb_stored_is_a_login():
    assert "aren't logged in" in tracking.mode_summary()
    write_netrc_auth(host=wandb.Settings().base_url, api_key=KEY)
    assert tracking.mode() == "online"


def test_the_server_may_be_named_in_wandbs_settings_file(tmp_path):
    write_netrc_auth(host="http://127.0.0.1:9", api_key=KEY)
    assert tracking.mode() == "offline"
    (tmp_path / "settings").write_text("[default]\nbase_url = http://127.0.0.1:9\n")
    assert tracking.mode() == "online"


@pytest.mark.parametrize("password", ["secret", KEY])
def test_a_default_netrc_entry_is_no_login(tmp_path, password):
    (tmp_path / "netrc").write_text(f"default login user password {password}\n")
    assert not tracking.logged_in()


@pytest.mark.parametrize(
    ("key", "asked", "expected"),
    [
        ("", "", "offline"),
        ("", "online", "offline"),
        (KEY, "", "online"),
        (KEY, "offline", "offline"),
    ],
)
def test_wandb_goes_online_only_when_logged_in(key, asked, expected, monkeypatch):
    monkeypatch.setenv("WANDB_API_KEY", key)
    monkeypatch.setenv("WANDB_MODE", asked)
    assert tracking.mode() == expected


def test_an_unknown_mode_is_named(monkeypatch):
    monkeypatch.setenv("WANDB_MODE", "off")
    with pytest.raises(InputError, match="WANDB_.*mode.*offline"):
        tracking.mode()
