"""What a worker does with its model."""

from typing import Any, NamedTuple

from sgspen.citations.lists.link_words import parsed_without_link_words
from sgspen.cli.parsing.inputs import Chunk
from sgspen.cli.parsing.writers import CITATION_WRITERS, Writer, Writers, writers_for
from sgspen.files.entry import Entry
from sgspen.tagger.formats import Result
from sgspen.tokens.splitting import DEFAULT_PATTERN


class Description(NamedTuple):
    """All that the command needs to know of a model."""

    labels: tuple[str, ...]
    token_pattern: str
    references: bool
    writers: Writers


class Tagged(NamedTuple):
    """A chunk's outcome."""

    draft: Any
    entries: int
    unparsed: list[str]


def describe(model: Any, _: None) -> Description:
    writers = writers_for(model)
    pattern = model.rules.get("tokens", DEFAULT_PATTERN)
    return Description(tuple(model.labels), pattern, writers is CITATION_WRITERS, writers)


def tag(writer: Writer, with_file: bool, model: Any, chunk: Chunk) -> Tagged:
    results, unparsed = [], []
    texts = [text for _, text, *_ in chunk]
    is_for_references = writers_for(model) is CITATION_WRITERS
    parses = parsed_without_link_words(model, texts) if is_for_references else model.parse(texts)
    for (name, text, line, columns, page), parse in zip(chunk, parses, strict=True):
        if parse.error:
            unparsed.append(f"{name}, line {line}: left unparsed: {parse.error}")
        results.append(Result(Entry(text, line, columns, page), parse, name if with_file else None))
    return Tagged(writer.draft(results), len(chunk), unparsed)
