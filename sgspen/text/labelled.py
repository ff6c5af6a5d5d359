"""Reads labelled files: tagged lines, span JSON Lines, CoNLL and XML."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from sgspen.errors import InputError
from sgspen.files.decoding import declared_encoding, read_text
from sgspen.files.json_lines import json_values
from sgspen.files.workbooks import WORKBOOK_SUFFIXES
from sgspen.text.conll import CONLL_SUFFIXES, conll_examples, looks_like_conll
from sgspen.text.examples import Example, Field, join_fields, with_runs_joined
from sgspen.text.other_formats import record_format
from sgspen.tokens.markers import LIST_MARKER
from sgspen.tokens.segments import OUTSIDE

_FIELD = re.compile(r"<([\w-]+)>(.*?)</\1>")
_TAG = re.compile(r"</?([\w-]+)>")
_ESCAPED_TAG = re.compile(r"&lt;(?=/?[\w-]+>)")

Reader = Callable[[str, str], list[Example]]
"""From a file's text and name."""


def read_labelled(path: str | Path, encoding: str | None = None) -> list[Example]:
    """Read Cora-style tags, span JSON Lines, CoNLL or XML, whichever the file holds."""
    text, name = _contents(path, encoding), str(path)
    reader = _reader(text, name)
    if reader is None and (format := record_format(text, name)):
        raise InputError(
            f"{name}: this is {format}, whose records don't say where each field stands in a "
            "text; labelled examples are tagged lines, span JSON Lines, CoNLL or XML"
        )
    if reader is None:
        is_json = Path(path).suffix.lower() in (".jsonl", ".ndjson")
        reader = _span_examples if is_json else _tagged_examples
    return [_without_marker(_labelled(example)) for example in reader(text, name)]


def is_labelled(path: str | Path, encoding: str | None = None) -> bool:
    """Whether a file's name or first lines show one of the labelled formats."""
    if Path(path).suffix.lower() in (*WORKBOOK_SUFFIXES, ".pdf", ".docx"):
        return False
    return _reader(_contents(path, encoding), str(path)) is not None


def read_tagged(path: str | Path) -> list[Example]:
    """One Cora-style tagged text a line."""
    return _tagged_examples(_contents(path, None), str(path))


def read_xml(path: str | Path) -> list[Example]:
    """One record an element and one field a child, as AnyStyle and parserator write them."""
    return _xml_examples(_contents(path, None), str(path))


def read_spans(path: str | Path, encoding: str | None = None) -> list[Example]:
    """JSON Lines with `text` and `spans`, as `sgspen parse` writes them."""
    return list(map(_labelled, _span_examples(_contents(path, encoding), str(path))))


def parse_tagged(line: str) -> Example:
    """Read `<author> A. Ng. </author> <title> ...`. Stray punctuation joins the field before."""
    parts = [_ESCAPED_TAG.sub("<", part) for part in _FIELD.split(line)]
    pieces: list[tuple[str | None, str]] = [(None, parts[0])]
    for label, inside, after in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        if any(map(str.isalnum, after)):
            pieces += [(label, inside), (None, after)]
        else:
            pieces.append((label, inside + after))
    return join_fields(pieces)


def _contents(path: str | Path, encoding: str | None) -> str:
    if encoding is None and Path(path).suffix.lower() == ".xml" and Path(path).is_file():
        encoding = declared_encoding(Path(path).read_bytes())
    return read_text(path, encoding)


def _reader(text: str, name: str) -> Reader | None:
    suffix = Path(name).suffix.lower()
    if suffix in CONLL_SUFFIXES:
        return conll_examples
    opening = [line for line in text.lstrip().split("\n", 200)[:200] if line.strip()]
    first = opening[0] if opening else ""
    if suffix == ".xml" or first.startswith("<?xml"):
        return _xml_examples
    if first.startswith("{") and '"spans"' in first:
        return _span_examples
    if 2 * sum(bool(_FIELD.search(line)) for line in opening) > len(opening):  # not a stray <i>
        return _tagged_examples
    return conll_examples if looks_like_conll(opening) else None


