"""What training adds to a few rules, through `sgspen.fit` and `sgspen pick`."""

import json
import random

import numpy as np
import pandas
import pytest
import torch

import sgspen
from sgspen.cli.init import STARTERS
from sgspen.cli.main import run
from sgspen.data.batching import Ending, TrainingBatches
from sgspen.rule_tools.doubts import most_worth_labelling
from sgspen.tagger.results import Parse

TRIPS = STARTERS / "trips"
AUTHORS = """
labels: [author, year]
rules:
  names: {match: '[^\\d\\s]+', label: author}
  years: {match: '\\d+', label: year}
"""
pytestmark = pytest.mark.filterwarnings("ignore:.*too few")


def fields(model, text):
    return [(s.label, s.text) for s in model.parse([text])[0].spans if s.label != "other"]


def written(path, text):
    path.write_text(text)
    return path


def name_lists(count):
    """Rows such as `Ada Bo; Cy 1999`, with a span for each author."""
    draw = random.Random(0)
    for _ in range(count):
        names = [
            " ".join(draw.sample(["Ada", "Bo", "Cy", "Dee"], draw.randint(1, 2))) for _ in "ab"
        ]
        text, spans = "", []
        for label, piece in (
            ("author", names[0] + ";"),
            ("author", names[1]),
            ("year", str(draw.randint(1900, 2000))),
        ):
            spans.append({"label": label, "start": len(text), "end": len(text) + len(piece)})
            text += piece + " "
        yield {"text": text.strip(), "spans": spans}


TWO_AUTHORS = [("author", "Cy;"), ("author", "Bo Ada"), ("year", "1950")]


@pytest.fixture(scope="module")
def trips(tmp_path_factory):
    more = "  absent: {words: [Zyxburg], label: city, weight: 3}\n"
    rules = written(
        tmp_path_factory.mktemp("trips") / "r.yaml", (TRIPS / "rules.yaml").read_text() + more
    )
    return sgspen.fit(rules, TRIPS / "sample.txt", steps=250)


def test_the_model_finds_what_the_rules_miss(trips):
    text = "Does it stop at Bergen?"
    assert fields(sgspen.load(TRIPS / "rules.yaml"), text) == []
    assert fields(trips, text) == [("city", "Bergen")]


def test_a_listed_word_is_labelled_though_training_never_met_it(trips, tmp_path):
    trips.save(tmp_path / "model")
    assert fields(sgspen.load(tmp_path / "model"), "Zyxburg, please.") == [("city", "Zyxburg")]


def test_a_token_share_is_met(trips):
    parses = trips.parse((TRIPS / "sample.txt").read_text().splitlines())
    sizes = [
        (
            s.label != "other",
            len(s.text.replace("?", " ?").replace(".", " .").replace(",", " ,").split()),
        )
        for p in parses
        for s in p.spans
    ]
    assert sum(n for inside, n in sizes if inside) / sum(n for _, n in sizes) == pytest.approx(
        0.3, abs=0.02
    )


def test_a_result_with_rules_does_not_depend_on_its_batch(trips):
    texts = (TRIPS / "sample.txt").read_text().splitlines()[:40]
    together, alone = trips.parse(["", *texts])[1:], [trips.parse([text])[0] for text in texts]
    assert [[s[:3] for s in p.spans] for p in together] == [[s[:3] for s in p.spans] for p in alone]


