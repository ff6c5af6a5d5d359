import torch

import sgspen
from scripts.narrow import distil, pruned
from sgspen.tagger.tagger import BUNDLED
from sgspen.text.labelled import read_tagged
from sgspen.tokens.splitting import tokenize

TEXTS = [e.text for e in read_tagged(BUNDLED.parents[1] / "data/sample/invented.tagged.txt")][:96]


def agreement(one, other):
    tokens = tokenize(TEXTS)
    return (one.label_tokens(tokens)[0] == other.label_tokens(tokens)[0]).mean()


def test_keeping_every_unit_changes_nothing():
    teacher = sgspen.load(BUNDLED)
    assert agreement(teacher, pruned(teacher, teacher.network.settings.lstm_width)) == 1


def test_a_narrower_model_learns_its_teachers_labels_and_keeps_its_energy(tmp_path):
    teacher = sgspen.load(BUNDLED)
    student = pruned(teacher, 16)
    distil(teacher, student, TEXTS, steps=40, rate=0.01)
    student.save(tmp_path / "model")
    student = sgspen.load(tmp_path / "model")
    assert student.network.settings.lstm_width == 16
    assert agreement(teacher, pruned(teacher, 16)) < 0.9 < agreement(teacher, student)
    energies = (tagger.network.energy.from_labels.weight for tagger in (teacher, student))
    assert torch.equal(*energies)
