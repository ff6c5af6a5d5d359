"""Text in, labels out, for models that label a text as a whole."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from sgspen.networks.inference import label
from sgspen.rules.lexicon import MAX_DOCUMENT_CHARACTERS
from sgspen.rules.shapes import output_shape
from sgspen.tagger.inputs import as_texts, chunks
from sgspen.tagger.results import Label, Labelling
from sgspen.tagger.storage import Model, save_model
from sgspen.tokens.splitting import Indices, Tokens, tokenize


class Classifier:
    """A trained network with its lexicon and the rule file that it was trained from."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.network, self.rules = model.network.eval(), model.rules
        self.labels: tuple[str, ...] = tuple(self.rules["labels"])
        self._variables, _ = output_shape(self.rules["task"], len(self.labels))

    def save(self, folder: str | PathLike[str], dtype: torch.dtype = torch.float32) -> None:
        """Write a folder that doesn't exist yet."""
        save_model(Path(folder), self.model, dtype)

    def parse(self, texts: Iterable[str | None]) -> list[Labelling]:
        """One result per input, in order. None and NaN count as blank."""
        return [result for chunk in chunks(as_texts(texts)) for result in self._label(chunk)]

    def label_tokens(self, tokens: Tokens) -> tuple[Indices, NDArray[np.float32]]:
        """Each variable's state and its probability, text after text."""
        offsets = self._variables * np.arange(len(tokens.texts) + 1)
        return label(self.network, self.model.inputs.encode(tokens), offsets)

    def _label(self, texts: list[str]) -> list[Labelling]:
        bodies = [text if len(text) <= MAX_DOCUMENT_CHARACTERS else "" for text in texts]
        tokens, variables = tokenize(bodies, self.rules["tokens"]), self._variables
        states, probabilities = (flat.reshape(-1, variables) for flat in self.label_tokens(tokens))
        chances = probabilities.astype(float).round(4)
        readable = tokens.lengths > 0
        overall = (chances.min(1) * readable).tolist()
        results = [Labelling(text, [], sure) for text, sure in zip(texts, overall, strict=True)]
        rows, places = np.nonzero(((states > 0) | (variables == 1)) & readable[:, None])
        numbers, sure = states[rows, places] if variables == 1 else places, chances[rows, places]
        for i in np.argsort(-sure, kind="stable").tolist():
            results[rows[i]].labels.append(Label(self.labels[numbers[i]], float(sure[i])))
        for result in results:
            if len(result.text) > MAX_DOCUMENT_CHARACTERS:
                result.error = f"longer than the limit of {MAX_DOCUMENT_CHARACTERS:,} characters"
        return results
