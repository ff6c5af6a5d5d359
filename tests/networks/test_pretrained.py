"""A pretrained encoder's vectors, and training, storing and resuming with one."""

import json
import random
import shutil

import numpy as np
import pytest
import torch
from lightning.pytorch.callbacks import ModelCheckpoint
from tiny_encoder import FRUIT, TOOLS, write_encoder
from toy import METHODS, fit, same_weights, write_files

import sgspen
from sgspen.data import TextFile
from sgspen.networks import pretrained
from sgspen.networks.transformer import EncoderSource, Transformer, pooled
from sgspen.text.examples import Example
from sgspen.tokens.splitting import tokenize

RULES = """
labels: [fruit, tool, other]
rules:
  fruit: {words: [apple, pear, plum], label: fruit, weight: 3}
  tools: {words: [saw, drill, hammer], label: tool, weight: 3}
  share: {label: [fruit, tool], token_share: 0.2}
  default: {match: '\\S+', label: other, weight: 0.1}
"""


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    return write_encoder(tmp_path_factory.mktemp("encoder"))


def using(encoder, **more):
    return {"network": {"pretrained": encoder, **more}}


@torch.no_grad()
def test_a_token_is_the_mean_of_its_pieces_and_long_texts_go_in_windows(encoder):
    transformer = Transformer(EncoderSource(encoder), download=False)
    tokens = tokenize(["the Xyz fig", "we need " * 60 + "plum", "\ud800 \x00"])
    vectors = pooled(
        transformer.model, transformer.pieces(tokens, False), len(tokens.starts), False
    )

    alone = transformer.tokenizer("the xyz fig", return_tensors="pt")
    layers = torch.stack(transformer.model(**alone, output_hidden_states=True).hidden_states)[:, 0]
    expected = torch.nn.functional.layer_norm(layers[:, 2:5].mean(1), (16,))  # x, ##y and ##z
    torch.testing.assert_close(vectors[1], expected.flatten(), atol=1e-4, rtol=0)
    assert vectors[tokens.rows(1)].abs().sum(1).min() > 0 and vectors.isfinite().all()


@pytest.mark.filterwarnings("ignore:.*too few")
def test_three_words_of_each_kind_find_the_other_nine(encoder, tmp_path):
    draw = random.Random(0)
    frames = ["i want the {} today", "we lost my {} then", "{} they took it please"]
    texts = [draw.choice(frames).format(draw.choice(FRUIT + TOOLS)) for _ in range(600)]
    (tmp_path / "rules.yaml").write_text(RULES)
    model = sgspen.fit(tmp_path / "rules.yaml", texts, pretrained=encoder, steps=100)
    parses = model.parse([f"i want the {word} today" for word in FRUIT + TOOLS])
    found = [[(s.label, s.text) for s in parse.spans if s.label != "other"] for parse in parses]
    assert found == [[("fruit", w)] for w in FRUIT] + [[("tool", w)] for w in TOOLS]


@pytest.mark.parametrize("task", ["tagging", "multilabel", "classification"])
@pytest.mark.parametrize("fine_tune", [False, True])
def test_resuming_and_saving_change_nothing(encoder, task, fine_tune, tmp_path):
    files, changes = write_files(tmp_path, task=task), using(encoder, fine_tune=fine_tune)
    keep = ModelCheckpoint(tmp_path, "{step}", save_top_k=-1, every_n_train_steps=3)
    whole, data, _ = fit(
        "sg", files, 6, changes=changes, enable_checkpointing=True, callbacks=[keep]
    )
    resumed, _, _ = fit("sg", files, 6, changes=changes, ckpt_path=tmp_path / "step=3.ckpt")
    assert same_weights(resumed.state_dict(), whole.state_dict())

    whole.tagger().save(tmp_path / "model")
    texts = [example.text for example in data.examples("test")] + [""]
    assert sgspen.load(tmp_path / "model").parse(texts) == whole.tagger().parse(texts)
    labels = whole.tagger().label_tokens(tokenize(texts[:-1])).labels
    assert (labels == whole.decisions(data.corpus.splits["test"]).states).all()
    tuned = whole.network.encoder.vectors.transformer
    if fine_tune:
        original = data.corpus.inputs.pretrained.transformer.model
        assert not same_weights(tuned.state_dict(), original.state_dict())
    else:
        assert tuned is None


