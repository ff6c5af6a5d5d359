import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from toy import token_inputs

from sgspen.networks.crf import CRF
from sgspen.networks.inference import Shortcuts, label
from sgspen.networks.inputs import TextFeatures
from sgspen.networks.packing import pack
from sgspen.networks.settings import NetworkSettings
from sgspen.networks.spen import SPEN
from sgspen.tagger.confidence import TEMPERATURE
from sgspen.tokens.splitting import tokenize

TOKENS = tokenize(["a " * length for length in (3, 0, 150, 1, 127, 40, 41, 128, *range(20, 60))])
FEATURES = np.random.default_rng(0).integers(23, size=(len(TOKENS.starts), 6), dtype=np.int32)


def make(kind=SPEN, **settings):
    torch.manual_seed(0)
    sizes = {"width": 8, "lstm_width": 7, "energy_width": 10}
    return kind(token_inputs(23), 4, NetworkSettings(**sizes | settings)).double().eval()


@torch.no_grad()
def one_at_a_time(network):
    labels, chances = [], []
    for row in torch.from_numpy(FEATURES).split([n for n in TOKENS.lengths.tolist() if n]):
        best, logits = network.predict(row[None], torch.ones(1, len(row), dtype=torch.bool))
        labels += best[0].tolist()
        chances += (logits[0] / TEMPERATURE).softmax(-1)[range(len(row)), best[0]].tolist()
    return labels, chances


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        (SPEN, {}),
        (SPEN, {"lstm_width": 0}),
        (SPEN, {"count_term": False}),
        (SPEN, {"steps": 0}),
        (SPEN, {"warm_start": False}),
        (SPEN, {"energy": "cnn"}),
        (CRF, {}),
    ],
)
def test_batches_give_what_the_network_predicts_for_each_text_alone(kind, settings):
    network = make(kind, **settings)
    labels, chances = label(
        network,
        TextFeatures(FEATURES, TOKENS.offsets),
        TOKENS.offsets,
        TEMPERATURE,
        shortcuts=Shortcuts(),
    )
    expected = one_at_a_time(network)
    assert labels.tolist() == expected[0]
    assert chances.tolist() == pytest.approx(expected[1], abs=1e-6)


def test_only_texts_with_an_unsure_token_descend():
    networks = make(steps=0), make(decay=-1.0, steps=1)  # a step that changes every label
    for network in networks:
        network.energy.linear.bias.data[1] += 6
    (start, chances), (end, _) = map(one_at_a_time, networks)
    rows = [TOKENS.rows(text) for text in np.flatnonzero(TOKENS.lengths)]
    lowest = sorted(min(chances[row]) for row in rows)
    settled = (lowest[20] + lowest[21]) / 2
    expected = [x for row in rows for x in (start if min(chances[row]) > settled else end)[row]]
    assert start != expected != end and settled > 0.5
    assert (
        label(
            networks[1],
            TextFeatures(FEATURES, TOKENS.offsets),
            TOKENS.offsets,
            TEMPERATURE,
            shortcuts=Shortcuts(settled),
        )[0].tolist()
        == expected
    )


@given(st.lists(st.integers(1, 140) | st.integers(1, 2000), max_size=80))
def test_packing_places_each_text_once_with_a_gap_after_it(lengths):
    placed = []
    for texts, firsts, rows, width in pack(np.arange(len(lengths)), np.array(lengths, int)):
        uses = np.zeros((rows, width), int)
        for text, first in zip(texts, firsts, strict=True):
            uses[first // width, first % width + np.arange(lengths[text] + 1)] += 1
        assert uses.max() == 1
        placed += texts.tolist()
    assert sorted(placed) == list(range(len(lengths)))