def test_a_rule_parts_neighbouring_fields_of_one_label(tmp_path, capsys):
    rules = written(tmp_path / "r.yaml", AUTHORS + "  part: {split_after: ';', between: author}")
    assert fields(sgspen.load(rules), "Cy; Bo Ada 1950") == TWO_AUTHORS
    gold = written(tmp_path / "gold.conll", "Cy B-author\n; I-author\nBo B-author\n1950 B-year\n")
    for path, f1 in ((rules, 1), (written(tmp_path / "without.yaml", AUTHORS), 2 / 5)):
        assert run(["rules", "check", str(path), str(gold), "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["labelled"]["field_f1"] == pytest.approx(f1)


def test_labelled_examples_teach_where_such_fields_part(tmp_path):
    rows = list(name_lists(60))
    model = sgspen.fit(
        written(tmp_path / "r.yaml", AUTHORS), [r["text"] for r in rows], rows[:20], steps=120
    )
    assert fields(model, "Cy; Bo Ada 1950") == TWO_AUTHORS


def test_another_systems_guesses_are_distilled_and_then_not_needed(tmp_path):
    rows = list(name_lists(60))
    spaced = [
        {
            "text": f" {r['text']}",
            "spans": [s | {"start": s["start"] + 1, "end": s["end"] + 1} for s in r["spans"]],
        }
        for r in rows
    ]
    guesses = written(tmp_path / "guesses.jsonl", "\n".join(map(json.dumps, spaced)))
    rules = written(
        tmp_path / "r.yaml", "labels: [author, year]\nrules: {g: {spans: guesses.jsonl}}"
    )
    sgspen.fit(rules, [row["text"] for row in rows], steps=120).save(tmp_path / "model")
    with pytest.raises(sgspen.InputError, match="r.yaml:2: .* none of the training texts"):
        sgspen.fit(rules, ["Eve 1"], steps=1)
    guesses.unlink()
    assert fields(sgspen.load(tmp_path / "model"), "Cy; Bo Ada 1950") == TWO_AUTHORS


def test_fit_warns_of_little_text_names_bad_rows_and_leaves_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rules, state = written(tmp_path / "r.yaml", AUTHORS), torch.get_rng_state()
    with pytest.warns(UserWarning, match="2 texts are too few"):
        sgspen.fit(rules, ["Ada 1", None, "Bo 2"], steps=1)
    assert torch.get_rng_state().equal(state) and list(tmp_path.iterdir()) == [rules]
    with pytest.raises(sgspen.InputError, match="^labelled:2: expected an object"):
        sgspen.fit(rules, ["Ada 1"], [next(name_lists(1)), {"text": "Bo"}])


def test_doubted_texts_come_first_and_alike_ones_wait():
    scored = [("sure", 0.99), ("a b", 0.1), ("A  b", 0.1), ("b a", 0.11), ("c d", 0.3), (" ", 0)]
    results = [Parse(text, [], confidence) for text, confidence in scored]
    assert most_worth_labelling(results, 2) == [1, 4]
    assert sorted(most_worth_labelling(results, 9)) == [0, 1, 3, 4]


def test_pick_writes_a_file_that_fit_reads_and_never_overwrites_it(tmp_path, capsys):
    out = tmp_path / "to-label.jsonl"
    command = ["pick", str(TRIPS / "sample.txt"), "-m", str(TRIPS / "rules.yaml"), "-n", "7"]
    assert run([*command, "-o", str(out)]) == 0
    assert len(out.read_text().splitlines()) == 7
    assert sgspen.fit(TRIPS / "rules.yaml", ["a bus"], out, steps=1).labels[0] == "city"
    assert run([*command, "-o", str(out)]) == 1 and "exists" in capsys.readouterr().err


NO_DEFAULT = """
labels: [city, day, other]
rules:
  cities: {words: [Rome, Paris], label: city, weight: 3}
  days: {words: [Monday], label: day, weight: 3}
"""


def test_what_no_rule_covers_is_other_with_no_default_rule_too(tmp_path):
    rules = written(tmp_path / "r.yaml", NO_DEFAULT)
    for model in (sgspen.load(rules), sgspen.fit(rules, TRIPS / "sample.txt", steps=150)):
        found = fields(model, "Is there a bus to Rome on Monday?")
        assert found == [("city", "Rome"), ("day", "Monday")]
        assert fields(model, "Is there a bus?") == []


def test_fit_takes_a_tables_rows_as_labels_but_not_as_texts(tmp_path):
    rules = written(tmp_path / "r.yaml", AUTHORS)
    parses = sgspen.load(rules).parse(["Ada 1", "Bo 2"])
    table = pandas.DataFrame([{"text": p.text, "spans": p.spans} for p in parses])
    with pytest.raises(TypeError, match="one column"):
        sgspen.fit(rules, table, steps=1)
    assert fields(sgspen.fit(rules, table["text"], table, steps=30), "Bo 2")[1] == ("year", "2")


def test_a_handful_of_labels_never_has_a_batch_to_itself():
    pool, ending = np.arange(100), Ending(np.array([3, 4]), lambda: 150)
    batches = list(TrainingBatches(pool, np.ones(100), 10, 0, lambda: 0, ending=ending))[150:]
    assert all(len(batch) == 10 and {3, 4} <= set(batch) for batch in batches)
    assert len(set().union(*batches)) > 90
