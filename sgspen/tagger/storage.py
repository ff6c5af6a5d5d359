"""The `model/` folder: `model.json` and `weights.safetensors`."""

import json
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import safetensors.numpy

from sgspen.errors import InputError
from sgspen.files.writing import naming_failed_writes
from sgspen.networks.settings import FORMAT_1_SETTINGS, NetworkSettings
from sgspen.rules.kinds import TAGGING
from sgspen.rules.shapes import output_shape
from sgspen.tagger.compiled.network import CompiledSPEN, is_default_backbone
from sgspen.tagger.model import Model
from sgspen.tokens.features import Vocabulary

FORMAT = 2
DESCRIPTION, WEIGHTS, PROJECTION = "model.json", "weights.safetensors", "projection.npy"


def save_model(folder: Path, model: Model, dtype: Any) -> None:
    """Write a new folder, whole or not at all. `dtype` is the weights' torch type."""
    from sgspen.tagger.torch_models import weights_file

    if folder.is_dir() and any(folder.iterdir()):
        raise FileExistsError(f"{folder}: this folder isn't empty; save a model in a new one")
    network = model.network
    assert network and model.inputs
    inputs = model.inputs.to_dict()
    files = {WEIGHTS: weights_file(network, dtype)}
    _finite_tensors(files[WEIGHTS], folder)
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
        return _model_of(description, folder)
    except InputError:
        raise
    except Exception as error:
        cause = " ".join(f"{type(error).__name__}: {error}".split())[:160]
        raise InputError(f"{folder}: the model is damaged ({cause})") from error


def _model_of(description: dict[str, Any], folder: Path) -> Model:
    """Imports only what this model needs: torch takes a second, and search's kernels a tenth."""
    rules, kind = description["rules"], description["predictor"]
    model = Model(None, None, rules, description["usual_counts"])
    if search := description.get("rule_search"):
        from sgspen.search.rule_search import RuleSearch

        model = model._replace(rule_search=RuleSearch(**search))
    variables, states = output_shape(description["task"], len(rules["labels"]))
    settings = NetworkSettings(**FORMAT_1_SETTINGS | description["network"])
    tensors = _finite_tensors(_read(folder, WEIGHTS, description), folder)
    if not variables and is_default_backbone(kind, settings):
        vocabulary = Vocabulary(**description["vocabulary"])
        has_cuts = description.get("has_cuts", False)
        return model._replace(
            compiled=CompiledSPEN(tensors, settings, vocabulary, states, has_cuts)
        )

    from sgspen.networks.inputs import stored_inputs
    from sgspen.tagger.torch_models import network_of

    if "pretrained" in description:
        description["pretrained"]["projection"] = _read(folder, PROJECTION, description)
    inputs = stored_inputs(description, variables, rules["tokens"])
    if inputs.pretrained:
        _ = inputs.pretrained.transformer  # a missing one is reported now, not in mid-output
    network = network_of(kind, inputs, states, settings, tensors)
    return model._replace(network=network, inputs=inputs)


def _read(folder: Path, name: str, description: dict[str, Any]) -> bytes:
    contents = (folder / name).read_bytes()
    # Format 1 has no checksums.
    if "sha256" in description and description["sha256"][name] != sha256(contents).hexdigest():
        raise InputError(f"{folder}: the model is damaged ({name} fails its checksum)")
    return contents


def _finite_tensors(contents: bytes, folder: Path) -> dict[str, np.ndarray]:
    try:
        tensors = safetensors.numpy.load(contents)
    except KeyError:  # a type that NumPy lacks, such as bfloat16
        from sgspen.tagger.torch_models import arrays_in

        tensors = arrays_in(contents)
    for name, values in tensors.items():
        if not np.isfinite(values).all():
            raise InputError(f"{folder}: the model is damaged ({name} isn't finite)")
    return tensors
