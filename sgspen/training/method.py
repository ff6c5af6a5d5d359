"""What every method shares: the network and its average, the optimiser, evaluation and storage."""

import copy
import time
from dataclasses import asdict, dataclass, is_dataclass, replace
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np
import torch
from lightning import LightningModule
from torch import Tensor

from sgspen.batches import spread
from sgspen.data.corpus import Batch, inputs_of
from sgspen.data.module import TaskData
from sgspen.errors import InputError, require_at_least
from sgspen.networks.axes import Labels, Mask, PerExample
from sgspen.networks.predictor import Predictor
from sgspen.networks.settings import NetworkSettings
from sgspen.networks.whole_texts import LabelScores
from sgspen.tagger.classifier import Classifier
from sgspen.tagger.results import Labelling, Parse
from sgspen.tagger.storage import Model
from sgspen.tagger.tagger import Tagger
from sgspen.tokens.segments import UNSCORED
from sgspen.training.evaluation import HEADLINES, from_all_ranks, label_shares, score_split
from sgspen.training.prices import Prices

CHECKPOINT_FORMAT = 1
_SHARE_SAMPLE, _SETTLING_TEXTS, _USUAL_TEXTS = 32, 2000, 2000
Network = TypeVar("Network", bound=Predictor)
Settings = TypeVar("Settings")


@dataclass(frozen=True)
class Optimization:
    """AdamW on a schedule that is flat for half of the steps and then falls linearly.

    Args:
        learning_rate: The flat part's rate.
        final_rate: The last step's rate, as a share of that.
        weight_decay: AdamW's decoupled decay.
        l2: c in the loss term c‖w‖².
        clip: The largest gradient norm; 0 clips nothing.
        averaging: The decay of the moving average that is evaluated and saved; 0 averages nothing.
    """

    learning_rate: float = 2e-3
    final_rate: float = 0.02
    weight_decay: float = 0.01
    l2: float = 0.0
    clip: float = 1.0
    averaging: float = 0.99

    def __post_init__(self) -> None:
        require_at_least(0, **asdict(self))


def as_settings(kind: type[Settings], value: Any) -> Settings:
    """Checkpoints hold settings as dicts, since they are loaded without running code."""
    return kind(**value) if isinstance(value, dict) else value