@pytest.mark.parametrize("method", METHODS)
def test_every_method_reads_the_vectors(encoder, method, tmp_path):
    model, _, _ = fit(method, write_files(tmp_path), 2, changes=using(encoder))
    assert model.network.encoder.vectors.linear.weight.grad.abs().sum() > 0


def test_vectors_are_computed_once(encoder, tmp_path, monkeypatch):
    files = write_files(tmp_path)
    first, _, _ = fit("sg", files, 2, changes=using(encoder))
    monkeypatch.setattr(pretrained, "pooled", lambda *_: pytest.fail("encoded again"))
    again, _, _ = fit("sg", files, 2, changes=using(encoder))
    assert same_weights(first.state_dict(), again.state_dict())


def test_scrambled_gold_labels_change_no_weight(encoder, tmp_path):
    files = write_files(
        tmp_path,
        RULES.replace("fruit", "name").replace("tool", "unit").replace("other]", "number, other]"),
    )

    def weights(seed):
        draw = random.Random(seed)

        class Scrambled(TextFile):
            def read(self):
                splits = super().read()
                splits["train"] += splits["val"][:5]
                return {name: list(map(self.scrambled, rows)) for name, rows in splits.items()}

            def scrambled(self, example):
                labels = draw.choices(self.rules.labels, k=len(example.fields))
                fields = (f._replace(label=x) for f, x in zip(example.fields, labels, strict=True))
                return Example(example.text, tuple(fields))

        return fit("sg", Scrambled(**files), 8, changes=using(encoder))[0].state_dict()

    assert same_weights(weights(0), weights(1))


def test_a_missing_or_changed_encoder_is_named(encoder, tmp_path):
    own = shutil.copytree(encoder, tmp_path / "encoder")
    fit("sg", write_files(tmp_path), 1, changes=using(str(own)))[0].tagger().save(
        tmp_path / "model"
    )
    write_encoder(own, seed=1)
    with pytest.raises(sgspen.InputError, match="aren't the weights"):
        sgspen.load(tmp_path / "model")
    shutil.rmtree(own)
    with pytest.raises(sgspen.InputError, match="put it there"):
        sgspen.load(tmp_path / "model")

    path = tmp_path / "model/model.json"
    description = json.loads(path.read_text())
    description["pretrained"]["source"] |= {"name": "some/encoder", "revision": "0" * 40}
    path.write_text(json.dumps(description))
    with pytest.raises(sgspen.InputError, match="hf download some/encoder --revision 0000"):
        sgspen.load(tmp_path / "model")


def test_an_encoders_own_code_is_never_run(encoder, tmp_path):
    own = shutil.copytree(encoder, tmp_path / "encoder")
    config = json.loads((own / "config.json").read_text())
    config |= {"model_type": "mine", "auto_map": {"AutoConfig": "mine.A", "AutoModel": "mine.B"}}
    (own / "config.json").write_text(json.dumps(config))
    (own / "mine.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    with pytest.raises(sgspen.InputError, match="can't load the pretrained encoder"):
        Transformer(EncoderSource(str(own)), download=True)
    assert not (tmp_path / "ran").exists()


def test_stored_vectors_equal_fresh_ones(encoder, tmp_path):
    _, data, _ = fit("sg", write_files(tmp_path), 1, changes=using(encoder))
    corpus, examples = data.corpus, np.array([0, 70, 100])
    fresh = corpus.inputs.encode(tokenize(corpus.texts(examples))).batch(np.arange(3))
    torch.testing.assert_close(
        corpus.features.batch(examples).vectors, fresh.vectors, atol=0.01, rtol=0
    )
