import gc
import json
import pickle
import re
import shutil
import struct
import subprocess
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import regex
import torch
from hypothesis import given
from hypothesis import strategies as st

import sgspen
from sgspen.data import Cora
from sgspen.experiments.scores import labeller, measure
from sgspen.tagger.tagger import BUNDLED
from sgspen.text.labelled import read_tagged

REFERENCE = 'Müller, A. (2003). "The fine art of waiting." Service Review, 8(3), 211-236.'
ANY_TEXT = st.text(st.characters(exclude_categories=()))
FIELDS = ["author", "date", "title", "journal", "volume", "pages"]


@pytest.fixture(scope="module")
def tagger():
    return sgspen.load()


@pytest.fixture(scope="module")
def sample():
    return [e.text for e in read_tagged(BUNDLED.parents[1] / "data/sample/invented.tagged.txt")]


def fields_of(parses):
    return [[span[:4] for span in parse.spans] for parse in parses]


def labels_of(parse):
    return [span.label for span in parse.spans]


def test_the_bundled_model_is_small():
    assert sum(path.stat().st_size for path in BUNDLED.iterdir()) <= 5_000_000


def test_the_bundled_model_keeps_its_validation_scores(tagger, data_dir):
    data = Cora(rules="citations-plain", wide=True)
    assert measure(data, "val", labeller(tagger))["val/token_accuracy"] > 0.965
    assert measure(data, "wide_val", labeller(tagger))["wide_val/token_accuracy"] > 0.93


@given(texts=st.lists(ANY_TEXT | st.text("[]12. Ab\t•-"), max_size=6))
def test_spans_index_the_text_as_typed_and_lose_none_of_it(tagger, texts):
    parses = tagger.parse(texts)
    assert [parse.text for parse in parses] == texts
    for parse in parses:
        edges = [edge for span in parse.spans for edge in (span.start, span.end)]
        assert edges == sorted(edges)
        assert all(span.text == parse.text[span.start : span.end] for span in parse.spans)
        for token in regex.finditer(r"\w+|[^\w\s]", parse.text):
            covered = any(span.start <= token.start() < span.end for span in parse.spans)
            assert covered or token[0].isspace()  # a control character before a marker
        kept = "".join(span.text for span in parse.spans)
        assert "".join(kept.split()) == "".join(parse.text.split())
        assert all(0 <= item.confidence <= 1 for item in (parse, *parse.spans))


def test_blank_inputs_keep_their_places(tagger):
    parses = tagger.parse(["", REFERENCE, None, float("nan"), " \t"])
    assert list(map(labels_of, parses)) == [[], FIELDS, [], [], []]
    assert tagger.parse([]) == []


@pytest.mark.parametrize("wrong", [REFERENCE, [3]])
def test_what_is_not_a_list_of_strings_is_refused(tagger, wrong):
    with pytest.raises(TypeError, match="strings"):
        tagger.parse(wrong)


def test_a_result_does_not_depend_on_its_batch(tagger):
    (alone,) = tagger.parse([REFERENCE])
    among = tagger.parse(["x", REFERENCE * 9, REFERENCE])[2]
    assert [span[:4] for span in among.spans] == [span[:4] for span in alone.spans]
    assert among.confidence == pytest.approx(alone.confidence, abs=1e-3)


def test_results_do_not_depend_on_how_the_input_is_split(tagger, sample):
    whole = tagger.parse(sample * 2)  # more than is parsed at once
    pieces = [
        parse for at in range(0, len(sample), 7) for parse in tagger.parse(sample[at : at + 7])
    ]
    assert fields_of(whole) == fields_of(pieces) * 2
    confidences = [parse.confidence for parse in pieces] * 2
    assert [parse.confidence for parse in whole] == pytest.approx(confidences, abs=1e-3)


def test_a_tagger_can_be_pickled_and_shared_by_threads(tagger, sample):
    copy, pieces = pickle.loads(pickle.dumps(sgspen.load())), [sample[i::8] for i in range(8)]
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(copy.parse, pieces))
    assert list(map(fields_of, found)) == [fields_of(tagger.parse(piece)) for piece in pieces]
    assert gc.isenabled()


def test_the_garbage_collector_stays_off_if_it_was(tagger):
    gc.disable()
    try:
        tagger.parse([REFERENCE] * 500)
        assert not gc.isenabled()
    finally:
        gc.enable()


