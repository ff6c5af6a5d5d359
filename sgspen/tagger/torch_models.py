"""Moves a model's weights into torch and out of it. Callers import this on use."""

from collections.abc import Mapping

import numpy as np
import safetensors.torch
import torch

from sgspen.networks.crf import CRF
from sgspen.networks.inputs import Inputs, TokenInputs
from sgspen.networks.policy import Policy
from sgspen.networks.predictor import Predictor
from sgspen.networks.settings import NetworkSettings
from sgspen.networks.spen import SPEN
from sgspen.tagger.compiled.network import CompiledSPEN, is_default_backbone
from sgspen.tagger.model import Model

PREDICTORS: dict[str, type[Predictor]] = {SPEN.kind: SPEN, Policy.kind: Policy, CRF.kind: CRF}
Arrays = Mapping[str, np.ndarray]


def network_of(
    kind: str, inputs: Inputs, states: int, settings: NetworkSettings, tensors: Arrays
) -> Predictor:
    with torch.random.fork_rng([]):  # initialisation would move the caller's random numbers
        network = PREDICTORS[kind](inputs, states, settings)
    network.load_state_dict({name: torch.tensor(values) for name, values in tensors.items()})
    return network.eval()


def with_torch(model: Model) -> Model:
    """For a model that has only its compiled network."""
    compiled = model.compiled
    assert compiled
    inputs = TokenInputs(
        vocabulary=compiled.vocabulary, pattern=model.rules["tokens"], has_cuts=compiled.has_cuts
    )
    network = network_of(SPEN.kind, inputs, compiled.states, compiled.settings, compiled.tensors)
    return model._replace(network=network, inputs=inputs)


def with_compiled(model: Model) -> Model:
    """With a compiled copy of the torch network as it is now, if that is the default backbone."""
    network, inputs = model.network, model.inputs
    if (
        type(network) is not SPEN  # a subclass may compute anything
        or type(inputs) is not TokenInputs
        or not is_default_backbone(network.kind, network.settings)
    ):
        return model
    tensors = _arrays(network.state_dict())
    if not all(np.isfinite(values).all() for values in tensors.values()):
        return model._replace(compiled=None)  # saving it will say so
    return model._replace(
        compiled=CompiledSPEN(
            tensors, network.settings, inputs.vocabulary, network.states, inputs.has_cuts
        )
    )


def weights_file(network: Predictor, dtype: torch.dtype | None) -> bytes:
    tensors = network.state_dict().items()
    return safetensors.torch.save(
        {name: value.to("cpu", dtype or torch.float32, copy=True) for name, value in tensors}
    )


def arrays_in(weights_file: bytes) -> dict[str, np.ndarray]:
    return _arrays(safetensors.torch.load(weights_file))


def _arrays(tensors: Mapping[str, torch.Tensor]) -> dict[str, np.ndarray]:
    return {name: v.to("cpu", torch.float32, copy=True).numpy() for name, v in tensors.items()}
