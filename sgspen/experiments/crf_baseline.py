"""The supervised baseline: CRFsuite with the usual features for references."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pycrfsuite

from sgspen.tokens.features import shape
from sgspen.tokens.splitting import DEFAULT_PATTERN, Indices, Tokens, tokenize

_SETTINGS = {"c1": 0.02, "c2": 0.05, "max_iterations": 120}
_NEIGHBOURS = [(offset, f"w{offset}=", f"h{offset}=") for offset in (-3, -2, -1, 1, 2, 3)]


def _features(tokens: Tokens) -> Iterator[list[list[str]]]:
    shape_of = {word: shape(word) for word in set(tokens.words)}
    for example in range(len(tokens.texts)):
        rows = tokens.rows(example)
        words = [word.lower() for word in tokens.words[rows]]
        shapes = [shape_of[word] for word in tokens.words[rows]]
        size, items = len(words), []
        for i, (word, spaced) in enumerate(zip(words, tokens.spaced[rows].tolist(), strict=True)):
            item = ["w=" + word, "h=" + shapes[i], "p3=" + word[:3], "p4=" + word[:4]]
            item += ["s3=" + word[-3:], f"at={10 * i // size}", "spaced" if spaced else "glued"]
            for offset, word_key, shape_key in _NEIGHBOURS:
                if 0 <= i + offset < size:
                    item += [word_key + words[i + offset], shape_key + shapes[i + offset]]
            items.append(item)
        yield items


class CRFBaseline:
    """Trains on `texts`, with one array of label numbers for each."""

    def __init__(
        self, texts: Sequence[str], labels: Sequence[Indices], pattern: str = DEFAULT_PATTERN
    ) -> None:
        self._pattern = pattern
        trainer = pycrfsuite.Trainer(params=_SETTINGS, verbose=False)
        for items, row in zip(_features(tokenize(texts, pattern)), labels, strict=True):
            known = np.flatnonzero(row >= 0)
            trainer.append([items[i] for i in known], [str(label) for label in row[known]])
        self._tagger = pycrfsuite.Tagger()
        with TemporaryDirectory() as folder:
            trainer.train(str(Path(folder, "model")))
            self._model = Path(folder, "model").read_bytes()  # the tagger reads it in place
        self._tagger.open_inmemory(self._model)

    def __call__(self, texts: Sequence[str]) -> Indices:
        """From text to the label number of every token."""
        rows = map(self._tagger.tag, _features(tokenize(texts, self._pattern)))
        return np.array([int(label) for row in rows for label in row], np.int64)
