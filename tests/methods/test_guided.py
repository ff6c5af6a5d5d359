"""What the baselines take from SG-SPEN's recipe, and the count of reward queries."""

import numpy as np
import pytest
import torch
from lightning.pytorch.callbacks import LambdaCallback, ModelCheckpoint
from toy import fit, same_weights, write_files

from sgspen.data import batching
from sgspen.networks.axes import noise_in_runs
from sgspen.search.reward import Reward
from sgspen.search.searches import Search

TUNED = ["rspen_tuned", "dvn_tuned", "pg_tuned"]


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return write_files(tmp_path_factory.mktemp("toy"))


def test_noise_is_shared_within_a_field_and_never_across_two():
    torch.manual_seed(0)
    logits = torch.eye(3)[[0] * 5 + [2] * 6].expand(2, 2000, 11, 3)
    noise = noise_in_runs(logits, 4)
    shared = (noise[:, :, 1:] == noise[:, :, :-1]).all(-1).float().mean((0, 1))
    assert shared.tolist() == pytest.approx([0.75] * 4 + [0] + [0.75] * 5, abs=0.03)
    assert noise_in_runs(logits, 1).diff(dim=2).all()


@pytest.mark.parametrize("search", [Search("token", 40, 2.5), Search(budget=40)])
def test_a_search_counts_the_calls_of_its_reward(search):
    calls = np.zeros(4, int)

    def ones(example, labels):
        calls[example] += 1
        return float(labels.sum())

    reward, start = Reward(ones, np.array([2, 5, 6, 9]), 2), np.zeros((4, 9), np.int64)
    assert search.counted(reward, np.arange(4), start, 0)[2].tolist() == calls.tolist()
    assert (calls.min() < 41) == (search.moves == "token")


@pytest.mark.parametrize(
    "method, per_example", [("rspen", 4), ("rspen_tuned", 5), ("dvn", 5), ("pg", 4), ("sg", 52)]
)
def test_a_run_logs_its_reward_queries_with_each_validation(method, per_example, files):
    """Descent's points, the samples, or the search's start and budget, and one for the memory."""
    sizes = []
    count = LambdaCallback(on_train_batch_start=lambda *given: sizes.append(len(given[2].ids)))
    trainer = fit(method, files, 7, callbacks=[count], val_check_interval=7)[2]
    assert trainer.callback_metrics["train/reward_queries"] == sum(sizes) * per_example


@pytest.mark.parametrize("method", TUNED)
def test_remembered_labels_never_get_worse(method, files):
    changes, rewards = {"network": {"boundary": 0.0}}, []
    if method == "pg_tuned":
        changes["boundary"] = 0.0

    def note(trainer, model, *_):
        examples = model.corpus.splits["train"]
        labels = model.memory.labels[model.corpus.grid(examples)[0]]
        is_known = model.memory.written_at[examples] >= 0
        rewards.append(np.where(is_known, model.corpus.reward(examples, labels), -1e9))

    fit(method, files, 30, changes=changes, callbacks=[LambdaCallback(on_train_batch_end=note)])
    assert (np.diff(rewards, axis=0) >= 0).all()
    assert rewards[-1].sum() > rewards[5].sum() > -1e9


@pytest.mark.parametrize("method", TUNED)
def test_a_resumed_run_has_the_weights_and_count_of_an_unbroken_one(
    method, files, tmp_path, monkeypatch
):
    monkeypatch.setattr(batching, "MIN_EPOCH_STEPS", 8)
    keep = ModelCheckpoint(tmp_path, "{epoch}", save_top_k=-1, save_on_train_epoch_end=True)
    whole = fit(method, files, 16, enable_checkpointing=True, callbacks=[keep])[0]
    resumed = fit(method, files, 16, ckpt_path=tmp_path / "epoch=0.ckpt")[0]
    assert same_weights(resumed.state_dict(), whole.state_dict())
    assert resumed.queries.total() == whole.queries.total() > 0


def test_each_sample_is_measured_against_the_others(files):
    model = fit("pg_tuned", files, 1)[0]
    values = torch.tensor([[0.0, 1], [3, 1], [6, 1], [3, 5]])
    advantage, _ = model.advantage(values, None, None)
    assert advantage.T.flatten().tolist() == pytest.approx([-4, 0, 4, 0, -4 / 3, -4 / 3, -4 / 3, 4])
