"""`sgspen pick`: the texts most worth labelling, with a model's guesses to correct."""

import argparse
import sys
from pathlib import Path

import sgspen
from sgspen.batches import spread
from sgspen.cli.parsing.destination import destination
from sgspen.cli.rules import positive
from sgspen.errors import InputError
from sgspen.rule_tools.doubts import most_worth_labelling
from sgspen.tagger.formats import Result, jsonl
from sgspen.text.entries import LAYOUTS, read_entries

_MOST_TEXTS, _MOST_PICKED = 50_000, 2000


def run(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="sgspen pick",
        description="List the texts most worth labelling, as JSON Lines with the model's guesses. "
        "Correct the file, and pass it to `fit` as --data.labeled.",
    )
    add = parser.add_argument
    add("text", metavar="FILE", help="the unlabeled texts")
    add("-m", "--model", metavar="DIR", help="a trained model, or a rule file (default: bundled)")
    add("-n", "--count", type=positive, default=50, help="how many (default: %(default)s)")
    add("-o", "--output", metavar="FILE", help="a new file (default: standard output)")
    add("-c", "--column", metavar="NAME", help="the column of a table that holds the text")
    add("--layout", choices=LAYOUTS, default="auto", help="what sets entries apart")
    add("--encoding", metavar="NAME", help="of the input, such as cp1251 (default: detected)")
    options = parser.parse_args(arguments[1:])
    if options.count > _MOST_PICKED:
        parser.error(f"--count is at most {_MOST_PICKED:,}")
    if options.output and Path(options.output).is_file():  # it may hold hours of corrections
        raise InputError(f"{options.output}: this file exists; give -o another name")

    model = sgspen.load(options.model)
    entries = read_entries(
        options.text,
        layout=options.layout,
        column=options.column,
        references=model.rules["list_markers"],
        encoding=options.encoding,
    )
    if len(entries) > _MOST_TEXTS:
        print(f"sgspen: choosing among {_MOST_TEXTS:,} of {len(entries):,} texts", file=sys.stderr)
    entries = spread(entries, _MOST_TEXTS)
    results = model.parse([entry.text for entry in entries])
    chosen = most_worth_labelling(results, options.count)
    with destination(options.output) as stream:
        stream.writelines(jsonl(Result(entries[i], results[i]) for i in chosen))
    return 0
