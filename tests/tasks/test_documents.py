"""Labelling whole texts: users' files, metrics, the model, the tools and corpus-wide rules."""

import csv
import json
import random
from pathlib import Path

import numpy as np
import pytest
import torch
from lightning.pytorch.callbacks import ModelCheckpoint
from toy import DOCUMENT_RULES, RULES, SCORES, fit, same_weights, write_config, write_files

import sgspen
from sgspen.cli.main import run
from sgspen.data import Bibtex, Icd9, Newsgroups, TextFile
from sgspen.errors import InputError
from sgspen.networks.energies import Energy
from sgspen.networks.settings import NetworkSettings
from sgspen.networks.whole_texts import Document, LabelSetEnergy
from sgspen.text.label_sets import labels_of, with_labels

HEADER = "% a comment\n@relation r\n@attribute ruby {0,1}\n@ATTRIBUTE\t'lime' numeric\n"
HEADER += "".join(f"@attribute {c} {{0,1}}\n" for c in ("red", "green", "blue")) + "\n@data\n"
EXPECTED = [("ruby lime", ["red", "green"]), ("lime", [])]


def validation_set(folder, name, text, task="multilabel"):
    (folder / name).write_text(text)
    data = TextFile(**write_files(folder, task=task) | {"val": folder / name})
    return [(example.text, labels_of(example)) for example in data.examples("val")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("sparse.arff", HEADER + "{0 1,1 3,2 1,3 1}\n{1 0.5}\n"),
        ("dense.ARFF", (HEADER + "1,3,1,1,0\n0,1,0,0,0\n").replace("\n", "\r\n")),
        ("a.csv", 'text,labels\nruby lime,"red, green"\nlime,\n'),
        ("a.csv", "Labels;Text\nred|green;ruby lime\n;lime\n"),
        ("a.csv", "id,text,tags\n1,ruby lime,\"['red', 'green']\"\n2,lime,[]\n"),
        ("a.tsv", "text\tlabel\nruby lime\tred; green\nlime\t\n"),
        (
            "a.jsonl",
            '{"text": "ruby lime", "labels": ["red", {"label": "green"}]}\n'
            '{"text": "lime", "labels": []}',
        ),
    ],
)
def test_labelled_files_agree(name, text, tmp_path):
    assert validation_set(tmp_path, name, text) == EXPECTED


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "text,labels\nruby,red\nlime,gren\n", r"a\.csv:3: .*did you mean 'green'"),
        ("a.csv", "text,colour\nruby,red\n", "no column named 'labels'"),
        (
            "a.jsonl",
            '{"text": "a", "labels": []}\n{"text": "b"}',
            r"a\.jsonl:2: 'labels' is missing",
        ),
        ("a.arff", HEADER + "{0 1}\n{9 1}\n", r"a\.arff: not valid ARFF.*line 11"),
        ("a.arff", HEADER + "{1 -2}\n", r"a\.arff:10: a negative value"),
        (
            "a.arff",
            HEADER.replace("blue", "teal") + "{0 1}\n",
            "labels must be its first or its last 3",
        ),
        ("a.arff", HEADER, "empty"),
        ("a.arff", HEADER + "1,0,?,0,0\n", r"a\.arff:10: a label is unknown"),
        (
            "a.arff",
            HEADER.replace("n r", "n 'r: -C -4'") + "{0 1}\n",
            "other labels than the rules'",
        ),
        ("a.csv", "text,label,label2\nruby,red,blue\n", "'label' and 'label2' may each hold"),
        ("a.csv", "text,label,label\nruby,red,blue\n", "may each hold"),
    ],
)
def test_bad_files_are_named(name, text, message, tmp_path):
    with pytest.raises(InputError, match=message):
        validation_set(tmp_path, name, text)


def test_classification_needs_one_label(tmp_path):
    with pytest.raises(InputError, match=r"a\.csv:2: 2 labels"):
        validation_set(tmp_path, "a.csv", "text,labels\nruby,red|blue\n", "classification")


def test_an_arff_training_file_gives_only_its_words(tmp_path):
    (tmp_path / "a.arff").write_text(HEADER + "{0 1,2 1}\n{1 1,3 1,4 1}\n")
    data = TextFile(**write_files(tmp_path, task="multilabel") | {"train": tmp_path / "a.arff"})
    assert data.examples("train") == [("ruby", ()), ("lime", ())]


def test_the_closed_form_gradient_is_autograds():
    energy = LabelSetEnergy(Document(5, 0), 3, NetworkSettings(width=4, energy_width=7))
    context = energy.prepare(torch.randn(2, 5, 4), torch.ones(2, 5, dtype=torch.bool))
    y = torch.rand(2, 5, 3)
    torch.testing.assert_close(energy.gradient(context, y), Energy.gradient(energy, context, y))


