"""`sgspen parse`: files or strings in, labelled fields out."""

import argparse
import io
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import groupby, tee
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TextIO

import sgspen
from sgspen.citations import Record, is_bibliographic, to_records, to_row
from sgspen.citations.formats import BIBLIOGRAPHY_FORMATS, bibliography
from sgspen.errors import InputError
from sgspen.tagger import formats
from sgspen.tagger.formats import Result
from sgspen.tagger.results import MARKER
from sgspen.text.entries import LAYOUTS, Entry, split_entries
from sgspen.text.escaping import one_line
from sgspen.text.files import atomic_write, decode, read_text, ungarbled

if TYPE_CHECKING:
    from sgspen.tagger.tagger import Tagger

GENERAL_FORMATS = ("table", "jsonl", "csv", "tagged")
FORMATS = (*GENERAL_FORMATS, *BIBLIOGRAPHY_FORMATS)
FORMAT_OF_SUFFIX = {
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".csv": "csv",
    ".tagged": "tagged",
    ".txt": "tagged",
    ".json": "csl",
    ".csl": "csl",
    ".bib": "bibtex",
    ".bibtex": "bibtex",
    ".ris": "ris",
}
CHUNK = 1024
UNPARSED_STATUS = 3


class Source(NamedTuple):
    """An input's decoded text. A string from the command line is one entry, however it looks."""

    name: str
    text: str
    is_string: bool = False


def argument_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="sgspen parse",
        description="Split references, or any strings, into labelled fields.",
        epilog=f"Exit status: 0, 1 for bad input, {UNPARSED_STATUS} if an entry was left unparsed.",
    )
    add = parser.add_argument
    add("inputs", nargs="*", metavar="FILE", help="text, CSV, TSV or JSON Lines; - is stdin")
    add("-t", "--text", action="append", default=[], help="a string to parse; may be repeated")
    add("-m", "--model", metavar="DIR", help="a trained model (default: the bundled one)")
    add("-f", "--format", choices=FORMATS, help="default: table on a terminal, else jsonl")
    add("-o", "--output", metavar="FILE", help="write here, in the format of the extension")
    add("-c", "--column", metavar="NAME", help="the column of a table that holds the text")
    add("--layout", choices=LAYOUTS, default="auto", help="what sets entries apart (default: auto)")
    add(
        "--progress",
        action=argparse.BooleanOptionalAction,
        help="show a bar on standard error (default: on a terminal, for long inputs)",
    )
    return parser


def run(arguments: list[str]) -> int:
    parser = argument_parser()
    options = parser.parse_intermixed_args(arguments[1:])
    if not options.inputs and not options.text:
        if sys.stdin.isatty():
            parser.error("give a file, a string with --text, or - to type references")
        options.inputs = ["-"]
    output = None if options.output == "-" else options.output
    format = options.format or _default_format(output)
    if output is not None:
        _refuse_to_overwrite(output, options.inputs)
    sources = [_source(name) for name in options.inputs]
    sources += [Source("--text", text, is_string=True) for text in options.text]

    tagger = sgspen.load(options.model)
    references = is_bibliographic(tagger.labels)
    if not references and format not in GENERAL_FORMATS:
        raise InputError(
            f"{format} needs a citation model, and this one tags {', '.join(tagger.labels)}; "
            f"choose --format {'|'.join(GENERAL_FORMATS)}"
        )
    # Every input is read first, so that a fault in the last one leaves no partial output.
    inputs = [(source.name, _entries(source, options, references)) for source in sources]
    entries = [entry for _, found in inputs for entry in found]
    several = len(options.inputs) + bool(options.text) > 1

    _warn_if_garbled(inputs)
    unparsed: list[str] = []
    with _destination(output) as stream:
        show_progress = options.progress
        if show_progress is None:
            show_progress = len(entries) > CHUNK and sys.stderr.isatty() and not stream.isatty()
        if format == "csv" and output is not None:
            stream.write("\ufeff")  # or Excel takes the file for Windows-1252
        with _progress(len(entries), show_progress) as advance:
            results = _results(tagger, inputs, several, unparsed, advance)
            if format == "csv":
                pieces = _csv(results, tagger.labels, references, entries, several)
            else:
                pieces = _formatted(results, format, tagger.labels, stream)
            stream.writelines(pieces)
    for message in unparsed:
        print(f"sgspen: {one_line(message)}", file=sys.stderr)
    return UNPARSED_STATUS if unparsed else 0


def _default_format(output: str | None) -> str:
    if output is None:
        return "table" if sys.stdout.isatty() else "jsonl"
    if format := FORMAT_OF_SUFFIX.get(Path(output).suffix.lower()):
        return format
    raise InputError(
        f"{output}: the extension names no format; use one of {', '.join(FORMAT_OF_SUFFIX)}, "
        "or pass --format"
    )


