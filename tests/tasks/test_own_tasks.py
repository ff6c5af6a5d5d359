"""From `sgspen init` to a tagger, on tasks other than citations."""

import json
import random
from pathlib import Path

import pytest

import sgspen
from sgspen.cli.init import EXAMPLES
from sgspen.cli.main import run
from sgspen.data import Addresses, TextFile
from sgspen.rules.loading import load_rules, pack_names


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def fit(steps, *options):
    trainer = ["--trainer.max_steps", str(steps), "--trainer.logger", "false"]
    return run(["fit", "--config", "task/config.yaml", *trainer, *options])


def fields(text):
    (model,) = Path("runs").glob("*/model")
    return [(span.label, span.text) for span in sgspen.load(model).parse([text])[0].spans]


@pytest.mark.parametrize("starter", [*EXAMPLES, *pack_names()])
def test_every_starter_is_a_whole_task(starter):
    assert run(["init", "task", "--from", starter]) == 0
    assert len(TextFile("task/sample.txt", rules="task/rules.yaml").read()["train"]) >= 150
    assert {"config.yaml", "rules.schema.json"} < {path.name for path in Path("task").iterdir()}


def test_init_overwrites_nothing(capsys):
    Path("sample.txt").write_text("mine")
    assert run(["init", "."]) == 1
    assert "already has sample.txt" in capsys.readouterr().err
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"sample.txt": "mine"}


def test_training_on_30_strings():
    run(["init", "task"])
    sample = Path("task/sample.txt")
    sample.write_text("\n".join(sample.read_text().splitlines()[:30]))
    assert fit(120, "--data.val", "task/labelled.txt") == 0
    (folder,) = Path("runs").iterdir()
    assert json.loads((folder / "metrics.json").read_text())["val/token_accuracy"] > 0.8
    assert "of 30 training texts" in (folder / "disagreements.txt").read_text(encoding="utf-8")
    expected = [("quantity", "2"), ("unit", "cups"), ("other", "of"), ("food", "milk")]
    assert fields("2 cups of milk") == expected


def test_the_tickets_example_learns_its_topics():
    run(["init", "task", "--from", "tickets"])
    assert fit(400, "--data.val", "task/labelled.csv", "--data.reworded=1000") == 0
    (folder,) = Path("runs").iterdir()
    assert json.loads((folder / "metrics.json").read_text())["val/example_f1"] > 0.9
    (result,) = sgspen.load(folder / "model").parse(["I want my money back."])
    assert {label for label, _ in result.labels} == {"refund", "billing"}


def test_training_on_60_labels_of_single_characters():
    run(["init", "task"])
    letters = [chr(ord("一") + number) for number in range(60)]
    rules = {f"rule {n}": {"match": c, "label": f"L{n}"} for n, c in enumerate(letters)}
    document = {"labels": [f"L{n}" for n in range(60)], "tokens": r"\S", "rules": rules}
    Path("task/rules.yaml").write_text(json.dumps(document))
    chance = random.Random(0)
    lines = ("".join(chance.sample(letters, 5)) for _ in range(200))
    Path("task/sample.txt").write_text("\n".join(lines), encoding="utf-8")
    assert fit(150) == 0
    assert fields("".join(letters[::-7])) == [(f"L{n}", letters[n]) for n in range(59, 0, -7)]


def test_the_black_box_example_rewards_real_dates(capsys):
    run(["init", "task", "--from", "dates"])
    capsys.readouterr()
    run(["rules", "explain", "task/rules.yaml", "31.1.2024", "--json"])
    best = json.loads(capsys.readouterr().out)["best"]
    assert best[::2] == [["day", "31"], ["month", "1"], ["year", "2024"]]


@pytest.mark.parametrize(
    ("body", "problem"), [("1 / 0", "raised ZeroDivisionError"), ("float('nan')", "returned nan")]
)
def test_a_faulty_reward_stops_training(body, problem, capsys):
    run(["init", "task", "--from", "dates"])
    Path("task/sample.txt").write_text("1/2/2003\n4.5.2006\n")
    Path("task/reward.py").write_text(
        f"def calendar_reward(tokens, labels):\n    return {body} if '.' in tokens else 0"
    )
    assert fit(5) == 1
    message = capsys.readouterr().err
    assert f"calendar_reward() {problem}" in message and "on '4.5.2006'" in message
    assert not list(Path("runs").glob("*/model"))


def test_the_address_pack_is_small():
    assert len(load_rules("addresses").rules) <= 80


def test_address_training_has_no_label_and_no_held_out_record(data_dir):
    data = Addresses(reworded=500)
    train, val, test = map(data.examples, ("train", "val", "test"))

    def keys(examples):
        return {"".join(filter(str.isalnum, example.text.lower())) for example in examples}

    assert (len(val), len(test)) == (200, 146)
    assert not any(example.fields for example in train)
    assert not keys(train) & keys(val + test)
