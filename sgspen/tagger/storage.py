"""The `model/` folder: `model.json` and `weights.safetensors`."""

import json
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import safetensors.torch
import torch

from sgspen.errors import InputError
from sgspen.files.writing import naming_failed_writes
from sgspen.networks.crf import CRF
from sgspen.networks.inputs import stored_inputs
from sgspen.networks.policy import Policy
from sgspen.networks.predictor import Predictor
from sgspen.networks.settings import FORMAT_1_SETTINGS, NetworkSettings
from sgspen.networks.spen import SPEN
from sgspen.rules.kinds import TAGGING
from sgspen.rules.shapes import output_shape
from sgspen.search.rule_search import RuleSearch
from sgspen.tagger.model import Model

FORMAT = 2
DESCRIPTION, WEIGHTS, PROJECTION = "model.json", "weights.safetensors", "projection.npy"
PREDICTORS: dict[str, type[Predictor]] = {SPEN.kind: SPEN, Policy.kind: Policy, CRF.kind: CRF}


def save_model(folder: Path, model: Model, dtype: torch.dtype | None) -> None:
    """Write a new folder, whole or not at all."""
    network = model.network
    assert network and model.inputs
    inputs = model.inputs.to_dict()
    tensors = {
        name: value.to("cpu", dtype or torch.float32, copy=True)
        for name, value in network.state_dict().items()
    }
    _require_finite(tensors, folder)
    files = {WEIGHTS: safetensors.torch.save(tensors)}
    if "pretrained" in inputs:
        files[PROJECTION] = inputs["pretrained"].pop("projection")
    description = {
        "format": FORMAT,
        "task": model.rules.get("task", TAGGING),
        "predictor": network.kind,
        "network": asdict(network.settings),
        "rules": model.rules,
        **inputs,
        "usual_counts": list(model.usual_counts),
        "rule_search": model.rule_search and asdict(model.rule_search),
        "sha256": {name: sha256(contents).hexdigest() for name, contents in files.items()},
    }
    files[DESCRIPTION] = json.dumps(description, separators=(",", ":")).encode()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with (
        naming_failed_writes(folder),
        TemporaryDirectory(dir=folder.parent, prefix=".saving-") as scratch,
    ):
        draft = Path(scratch, folder.name)
        draft.mkdir()
        for name, contents in files.items():
            (draft / name).write_bytes(contents)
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
        if "pretrained" in description:
            description["pretrained"]["projection"] = _read(folder, PROJECTION, description)
        inputs = stored_inputs(description, variables, rules["tokens"])
        if inputs.pretrained:
            _ = inputs.pretrained.transformer  # a missing one is reported now, not in mid-output
        settings = NetworkSettings(**FORMAT_1_SETTINGS | description["network"])
        with torch.random.fork_rng([]):  # initialisation would move the caller's random numbers
            predictor = PREDICTORS[description["predictor"]]
            network = predictor(inputs, states, settings)
        tensors = safetensors.torch.load(_read(folder, WEIGHTS, description))
        _require_finite(tensors, folder)
        network.load_state_dict(tensors)
        search = description.get("rule_search")
        return Model(
            network, inputs, rules, description["usual_counts"], search and RuleSearch(**search)
        )
    except InputError:
        raise
    except Exception as error:
        cause = " ".join(f"{type(error).__name__}: {error}".split())[:160]
        raise InputError(f"{folder}: the model is damaged ({cause})") from error


def _read(folder: Path, name: str, description: dict[str, Any]) -> bytes:
    contents = (folder / name).read_bytes()
    # Format 1 has no checksums.
    if "sha256" in description and description["sha256"][name] != sha256(contents).hexdigest():
        raise InputError(f"{folder}: the model is damaged ({name} fails its checksum)")
    return contents


def _require_finite(tensors: dict[str, torch.Tensor], folder: Path) -> None:
    for name, values in tensors.items():
        if not values.isfinite().all():
            raise InputError(f"{folder}: the model is damaged ({name} isn't finite)")
