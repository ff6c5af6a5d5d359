"""Turns the lines of a list, or of a whole document, into its references."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, pairwise

from sgspen.batches import batches
from sgspen.citations.lists.bundles import separate_works
from sgspen.citations.lists.finding import Found, find_lists
from sgspen.citations.lists.furniture import without_furniture
from sgspen.citations.lists.hyphens import Compounds
from sgspen.citations.lists.joining import join_lines
from sgspen.citations.lists.link_words import (
    is_only_link_words,
    without_link_words,
    without_web_words,
)
from sgspen.citations.lists.patterns import dangles, is_heading
from sgspen.citations.lists.separators import SEPARATORS
from sgspen.citations.lists.summary import Summary
from sgspen.citations.lists.whole_lines import are_whole_references, line_entries
from sgspen.errors import InputError
from sgspen.files.entry import Entry
from sgspen.files.lines import Line, is_blank, placed
from sgspen.files.sources import HEAD_SIZE, LONGEST_ENTRY, MOST_LINES, Source, text_source

LIST_LAYOUTS = (*SEPARATORS, "wrapped")
Tell = Callable[[str], None]
"""Is given a sentence for the user, such as where the references were found."""

_LINES_AT_ONCE, _LONGEST_HELD = 30_000, 1000
_PROSE_AROUND, _PROSE_WITHIN = 300, 1500
"""More characters than these around a list, or in one piece within it, make a document."""


def text_references(source: Source, layout: str, tell: Tell) -> Iterator[Entry]:
    """`layout` is `auto` or one of `LIST_LAYOUTS`. A long input is read a window at a time."""
    splitter = _Splitter(source, layout, has_pages=False)
    undecided: list[tuple[int, str]] = []
    for window in batches(source.lines(), lambda line: len(line[1]), HEAD_SIZE, _LINES_AT_ONCE):
        window, undecided = undecided + window, []
        may_be_whole = layout == "auto" and not splitter.is_document
        if layout == "lines" or (may_be_whole and are_whole_references(window)):
            yield from splitter.release()
            splitter.summary.whole_lines += len(window)
            if not is_blank(window[-1][1]):  # the next window may continue it
                undecided = [window.pop()]
            yield from line_entries(window)
        else:
            yield from splitter.split(placed(window))
    yield from line_entries(undecided)
    yield from splitter.finish(tell)


def document_references(lines: list[Line], name: str, layout: str, tell: Tell) -> Iterator[Entry]:
    """For a file with a format of its own. A named layout splits the lists that are found in it."""
    source = text_source("\n".join(line.text for line in lines), name)
    splitter = _Splitter(source, layout, has_pages=lines[0].is_measured, is_formatted=True)
    for window in batches(lines, lambda line: len(line.text), 4 * HEAD_SIZE, _LINES_AT_ONCE):
        yield from splitter.split(window)
    yield from splitter.finish(tell)


class _Splitter:
    """Holds a window's last reference back, since the next window may continue it."""

    def __init__(
        self, source: Source, layout: str, has_pages: bool, is_formatted: bool = False
    ) -> None:
        self.summary = Summary(has_pages)
        self._name, self._layout, self._compounds = source.name, layout, Compounds(source)
        self._has_pages, self._is_formatted = has_pages, is_formatted
        self.is_document = has_pages
        self._is_wrapped = self._layout not in ("auto", "lines")
        self._held: list[Line] = []

    def split(self, window: list[Line]) -> Iterator[Entry]:
        self._compounds.notice(line.text for line in window)
        held, self._held = self._held, []
        if held and window and not self._is_formatted:  # blank lines may have ended the last window
            window[0] = window[0]._replace(gap=window[0].number - held[-1].number - 1)
        lines = held + _without_link_lines(without_furniture(window), self._is_formatted)
        if self._layout in SEPARATORS and not self._is_formatted:
            references = self._separated(lines)
        else:
            references = self._found(lines, bool(held))
        may_go_on = bool(references) and references[-1][-1] is lines[-1]
        if may_go_on and (self._layout in SEPARATORS or len(references[-1]) < _LONGEST_HELD):
            self._held = references.pop()
            self._check_size(self._held)
        for reference in references:
            yield from self._entries(reference)

    def release(self) -> Iterator[Entry]:
        if self._held:
            yield from self._entries(self._held)
        self._held = []

    def finish(self, tell: Tell) -> Iterator[Entry]:
        yield from self.release()
        if self.is_document and self.summary.is_empty():
            raise InputError(
                f"{self._name}: no list of references was found; to parse each of "
                "its lines all the same, pass --layout lines"
            )
        if sentence := self.summary.sentence(self.is_document or self._is_formatted):
            tell(f"{self._name}: {sentence}")

    def _separated(self, lines: list[Line]) -> list[list[Line]]:
        """A heading is left out, and the line after it opens a reference."""
        edges = [-1, *(at for at, line in enumerate(lines) if is_heading(line.text)), len(lines)]
        references: list[list[Line]] = []
        for part in filter(None, (lines[above + 1 : below] for above, below in pairwise(edges))):
            for line, opens in zip(part, SEPARATORS[self._layout](part), strict=True):
                if opens or line is part[0]:
                    references.append([])
                references[-1].append(line)
        return references

    def _found(self, lines: list[Line], opens_in_a_list: bool) -> list[list[Line]]:
        lists = find_lists(lines, opens_in_a_list)
        self.is_document = self.is_document or _has_prose(lines, lists)
        is_wrapped = self._layout == "wrapped" or _are_wrapped(lines, lists)
        self._is_wrapped = self._is_wrapped or is_wrapped
        if self._layout in SEPARATORS:
            parts = [lines[found.first : found.last + 1] for found in lists] or [lines]
            found_references = [self._separated(part) for part in parts]
        elif self.is_document or (lists and is_wrapped):
            found_references = [
                [[lines[at] for at in group] for group in found.references] for found in lists
            ]
        else:  # in a bare list of whole lines, even nonsense gets its result
            found_references = [[[line] for line in lines if not is_heading(line.text)]]
        self.summary.add(lines, found_references, opens_in_a_list)
        return list(chain.from_iterable(found_references))

    def _entries(self, lines: list[Line]) -> Iterator[Entry]:
        text = join_lines([line.text for line in lines], self._compounds)
        if self._is_formatted or not self._is_wrapped:
            text = without_link_words(text) or text
        is_free = self._layout not in SEPARATORS and (self._is_wrapped or self.is_document)
        works = separate_works(text) if is_free else [text]
        self.summary.further_works += len(works) - 1
        for work in works:
            yield Entry(work, lines[0].number, {}, lines[0].page if self._has_pages else None)

    def _check_size(self, lines: list[Line]) -> None:
        if len(lines) > MOST_LINES or _size(lines) > LONGEST_ENTRY:
            raise InputError(
                f"{self._name}, line {lines[0].number}: this entry is over the limit of "
                f"{LONGEST_ENTRY:,} characters or {MOST_LINES:,} lines; check --layout"
            )