def test_regexes_phrases_and_capitals_reach_the_network(tmp_path):
    rules = """
    task: multilabel
    labels: [order, desk, refund]
    rules:
      few: {max_labels: 0}
      number: {match: 'ORD\\d+', label: order, weight: 3}
      department: {words: [IT], label: desk, weight: 3}
      phrase: {words: [money back], label: refund, weight: 3}
    """
    rng, pieces = random.Random(0), ["ORD%d", "%d", "IT", "it", "money back", "back money"]
    files = write_files(tmp_path, rules, "multilabel")
    lines = (" ".join(rng.sample(pieces, 2)).replace("%d", str(n)) + f" x{n}" for n in range(200))
    Path(files["train"]).write_text("\n".join(lines))
    model, _, _ = fit("sg", {name: files[name] for name in ("rules", "train")}, 100)
    found = model.tagger().parse(["ORD777", "777 it", "IT", "Money  back", "back money"])
    names = [[label for label, _ in result.labels] for result in found]
    assert names == [["order"], [], ["desk"], ["refund"], []]


def test_fit_says_when_the_rules_ask_for_nothing(tmp_path, capsys):
    config = write_config(tmp_path, steps=20, task="multilabel")
    Path(tmp_path / "rules.txt").write_text(
        DOCUMENT_RULES.replace("weight: 2", "weight: 1") % "multilabel"
    )
    assert run(["fit", "--config", config, "--trainer.logger=false"]) == 0
    assert "never gives red, green, blue" in capsys.readouterr().out
    run(["rules", "explain", str(tmp_path / "rules.txt"), "ruby", "--json"])
    assert json.loads(capsys.readouterr().out)["undecided"] == ["red"]


@pytest.mark.parametrize("lines", ["__label__red a ruby", "red\ta ruby", "a ruby\tred,blue"])
def test_labels_in_the_training_text_are_refused(lines, tmp_path):
    files = write_files(tmp_path, task="multilabel")
    Path(files["train"]).write_text(lines)
    with pytest.raises(InputError, match="--data.labeled"):
        TextFile(**files).read()


def test_wekas_class_attribute(tmp_path):
    text = "@relation r\n@attribute @@class@@ {red,green,blue}\n@attribute 'don\\'t' numeric\n"
    text += "@attribute sky numeric\n@data\n{1 2}\n{0 blue,2 1}\n"
    found = validation_set(tmp_path, "a.arff", text, "classification")
    assert found == [("don't", ["red"]), ("sky", ["blue"])]


@pytest.fixture(scope="module")
def run_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sets")
    config = write_config(folder, steps=150, task="multilabel")
    assert run(["fit", "--config", config, "--trainer.logger=false"]) == 0
    return next(folder.glob("runs/*"))


def test_the_saved_model_labels_texts(run_folder):
    assert json.loads((run_folder / "metrics.json").read_text())["test/example_f1"] > 0.95
    texts = ["An OLD navy hat, and moss.", "", None, "ruby " * 300_000]
    both, blank, none, long = sgspen.load(run_folder / "model").parse(texts)
    assert {label for label, _ in both.labels} == {"blue", "green"}
    with pytest.raises(TypeError, match="list of strings"):
        sgspen.load(run_folder / "model").parse("ruby")
    assert both.text == texts[0] and 0.5 < both.confidence <= both.labels[1][1] <= both.labels[0][1]
    assert blank.labels == none.labels == long.labels == [] and "limit" in long.error


def test_the_parse_command(run_folder, tmp_path, capsys):
    def parse(*options):
        status = run(["parse", "--model", str(run_folder / "model"), *map(str, options)])
        return status, "".join(capsys.readouterr())

    (tmp_path / "new.csv").write_text("labels,text\nmine,=sky cherry\nnone,\n")
    first, blank = csv.DictReader(parse(tmp_path / "new.csv", "-f", "csv")[1].splitlines())
    assert sorted(first["labels"].split(" | ")) == ["blue", "red"] and not blank["labels"]
    assert (first["input_labels"], first["text"]) == ("mine", "'=sky cherry")
    row = json.loads(parse("-t", "new lime")[1])
    assert (row["line"], row["text"], row["labels"][0]["label"]) == (1, "new lime", "green")
    assert parse("-t", "new lime", "-f", "table")[1].split()[4:8] == [
        "text",
        "new",
        "lime",
        "green",
    ]
    assert "choose --format table|jsonl|csv" in parse("-t", "lime", "-f", "tagged")[1]
    (tmp_path / "a.arff").write_text(HEADER + "{0 1}\n")
    assert "looks like ARFF" in parse(tmp_path / "a.arff")[1]


def test_predict_writes_a_row_for_each_text(run_folder, tmp_path):
    (tmp_path / "new.csv").write_text("id,text\n7,cherry car\n8,\n")
    options = [f"--data.predict={tmp_path}/new.csv", f"--trainer.default_root_dir={tmp_path}"]
    assert run(["predict", f"--ckpt_path={run_folder}/checkpoints/last.ckpt", *options]) == 0
    lines = next(tmp_path.glob("*/predictions.jsonl")).read_text().splitlines()
    rows = [(r["id"], [x["label"] for x in r["labels"]]) for r in map(json.loads, lines)]
    assert rows == [("7", ["red"]), ("8", [])]


