"""`sgspen parse --labelled`: spans as a file gives them, with no model."""

from pathlib import Path

from sgspen.citations.building import LABELS
from sgspen.cli.parsing.tagging import Description
from sgspen.cli.parsing.writers import CITATION_WRITERS, SPAN_WRITERS
from sgspen.errors import InputError
from sgspen.files.decoding import read_text
from sgspen.files.entry import Entry
from sgspen.files.json_lines import json_values
from sgspen.tagger.formats import Result
from sgspen.tagger.results import MARKER, Parse, Span
from sgspen.text.examples import Example
from sgspen.text.labelled import read_labelled, read_spans
from sgspen.tokens.segments import OUTSIDE
from sgspen.tokens.splitting import DEFAULT_PATTERN

_OWN_KEYS = ("line", "text", "spans", "confidence", "error")


def given_results(path: str, encoding: str | None) -> list[Result]:
    """From any labelled format. Span JSON Lines keep their markers and their other columns."""
    if not Path(path).is_file():
        raise InputError(f"{path}: --labelled needs a file")
    text = read_text(path, encoding)
    if not text.strip():
        raise InputError(f"{path}: the input is empty")
    if not text.lstrip().startswith("{"):
        examples = enumerate(read_labelled(path, encoding), 1)
        return [Result(Entry(one.text, number, {}), _parse(one)) for number, one in examples]
    results, accepted = [], iter(read_spans(path, encoding))
    for line, row in json_values(enumerate(text.split("\n"), 1), path):
        if row.get("error"):
            parse = Parse(str(row.get("text", "")), [], 0.0, str(row["error"]))
        else:
            parse = _parse(next(accepted))
        columns = {key: value for key, value in row.items() if key not in _OWN_KEYS}
        results.append(Result(Entry(parse.text, line, columns), parse))
    return results


def describe_given(results: list[Result]) -> Description:
    """As a model that has the file's labels. Records need them to be those of references."""
    labels = {span.label for result in results for span in result.parse.spans} - {MARKER}
    if labels <= {*LABELS, OUTSIDE}:
        return Description((*LABELS, OUTSIDE), DEFAULT_PATTERN, True, CITATION_WRITERS)
    return Description(tuple(sorted(labels)), DEFAULT_PATTERN, False, SPAN_WRITERS)


def _parse(example: Example) -> Parse:
    text = example.text
    spans = [Span(label, start, end, text[start:end], 1.0) for label, start, end in example.fields]
    return Parse(text, spans, 1.0)