def _without_link_lines(lines: list[Line], is_formatted: bool) -> list[Line]:
    """In text that shows no sign of the web, a lone `Medline` may be the end of a wrapped line."""
    texts = [without_web_words(line.text) for line in lines]
    is_from_the_web = any(text != line.text for text, line in zip(texts, lines, strict=True))
    if not is_from_the_web and not is_formatted:
        return lines
    return [
        line._replace(text=text, end=line.end - len(line.text) + len(text))
        for text, line in zip(texts, lines, strict=True)
        if text.strip() and not is_only_link_words(text)
    ]


def _are_wrapped(lines: list[Line], lists: list[Found]) -> bool:
    """In a long list of whole lines, a rare join is more likely a slip of the finder's."""
    references = [group for found in lists for group in found.references]
    broken = [lines[at].text for group in references for at in group[:-1]]
    return len(broken) > len(references) / 25 or any(map(dangles, broken))


def _has_prose(lines: list[Line], lists: list[Found]) -> bool:
    if not lists:
        return len(lines) > 1 and _size(lines) > _PROSE_AROUND
    outside = lines[: lists[0].first] + lines[lists[-1].last + 1 :]
    outside = [line for line in outside if not is_heading(line.text)]
    if len(outside) > 1 and _size(outside) > _PROSE_AROUND:
        return True
    between = (lines[above.last + 1 : below.first] for above, below in pairwise(lists))
    return any(len(part) > 2 and _size(part) > _PROSE_WITHIN for part in between)


def _size(lines: Iterable[Line]) -> int:
    return sum(len(line.text) for line in lines)
