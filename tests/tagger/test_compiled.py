"""The compiled network against the torch one, in double precision."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

import sgspen
from sgspen.networks.inference import infer
from sgspen.networks.inputs import TokenInputs
from sgspen.networks.settings import NetworkSettings
from sgspen.networks.spen import SPEN
from sgspen.search.opinion import Opinion
from sgspen.tagger.compiled.chances import chances
from sgspen.tagger.model import Model
from sgspen.tagger.tagger import BUNDLED, Tagger
from sgspen.text.labelled import read_tagged
from sgspen.tokens.features import Vocabulary
from sgspen.tokens.splitting import DEFAULT_PATTERN, tokenize

FORMAT_1 = Path(__file__).parents[1] / "format1/model"
SAMPLE = [e.text for e in read_tagged(BUNDLED.parents[1] / "data/sample/invented.tagged.txt")]
VOCABULARY = Vocabulary.build(tokenize(SAMPLE[:40]).words)
SETTINGS = st.builds(
    NetworkSettings,
    width=st.sampled_from([1, 7, 16, 37, 64]),
    lstm_width=st.sampled_from([0, 1, 9, 16, 35]),
    energy_width=st.sampled_from([1, 5, 32, 41]),
    count_term=st.booleans(),
    warm_start=st.booleans(),
    boundary=st.sampled_from([0, 0.4]),
    steps=st.integers(0, 4),
    step_size=st.sampled_from([0.3, 0.5]),
    decay=st.sampled_from([0, 0.5, 1]),
)


def random_tagger(settings, states=5, has_cuts=False, seed=0):
    torch.manual_seed(seed)
    inputs = TokenInputs(vocabulary=VOCABULARY, pattern=DEFAULT_PATTERN, has_cuts=has_cuts)
    network = SPEN(inputs, states, settings).requires_grad_(False)
    for name, weights in network.named_parameters():
        if name.startswith("boundaries"):
            weights.normal_(std=0.1)
        elif name.startswith("energy.count"):
            weights *= 20  # or a fault in this term would go unseen
    labels = [f"label{number}" for number in range(states)]
    rules = {"labels": labels, "tokens": DEFAULT_PATTERN, "list_markers": False}
    return Tagger(Model(network, inputs, rules))


def assert_equal_to_torch(tagger, texts, within):
    tokens = tokenize(texts)
    found = tagger.model.compiled(tokens)
    network, features = tagger.network.double(), tagger.model.inputs.encode(tokens)
    rows = np.flatnonzero(tokens.lengths)
    expected = infer(network, features, tokens.offsets, rows)
    assert found.logits == pytest.approx(expected.logits, abs=within)
    assert found.boundary_costs == pytest.approx(expected.boundary_costs, abs=1e-5)

    mask = torch.from_numpy(tokens.grid(rows)[1])
    with torch.no_grad():
        context = network.prepare(features.batch(rows), mask)
        ends = network.descend(context)[-1][mask].numpy()
    # Rounding may decide a tie, and nothing else.
    assert ends[np.arange(len(ends)), found.labels] == pytest.approx(ends.max(1), abs=within)
    clear = slice(None) if context.cut_odds is None else context.cut_odds[mask].abs() > within
    assert found.cuts[clear].tolist() == expected.cuts[clear].tolist()


@given(SETTINGS, st.sampled_from([1, 2, 13, 16, 17, 40]), st.booleans(), st.integers(0, 1000))
def test_any_default_backbone_equals_its_torch_network(settings, states, has_cuts, seed):
    texts = [SAMPLE[seed], "", "a", "Ünï 2", "x , y", *SAMPLE[seed + 1 : seed + 4]]
    assert_equal_to_torch(random_tagger(settings, states, has_cuts, seed), texts, within=3e-3)


def test_the_bundled_model_equals_its_torch_network():
    assert_equal_to_torch(sgspen.load(), SAMPLE[:150], within=0.02)


def test_the_longest_text_may_have_more_words_than_are_kept():
    words = sorted(set(tokenize(SAMPLE).words))
    texts = [" ".join((words * 2)[:2000]), SAMPLE[0], " ".join(words[:9])]
    tagger = random_tagger(NetworkSettings(width=16, lstm_width=16))
    assert_equal_to_torch(tagger, texts, within=3e-3)
    with pytest.raises(ValueError, match="too many tokens"):
        tagger.model.compiled(tokenize(["a " * 2001]))


def test_no_bit_of_an_answer_depends_on_what_was_parsed_before():
    texts = SAMPLE[:300]
    together, tagger = sgspen.load().parse(texts), sgspen.load()
    assert [tagger.parse([text])[0] for text in reversed(texts)] == together[::-1]


@pytest.mark.parametrize("states", [1, 2, 16, 45])
def test_chances_are_the_softmax_of_the_chosen_labels(states):
    random = np.random.default_rng(states)
    opinion = Opinion.blank(300, states)
    opinion.logits[:] = random.normal(size=(300, states)) * random.exponential(9, (300, 1))
    opinion.labels[:] = random.integers(states, size=300)
    expected = (torch.tensor(opinion.logits).double() / 2).softmax(1)[range(300), opinion.labels]
    assert chances(opinion, 2.0) == pytest.approx(expected.numpy(), abs=1e-5)


def test_other_networks_go_through_torch(tmp_path):
    tagger = random_tagger(NetworkSettings(energy="cnn"))
    tagger.save(tmp_path / "model")
    loaded = sgspen.load(tmp_path / "model")
    assert loaded.model.compiled is None
    assert loaded.parse(SAMPLE[:3]) == tagger.parse(SAMPLE[:3])


@pytest.mark.parametrize("dtype", [None, torch.float16, torch.bfloat16])
def test_a_saved_model_is_compiled_whatever_its_type(dtype, tmp_path):
    tagger = random_tagger(NetworkSettings(), has_cuts=True)
    tagger.save(tmp_path / "model", dtype)
    loaded = sgspen.load(tmp_path / "model")
    for name, weights in tagger.network.state_dict().items():
        assert loaded.network.state_dict()[name].equal(weights.to(dtype).float())
    assert_equal_to_torch(loaded, SAMPLE[:3], within=3e-3)


def test_weights_of_the_wrong_shape_are_refused(tmp_path):
    folder = shutil.copytree(FORMAT_1, tmp_path / "model")
    description = json.loads((folder / "model.json").read_text())
    description["vocabulary"]["names"].append("wextra")
    (folder / "model.json").write_text(json.dumps(description))
    with pytest.raises(sgspen.InputError, match=r"damaged.*embedding"):
        sgspen.load(folder)


def test_parsing_imports_nothing_heavy():
    code = f"""
import sys
from sgspen.cli.main import run
assert run(["parse", "-f", "csl", "-t", "A. Ng. On tides. 1999."]) == 0
assert run(["parse", "-m", {str(FORMAT_1)!r}, "-t", "Ada Bo 12 kg"]) == 0
print(sorted({{"torch", "rich", "sgspen.search.kernels"}} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).endswith("\n[]\n")
