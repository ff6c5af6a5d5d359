"""Texts whose fields are known: for scoring, and for training with a few labels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sgspen.tokens.segments import OUTSIDE, UNSCORED
from sgspen.tokens.splitting import Indices, Tokens


class Field(NamedTuple):
    label: str
    start: int
    end: int


class Example(NamedTuple):
    """A text and its fields, in order. An unlabeled text has none."""

    text: str
    fields: tuple[Field, ...] = ()


def join_fields(pieces: Sequence[tuple[str | None, str]]) -> Example:
    """Concatenate `(label, text)` pieces, single-spaced. A piece with no label is in no field."""
    text, fields = "", []
    for label, piece in pieces:
        if text and piece[:1].isspace():
            text = text.rstrip() + " "
        words = " ".join(piece.split())
        if label is not None and words:
            fields.append(Field(label, len(text), len(text) + len(words)))
        text += words + " " * bool(words and piece[-1].isspace())
    return Example(text.rstrip(), tuple(fields))


def token_labels(tokens: Tokens, examples: Sequence[Example], labels: Sequence[str]) -> Indices:
    """Each token's label number.

    A token is `UNSCORED` in an unlabeled text, in a field of another label, and outside any field
    unless `OUTSIDE` is a label.
    """
    numbers = {label: number for number, label in enumerate(labels)}
    gold = np.full(len(tokens.words), UNSCORED)
    for index, example in enumerate(examples):
        rows = tokens.rows(index)
        if example.fields:
            gold[rows] = numbers.get(OUTSIDE, UNSCORED)
        for label, start, end in example.fields:
            first, last = np.searchsorted(tokens.starts[rows], (start, end))
            gold[rows][first:last] = numbers.get(label, UNSCORED)
    return gold
