"""Reads labelled files: tagged lines, span JSON Lines, CoNLL and XML."""

import json
import re
from collections.abc import Callable
from itertools import groupby
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from sgspen.errors import InputError
from sgspen.files.decoding import read_text
from sgspen.text.examples import Example, Field, join_fields
from sgspen.tokens.markers import LIST_MARKER
from sgspen.tokens.segments import OUTSIDE

_FIELD = re.compile(r"<([\w-]+)>(.*?)</\1>")
_CONLL_SUFFIXES = (".conll", ".iob", ".iob2", ".bio")
_CONLL_TAG = re.compile(r"(?:[BIESLU]-)?(.+)")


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


def read_spans(path: str | Path) -> list[Example]:
    """JSON Lines with `text` and `spans`, as `sgspen parse` writes them."""
    examples = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip():
            try:
                row = json.loads(line)
                if not (isinstance(row, dict) and row.get("error")):  # `parse` refused that text
                    examples.append(_span_example(row))
            except (ValueError, RecursionError) as error:
                problem = f"not valid JSON ({error.msg})" if hasattr(error, "msg") else error
                raise InputError(f"{path}:{number}: {problem}") from None
    return examples


def _span_example(row: Any) -> Example:
    match row:
        case {"text": str(text), "spans": list(spans)}:
            fields = sorted((_span_field(span, text) for span in spans), key=lambda f: f.start)
        case _:
            raise ValueError("expected an object with 'text' and 'spans'")
    if any(a.end > b.start for a, b in zip(fields, fields[1:], strict=False)):
        raise ValueError("two spans overlap")
    return _labelled(Example(text, tuple(fields)))


def _span_field(span: Any, text: str) -> Field:
    match span:
        case {"label": str(label), "start": int(start), "end": int(end)}:
            if not 0 <= start < end <= len(text):
                raise ValueError(f"span {start}-{end} is not within the {len(text)} characters")
            if span.get("text", text[start:end]) != text[start:end]:
                raise ValueError(f"span {start}-{end} is {text[start:end]!r}, not {span['text']!r}")
            return Field(label, start, end)
    raise ValueError("a span needs a 'label', and whole numbers as 'start' and 'end'")


def read_conll(path: str | Path) -> list[Example]:
    """A token a line with its tag last, and a blank line after each text. `O` is in no field."""
    examples = []
    lines = enumerate(read_text(path).split("\n"), 1)
    for _, block in groupby(lines, key=lambda line: bool(line[1].strip())):
        tagged: list[tuple[str | None, str]] = []
        for number, line in block:
            columns = line.split()
            is_comment = line.startswith("# ") and not tagged and ("=" in line or len(columns) > 4)
            if not columns or columns[0] == "-DOCSTART-" or is_comment:
                continue
            if len(columns) < 2:
                raise InputError(
                    f"{path}:{number}: expected a token and a tag, as in `Ng B-author`"
                )
            tag = _CONLL_TAG.sub(r"\1", columns[-1])
            tagged.append((None if tag == "O" else tag, columns[0] + " "))
        runs = groupby(tagged, key=lambda pair: pair[0])
        if pieces := [(label, "".join(word for _, word in run)) for label, run in runs]:
            examples.append(_labelled(join_fields(pieces)))
    return examples


def _labelled(example: Example) -> Example:
    """A text that is known to hold no field must not pass for an unlabeled one."""
    if example.fields or not example.text.strip():
        return example
    return Example(example.text, (Field(OUTSIDE, 0, len(example.text)),))


def _reader(path: str | Path) -> Callable[[str | Path], list[Example]] | None:
    suffix = Path(path).suffix.lower()
    if suffix in _CONLL_SUFFIXES:
        return read_conll
    text = read_text(path).lstrip()
    first = text.partition("\n")[0]
    if suffix == ".xml" or first.startswith("<?xml"):
        return read_xml
    if first.startswith("{") and '"spans"' in first:
        return read_spans
    opening = [line for line in text.split("\n", 200)[:200] if line.strip()]
    if 2 * sum(bool(_FIELD.search(line)) for line in opening) > len(opening):  # not a stray <i>
        return read_tagged
    tags = [line.split()[-1] for line in opening if not line.startswith("# ")]
    is_tag = [tag == "O" or bool(re.match(r"[BIESLU]-[^\W\d]", tag)) for tag in tags]
    return read_conll if tags and all(is_tag) else None


def is_labelled(path: str | Path) -> bool:
    """Whether a file's name or first lines show one of the labelled formats."""
    return _reader(path) is not None


def read_labelled(path: str | Path) -> list[Example]:
    """Read Cora-style tags, span JSON Lines, CoNLL or XML, whichever the file holds."""
    fallback = read_spans if Path(path).suffix.lower() in (".jsonl", ".ndjson") else read_tagged
    return [_without_marker(example) for example in (_reader(path) or fallback)(path)]


def _without_marker(example: Example) -> Example:
    """Blank the `[12]` that `parse` set apart, as it does itself before tagging."""
    if not example.fields or example.fields[0].label != "marker":
        return example
    end = example.fields[0].end
    found = LIST_MARKER.match(example.text)
    if not found or found.end() != end:
        return example
    return Example(" " * end + example.text[end:], example.fields[1:])
