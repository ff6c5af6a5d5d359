"""What every method shares: the network and its average, the optimiser, evaluation and storage."""

import copy
import time
from dataclasses import asdict, is_dataclass, replace
from itertools import chain
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np
import torch
from lightning import LightningModule
from torch import Tensor

from sgspen.batches import spread
from sgspen.data.corpus import Batch, inputs_of
from sgspen.data.module import GOLD_ENDING, TaskData
from sgspen.errors import InputError
from sgspen.networks.axes import Labels, Mask, PerExample
from sgspen.networks.energies import Context
from sgspen.networks.predictor import Predictor
from sgspen.networks.settings import FORMAT_1_SETTINGS, NetworkSettings
from sgspen.networks.whole_texts import LabelScores
from sgspen.rules.kinds import Guesses
from sgspen.search.reward import RuleReward
from sgspen.search.rule_search import RuleSearch
from sgspen.tagger.classifier import Classifier
from sgspen.tagger.loading import labeller_of
from sgspen.tagger.model import Model
from sgspen.tagger.results import Labelling, Parse
from sgspen.tagger.tagger import Tagger
from sgspen.tasks.task import Marked
from sgspen.tokens.segments import OUTSIDE, UNSCORED
from sgspen.tokens.splitting import Indices, tokenize
from sgspen.training.evaluation import (
    HEADLINES,
    from_all_ranks,
    label_shares,
    network_opinion,
    score_split,
)
from sgspen.training.optimization import Optimization
from sgspen.training.prices import Prices
from sgspen.training.queries import QueryCount
from sgspen.training.token_prices import TokenPrices