def test_typography_changes_no_field(tagger):
    typed = re.sub('"(.*)"', r"“\1”", REFERENCE).replace("fi", "ﬁ").replace("-", "–")
    clean, fancy = tagger.parse(
        [REFERENCE, unicodedata.normalize("NFD", typed).replace(" ", "\xa0")]
    )
    assert labels_of(fancy) == FIELDS
    assert fancy.confidence == pytest.approx(clean.confidence, abs=1e-3)


@pytest.mark.parametrize("marker", ["[12]", "12.", "[Smi97]", "•"])
def test_a_marker_is_kept_apart(tagger, marker):
    marked, bare = tagger.parse([f" {marker} {REFERENCE}", REFERENCE])
    assert marked.spans[0][:4] == ("marker", 1, 1 + len(marker), marker)
    assert [span.text for span in marked.spans[1:]] == [span.text for span in bare.spans]


def test_a_text_past_the_limit_is_kept_unparsed(tagger):
    texts = ["a " * 2000, "a " * 2001, "a" * 100_001, REFERENCE]
    parses = tagger.parse(texts)
    assert [parse.text for parse in parses] == texts
    assert [(bool(p.spans), bool(p.error)) for p in parses] == [(1, 0), (0, 1), (0, 1), (1, 0)]


@pytest.mark.parametrize(
    "nonsense",
    [
        "asdf qwer zxcv uiop",
        "Hello, how are you today?",
        "12345",
        "!!! ??? ...",
        "def f(x): return x + 1",
        "It rained all week, so the match was put off. Nobody minded much.",
    ],
)
def test_nonsense_gets_a_low_confidence(tagger, nonsense):
    bad, good = tagger.parse([nonsense, REFERENCE])
    assert bad.confidence < 0.3
    assert good.confidence > 0.8


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda folder: (folder / "model.json").unlink(), "not a model folder"),
        (lambda folder: (folder / "model.json").write_text("{"), "damaged"),
        (lambda folder: (folder / "model.json").write_text('{"format": 3}'), "upgrade sgspen"),
        (lambda folder: (folder / "weights.safetensors").write_bytes(b"x" * 99), "damaged"),
    ],
)
def test_a_bad_model_gets_a_one_line_cause(damage, cause, tmp_path):
    damage(shutil.copytree(BUNDLED, tmp_path / "model"))
    with pytest.raises(sgspen.InputError, match=cause) as error:
        sgspen.load(tmp_path / "model")
    assert "\n" not in str(error.value)


def test_loading_never_imports_a_python_reward(tmp_path):
    folder = shutil.copytree(BUNDLED, tmp_path / "model")
    description = json.loads((folder / "model.json").read_text())
    description["rules"]["rules"]["mine"] = {"python": "my_reward:score"}
    (folder / "model.json").write_text(json.dumps(description))
    (folder / "my_reward.py").write_text("raise SystemExit(9)")
    code = "import sgspen; print(len(sgspen.load('.').parse(['A. Ng. On tides.'])))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=folder, text=True) == "1\n"


def test_parsing_works_inside_mixed_precision(tagger):
    with torch.autocast("cpu"):
        parses = tagger.parse([REFERENCE, "asdf 1 qwer ; 1999 zxcv"])
    assert labels_of(parses[0]) == FIELDS


def test_a_copy_with_read_only_buffers_parses_alike(tagger):
    buffers, texts = [], ["Ada Bo 12 kg", "some words never met"]
    data = pickle.dumps(tagger, 5, buffer_callback=buffers.append)
    copy = pickle.loads(data, buffers=[bytes(buffer) for buffer in buffers])
    assert copy.parse(texts) == tagger.parse(texts)


def test_weights_that_changed_on_disk_are_refused(tagger, tmp_path):
    tagger.save(tmp_path / "model")
    path = tmp_path / "model/weights.safetensors"
    whole = path.read_bytes()
    path.write_bytes(whole[: len(whole) // 2].ljust(len(whole), b"\0"))
    with pytest.raises(sgspen.InputError, match="checksum"):
        sgspen.load(tmp_path / "model")


def test_weights_that_are_not_finite_are_refused_with_no_checksum_too(tmp_path):
    folder = shutil.copytree(Path(__file__).parents[1] / "format1/model", tmp_path / "model")
    path = folder / "weights.safetensors"
    path.write_bytes(path.read_bytes()[:-4] + struct.pack("<f", float("nan")))
    with pytest.raises(sgspen.InputError, match="isn't finite"):
        sgspen.load(folder)
