"""What describes a network, in a config and in a saved model."""

from dataclasses import dataclass
from typing import Any, Literal

from sgspen.errors import InputError, require_at_least

FORMAT_1_SETTINGS: dict[str, Any] = {"masking": 0.0, "boundary": 0.0}
"""What models and checkpoints of format 1 had, before these were settings."""


@dataclass(frozen=True)
class NetworkSettings:
    """The backbone that the methods share.

    Args:
        width: The size of embeddings and of the encoder's state.
        lstm_width: The size of each direction of the BiLSTM; 0 leaves the embeddings alone.
        word_dropout: The chance in training that a word is replaced by the unknown word.
        masking: For tagging: the chance in training that a token shows only its shape, so that
            its label must follow from its neighbours. Half of it is the dropout on embeddings.
        pretrained: A Hugging Face encoder's name or folder.
        revision: Its branch, tag or commit.
        fine_tune: Train its weights too.
        boundary: For tagging: the weight of the energy's boundary term; 0 leaves it out. It
            counts less where the labels include `other`.
        energy: `local` is the default energy and `cnn` is the paper's text CNN. Whole texts
            have one of their own.
        energy_width: The size of the energy's hidden layers.
        count_term: Whether the local energy has an MLP over the log label counts.
        warm_start: Start descent from the energy's linear term, not from uniform.
        steps: Descent steps, each `z = decay * z - step_size * dE/dy + noise`.
        step_size: See `steps`.
        decay: See `steps`.
        noise: The standard deviation of the noise, which only training adds.
        dropout: For whole texts: the share of the feature network's units that training drops.
        rule_features: For whole texts: whether the network sees which keyword rules fire.
        threshold: For label sets: outside training, the local term favours a label whose
            probability is above this.
    """

    width: int = 64
    lstm_width: int = 64
    word_dropout: float = 0.25
    masking: float = 0.35
    pretrained: str | None = None
    revision: str | None = None
    fine_tune: bool = False
    boundary: float = 0.5
    energy: Literal["local", "cnn"] = "local"
    energy_width: int = 32
    count_term: bool = True
    warm_start: bool = True
    steps: int = 3
    step_size: float = 0.5
    decay: float = 0.5
    noise: float = 0.0
    dropout: float = 0.0
    rule_features: bool = True
    threshold: float = 0.5

    def __post_init__(self) -> None:
        if self.pretrained == "None":  # what jsonargparse makes of `--...pretrained null`
            object.__setattr__(self, "pretrained", None)
        require_at_least(1, width=self.width, energy_width=self.energy_width)
        require_at_least(0, lstm_width=self.lstm_width, boundary=self.boundary, steps=self.steps)
        if not (0 <= self.dropout < 1 and 0 <= self.masking < 1 and 0 < self.threshold < 1):
            raise InputError("dropout, masking and threshold must be shares between 0 and 1")
        if self.fine_tune and not self.pretrained:
            raise InputError("fine_tune needs a pretrained encoder; name one in `pretrained`")
