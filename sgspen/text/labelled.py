"""Texts whose fields are known: for scoring, and for training with a few labels."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np

from sgspen.errors import InputError
from sgspen.text.files import read_text
from sgspen.text.tokens import Indices, Tokens

UNSCORED = -1
_FIELD = re.compile(r"<([\w-]+)>(.*?)</\1>")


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


def parse_tagged(line: str) -> Example:
    """Read `<author> A. Ng. </author> <title> ...`. Stray punctuation joins the field before."""
    parts = _FIELD.split(line)
    pieces: list[tuple[str | None, str]] = [(None, parts[0])]
    for label, inside, after in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        if any(map(str.isalnum, after)):
            pieces += [(label, inside), (None, after)]
        else:
            pieces.append((label, inside + after))
    return join_fields(pieces)


def read_tagged(path: str | Path) -> list[Example]:
    """One Cora-style tagged text a line."""
    examples = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip():
            examples.append(parse_tagged(line))
            if not examples[-1].fields:
                raise InputError(f"{path}:{number}: expected tags such as <title> ... </title>")
    return examples


def read_xml(path: str | Path) -> list[Example]:
    """One record an element and one field a child, as AnyStyle and parserator write them."""
    try:
        records = ElementTree.parse(path).getroot()
    except ElementTree.ParseError as error:
        raise InputError(f"{path}:{error.position[0]}: not well-formed XML: {error}") from None
    return [
        join_fields([(field.tag, "".join(field.itertext()) + " ") for field in record])
        for record in records
    ]


def read_labelled(path: str | Path) -> list[Example]:
    """Read labelled examples in the format that the file's extension names."""
    return read_xml(path) if Path(path).suffix.lower() == ".xml" else read_tagged(path)


def token_labels(tokens: Tokens, examples: Sequence[Example], labels: Sequence[str]) -> Indices:
    """Each token's label number: `UNSCORED` outside any field, or in one of another label."""
    numbers = {label: number for number, label in enumerate(labels)}
    gold = np.full(len(tokens.words), UNSCORED)
    for index, example in enumerate(examples):
        rows = tokens.rows(index)
        for label, start, end in example.fields:
            first, last = np.searchsorted(tokens.starts[rows], (start, end))
            gold[rows][first:last] = numbers.get(label, UNSCORED)
    return gold
