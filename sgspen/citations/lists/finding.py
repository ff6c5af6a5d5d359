"""Groups lines into references, by the roles that the finder's network gives them."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sgspen.citations.lists.counting import numbered_runs
from sgspen.citations.lists.cues import Cues, Floats, around
from sgspen.citations.lists.habits import ASIDE, CONTINUES, OPENS, TEXT
from sgspen.citations.lists.network import bundled_finder
from sgspen.citations.lists.patterns import has_year
from sgspen.files.lines import Line

# Costs, in log-probability, that keep a few odd lines from starting or ending a list.
_START, _START_UNDER_A_HEADING, _END, _TEXT_IN_A_LIST = 10.0, 0.0, 4.0, -3.0
_FLOOR = 1e-3
"""No one line is believed more than this allows."""
_BENEFIT_OF_DOUBT = 0.1
"""Within a list, a line is kept if it has this chance of being part of a reference."""
_NEVER_WRAPPED = 1000
"""A line of more characters is joined to no other."""
_LONG_REFERENCE = 2000
_UNDER_A_HEADING = 4
_INTERRUPTION = 120
"""A list may go on after this many lines, as after a page of figures."""
_LARGE_LIST, _SHORTEST_RUN, _LONGEST_NOTE = 15, 3, 30


class Found(NamedTuple):
    """One list: the positions of each reference's lines."""

    references: list[list[int]]
    is_headed: bool

    @property
    def first(self) -> int:
        return self.references[0][0]

    @property
    def last(self) -> int:
        return self.references[-1][-1]


def find_lists(lines: list[Line], opens_in_a_list: bool = False) -> list[Found]:
    """`opens_in_a_list` says that the first line is known to open a reference."""
    if not lines:
        return []
    roles, cues = bundled_finder().roles(lines)
    _follow_numbers(roles, cues, lines)
    for position, line in enumerate(lines):
        if len(line.text) > _NEVER_WRAPPED:
            _move(roles[position : position + 2], CONTINUES, OPENS)
    is_headed = around(cues.is_heading, _UNDER_A_HEADING)[:, :_UNDER_A_HEADING].max(axis=1)
    is_headed[0] = opens_in_a_list
    start_costs = np.where(is_headed, _START_UNDER_A_HEADING, _START)
    start_costs[0] = _START_UNDER_A_HEADING
    lists = []
    for start, stop in _stretches(roles, start_costs.tolist()):
        references = _references(roles, cues.is_heading, start, stop)
        if not references:
            continue
        found = Found(references, bool(is_headed[references[0][0]]))
        if _is_credible(found, lines):
            lists.append(found)
    return _without_footnotes(lists)


def _follow_numbers(roles: Floats, cues: Cues, lines: list[Line]) -> None:
    """In a run of numbers that is a list of references, each opens one, even if it is a note."""
    indents = np.array([line.indent for line in lines])
    is_settled = np.zeros(len(roles), bool)
    for run in numbered_runs(cues.markers):
        span = slice(run[0], run[-1] + 1)
        if len(run) < _SHORTEST_RUN or is_settled[span].any() or roles[run, OPENS].mean() < 0.4:
            continue
        is_settled[span] = True
        # A list of whole lines may have some with no number.
        unnumbered = np.setdiff1d(range(run[0], run[-1]), run)
        hangs = indents[unnumbered] > np.median(indents[run]) + 1
        is_wrapped = np.maximum(roles[unnumbered, CONTINUES], hangs).sum() > 0.1 * len(unnumbered)
        for above, below in pairwise(run):
            is_next = cues.markers[below].number == (cues.markers[above].number or 0) + 1
            if is_wrapped and is_next:
                between = roles[above + 1 : below]
                # At a page's end, footnotes or a caption may come between two numbers.
                is_unbroken = not any(line.is_top for line in lines[above + 1 : below + 1])
                is_one_item = is_unbroken and len(between) <= _LONGEST_NOTE
                for role in (OPENS, TEXT) if is_one_item else (OPENS,):
                    _move(between, role, CONTINUES)
        roles[run] = np.eye(roles.shape[1])[OPENS]


def _move(roles: Floats, ruled_out: int, instead: int) -> None:
    roles[:, instead] += roles[:, ruled_out]
    roles[:, ruled_out] = 0


def _stretches(roles: Floats, start_costs: list[float]) -> list[tuple[int, int]]:
    """The likeliest cut of the lines into lists and other text, by the Viterbi algorithm."""
    opening = np.log(roles[:, OPENS] + _FLOOR).tolist()
    outside = np.log(roles[:, TEXT] + roles[:, ASIDE] + _FLOOR).tolist()
    listed = 1 - roles[:, TEXT] + roles[:, TEXT] * np.exp(_TEXT_IN_A_LIST)
    inside = np.log(listed).tolist()
    best_out, best_in = 0.0, -np.inf
    switches = []
    for position, cost in enumerate(start_costs):
        staying, entering = best_in + inside[position], best_out - cost + opening[position]
        leaving = best_in - _END
        switches.append((leaving > best_out, entering > staying))
        best_out, best_in = max(best_out, leaving) + outside[position], max(staying, entering)
    stretches, stop, is_in = [], len(switches), best_in > best_out
    for position in reversed(range(len(switches))):
        has_left, has_entered = switches[position]
        if is_in and has_entered:
            stretches.append((position, stop))
            is_in = False
        elif not is_in and has_left:
            stop, is_in = position, True
    return stretches[::-1]


def _references(roles: Floats, is_heading: np.ndarray, start: int, stop: int) -> list[list[int]]:
    references: list[list[int]] = []
    for position in range(start, stop):
        role = roles[position]
        if role[OPENS] + role[CONTINUES] < _BENEFIT_OF_DOUBT:
            continue
        if references and role[CONTINUES] > role[OPENS]:
            references[-1].append(position)
        elif not is_heading[position]:
            references.append([position])
    return references


def _is_credible(found: Found, lines: list[Line]) -> bool:
    """Text unlike any that the network has seen, such as a program's code, can mislead it."""
    texts = [" ".join(lines[at].text.strip() for at in group) for group in found.references]
    modest = [text for text in texts if len(text) < _LONG_REFERENCE]
    if 2 * len(modest) < len(texts):
        return False
    is_most_of_the_text = 2 * (found.last - found.first + 1) > len(lines)
    if found.is_headed or (is_most_of_the_text and not lines[0].is_measured):
        return True
    cited = sum(_could_be_cited(text) for text in modest)
    return cited >= max(_SHORTEST_RUN, len(texts) / 2)


def _could_be_cited(text: str) -> bool:
    is_mostly_words = 3 * sum(map(str.isalpha, text)) > len(text)
    return is_mostly_words and (has_year(text) or "://" in text or "arXiv" in text)


def _without_footnotes(lists: list[Found]) -> list[Found]:
    """Beside a real list, a few references under no heading are a page's notes, or a slip."""
    largest = max((len(found.references) for found in lists), default=0)
    has_headed = any(found.is_headed for found in lists)
    kept: list[Found] = []
    for found in lists:
        size = len(found.references)
        resumes = bool(kept) and found.first - kept[-1].last < _INTERRUPTION
        is_large = size >= _LARGE_LIST or (not has_headed and 3 * size >= largest)
        if found.is_headed or resumes or is_large:
            kept.append(found)
    return kept
