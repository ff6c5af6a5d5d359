"""The one way from features to a network's labels and logits."""

import numpy as np
import torch

from sgspen.networks.inputs import TextFeatures
from sgspen.networks.predictor import Predictor
from sgspen.search.opinion import Opinion
from sgspen.tokens.ragged import Indices, grid, like_sized


@torch.inference_mode()
def infer(network: Predictor, features: TextFeatures, offsets: Indices, texts: Indices) -> Opinion:
    """The opinion on `texts`, end to end. Text `i` has `offsets[i + 1] - offsets[i]` variables."""
    lengths, device = np.diff(offsets)[texts], next(network.parameters()).device
    own_offsets = np.append(0, lengths.cumsum())
    opinion = Opinion.blank(own_offsets[-1], network.states)
    arrays: tuple[np.ndarray, ...] = opinion
    for rows in like_sized(np.maximum(lengths, np.diff(features.offsets)[texts])):
        places, mask = grid(own_offsets, rows)
        with torch.autocast("cpu", enabled=False):
            prediction = network.predict(
                features.batch(texts[rows]).to(device), torch.from_numpy(mask).to(device)
            )
        for flat, padded in zip(arrays, prediction, strict=True):
            if padded is not None:
                flat[places[mask]] = padded.cpu().double().numpy()[mask]
    return opinion