def _tagged_examples(text: str, name: str) -> list[Example]:
    examples = []
    labels = {label for label, _ in _FIELD.findall(text)}
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        if tag := _unmatched_tag(line, labels):
            problem = "closes no field" if tag.startswith("</") else "is not closed"
            raise InputError(
                f"{name}:{number}: {tag} {problem}; fields can't overlap, and a tag that is "
                f"meant as text is written &lt;{tag[1:]}"
            )
        examples.append(parse_tagged(line))
        if not examples[-1].fields:
            raise InputError(f"{name}:{number}: expected tags such as <title> ... </title>")
    return examples


def _unmatched_tag(line: str, labels: set[str]) -> str | None:
    """Markup within a field, such as <i>, is text."""
    if outside := _TAG.search(_FIELD.sub(" ", line)):
        return outside[0]
    for label, inside in _FIELD.findall(line):
        if any(name in labels for name in _TAG.findall(inside)):
            return f"<{label}>"
    return None


def _xml_examples(text: str, name: str) -> list[Example]:
    body = text.lstrip()
    try:
        records = ElementTree.fromstring(body)
    except ElementTree.ParseError as error:
        line = error.position[0] + text.count("\n", 0, len(text) - len(body))
        problem = str(error).partition(": line")[0]
        raise InputError(f"{name}:{line}: not well-formed XML: {problem}") from None
    examples = []
    for record in records:
        pieces: list[tuple[str | None, str]] = [(None, f"{record.text or ''} ")]
        for field in record:
            pieces.append((field.tag, "".join(field.itertext()) + " "))
            pieces.append((None, f"{field.tail or ''} "))
        examples.append(join_fields(pieces))
    # parserator has an element for each word, not for each field.
    by_word = all(" " not in e.text[start:end] for e in examples for _, start, end in e.fields)
    return list(map(with_runs_joined, examples)) if by_word else examples


def _span_examples(text: str, name: str) -> list[Example]:
    examples = []
    for number, row in json_values(enumerate(text.split("\n"), 1), name):
        if isinstance(row, dict) and row.get("error"):  # `parse` refused that text
            continue
        try:
            examples.append(_span_example(row))
        except ValueError as error:
            raise InputError(f"{name}:{number}: {error}") from None
    return examples


def _span_example(row: Any) -> Example:
    match row:
        case {"text": str(text), "spans": list(spans)}:
            fields = sorted((_span_field(span, text) for span in spans), key=lambda f: f.start)
        case _:
            raise ValueError("expected an object with 'text' and 'spans'")
    if any(a.end > b.start for a, b in zip(fields, fields[1:], strict=False)):
        raise ValueError("two spans overlap")
    return Example(text, tuple(fields))


def _span_field(span: Any, text: str) -> Field:
    match span:
        case {"label": str(label), "start": start, "end": end} if _is_whole(start) and _is_whole(
            end
        ):
            start, end = int(start), int(end)
            if not 0 <= start < end <= len(text):
                raise ValueError(f"span {start}-{end} is not within the {len(text)} characters")
            if span.get("text", text[start:end]) != text[start:end]:
                raise ValueError(f"span {start}-{end} is {text[start:end]!r}, not {span['text']!r}")
            return Field(label, start, end)
    raise ValueError("a span needs a 'label', and whole numbers as 'start' and 'end'")


def _is_whole(value: Any) -> bool:
    """Data frames save 12 as 12.0."""
    return isinstance(value, int) or (isinstance(value, float) and value.is_integer())


def _labelled(example: Example) -> Example:
    """A text that is known to hold no field must not pass for an unlabeled one."""
    if example.fields or not example.text.strip():
        return example
    return Example(example.text, (Field(OUTSIDE, 0, len(example.text)),))


def _without_marker(example: Example) -> Example:
    """Blank the `[12]` that `parse` set apart, as it does itself before tagging."""
    if not example.fields or example.fields[0].label != "marker":
        return example
    end = example.fields[0].end
    found = LIST_MARKER.match(example.text)
    is_bare_number = example.text[:end].isdecimal()  # its tab has become a space
    if not is_bare_number and (not found or found.end() != end):
        return example
    return Example(" " * end + example.text[end:], example.fields[1:])