class Method(LightningModule, Generic[Network]):
    """A subclass names its `predictor` and writes `training_step`.

    Args:
        network: The backbone.
        optimization: The optimiser and the weight average.
    """

    predictor: ClassVar[type[Predictor]]
    supervised: ClassVar[bool] = False
    """Whether it trains on the labelled examples alone."""
    rewarded: ClassVar[bool] = True
    """Whether it learns from the reward, and so follows corpus-wide rules."""
    network: Network
    averaged: Network

    def __init__(
        self,
        network: NetworkSettings = NetworkSettings(),
        optimization: Optimization = Optimization(),
    ) -> None:
        super().__init__()
        self.save_hyperparameters(logger=False)
        self.network_settings = as_settings(NetworkSettings, network)
        self.optimization = as_settings(Optimization, optimization)
        self.task_state: dict[str, Any] | None = None
        self.step_seed = 0

    def setup(self, stage: str) -> None:
        self.data: TaskData = self.trainer.datamodule  # type: ignore[attr-defined]
        if self.data is None:
            raise InputError("pass the trainer the data module, which has the reward, not a loader")
        self.corpus = self.data.corpus
        if self.task_state is None:
            self._build(self.corpus.state_dict())
        else:
            self.corpus.load_state_dict(self.task_state)
        if stage == "fit":
            if self.supervised and not self.data.num_labeled:
                raise InputError(
                    f"{type(self).__name__} trains on gold labels; pass --data.num_labeled N, "
                    "or --data.labeled FILE"
                )
            rules = self.corpus.rules if self.rewarded else replace(self.corpus.rules, rules=())
            self.prices, self.priced_reward = Prices(rules), self.corpus.reward

    def _build(self, task_state: dict[str, Any]) -> None:
        """The network's size depends on the data, so it can't be made in the constructor."""
        self.task_state = task_state
        network = self.predictor(inputs_of(task_state), task_state["states"], self.network_settings)
        self.network = network.to(self.device)  # type: ignore[assignment]
        self.averaged = copy.deepcopy(self.network).requires_grad_(False).eval()

    def tagger(self) -> Tagger | Classifier:
        if not hasattr(self, "corpus"):
            raise InputError(
                "run this method in a Trainer first, or sgspen.load() its run's model/"
            )
        model = Model(self.averaged, self.corpus.inputs, self.corpus.rules.to_dict())
        sample = spread(self.corpus.splits["train"].tolist(), _USUAL_TEXTS)
        return self.data.task.finished(model, self.corpus.texts(sample))

    # Training

    def train(self, mode: bool = True) -> "Method[Network]":
        super().train(mode)
        if self.task_state is not None:
            self.averaged.eval()
        return self

    def reward(self, batch: Batch, labels: Labels) -> PerExample:
        rewards = self.priced_reward(batch.ids.cpu().numpy(), labels.cpu().numpy())
        return torch.from_numpy(rewards).float().to(self.device)

    def given(self, batch: Batch) -> tuple[Labels, Mask]:
        """The gold labels that training was given, and which variables have one."""
        gold = torch.from_numpy(self.corpus.given(batch.ids.cpu().numpy())).to(self.device)
        return gold.clamp_min(0), gold != UNSCORED

    def l2_penalty(self) -> Tensor | float:
        if not self.optimization.l2:
            return 0.0
        return self.optimization.l2 * sum(w.square().sum() for w in self.network.parameters())

    def report(self, loss: Tensor, **values: Tensor) -> Tensor:
        """Log a step's loss and the means of `values`, and pass the loss on."""
        if not loss.isfinite():
            raise InputError(
                f"the loss is {loss.item()} at step {self.global_step}; lower the learning rate, "
                "the descent's step size or the rules' weights"
            )
        if (self.global_step + 1) % max(1, self.trainer.log_every_n_steps) == 0:  # type: ignore[attr-defined]
            for name, value in {"loss": loss, **values}.items():
                self.log(f"train/{name}", value.float().mean(), prog_bar=name == "avg_reward")
        return loss

    @property
    def progress(self) -> float:
        return self.global_step / self.total_steps

    def on_train_batch_start(self, batch: Batch, batch_idx: int) -> None:
        # Seeded by the step, a resumed run draws what an unbroken one would.
        sequence = np.random.SeedSequence([self.data.seed, self.global_step, self.global_rank])
        self.step_seed = int(sequence.generate_state(1)[0])
        if self.prices:
            self.prices.update(self._sampled_shares())
            self.priced_reward = self.corpus.reward.priced(self.prices.current())
        on_cpu = self.device.type == "cpu"
        (torch.default_generator if on_cpu else torch).manual_seed(self.step_seed)

    def configure_optimizers(self) -> Any:
        settings = self.optimization
        self.total_steps = max(1.0, self.trainer.estimated_stepping_batches)
        weights = [weight for weight in self.parameters() if weight.requires_grad]
        # With a fused optimiser, Lightning leaves fp16's gradients scaled when they are clipped.
        fused = getattr(self.trainer.precision_plugin, "scaler", None) is None
        optimizer = torch.optim.AdamW(
            weights, settings.learning_rate, weight_decay=settings.weight_decay, fused=fused
        )

        def rate(step: int) -> float:
            return float(np.interp(step / self.total_steps, [0.5, 1], [1, settings.final_rate]))

        schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, rate)
        return [optimizer], [{"scheduler": schedule, "interval": "step"}]

    def on_before_optimizer_step(self, optimizer: torch.optim.Optimizer) -> None:
        if self.optimization.clip:
            weights = optimizer.param_groups[0]["params"]
            torch.nn.utils.clip_grad_norm_(weights, self.optimization.clip, foreach=True)

    def optimizer_step(self, *args: Any, **kwargs: Any) -> None:
        super().optimizer_step(*args, **kwargs)
        decay = min(self.optimization.averaging, self.global_step / (self.global_step + 9))
        with torch.no_grad():
            for mean, weight in zip(
                self.averaged.parameters(), self.network.parameters(), strict=True
            ):
                mean.lerp_(weight, 1 - decay)
        if self.prices and self.global_step + 1 == self.total_steps:
            self._settle_shares()

    # Corpus-wide rules

    def _sampled_shares(self) -> np.ndarray:
        """Each label's share, over all ranks. A batch won't do: it may be augmented or uneven."""
        sample = np.random.default_rng(self.step_seed).choice(self.data.originals, _SHARE_SAMPLE)
        shares = torch.from_numpy(label_shares(self.network.eval(), self.corpus, sample))
        self.network.train()
        return self.trainer.strategy.reduce(shares.float().to(self.device)).cpu().numpy()

    def _settle_shares(self) -> None:
        texts = np.array(spread(self.data.originals.tolist(), _SETTLING_TEXTS))
        for scores in self.averaged.modules():
            if isinstance(scores, LabelScores):
                self.prices.settle(
                    lambda: label_shares(self.averaged, self.corpus, texts), scores.favour
                )

    # Evaluation

    def on_validation_epoch_start(self) -> None:
        self._predicted: list[tuple[np.ndarray, np.ndarray]] = []
        self._seconds: dict[int, float] = {}

    def validation_step(self, batch: Batch, batch_idx: int, dataloader_idx: int = 0) -> None:
        started = time.perf_counter()
        labels = self.averaged(batch.features, batch.mask).argmax(-1).cpu().numpy()
        elapsed = time.perf_counter() - started
        self._seconds[dataloader_idx] = self._seconds.get(dataloader_idx, 0.0) + elapsed
        places, mask = self.corpus.grid(batch.ids.cpu().numpy())
        self._predicted.append((places[mask], labels[mask]))

    def on_validation_epoch_end(self) -> None:
        labels, seconds = np.full_like(self.corpus.gold, -1), from_all_ranks(self._seconds)
        for predicted in from_all_ranks(self._predicted):
            for places, values in predicted:
                labels[places] = values
        stage = "test" if self.trainer.testing else "val"
        for index, split in enumerate(self.data.split_names(stage)):
            examples = self.corpus.splits[split]
            seen = examples[labels[self.corpus.offsets[examples]] >= 0]  # batches may be limited
            scores = score_split(self.data, split, labels.clip(0), seen)
            scores[f"{split}/inference_seconds"] = sum(rank.get(index, 0.0) for rank in seconds)
            for name, value in scores.items():
                self.log(name, value, prog_bar=name in HEADLINES)

    on_test_epoch_start = on_validation_epoch_start
    test_step = validation_step
    on_test_epoch_end = on_validation_epoch_end

    def on_predict_start(self) -> None:
        self._tagger = self.tagger()

    def predict_step(self, batch: Batch, batch_idx: int) -> dict[int, Parse | Labelling]:
        """Results by example id, since DDP shares the examples out."""
        ids = batch.ids.tolist()
        parses = self._tagger.parse(self.corpus.texts(ids))
        return dict(zip(ids, parses, strict=True))

    # Checkpoints

    def on_save_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        checkpoint["sgspen"] = {"format": CHECKPOINT_FORMAT, "task": self.task_state}
        if getattr(self, "prices", None):
            checkpoint["sgspen"]["prices"] = self.prices.state_dict()
        checkpoint["hyper_parameters"] = {
            name: asdict(value) if is_dataclass(value) else value  # type: ignore[arg-type]
            for name, value in self.hparams.items()
        }

    def on_load_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        if checkpoint["sgspen"]["format"] > CHECKPOINT_FORMAT:
            raise InputError("the checkpoint's format is newer than sgspen; upgrade sgspen")
        if (state := checkpoint["sgspen"]["task"]) != self.task_state:
            if hasattr(self, "corpus"):
                self.corpus.load_state_dict(state)
            self._build(state)
        if hasattr(self, "prices"):
            self.prices.load_state_dict(checkpoint["sgspen"].get("prices", {}))
        ours, theirs = (
            {k: v.shape for k, v in weights.items()}
            for weights in (self.state_dict(), checkpoint["state_dict"])
        )
        if ours != theirs:
            raise InputError("the checkpoint's weights don't fit this method and network size")
        # Lightning would restore the stored rates over those that this run was given.
        rate = self.optimization.learning_rate
        for optimizer, schedule in zip(
            checkpoint.get("optimizer_states", ()), checkpoint.get("lr_schedulers", ()), strict=True
        ):
            (group,) = optimizer["param_groups"]
            group["lr"] *= rate / group["initial_lr"] if group["initial_lr"] else 0
            group.update(initial_lr=rate, weight_decay=self.optimization.weight_decay)
            schedule["base_lrs"] = [rate]
