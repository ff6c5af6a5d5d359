"""Removes what belongs to the page and not to its text: running heads, page numbers and rules."""

import re
from collections import defaultdict
from itertools import chain, groupby, pairwise
from operator import attrgetter

from sgspen.files.lines import Line

_ORNAMENT = re.compile(r"[-=_*~]{3,}|(?i:page)\s\d{1,4}(?:\sof\s\d{1,4})?|-\s\d{1,4}\s-")
_NUMBER = re.compile(r"\d+")
_EDGE_LINES, _SHORTEST_PAGE = 4, 20
_PAGES_APART = 2
"""Left and right pages may have heads of their own."""


def is_ornament(text: str) -> bool:
    """A rule, or a page number that says it is one."""
    return len(text) < 200 and bool(_ORNAMENT.fullmatch(text.strip()))


def without_furniture(lines: list[Line]) -> list[Line]:
    dropped = _running_lines(lines) if lines and lines[-1].page > 1 else _page_counters(lines)
    for position, line in enumerate(lines):
        if is_ornament(line.text) or _is_lone_number(lines, position):
            dropped.add(position)
    kept = []
    for position, line in enumerate(lines):
        if position not in dropped:
            kept.append(line._replace(is_top=True) if position - 1 in dropped else line)
    return kept


def _is_lone_number(lines: list[Line], position: int) -> bool:
    line, text = lines[position], lines[position].text.strip()
    if len(text) > 3 or not text.isdecimal() or not position:
        return False
    following = lines[position + 1 : position + 2]
    if all(after.page != line.page for after in following) and line.page != lines[-1].page:
        return True
    return (line.gap >= 1 or line.is_top) and all(after.gap >= 1 for after in following)


def _running_lines(lines: list[Line]) -> set[int]:
    """The positions of lines at a page's edge that stand at the edge of a page nearby too."""
    pages = [list(page) for _, page in groupby(range(len(lines)), lambda at: lines[at].page)]
    edges = [edge for page in pages for edge in (page[:_EDGE_LINES], page[::-1][:_EDGE_LINES])]
    alike = defaultdict(list)
    for position in sorted({position for edge in edges for position in edge}):
        alike[_wording(lines[position])].append(lines[position])
    by_page = {
        wording: {page: list(found) for page, found in groupby(group, attrgetter("page"))}
        for wording, group in alike.items()
    }
    running = set()
    for edge in edges:
        for position in edge:  # from the outside in
            if not _recurs(lines[position], by_page[_wording(lines[position])]):
                break
            running.add(position)
    return running


def _page_counters(lines: list[Line]) -> set[int]:
    """Where nothing marks the pages: lines that recur a page apart, with one number counting up."""
    alike = defaultdict(list)
    for position, line in enumerate(lines):
        if len(line.text) < 200 and _NUMBER.search(line.text):
            alike[_wording(line)].append(position)
    counters: set[int] = set()
    for positions in alike.values():
        pairs = [pair for pair in pairwise(positions) if _is_a_page_on(lines, *pair)]
        if len(pairs) >= max(2, len(positions) / 2):
            counters.update(chain.from_iterable(pairs))
    return counters


def _is_a_page_on(lines: list[Line], above: int, below: int) -> bool:
    numbers = (map(int, _NUMBER.findall(lines[at].text)) for at in (above, below))
    steps = [after - before for before, after in zip(*numbers, strict=False) if after != before]
    return steps in ([1], [2]) and below - above >= _SHORTEST_PAGE and lines[above].text[-1] != "."


def _wording(line: Line) -> str:
    return "".join(_NUMBER.sub("0", line.text[:300]).split())


def _recurs(line: Line, alike: dict[int, list[Line]]) -> bool:
    """Its numbers stay the same, or go up with the pages. Those of references do neither."""
    text = line.text.strip()[:300]
    if text.endswith(".") and len(text) < 40:  # many references end alike
        return False
    numbers = list(map(int, _NUMBER.findall(text)))
    for distance in range(-_PAGES_APART, _PAGES_APART + 1):
        for other in alike.get(line.page + distance, []) if distance else []:
            others = map(int, _NUMBER.findall(other.text.strip()[:300]))
            if all(b - a in (0, distance) for a, b in zip(numbers, others, strict=False)):
                return True
    return False
