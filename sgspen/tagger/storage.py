"""The `model/` folder: `model.json` and `weights.safetensors`."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import safetensors.torch
import torch

from sgspen.errors import InputError
from sgspen.networks.crf import CRF
from sgspen.networks.policy import Policy
from sgspen.networks.predictor import Predictor
from sgspen.networks.settings import NetworkSettings
from sgspen.networks.spen import SPEN
from sgspen.networks.whole_texts import Document
from sgspen.rules.kinds import CLASSIFICATION, MULTILABEL, TAGGING
from sgspen.rules.lexicon import Lexicon
from sgspen.tokens.features import Vocabulary

FORMAT = 1
DESCRIPTION, WEIGHTS = "model.json", "weights.safetensors"
PREDICTORS: dict[str, type[Predictor]] = {SPEN.kind: SPEN, Policy.kind: Policy, CRF.kind: CRF}


class Model(NamedTuple):
    network: Predictor
    vocabulary: Any
    """A tagger's `Vocabulary`, or a classifier's `Lexicon`."""
    rules: dict[str, Any]
    """The rule file that it was trained from, with the labels and the token pattern."""
    usual_counts: Sequence[float] = (1.0,)
    """For each number of spans, the share of training texts in which it finds no more."""


def output_shape(task: str, labels: int) -> tuple[int, int]:
    """A text's variables, or 0 for one a token, and the states of each."""
    return {TAGGING: (0, labels), MULTILABEL: (labels, 2), CLASSIFICATION: (1, labels)}[task]


def save_model(folder: Path, model: Model, dtype: torch.dtype) -> None:
    """Write a new folder, whole or not at all."""
    network = model.network
    description = {
        "format": FORMAT,
        "task": model.rules.get("task", TAGGING),
        "predictor": network.kind,
        "network": asdict(network.settings),
        "rules": model.rules,
        "vocabulary": model.vocabulary.to_dict(),
        "usual_counts": list(model.usual_counts),
    }
    weights = {name: value.to("cpu", dtype) for name, value in network.state_dict().items()}
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent, prefix=".saving-") as scratch:
        draft = Path(scratch, folder.name)
        draft.mkdir()
        (draft / DESCRIPTION).write_text(
            json.dumps(description, separators=(",", ":")), encoding="utf-8"
        )
        (draft / WEIGHTS).write_bytes(safetensors.torch.save(weights))
        draft.rename(folder)


def load_model(folder: Path) -> Model:
    if not (folder / DESCRIPTION).is_file():
        hint = f"; did you mean {folder / 'model'}?" if (folder / "model").is_dir() else ""
        raise InputError(f"{folder}: not a model folder: it has no {DESCRIPTION}{hint}")
    try:
        description = json.loads((folder / DESCRIPTION).read_bytes())
        if description["format"] > FORMAT:
            raise InputError(
                f"{folder}: the model has format {description['format']}, and this sgspen reads "
                f"up to {FORMAT}; upgrade sgspen"
            )
        task, rules = description["task"], description["rules"]
        vocabulary: Any = (Vocabulary if task == TAGGING else Lexicon)(**description["vocabulary"])
        variables, states = output_shape(task, len(rules["labels"]))
        document = Document(variables, len(vocabulary.cues)) if variables else None
        settings = NetworkSettings(**description["network"])
        with torch.random.fork_rng([]):  # initialisation would move the caller's random numbers
            predictor = PREDICTORS[description["predictor"]]
            network = predictor(len(vocabulary), states, settings, document)
        network.load_state_dict(safetensors.torch.load_file(folder / WEIGHTS))
        return Model(network, vocabulary, rules, description["usual_counts"])
    except InputError:
        raise
    except Exception as error:
        cause = " ".join(f"{type(error).__name__}: {error}".split())[:160]
        raise InputError(f"{folder}: the model is damaged ({cause})") from error
