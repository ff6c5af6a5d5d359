"""A Hugging Face encoder: finding it, and pooling its word pieces into vectors."""

import hashlib
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import layer_norm

from sgspen.errors import InputError
from sgspen.tokens.ragged import Indices, ranges
from sgspen.tokens.splitting import Tokens

_WINDOW, _OVERLAP = 192, 24
"""In word pieces. A longer text is read in windows that overlap."""
_PIECES_AT_ONCE = 2048
_OPENING_DECAY = 0.6


class EncoderSource(NamedTuple):
    """What a saved model knows of its encoder."""

    name: str
    revision: str | None = None
    checksum: str | None = None
    """Of the weights, since a folder has no revision."""


class Pieces(NamedTuple):
    """Windows of word pieces, and the weights that pool them into the rows of a result."""

    ids: Tensor  # [windows, longest]
    mask: Tensor
    windows: Tensor  # these four have an entry for each pair of a piece and a row
    places: Tensor
    rows: Tensor
    weights: Tensor


class Transformer:
    """
    Args:
        download: Whether a model that isn't on this machine may be fetched.
    """

    def __init__(self, source: EncoderSource, download: bool) -> None:
        try:
            import transformers
        except ModuleNotFoundError:
            raise InputError(
                "a pretrained encoder is an optional extra: pip install 'sgspen[pretrained]'"
            ) from None
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        name = source.name
        if is_folder := Path(name).expanduser().is_dir():
            name = str(Path(name).expanduser().resolve())
        place: dict[str, Any] = {"revision": source.revision, "local_files_only": not download}
        try:
            config = transformers.utils.cached_file(name, "config.json", **place)
            place["revision"] = None if is_folder else Path(str(config)).parent.name
            with torch.random.fork_rng([]):  # layers that the files lack are drawn at random
                model = transformers.AutoModel.from_pretrained(
                    name, trust_remote_code=False, dtype=torch.float32, **place
                )
            self.tokenizer = transformers.AutoTokenizer.from_pretrained(
                name, trust_remote_code=False, **place
            )
        except (OSError, ValueError, ImportError) as error:
            raise InputError(_not_found(source, download, error)) from error
        if not self.tokenizer.is_fast:
            raise InputError(f"{name}: its tokenizer gives no offsets; choose another encoder")
        if getattr(model, "pooler", None) is not None:
            model.pooler = None  # unused, and DDP needs a gradient for every weight
        self.model = (model.get_encoder() if model.config.is_encoder_decoder else model).eval()
        self.source = EncoderSource(name, place["revision"], _checksum(self.model))
        if source.checksum not in (None, self.source.checksum):
            raise InputError(f"{name}: these aren't the weights that the model was trained with")
        limits = (
            self.tokenizer.model_max_length,
            getattr(model.config, "max_position_embeddings", _WINDOW + 2) - 2,
        )
        self._window = min(_WINDOW, *limits)

    def pieces(self, tokens: Tokens, whole: bool) -> Pieces:
        """A token's row is the mean of the pieces that overlap it.

        A `whole` text has two rows: the mean of its tokens, and one that favours its first few.
        """
        readable = [text.encode(errors="replace").decode() for text in tokens.texts]
        split = self.tokenizer(
            readable,
            truncation=True,
            max_length=self._window,
            stride=min(_OVERLAP, self._window // 4),
            return_overflowing_tokens=True,
            return_offsets_mapping=True,
        )
        sizes = np.array(list(map(len, split["input_ids"])))
        mask = np.arange(max(1, sizes.max())) < sizes[:, None]
        ids = np.zeros(mask.shape, np.int64)
        ids[mask] = np.concatenate(split["input_ids"])
        windows, places = np.nonzero(mask)
        texts = np.array(split["overflow_to_sample_mapping"])[windows]
        spans = np.array([span for row in split["offset_mapping"] for span in row], np.int64)
        left, right = spans.reshape(-1, 2).T + tokens.joined.origins[texts]

        starts, ends = tokens.in_joined
        first = np.searchsorted(ends, left, "right")
        counts = (np.searchsorted(starts, right) - first).clip(0) * (left < right)
        rows, pieces = ranges(first, counts), np.repeat(np.arange(len(left)), counts)
        weights = 1 / np.bincount(rows)[rows]
        if whole:
            rows, pieces, weights = _by_text(tokens, rows, pieces, weights, texts[pieces])
        arrays = ids, mask, windows[pieces], places[pieces], rows, weights.astype(np.float32)
        return Pieces(*map(torch.from_numpy, arrays))


def _by_text(
    tokens: Tokens, rows: Indices, pieces: Indices, weights: np.ndarray, texts: Indices
) -> tuple[Indices, Indices, np.ndarray]:
    opening = weights * _OPENING_DECAY ** (rows - tokens.offsets[texts])
    rows, weights = np.append(2 * texts, 2 * texts + 1), np.append(weights, opening)
    return rows, np.tile(pieces, 2), weights / np.bincount(rows, weights)[rows]


def pooled(model: nn.Module, pieces: Pieces, rows: int, whole: bool) -> Tensor:
    """`[rows, width]` from the middle and last layers, and for tokens the first too."""
    sizes, result = pieces.mask.sum(1), None
    waiting = sizes.argsort(descending=True, stable=True)
    while len(waiting):
        longest = max(1, int(sizes[waiting[0]]))
        chosen, waiting = waiting.tensor_split([max(1, _PIECES_AT_ONCE // longest)])
        layers = model(
            input_ids=pieces.ids[chosen, :longest],
            attention_mask=pieces.mask[chosen, :longest].long(),
            output_hidden_states=True,
        ).hidden_states
        used = (
            [layers[len(layers) // 2], layers[-1]]
            if whole
            else [layers[0], layers[len(layers) // 2], layers[-1]]
        )
        position = torch.full_like(sizes, -1)
        position[chosen] = torch.arange(len(chosen), device=sizes.device)
        here = position[pieces.windows] >= 0
        states = torch.stack(used, 2)[position[pieces.windows[here]], pieces.places[here]].float()
        if result is None:
            result = states.new_zeros(2 * rows if whole else rows, *states.shape[1:])
        result.index_add_(0, pieces.rows[here], states * pieces.weights[here, None, None])
    assert result is not None
    return layer_norm(result, result.shape[-1:]).view(rows, -1)


def _checksum(model: nn.Module) -> str:
    digest = hashlib.sha256()
    for weights in model.parameters():
        digest.update(weights.detach().numpy().tobytes())
    return digest.hexdigest()[:16]


def _not_found(source: EncoderSource, download: bool, error: Exception) -> str:
    if download:
        cause = " ".join(str(error).split())[:200]
        return f"can't load the pretrained encoder {source.name!r}: {cause}"
    if source.revision is None:
        return (
            f"the model needs its pretrained encoder in {source.name}; put it there, or change "
            "that path in model.json"
        )
    return (
        f"the model needs the pretrained encoder {source.name}, which isn't on this machine; "
        f"fetch it with `hf download {source.name} --revision {source.revision}`"
    )
