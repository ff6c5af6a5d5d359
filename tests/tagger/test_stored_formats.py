"""What users stored with a release opens in every later one. Never regenerate the files."""

from pathlib import Path

from toy import fit, write_files

import sgspen
from sgspen.methods import SGSPEN
from sgspen.rules.loading import load_rules
from sgspen.search.tagging_reward import TaggingReward
from sgspen.search.whole_text_reward import WholeTextReward
from sgspen.tokens.splitting import tokenize

STORED, FORMAT_2 = (Path(__file__).parents[1] / name for name in ("format1", "format2"))


def test_rule_file():
    reward = TaggingReward(load_rules(STORED / "rules.yaml"), tokenize(["Ada Bo 12 kg"]))
    assert reward([0, 0], [[0, 0, 1, 2], [2, 0, 2, 0]]).tolist() == [0.125, -14.125]


def test_model():
    (parse,) = sgspen.load(STORED / "model").parse(["Ada Bo 12 kg"])
    assert [span[:3] for span in parse.spans] == [
        ("name", 0, 6),
        ("number", 7, 9),
        ("unit", 10, 12),
    ]


def test_checkpoint(tmp_path):
    stored = sgspen.load(STORED / "model").network.state_dict()
    loaded = SGSPEN.load_from_checkpoint(STORED / "sg.ckpt", weights_only=True)
    assert all(loaded.averaged.state_dict()[name].equal(stored[name]) for name in stored)
    model, data, trainer = fit("sg", write_files(tmp_path), 42, ckpt_path=STORED / "sg.ckpt")
    assert trainer.global_step == 42
    assert trainer.test(model, data, verbose=False)[0]["test/token_accuracy"] == 1


def test_label_sets(tmp_path):
    rules = STORED / "sets/rules.yaml"
    reward = WholeTextReward(load_rules(rules), tokenize(["old ruby sky"]))
    assert reward([0, 0], [[1, 0, 1], [0, 1, 0]]).tolist() == [-1.375, -4.5]
    (result,) = sgspen.load(STORED / "sets/model").parse(["new navy moss"])
    assert {label for label, _ in result.labels} == {"green", "blue"}
    files = write_files(tmp_path, rules.read_text(), "multilabel")
    model, data, trainer = fit("sg", files, 62, ckpt_path=STORED / "sets/sg.ckpt")
    assert trainer.test(model, data, verbose=False)[0]["test/example_f1"] == 1


def test_a_format_2_model_keeps_its_rules():
    # No training text has "oz", so only the stored rules can label it.
    (parse,) = sgspen.load(FORMAT_2 / "model").parse(["Ada oz 12 kg"])
    assert [span.label for span in parse.spans] == ["name", "unit", "number", "unit"]


def test_a_format_2_checkpoint(tmp_path):
    stored = sgspen.load(FORMAT_2 / "model").network.state_dict()
    loaded = SGSPEN.load_from_checkpoint(FORMAT_2 / "sg.ckpt", weights_only=True)
    assert all(loaded.averaged.state_dict()[name].equal(stored[name]) for name in stored)
    files = write_files(tmp_path, (FORMAT_2 / "rules.yaml").read_text())
    model, data, trainer = fit("sg", files, 42, ckpt_path=FORMAT_2 / "sg.ckpt")
    assert trainer.global_step == 42
    assert trainer.test(model, data, verbose=False)[0]["test/token_accuracy"] == 1
