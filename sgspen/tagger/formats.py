"""The output formats that suit any model. Each yields its text piece by piece."""

import csv
import re
import textwrap
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from types import SimpleNamespace
from typing import Any, NamedTuple

from sgspen.files.entry import Entry
from sgspen.files.escaping import json_text, one_line, spreadsheet_cell
from sgspen.tagger.results import MARKER, Labelling, Parse
from sgspen.tokens.segments import OUTSIDE
from sgspen.tokens.splitting import tokenize

_COLOURS = ("36", "35", "33", "96", "95", "34", "94", "90", "91", "93", "31", "32", "92")
_DIGITS = 4
_TAG = re.compile(r"<(?=/?[\w-]+>)")
_CSV = csv.writer(SimpleNamespace(write=str), lineterminator="\n")
_JSON_KEYS = frozenset(("line", "text", "spans", "confidence", "error"))


class Result(NamedTuple):
    """An entry and its parse. `file` is set when there are several inputs to tell apart."""

    entry: Entry
    parse: Any
    """A `Parse`, or a classifier's `Labelling`."""
    file: str | None = None


def jsonl(results: Iterable[Result]) -> Iterator[str]:
    for entry, parse, file in results:
        row = {"line": entry.line, **parse.to_dict()}
        for scored in (row, *row.get("spans", ())):
            scored["confidence"] = round(scored["confidence"], _DIGITS)
        if entry.page is not None:
            row["page"] = entry.page
        if file is not None:
            row["file"] = file
        if entry.columns:
            names = _carried_names(entry.columns, _JSON_KEYS | row.keys())
            row.update(zip(names, entry.columns.values(), strict=True))
        yield json_text(row) + "\n"


def tagged(results: Iterable[Result]) -> Iterator[str]:
    """`<title> A title. </title>`, with no spaces where two fields touched in the input."""
    for _, parse, _ in results:
        pieces = []
        for i, span in enumerate(parse.spans):
            before = "" if i and parse.spans[i - 1].end == span.start else " "
            after = "" if parse.text[span.end : span.end + 1].strip() else " "
            pieces.append(
                f"{before}<{span.label}>{before}{_untagged(span.text)}{after}</{span.label}>"
            )
        yield ("".join(pieces).lstrip() or _untagged(parse.text)) + "\n"


def conll(results: Iterable[Result], pattern: str) -> Iterator[str]:
    """A line for each token that `pattern` finds, with its BIO tag. A list marker is one token."""
    parses = [result.parse for result in results]
    tokens = tokenize(list(map(_tagged_part, parses)), pattern)
    for index, parse in enumerate(parses):
        rows = tokens.rows(index)
        starts, words = tokens.starts[rows].tolist(), tokens.words[rows]
        lines = [f"# unparsed = {one_line(parse.text)}\n"] if parse.error else []
        for span in parse.spans:
            inside = words[bisect_left(starts, span.start) : bisect_left(starts, span.end)]
            for position, word in enumerate(filter(str.strip, inside or [span.text])):
                prefix = "I" if position else "B"
                tag = "O" if span.label == OUTSIDE else f"{prefix}-{span.label}"
                lines.append(f"{one_line(word)}\t{tag}\n")
        if lines:
            yield "".join(lines) + "\n"


def _tagged_part(parse: Parse) -> str:
    """The text as the model saw it, with its marker blanked."""
    if not parse.spans:
        return ""
    end = parse.spans[0].end if parse.spans[0].label == MARKER else 0
    return " " * end + parse.text[end:]


def _untagged(text: str) -> str:
    return _TAG.sub("&lt;", one_line(text))


def table(
    results: Iterable[Result], labels: Sequence[str], width: int, colour: bool
) -> Iterator[str]:
    """A block for each entry, with a row for each span or label."""

    def paint(text: str, code: str) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if colour else text

    codes = {label: _COLOURS[i % len(_COLOURS)] for i, label in enumerate(labels)}
    label_width = max(map(len, (*labels, MARKER, "unparsed")))
    indent = " " * (label_width + 10)
    room = max(width - len(indent), 20)

    def row(label: str, score: str, text: str) -> str:
        code, text = codes.get(label, "2"), one_line(text)
        lines = [text] if len(text) <= room else _wrap(text, room)
        body = f"\n{indent}".join(paint(line, code) for line in lines)
        name = paint(one_line(label).ljust(label_width), code)
        return f"  {name}  {paint(score.ljust(4), '2')}  {body}\n"

    for entry, parse, file in results:
        place = f"line {entry.line}"
        if entry.page is not None:
            place = f"page {entry.page}, {place}"
        if file:
            place = f"{one_line(file)}, {place}"
        if not isinstance(parse, Labelling):
            rows = [row(span.label, f"{span.confidence:.2f}", span.text) for span in parse.spans]
        elif parse.confidence == 0:
            rows = []
        else:
            rows = [row("text", "", parse.text)]
            rows += [row(label, f"{confidence:.2f}", "") for label, confidence in parse.labels]
        state = parse.error or (f"confidence {parse.confidence:.2f}" if rows else "blank")
        if parse.error:
            rows.append(row("unparsed", "", parse.text))
        if entry.columns:
            rows.append(row("columns", "", json_text(entry.columns)))
        yield f"{paint(place, '1')}  {paint(state, '2')}\n{''.join(rows)}\n"


def _wrap(text: str, width: int) -> list[str]:
    # Breaking would spoil a link for copying, and is quadratic in a huge word.
    return textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)


def span_cells(parse: Parse, labels: Sequence[str]) -> dict[str, str]:
    """Each label's text. A label that comes twice has both spans, with ` | ` between them."""
    cells = dict.fromkeys(labels, "")
    for span in parse.spans:
        cells[span.label] = f"{cells[span.label]} | {span.text}" if cells[span.label] else span.text
    return cells


class CsvTable(NamedTuple):
    """`fields` names the model's columns, and `carried` the input's other ones."""

    fields: Sequence[str]
    carried: Sequence[str]
    with_file: bool

    def header(self) -> str:
        place = ["file", "line"] if self.with_file else ["line"]
        fixed = {*place, "text", "confidence", "error"}
        own = ["text", *(f"{name}_field" if name in fixed else name for name in self.fields)]
        carried = _carried_names(self.carried, {*fixed, *own})
        return _csv_line([*place, *carried, *own, "confidence", "error"])

    def row(self, result: Result, cells: dict[str, str]) -> str:
        """`cells` has a value for each of `fields`."""
        entry, parse, file = result
        place = [file, str(entry.line)] if self.with_file else [str(entry.line)]
        return _csv_line(
            [
                *place,
                *map(entry.columns.get, self.carried),
                parse.text,
                *map(cells.__getitem__, self.fields),
                str(round(parse.confidence, _DIGITS)),
                parse.error,
            ]
        )


def _csv_line(cells: Iterable[Any]) -> str:
    # `writerow` returns what `write` does.
    return _CSV.writerow([cell if cell == "" else spreadsheet_cell(cell) for cell in cells])


def _carried_names(names: Iterable[str], taken: Iterable[str]) -> list[str]:
    """An input column whose name the output needs is renamed: `title` to `input_title`."""
    names, taken = list(names), set(taken)
    used = {*names, *taken}
    for i, name in enumerate(names):
        if name in taken:
            while names[i] in used:
                names[i] = f"input_{names[i]}"
            used.add(names[i])
    return names