CHECKPOINT_FORMAT = 2
_SHARE_SAMPLE, _SETTLING_TEXTS, _USUAL_TEXTS = 32, 2000, 2000
_BOUNDARY_AMONG_OTHER = 0.3
"""Fields in running text are short, and a full price on each of their ends would merge them."""
Network = TypeVar("Network", bound=Predictor)
Settings = TypeVar("Settings")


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
        self._stored_prices: dict[str, Any] = {}
        self.queries = QueryCount()
        self.step_seed, self.has_format_1_settings = 0, False

    def setup(self, stage: str) -> None:
        self.data: TaskData = self.trainer.datamodule  # type: ignore[attr-defined]
        if self.data is None:
            raise InputError("pass the trainer the data module, which has the reward, not a loader")
        self.corpus = self.data.corpus
        if stage == "fit" and self.supervised and not self.data.num_labeled:
            raise InputError(
                f"{type(self).__name__} trains on gold labels; pass --data.num_labeled N, "
                "or --data.labeled FILE"
            )
        if self.task_state is None:
            self.corpus.suit(self.network_settings)
            # Principal components differ between processors, so every rank takes the first's.
            self.build(from_all_ranks(self.corpus.state_dict())[0])
        self.corpus.load_state_dict(self.task_state or {})
        if stage == "fit" or not hasattr(self, "prices"):
            rules = self.corpus.rules if self.rewarded else replace(self.corpus.rules, rules=())
            self.prices, self.token_prices = Prices(rules), TokenPrices(rules)
            self._restore_prices()
        self.priced_reward = self.corpus.reward

    def build(self, task_state: dict[str, Any]) -> None:
        """The network's size depends on the data, so it can't be made in the constructor."""
        self.task_state = task_state
        settings = self.with_boundary(self.network_settings.boundary, task_state["labels"])
        network = self.predictor(inputs_of(task_state), task_state["states"], settings)
        self.network = network.to(self.device)  # type: ignore[assignment]
        self.averaged = copy.deepcopy(self.network).requires_grad_(False).eval()

    def with_boundary(self, weight: float, labels: list[str]) -> NetworkSettings:
        """The network's settings, with that weight for the boundary term as suits the labels."""
        share = _BOUNDARY_AMONG_OTHER if OUTSIDE in labels else 1
        return replace(self.network_settings, boundary=share * weight)

    def rule_search(self) -> RuleSearch | None:
        """How the rules join the network when the finished model labels text, if they do."""
        return None

    def tagger(self) -> Tagger | Classifier:
        if not hasattr(self, "corpus"):
            raise InputError(
                "run this method in a Trainer first, or sgspen.load() its run's model/"
            )
        sample = np.array(spread(self.corpus.splits["train"].tolist(), _USUAL_TEXTS))
        offsets = np.append(0, self.corpus.lengths[sample].cumsum())
        usual_counts = self.data.task.usual_counts(self.decisions(sample), offsets)
        return labeller_of(self._model()._replace(usual_counts=usual_counts))

    def _model(self) -> Model:
        rules = self.corpus.rules.without(Guesses).to_dict()
        return Model(self.averaged, self.corpus.inputs, rules, rule_search=self.rule_search())

    def decisions(self, examples: Indices) -> Marked:
        """What the finished model would make of these texts, end to end."""
        opinion = network_opinion(self.averaged, self.corpus, examples)
        if search := self.rule_search():
            opinion = search(self._fresh_reward(examples), opinion)
        return Marked(opinion.labels, opinion.cuts)

    def _fresh_reward(self, examples: Indices) -> RuleReward:
        """As for new text: no gold label and no guess is in it."""
        return self.data.task.reward(
            tokenize(self.corpus.texts(examples), self.corpus.rules.tokens)
        )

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

    def edge_loss(
        self, batch: Batch, context: Context, labels: Labels, known: Mask | None = None
    ) -> Tensor | float:
        """For a SPEN: teaches it where fields end, from the best labels that the method has."""
        network: Any = self.network
        examples = batch.ids.cpu().numpy()
        cuts = torch.from_numpy(self.corpus.reward.cuts(examples, labels.cpu().numpy()))
        cuts_known = torch.from_numpy(self.corpus.shows_cuts(examples))[:, None]
        known = batch.mask if known is None else known
        return network.edge_loss(
            context, labels, known, cuts.to(self.device), cuts_known.to(self.device)
        )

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
            self._log_queries()
        return loss

    def _log_queries(self) -> None:
        if queries := self.queries.total():
            self.log("train/reward_queries", float(queries))

    @property
    def progress(self) -> float:
        return self.global_step / self.total_steps

    def on_train_batch_start(self, batch: Batch, batch_idx: int) -> None:
        # Seeded by the step, a resumed run draws what an unbroken one would.
        sequence = np.random.SeedSequence([self.data.seed, self.global_step, self.global_rank])
        self.step_seed = int(sequence.generate_state(1)[0])
        self.priced_reward = self.corpus.reward
        if self.prices:
            self.prices.update(self._sampled_shares())
            self.priced_reward = self.priced_reward.priced(self.prices.current())
        if self.token_prices:
            by_label = self.token_prices.by_label(self.token_prices.in_training)
            self.priced_reward = self.priced_reward.token_priced(by_label)
        on_cpu = self.device.type == "cpu"
        (torch.default_generator if on_cpu else torch).manual_seed(self.step_seed)

    def configure_optimizers(self) -> Any:
        self.total_steps = max(1.0, self.trainer.estimated_stepping_batches)
        # With a fused optimiser, Lightning leaves fp16's gradients scaled when they are clipped.
        fused = getattr(self.trainer.precision_plugin, "scaler", None) is None
        optimizer = self.optimization.optimizer(self.named_parameters(), fused)
        flat_share = 1 - GOLD_ENDING if self.data.ends_on_gold and not self.supervised else 0.5
        schedule = self.optimization.schedule(optimizer, self.total_steps, flat_share)
        return [optimizer], [{"scheduler": schedule, "interval": "step"}]

    def on_before_optimizer_step(self, optimizer: torch.optim.Optimizer) -> None:
        if self.optimization.clip:
            weights = [weight for group in optimizer.param_groups for weight in group["params"]]
            torch.nn.utils.clip_grad_norm_(weights, self.optimization.clip, foreach=True)

    def optimizer_step(self, *args: Any, **kwargs: Any) -> None:
        super().optimizer_step(*args, **kwargs)
        decay = min(self.optimization.averaging, self.global_step / (self.global_step + 9))
        with torch.no_grad():
            for mean, weight in zip(
                self.averaged.parameters(), self.network.parameters(), strict=True
            ):
                mean.lerp_(weight, 1 - decay)
        if self.global_step + 1 == self.total_steps:
            self._settle_shares()

    # Corpus-wide rules

    def meet_token_shares(self, labels: Labels, mask: Mask) -> None:
        """Move the prices of the `token_share` rules by what this step's best labels have."""
        if self.token_prices:
            shares = self._over_ranks(self.token_prices.shares(labels[mask].cpu().numpy()))
            self.token_prices.update(shares, self.progress)

    def _over_ranks(self, shares: np.ndarray) -> np.ndarray:
        return (
            self.trainer.strategy.reduce(torch.tensor(shares).float().to(self.device)).cpu().numpy()
        )

    def _label_shares(self, network: Predictor, examples: Indices) -> np.ndarray:
        states = network_opinion(network, self.corpus, examples).labels
        return label_shares(self.corpus, examples, states)

    def _sampled_shares(self) -> np.ndarray:
        """Each label's share, over all ranks. A batch won't do: it may be augmented or uneven."""
        sample = np.random.default_rng(self.step_seed).choice(self.data.originals, _SHARE_SAMPLE)
        shares = self._label_shares(self.network.eval(), sample)
        self.network.train()
        return self._over_ranks(shares)

    def _settle_shares(self) -> None:
        texts = np.array(spread(self.data.originals.tolist(), _SETTLING_TEXTS))
        for scores in self.averaged.modules():
            if self.prices and isinstance(scores, LabelScores):
                self.prices.settle(lambda: self._label_shares(self.averaged, texts), scores.favour)
        if self.token_prices and (search := self.rule_search()):
            reward, opinion = (
                self._fresh_reward(texts),
                network_opinion(self.averaged, self.corpus, texts),
            )
            self.token_prices.settle(
                lambda prices: replace(search, token_prices=prices.tolist())(reward, opinion).labels
            )

    def _restore_prices(self) -> None:
        self.prices.load_state_dict(self._stored_prices.get("prices", {}))
        self.token_prices.load_state_dict(self._stored_prices.get("token_prices", {}))

    # Evaluation

    def on_validation_epoch_start(self) -> None:
        self._found: list[tuple[Indices, Marked]] = []
        self._seconds: dict[int, float] = {}

    def validation_step(self, batch: Batch, batch_idx: int, dataloader_idx: int = 0) -> None:
        examples, started = batch.ids.cpu().numpy(), time.perf_counter()
        self._found.append((examples, self.decisions(examples)))
        elapsed = time.perf_counter() - started
        self._seconds[dataloader_idx] = self._seconds.get(dataloader_idx, 0.0) + elapsed

    def on_validation_epoch_end(self) -> None:
        corpus, seconds = self.corpus, from_all_ranks(self._seconds)
        found, seen = Marked.uncut(np.zeros_like(corpus.gold)), np.zeros(len(corpus.lengths), bool)
        for examples, marked in chain.from_iterable(from_all_ranks(self._found)):
            places, seen[examples] = corpus.places(examples), True
            found.states[places], found.cuts[places] = marked
        stage = "test" if self.trainer.testing else "val"
        for index, split in enumerate(self.data.split_names(stage)):
            examples = corpus.splits[split][seen[corpus.splits[split]]]  # batches may be limited
            own = Marked(found.states[corpus.places(examples)], found.cuts[corpus.places(examples)])
            scores = score_split(self.data, split, own, examples)
            scores[f"{split}/inference_seconds"] = sum(rank.get(index, 0.0) for rank in seconds)
            for name, value in scores.items():
                self.log(name, value, prog_bar=name in HEADLINES)
        if self.trainer.state.fn == "fit":  # W&B plots two values only if they are logged together
            self._log_queries()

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
        checkpoint["sgspen"]["has_format_1_settings"] = self.has_format_1_settings
        checkpoint["sgspen"]["reward_queries"] = self.queries.total()
        if hasattr(self, "prices"):
            checkpoint["sgspen"]["prices"] = self.prices.state_dict()
            checkpoint["sgspen"]["token_prices"] = self.token_prices.state_dict()
        checkpoint["hyper_parameters"] = {
            name: asdict(value) if is_dataclass(value) else value  # type: ignore[arg-type]
            for name, value in self.hparams.items()
        }

    def on_load_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        if checkpoint["sgspen"]["format"] > CHECKPOINT_FORMAT:
            raise InputError("the checkpoint's format is newer than sgspen; upgrade sgspen")
        stored = self._stored_prices = checkpoint["sgspen"]
        self.queries = QueryCount(stored.get("reward_queries", 0))
        if is_old := stored.get("has_format_1_settings", True):
            self.take_format_1_settings()
        if is_old or stored["task"] != self.task_state:
            if hasattr(self, "corpus"):
                self.corpus.load_state_dict(stored["task"])
            self.build(stored["task"])
        if hasattr(self, "prices"):
            self._restore_prices()
        ours, theirs = (
            {k: v.shape for k, v in weights.items()}
            for weights in (self.state_dict(), checkpoint["state_dict"])
        )
        if ours != theirs:
            raise InputError("the checkpoint's weights don't fit this method and network size")
        self.optimization.impose_on(checkpoint)

    def take_format_1_settings(self) -> None:
        """A checkpoint of format 1 goes on as it was trained, without what has come since."""
        self.has_format_1_settings = True
        self.network_settings = replace(self.network_settings, **FORMAT_1_SETTINGS)
