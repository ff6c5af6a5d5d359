"""Knows at a glance the commonest input, a reference on each line, which then needs no finder."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sgspen.citations.lists.furniture import is_ornament
from sgspen.citations.lists.link_words import is_only_link_words, without_link_words
from sgspen.citations.lists.patterns import dangles, has_year, is_heading
from sgspen.files.entry import Entry
from sgspen.files.lines import filled, is_blank

_WIDEST_WRAPPED_LINE, _PARAGRAPH = 150, 700
_PARTICLE = re.compile(r"(?:[dv][aeio][nrls]? |la |le |ter |d['’])+[A-Z]")
_STRETCH, _MANY_LINES = 100, 500


def are_whole_references(lines: list[tuple[int, str]]) -> bool:
    """No stretch of the lines may seem wrapped, or seem to be prose."""
    texts = [text for _, text in lines if not is_blank(text)]
    if any(len(a) > _PARAGRAPH / 2 and is_heading(b) for a, b in pairwise(texts)):
        return False
    texts = [text for text in texts if len(text) > 40 or not is_heading(text)]
    if 4 * sum(len(text) > _WIDEST_WRAPPED_LINE for text in texts) >= len(texts):
        tolerance = 0.15
    else:
        tolerance = 0.04 if len(texts) >= _MANY_LINES else 0.0
    count = max(len(texts) // _STRETCH, 1)
    edges = [len(texts) * part // count for part in range(count + 1)]
    return all(_is_whole(texts[start:stop], tolerance) for start, stop in pairwise(edges))


def _is_whole(texts: list[str], tolerance: float) -> bool:
    doubts, is_short, was_doubtful = 0, False, False
    for text in texts:
        follows_short, is_short = is_short, len(text) <= _WIDEST_WRAPPED_LINE
        is_doubtful = not has_year(text) or (
            is_short and (_opens_in_mid_sentence(text) or dangles(text))
        )
        if is_short and follows_short:
            doubts += is_doubtful or was_doubtful
        else:
            doubts += len(text) > _PARAGRAPH or (is_doubtful and not is_short)
        was_doubtful = is_doubtful
    return doubts <= tolerance * len(texts) and not (was_doubtful and tolerance == 0)


def _opens_in_mid_sentence(text: str) -> bool:
    return text[0].islower() and not _PARTICLE.match(text)


def line_entries(lines: list[tuple[int, str]]) -> Iterator[Entry]:
    """Each line as typed, but for headings, rules, lone page numbers and link words."""
    for position, (number, text) in enumerate(lines):
        text = without_link_words(text)
        is_plainly_text = len(text) > 80 and text[0].isalnum()  # which spares the patterns
        if is_plainly_text or (not is_blank(text) and not _is_decoration(lines, position)):
            yield Entry(text, number, {})


def _is_decoration(lines: list[tuple[int, str]], position: int) -> bool:
    text = lines[position][1].strip()
    if len(text) <= 3 and text.isdecimal() and position > 0:
        return len(list(filled(lines[position - 1 : position + 2]))) == 1
    return is_heading(text) or is_ornament(text) or is_only_link_words(text)
