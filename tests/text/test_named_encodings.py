"""Each command that reads users' texts obeys a named encoding."""

from sgspen.cli.main import run
from sgspen.data import TextFile

RULES = "labels: [who, other]\nrules:\n  names: {words: [Łoś], label: who}\n"


def test_training_data(tmp_path):
    (tmp_path / "rules.yaml").write_text(RULES, encoding="utf-8")
    (tmp_path / "train.txt").write_text("Łoś wrote", encoding="cp852")
    (tmp_path / "val.txt").write_text("<who> Łoś </who> read", encoding="cp852")
    files = {split: str(tmp_path / f"{split}.txt") for split in ("train", "val")}
    splits = TextFile(**files, encoding="cp852", rules=str(tmp_path / "rules.yaml")).read()
    assert [splits[split][0].text for split in files] == ["Łoś wrote", "Łoś read"]


def test_rule_tools(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rules.yaml").write_text(RULES, encoding="utf-8")
    (tmp_path / "texts.txt").write_text("Łoś wrote", encoding="cp852")
    assert run(["rules", "check", "rules.yaml", "texts.txt", "--encoding", "utf-8"]) == 1
    assert "line 1: a byte here is not valid UTF-8" in capsys.readouterr().err
    assert run(["rules", "check", "rules.yaml", "texts.txt", "--encoding", "cp852"]) == 0
