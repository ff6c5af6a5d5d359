"""A labelling as the pages hold it: a list of `[label, start, end]`, counted in characters.

The label of a whole text is a span over all of it.
"""

from typing import Any

from sgspen.errors import InputError
from sgspen.tagger.results import Labelling, Parse
from sgspen.text.examples import Example, Field
from sgspen.text.label_sets import with_labels
from sgspen.tokens.splitting import tokenize


def spans_of(example: Example) -> list[Field]:
    return [field for field in example.fields if field.label]


def example_of(result: Parse | Labelling) -> Example:
    if isinstance(result, Labelling):
        return with_labels(result.text, sorted(label for label, _ in result.labels))
    return Example(result.text, tuple(Field(*span[:3]) for span in result.spans))


def read_example(text: str, spans: Any, whole: bool = False) -> Example:
    """From what a page sent."""
    if not isinstance(spans, list):
        raise InputError("expected a list of spans")
    fields: list[Field] = []
    for span in spans:
        earliest = fields[-1].end if fields and not whole else 0
        match span:
            case [str(label), int(start), int(end), *_] if earliest <= start < end <= len(text):
                fields.append(Field(label, start, end))
            case _:
                raise InputError("spans must lie within their text, in order")
    if whole:
        return with_labels(text, sorted(field.label for field in fields))
    return Example(text, tuple(fields))


def token_ranges(text: str, pattern: str) -> list[tuple[int, int]]:
    tokens = tokenize([text], pattern)
    return list(zip(tokens.starts.tolist(), tokens.ends.tolist(), strict=True))