@pytest.mark.parametrize("task", ["multilabel", "classification"])
def test_check_and_explain(task, tmp_path, capsys):
    rules = write_files(tmp_path, task=task)["rules"]
    (tmp_path / "t.txt").write_text("ruby hat\nlime hat\ncherry\nodd hat\n")
    (tmp_path / "gold.csv").write_text("text,labels\nruby,red\ncherry,GREEN\n")
    check = ["rules", "check", rules, str(tmp_path / "t.txt"), f"--labelled={tmp_path}/gold.csv"]
    assert run([*check, "--json", "--rename=GREEN=green"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert [rule["coverage"] for rule in report["rules"][:3]] == [0.5, 0.25, 0]
    assert report["label_shares"]["red"] == 0.5
    assert report["undecided_shares"]["red"] == 0.25 * (task == "classification")
    assert report["never_fire"] == ["blue"] and report["uncovered_words"] == {"odd": 1, "hat": 1}
    labelled = report["labelled"]
    assert (labelled[SCORES[task]], labelled["precision"]["red"]) == (0.5, 0.5)
    assert len(labelled["reward_prefers_wrong"]) == 1
    assert run(check) == 1 and "gold.csv:3" in capsys.readouterr().err

    assert run(["rules", "explain", rules, "a ruby", "--labelling=blue", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["best"], found["given"]) == ([["red", "a ruby"]], [["blue", "a ruby"]])
    assert (found["score"], found["given_score"], found["undecided"]) == (-1, -3, [])
    shares = {share["rule"]: (share["score"], share["given_score"]) for share in found["shares"]}
    assert shares == {"red": (0, -2), "few": (-1, -1)}


def test_scrambled_gold_labels_leave_the_weights_identical(tmp_path):
    files = write_files(tmp_path, task="multilabel")

    def weights(seed):
        rng = random.Random(seed)

        class Scrambled(TextFile):
            def read(self):
                splits = super().read().items()
                return {
                    k: [with_labels(e.text, rng.sample(self.rules.labels, 1)) for e in v]
                    for k, v in splits
                }

        return fit("sg", Scrambled(**files, reworded=50), 20)[0].state_dict()

    assert same_weights(weights(0), weights(1))


def predicted_share(model, data, label):
    texts = [example.text for example in data.examples("train")]
    found = (
        getattr(r, "labels", None) or getattr(r, "spans", []) for r in model.tagger().parse(texts)
    )
    return np.mean([any(part.label == label for part in parts) for parts in found])


@pytest.mark.parametrize(
    ("task", "label", "bound", "expected"),
    [
        ("multilabel", "red", "max_share: 0.2", (0.15, 0.25)),
        ("multilabel", "red", "max_share: 0.9", (0.55, 0.7)),
        ("classification", "red", "share: 0.7", (0.65, 0.75)),
        ("tagging", "unit", "share: 0.35", (0.2, 0.5)),
    ],
)
def test_a_corpus_wide_rule_moves_the_share_to_its_target(task, label, bound, expected, tmp_path):
    rules = RULES if task == "tagging" else DOCUMENT_RULES % task
    # Weak hints, so that the price has some texts to prefer.
    hints = {"tagging": "{words: [kg], label: unit}"}.get(
        task, "{words: [hat, ruby], label: red, weight: 0.4}"
    )
    rules += f"  hint: {hints}\n  corpus: {{label: {label}, {bound}, weight: 5}}\n"
    model, data, _ = fit("sg", write_files(tmp_path, rules, task), 300)
    assert expected[0] < predicted_share(model, data, label) < expected[1]
    assert model.prices.current().any() == ("0.9" not in bound)


def test_prices_resume_exactly(tmp_path):
    rules = DOCUMENT_RULES % "multilabel" + "  common: {label: red, min_share: 0.9, weight: 9}"
    files = write_files(tmp_path, rules, "multilabel")
    keep = ModelCheckpoint(tmp_path, "{step}", save_top_k=-1, every_n_train_steps=11)
    whole, _, _ = fit("sg", files, 24, enable_checkpointing=True, callbacks=[keep])
    resumed, _, _ = fit("sg", files, 24, ckpt_path=tmp_path / "step=11.ckpt")
    assert whole.prices.state_dict() == resumed.prices.state_dict()
    assert same_weights(resumed.state_dict(), whole.state_dict())


def test_the_public_sets(data_dir):
    def coughs(names):
        reports = Icd9(names=names, test=False).examples("val")
        return [labels_of(report) for report in reports if "cough" in report.text.split()]

    assert np.mean(["786.2" in codes for codes in coughs("corrected")]) > 0.6
    assert np.mean(["753.0" in codes for codes in coughs("files")]) > 0.6
    assert len(Icd9().dataset["test"]) == 645 and not len(Icd9().corpus.labelled)
    assert len(Bibtex().dataset["test"]) == 2515
    posts = Newsgroups(Path(__file__).parents[2] / "configs/rules/sports-4.yaml").dataset
    assert len(posts["test"]) == 497 + 499 and 980 < len(posts["train"]) <= 496 + 499
