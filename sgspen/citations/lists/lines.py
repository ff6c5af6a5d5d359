"""The lines of a list, less what only decorates it."""

from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from sgspen.citations.lists import line_cues as cues

_INVISIBLE = "\ufeff\u200b"


class Line(NamedTuple):
    number: int
    text: str
    after_blank: bool


def filled_lines(lines: Iterable[tuple[int, str]]) -> Iterator[Line]:
    """The lines that aren't blank."""
    previous = -1
    for number, text in lines:
        if text.strip().strip(_INVISIBLE).strip():
            yield Line(number, text, previous < number - 1)
            previous = number


def without_headings(lines: Iterable[Line]) -> Iterator[Line]:
    """Rules and page numbers are left out too."""
    kept = ""
    after_heading = False
    for line, following in pairwise(chain(lines, [Line(0, "", after_blank=True)])):
        text = line.text.strip()
        # "Bibliography." may be the last word of a wrapped title.
        heading = cues.is_heading(text) and (
            not kept
            or line.after_blank
            or (cues.closes(kept) and text[-1] != "." and not text[0].islower())
        )
        page_number = (
            len(text) <= 3
            and text.isdigit()
            and line.after_blank
            and bool(kept)
            and following.after_blank
        )
        if heading or page_number or cues.is_page_furniture(text):
            after_heading = after_heading or heading
            continue
        yield line._replace(after_blank=True) if after_heading else line
        kept, after_heading = line.text, False
