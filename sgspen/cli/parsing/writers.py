"""Which formats a model has, and how each is written."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any, NamedTuple, Protocol

from sgspen.citations import Record, is_bibliographic, to_row
from sgspen.citations.formats import BIBLIOGRAPHY_FORMATS, Unkeyed, bibliography, unkeyed
from sgspen.cli.parsing.record_writer import RecordWriter
from sgspen.rules.kinds import TAGGING
from sgspen.tagger import formats
from sgspen.tagger.formats import CsvTable, Result
from sgspen.tagger.results import MARKER


class Writer(Protocol):
    """Is sent to the workers, so it must pickle: use `partial`, and no lambdas."""

    def draft(self, results: list[Result]) -> Any:
        """Does all that one chunk allows, in a worker."""

    def finish(self, drafts: Iterable[Any]) -> Iterator[str]:
        """The whole output, from every chunk's draft in order."""


class Page(NamedTuple):
    """What a writer may need to know. `carried` is filled in for CSV only."""

    labels: tuple[str, ...]
    token_pattern: str
    carried: list[str]
    with_file: bool
    width: int
    colour: bool


class RowWriter(NamedTuple):
    """For a format in which no entry depends on another."""

    rows: Callable[[Iterable[Result]], Iterable[str]]
    header: str = ""

    def draft(self, results: list[Result]) -> str:
        return "".join(self.rows(results))

    def finish(self, drafts: Iterable[str]) -> Iterator[str]:
        return chain([self.header], drafts)


def _table(page: Page) -> Writer:
    return RowWriter(
        partial(formats.table, labels=page.labels, width=page.width, colour=page.colour)
    )


def _jsonl(page: Page) -> Writer:
    return RowWriter(formats.jsonl)


def _tagged(page: Page) -> Writer:
    return RowWriter(formats.tagged)


def _conll(page: Page) -> Writer:
    return RowWriter(partial(formats.conll, pattern=page.token_pattern))


def _span_csv(page: Page) -> Writer:
    table = CsvTable(list(dict.fromkeys((MARKER, *page.labels))), page.carried, page.with_file)
    return RowWriter(partial(_span_rows, table), table.header())


def _span_rows(table: CsvTable, results: Iterable[Result]) -> Iterator[str]:
    return (table.row(result, formats.span_cells(result.parse, table.fields)) for result in results)


def _label_csv(page: Page) -> Writer:
    table = CsvTable(["labels"], page.carried, page.with_file)
    return RowWriter(partial(_label_rows, table), table.header())


def _label_rows(table: CsvTable, results: Iterable[Result]) -> Iterator[str]:
    for result in results:
        yield table.row(result, {"labels": " | ".join(label for label, _ in result.parse.labels)})


def _record_csv(page: Page) -> Writer:
    table = CsvTable(list(to_row(Record())), page.carried, page.with_file)
    return RecordWriter(partial(_record_row, table), partial(_under_header, table.header()))


def _record_row(table: CsvTable, result: Result, record: Record) -> str:
    return table.row(result, to_row(record))


def _under_header(header: str, batches: Iterable[list[str]]) -> Iterator[str]:
    return chain([header], map("".join, batches))


def _bibliography(format: str, page: Page) -> Writer:
    return RecordWriter(partial(_entry, format), partial(bibliography, format=format))


def _entry(format: str, result: Result, record: Record) -> Unkeyed:
    return unkeyed(record, result.entry.columns, format)


Writers = dict[str, Callable[[Page], Writer]]

SPAN_WRITERS: Writers = {
    "table": _table,
    "jsonl": _jsonl,
    "csv": _span_csv,
    "tagged": _tagged,
    "conll": _conll,
}
LABEL_WRITERS: Writers = {"table": _table, "jsonl": _jsonl, "csv": _label_csv}
CITATION_WRITERS: Writers = {
    **SPAN_WRITERS,
    "csv": _record_csv,
    **{format: partial(_bibliography, format) for format in BIBLIOGRAPHY_FORMATS},
}
FORMATS = tuple(CITATION_WRITERS)


def writers_for(model: Any) -> Writers:
    if model.rules.get("task", TAGGING) != TAGGING:
        return LABEL_WRITERS
    return CITATION_WRITERS if is_bibliographic(model.labels) else SPAN_WRITERS
