"""Texts whose fields are known: for scoring, and for training with a few labels."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sgspen.tokens.ragged import Flags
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
        text += f"{words} " if words and piece[-1].isspace() else words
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


def token_cuts(tokens: Tokens, examples: Sequence[Example]) -> Flags:
    """Marks the first token of each field that directly follows one with the same label."""
    cuts = np.zeros(len(tokens.starts), np.bool_)
    for index, example in enumerate(examples):
        for before, field in pairwise(example.fields):
            if before.label == field.label != OUTSIDE:
                rows = tokens.rows(index)
                after_last, first = tokens.starts[rows].searchsorted((before.end, field.start))
                cuts[rows][first : first + 1] = after_last == first
    return cuts


def with_runs_joined(example: Example) -> Example:
    """Neighbouring fields with one label become one field."""
    fields: list[Field] = []
    for field in example.fields:
        last = fields[-1] if fields else None
        if last and last.label == field.label and not example.text[last.end : field.start].strip():
            fields[-1] = last._replace(end=field.end)
        else:
            fields.append(field)
    return Example(example.text, tuple(fields))
