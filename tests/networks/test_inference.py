import numpy as np
import pytest
import torch
from toy import token_inputs

from sgspen.networks.axes import Features
from sgspen.networks.crf import CRF
from sgspen.networks.inference import infer
from sgspen.networks.inputs import TextFeatures
from sgspen.networks.settings import NetworkSettings
from sgspen.networks.spen import SPEN
from sgspen.tokens.splitting import tokenize

TOKENS = tokenize(["a " * length for length in (3, 0, 150, 1, 127, 40, 41, 128, *range(20, 60))])
FEATURES = np.random.default_rng(0).integers(23, size=(len(TOKENS.starts), 6), dtype=np.int32)


def make(kind=SPEN, **settings):
    torch.manual_seed(0)
    sizes = {"width": 8, "lstm_width": 7, "energy_width": 10}
    return kind(token_inputs(23), 4, NetworkSettings(**sizes | settings)).double().eval()


@torch.no_grad()
def one_at_a_time(network):
    labels, logits = [], []
    for row in torch.from_numpy(FEATURES).split([n for n in TOKENS.lengths.tolist() if n]):
        found = network.predict(Features(row[None]), torch.ones(1, len(row), dtype=torch.bool))
        labels += found.labels[0].tolist()
        logits.append(found.logits[0])
    return labels, torch.cat(logits).numpy()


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
    texts = np.flatnonzero(TOKENS.lengths)
    opinion = infer(network, TextFeatures(FEATURES, TOKENS.offsets), TOKENS.offsets, texts)
    labels, logits = one_at_a_time(network)
    assert opinion.labels.tolist() == labels
    assert opinion.logits == pytest.approx(logits, abs=1e-5)
