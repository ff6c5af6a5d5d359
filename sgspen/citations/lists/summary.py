"""Says where in an input its references were found, and what was left out."""

from typing import NamedTuple

from sgspen.citations.lists.patterns import is_heading
from sgspen.files.lines import Line

_MOST_NAMED = 8


class _Place(NamedTuple):
    references: int
    first: int
    last: int


class Summary:
    """Places are pages if the input `has_pages`, and else lines."""

    def __init__(self, has_pages: bool) -> None:
        self.whole_lines = 0
        """How many lines were each taken for a reference, with no search."""
        self.further_works = 0
        """How many works shared a number with the one before."""
        self._has_pages = has_pages
        self._places: list[_Place] = []
        self._left_out: list[int] = []
        self._left_out_count = 0

    def add(self, lines: list[Line], lists: list[list[list[Line]]], repeats_last: bool) -> None:
        """`repeats_last` says that the first of the lines opens a reference already counted."""
        for references in filter(None, lists):
            first, last = references[0][0], references[-1][-1]
            place = _Place(len(references), self._place(first), self._place(last))
            if repeats_last and first is lines[0]:
                earlier = self._places.pop()
                place = _Place(earlier.references + place.references - 1, earlier.first, place.last)
            self._places.append(place)
        used = {id(line) for references in lists for group in references for line in group}
        others = [line for line in lines if id(line) not in used and not is_heading(line.text)]
        self._left_out_count += len(others)
        self._left_out = [*self._left_out, *(line.number for line in others)][:_MOST_NAMED]

    def is_empty(self) -> bool:
        return not self._places and not self.whole_lines

    def sentence(self, is_document: bool) -> str | None:
        """Of a bare list from which nothing was left out, there is nothing to say."""
        if not is_document and not self._left_out_count:
            return None
        parts = [self._describe(place) for place in self._places[:_MOST_NAMED]]
        if rest := sum(place.references for place in self._places[_MOST_NAMED:]):
            parts.append(f"{rest:,} further on")
        if self.whole_lines:
            parts.append("a long run of references on a line each")
        sentence = f"found {', '.join(parts)}"
        if self.further_works:
            sentence += f", and {self.further_works:,} more that shared a number"
        if is_document:
            return sentence
        numbers = ", ".join(map(str, self._left_out))
        if more := self._left_out_count - len(self._left_out):
            numbers += f" and {more:,} more"
        plural = "s" if self._left_out_count > 1 else ""
        return f"{sentence}; left out line{plural} {numbers} (--layout sets the finder aside)"

    def _place(self, line: Line) -> int:
        return line.page if self._has_pages else line.number

    def _describe(self, place: _Place) -> str:
        unit = "page" if self._has_pages else "line"
        count = "1 reference" if place.references == 1 else f"{place.references:,} references"
        if place.first == place.last:
            return f"{count} on {unit} {place.first}"
        return f"{count} on {unit}s {place.first}-{place.last}"
