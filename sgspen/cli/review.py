"""`sgspen review`: check, mend and export references on a local page."""

import argparse
from pathlib import Path

import sgspen
from sgspen.citations import is_bibliographic
from sgspen.cli.pages import add_page_options, require_server
from sgspen.errors import InputError
from sgspen.tagger.tagger import Tagger
from sgspen.text.entries import LAYOUTS


def run(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="sgspen review", description="Check, mend and export references on a local page."
    )
    add = parser.add_argument
    add("file", nargs="?", type=Path, metavar="FILE", help="text, PDF, .docx, HTML or a table")
    add("-m", "--model", metavar="DIR", help="a trained citation model (default: bundled)")
    add("-c", "--column", metavar="NAME", help="the column of a table that holds the text")
    add("--layout", choices=LAYOUTS, default="auto", help="what sets entries apart")
    add("--encoding", metavar="NAME", help="of the file, such as cp1251 (default: detected)")
    add_page_options(parser)
    options = parser.parse_args(arguments[1:])
    require_server()
    from sgspen.web.review import Review
    from sgspen.web.server import serve

    model = sgspen.load(options.model)
    if not isinstance(model, Tagger) or not is_bibliographic(model.labels):
        raise InputError(f"review needs a citation model; this one has {', '.join(model.labels)}")
    review = Review(model)
    if options.file:
        review.open(options.file, options.layout, options.column, options.encoding)
    serve("review", review.routes(), review.subject, options.port, not options.no_browser)
    return 0