def _refuse_to_overwrite(output: str, inputs: list[str]) -> None:
    if not Path(output).is_file():
        return
    target = Path(output).stat()
    for name in inputs:
        try:
            source = os.fstat(sys.stdin.fileno()) if name == "-" else Path(name).stat()
        except OSError:
            continue  # a string, or a file that reading will report
        if os.path.samestat(source, target):
            raise InputError(f"{output}: this is also an input; give -o another name")


def _source(name: str) -> Source:
    if name == "-":
        return Source("standard input", decode(sys.stdin.buffer.read(), "standard input"))
    # A missing `my list of books.txt` must be reported, not parsed.
    like_a_path = re.search(r"^[/~.]|^\w:\\|\.[A-Za-z]{2,6}$", name) and "://" not in name
    if len(name.split()) >= 4 and not like_a_path and not os.path.lexists(name):
        return Source("--text", name, is_string=True)
    return Source(name, read_text(name))


def _entries(source: Source, options: argparse.Namespace, references: bool) -> list[Entry]:
    text = source.text.replace("\r\n", "\n")
    if source.is_string and text.strip() and "\n" not in text:
        return [Entry(text, 1, {})]
    return split_entries(
        text, source.name, layout=options.layout, column=options.column, references=references
    )


def _warn_if_garbled(inputs: list[tuple[str, list[Entry]]]) -> None:
    for name, entries in inputs:
        if entry := next((entry for entry in entries if ungarbled(entry.text) != entry.text), None):
            print(
                f"sgspen: warning: {one_line(name)}, line {entry.line}: garbled letters, as when "
                "a file mixes UTF-8 with another encoding; save it again as UTF-8",
                file=sys.stderr,
            )


def _destination(output: str | None) -> AbstractContextManager[TextIO]:
    if output is not None:
        return atomic_write(output)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Files are UTF-8 in any locale; a terminal shows what it can.
        encoding = None if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
    return nullcontext(sys.stdout)


@contextmanager
def _progress(total: int, shown: bool) -> Iterator[Callable[[int], None]]:
    """Yields a function that moves the bar on."""
    if not shown:
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as bar:
        task = bar.add_task("Parsing", total=total)
        yield lambda count: bar.advance(task, count)


def _results(
    tagger: "Tagger",
    inputs: list[tuple[str, list[Entry]]],
    several: bool,
    unparsed: list[str],
    advance: Callable[[int], None],
) -> Iterator[Result]:
    """Tags a chunk at a time, and adds a message to `unparsed` for each refused entry."""
    located = [(name, entry) for name, entries in inputs for entry in entries]
    for start in range(0, len(located), CHUNK):
        chunk = located[start : start + CHUNK]
        parses = tagger.parse([entry.text for _, entry in chunk])
        for (name, entry), parse in zip(chunk, parses, strict=True):
            if parse.error:
                unparsed.append(f"{name}, line {entry.line}: left unparsed: {parse.error}")
            yield Result(entry, parse, name if several else None)
        advance(len(chunk))


def _formatted(
    results: Iterator[Result], format: str, labels: tuple[str, ...], stream: TextIO
) -> Iterator[str]:
    if format == "jsonl":
        return formats.jsonl(results)
    if format == "tagged":
        return formats.tagged(results)
    if format == "table":
        colour = stream.isatty() and not os.getenv("NO_COLOR") and os.getenv("TERM") != "dumb"
        return formats.table(results, labels, shutil.get_terminal_size((100, 24)).columns, colour)

    rows = ((record, result.entry.columns) for result, record in _with_records(results))
    return bibliography(rows, format)


def _csv(
    results: Iterator[Result],
    labels: tuple[str, ...],
    references: bool,
    entries: list[Entry],
    several: bool,
) -> Iterator[str]:
    if references:
        fields = list(to_row(Record()))
        rows = ((result, to_row(record)) for result, record in _with_records(results))
    else:
        fields = list(dict.fromkeys((MARKER, *labels)))
        rows = ((result, formats.span_cells(result.parse, fields)) for result in results)
    carried = list({name: None for entry in entries for name in entry.columns})
    return formats.csv_rows(rows, fields, carried, several)


def _with_records(results: Iterator[Result]) -> Iterator[tuple[Result, Record]]:
    """A dash for the previous author never reaches back into another file."""
    for _, of_one_file in groupby(results, key=lambda result: result.file):
        first, second = tee(of_one_file)
        yield from zip(first, to_records(result.parse for result in second), strict=True)
