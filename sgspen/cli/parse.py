"""`sgspen parse`: files or strings in, labelled fields out."""

import argparse
import os
import shutil
import sys
from functools import partial
from itertools import chain
from typing import TextIO

from sgspen.citations.building import LABELS
from sgspen.cli.parsing.destination import default_format, destination, refuse_to_overwrite
from sgspen.cli.parsing.inputs import CHUNK, Inputs, Reading, named_input
from sgspen.cli.parsing.labelled import describe_given, given_results
from sgspen.cli.parsing.report import Report, tell
from sgspen.cli.parsing.tagging import Description, describe, tag
from sgspen.cli.parsing.workers import Workers, workers
from sgspen.cli.parsing.writers import FORMATS, SPAN_WRITERS, Page, Writer
from sgspen.errors import InputError
from sgspen.files.sources import Source
from sgspen.signals import stopping_cleanly
from sgspen.text.entries import LAYOUTS

UNPARSED_STATUS = 3


def argument_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="sgspen parse",
        description="Split references, or any strings, into labelled fields.",
        epilog=f"Exit status: 0, 1 for bad input, {UNPARSED_STATUS} if an entry was left unparsed.",
    )
    add = parser.add_argument
    add("inputs", nargs="*", metavar="FILE", help="text, PDF, .docx, HTML or a table; - is stdin")
    add("-t", "--text", action="append", default=[], help="a string to parse; may be repeated")
    add("-m", "--model", metavar="DIR", help="a trained model, or a rule file (default: bundled)")
    add("--labelled", "--labeled", metavar="FILE", help="take its spans as given, with no model")
    add("-f", "--format", choices=FORMATS, help="default: table on a terminal, else jsonl")
    add("-o", "--output", metavar="FILE", help="write here, in the format of the extension")
    add("-c", "--column", metavar="NAME", help="the column of a table that holds the text")
    add("--layout", choices=LAYOUTS, default="auto", help="what sets entries apart (default: auto)")
    add("--encoding", metavar="NAME", help="of the input, such as cp1251 (default: detected)")
    add("-w", "--workers", type=_count, default=1, metavar="N", help="cores to use (default: 1)")
    add(
        "--progress",
        action=argparse.BooleanOptionalAction,
        help="show a bar on standard error (default: on a terminal, for long inputs)",
    )
    return parser


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number, at least 1, not {text!r}")
    return int(text)


def run(arguments: list[str]) -> int:
    parser = argument_parser()
    options = parser.parse_intermixed_args(arguments[1:])
    if options.labelled:
        if options.inputs or options.text or options.model:
            parser.error("--labelled takes the place of other inputs, and of --model")
        options.inputs = [options.labelled]
    if not options.inputs and not options.text:
        if sys.stdin.isatty():
            parser.error("give a file, a string with --text, or - to type references")
        options.inputs = ["-"]
    options.output = None if options.output == "-" else options.output
    options.format = options.format or default_format(options.output)
    if options.output is not None:
        refuse_to_overwrite(options.output, options.inputs)
    if options.labelled:
        with stopping_cleanly():
            return _convert(options)
    sources = [*(named_input(name, options.encoding) for name in options.inputs), *options.text]
    with stopping_cleanly(), workers(options.model, options.workers) as apply:
        return _parse(sources, options, apply)


def _parse(sources: list[Source | str], options: argparse.Namespace, apply: Workers) -> int:
    [model] = apply(describe, [None])
    if options.format not in model.writers:
        needed = (
            "a model that finds spans" if options.format in SPAN_WRITERS else "a citation model"
        )
        raise InputError(
            f"{options.format} needs {needed}, and this one tags "
            f"{', '.join(model.labels)}; choose --format {'|'.join(model.writers)}"
        )
    inputs = Inputs(sources, Reading(options.layout, options.column, model.references), tell)
    carried = inputs.columns() if options.format == "csv" else []
    with_file = len(options.inputs) + bool(options.text) > 1
    chunks = inputs.chunks()
    first = next(chunks)  # so that an early fault comes before any header

    report = Report(inputs.total)
    with destination(options.output) as stream:
        writer = _start_writing(model, options, stream, carried, with_file)
        with report.progress(_shows_progress(options.progress, inputs.total, stream)) as advance:
            tagged = apply(partial(tag, writer, with_file), chain([first], chunks))
            for text in writer.finish(report.drafts(tagged, advance)):
                stream.write(text)
                stream.flush()
    report.list_unparsed()
    return 0 if report.all_parsed else UNPARSED_STATUS


def _convert(options: argparse.Namespace) -> int:
    results = given_results(options.labelled, options.encoding)
    given = describe_given(results)
    if options.format not in given.writers:
        foreign = ", ".join(repr(label) for label in given.labels if label not in LABELS)
        raise InputError(
            f"{options.labelled}: {options.format} needs the labels of references, unlike "
            f"{foreign}; choose --format {'|'.join(given.writers)}"
        )
    carried = list({name: None for result in results for name in result.entry.columns})
    with destination(options.output) as stream:
        writer = _start_writing(given, options, stream, carried, False)
        stream.writelines(writer.finish([writer.draft(results)]))
    unparsed = [result for result in results if result.parse.error]
    for entry, parse, _ in unparsed:
        tell(f"{options.labelled}, line {entry.line}: left unparsed: {parse.error}")
    return UNPARSED_STATUS if unparsed else 0


def _start_writing(
    model: Description,
    options: argparse.Namespace,
    stream: TextIO,
    carried: list[str],
    with_file: bool,
) -> Writer:
    width = shutil.get_terminal_size((100, 24)).columns
    page = Page(model.labels, model.token_pattern, carried, with_file, width, _takes_colour(stream))
    if options.format == "csv" and options.output is not None:
        stream.write("\ufeff")  # or Excel takes the file for Windows-1252
    return model.writers[options.format](page)


def _takes_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.getenv("NO_COLOR") and os.getenv("TERM") != "dumb"


def _shows_progress(chosen: bool | None, total: int | None, stream: TextIO) -> bool:
    if chosen is not None:
        return chosen
    return (total is None or total > CHUNK) and sys.stderr.isatty() and not stream.isatty()
