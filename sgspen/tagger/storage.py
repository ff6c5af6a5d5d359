"""The `model/` folder: `model.json` and `weights.safetensors`."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import safetensors.torch
import torch

from sgspen.errors import InputError
from sgspen.networks.crf import CRF
from sgspen.networks.inputs import Inputs, stored_inputs
from sgspen.networks.policy import Policy
from sgspen.networks.predictor import Predictor
from sgspen.networks.settings import NetworkSettings
from sgspen.networks.spen import SPEN
from sgspen.rules.kinds import TAGGING
from sgspen.rules.shapes import output_shape

FORMAT = 1
DESCRIPTION, WEIGHTS = "model.json", "weights.safetensors"
PREDICTORS: dict[str, type[Predictor]] = {SPEN.kind: SPEN, Policy.kind: Policy, CRF.kind: CRF}


class Model(NamedTuple):
    network: Predictor
    inputs: Inputs
    rules: dict[str, Any]
    """The rule file that it was trained from, with the labels and the token pattern."""
    usual_counts: Sequence[float] = (1.0,)
    """For each number of spans, the share of training texts in which it finds no more."""


def save_model(folder: Path, model: Model, dtype: torch.dtype) -> None:
    """Write a new folder, whole or not at all."""
    network = model.network
    tensors = {name: value.to("cpu", dtype) for name, value in network.state_dict().items()}
    _require_finite(tensors, folder)
    weights = safetensors.torch.save(tensors)
    description = {
        "format": FORMAT,
        "task": model.rules.get("task", TAGGING),
        "predictor": network.kind,
        "network": asdict(network.settings),
        "rules": model.rules,
        "vocabulary": model.inputs.vocabulary.to_dict(),
        "usual_counts": list(model.usual_counts),
        "weights_sha256": sha256(weights).hexdigest(),
    }
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent, prefix=".saving-") as scratch:
        draft = Path(scratch, folder.name)
        draft.mkdir()
        (draft / DESCRIPTION).write_text(
            json.dumps(description, separators=(",", ":")), encoding="utf-8"
        )
        (draft / WEIGHTS).write_bytes(weights)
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
        variables, states = output_shape(task, len(rules["labels"]))
        inputs = stored_inputs(description["vocabulary"], variables)
        settings = NetworkSettings(**description["network"])
        with torch.random.fork_rng([]):  # initialisation would move the caller's random numbers
            predictor = PREDICTORS[description["predictor"]]
            network = predictor(inputs, states, settings)
        network.load_state_dict(_read_weights(folder, description.get("weights_sha256")))
        return Model(network, inputs, rules, description["usual_counts"])
    except InputError:
        raise
    except Exception as error:
        cause = " ".join(f"{type(error).__name__}: {error}".split())[:160]
        raise InputError(f"{folder}: the model is damaged ({cause})") from error


def _read_weights(folder: Path, checksum: str | None) -> dict[str, torch.Tensor]:
    """Models from before 0.3 have no checksum."""
    weights = (folder / WEIGHTS).read_bytes()
    if checksum not in (None, sha256(weights).hexdigest()):
        raise InputError(f"{folder}: the model is damaged ({WEIGHTS} fails its checksum)")
    tensors = safetensors.torch.load(weights)
    _require_finite(tensors, folder)
    return tensors


def _require_finite(tensors: dict[str, torch.Tensor], folder: Path) -> None:
    for name, values in tensors.items():
        if not values.isfinite().all():
            raise InputError(f"{folder}: the model is damaged ({name} isn't finite)")
