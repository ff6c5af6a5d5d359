"""Text in, labels out, for models that label a text as a whole."""

from collections.abc import Iterable

import numpy as np

from sgspen.rules.lexicon import MAX_DOCUMENT_CHARACTERS
from sgspen.tagger.inputs import as_texts, chunks
from sgspen.tagger.labeller import Labeller
from sgspen.tagger.results import Label, Labelling
from sgspen.tokens.splitting import tokenize


class Classifier(Labeller):
    def parse(self, texts: Iterable[str | None]) -> list[Labelling]:
        """One result per input, in order. None and NaN count as blank."""
        return [result for chunk in chunks(as_texts(texts)) for result in self._label(chunk)]

    def _label(self, texts: list[str]) -> list[Labelling]:
        bodies = [text if len(text) <= MAX_DOCUMENT_CHARACTERS else "" for text in texts]
        tokens, variables = tokenize(bodies, self.rules["tokens"]), self.variables
        states, probabilities = (
            flat.reshape(-1, variables) for flat in self.label_tokens(tokens)[:2]
        )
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
