"""Sets references and prose in lines, as typesetters and text extractors do, with known roles."""

import random
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence

from scripts.finder.prose import Prose
from sgspen.citations.lists.habits import ASIDE, CONTINUES, OPENS, TEXT
from sgspen.files.lines import Line

_MARKERS = ("[{}] ", "[{}] ", "[{}] ", "{}. ", "{}. ", "{} ", "({}) ", "{}) ", "{}.", "[{}]", "{}")
_HEADINGS = ("References", "REFERENCES", "Bibliography", "7 References", "Works Cited")
_NARROW, _WIDE = frozenset(" .,;:'()[]-ijlftrI"), frozenset("mwABCDEGHKMNOQRUVWXY")
_PIECE = re.compile(r"[^\s/-]*[/-]+\s*|\S+\s*")
_PAGES_FIRST = re.compile(r"\bIn:? (.{10,200}?),? \(?(?:pp?\. )?(\d+[-–]\d+)\)?")
_CLOSING_NUMBERS = re.compile(r"(?<=[a-z]{4})[,.]? (?:pages |pp?\. )?\d{1,3}\b[\d\W]*$")
_UNWRAPPED = 100_000


class Page:
    """One document's lines and their roles. Its habits are drawn at random."""

    def __init__(self, prose: Prose, rng: random.Random) -> None:
        self.prose, self.rng = prose, rng
        self.is_hard = rng.random() < 0.35
        """Its lists are wrapped, and nothing but their words sets the references apart."""
        self.lines: list[Line] = []
        self.roles: list[int] = []
        self.width = rng.choice([rng.randint(42, 70), rng.randint(60, 135)])
        if not self.is_hard and rng.random() < 0.27:
            self.width = _UNWRAPPED
        wraps = self.width != _UNWRAPPED
        self.is_measured = wraps and not self.is_hard and rng.random() < 0.35
        self.is_proportional = self.is_measured or rng.random() < 0.8
        self.is_justified = self.is_measured and rng.random() < 0.7
        self.keeps_spacing = self.is_measured or (not self.is_hard and rng.random() < 0.6)
        self.leading = rng.choice([0, 0, 0, 0, 1])
        self.hyphenates = rng.random() < 0.6
        self.stray_breaks = rng.choice([0, 0, 0.01, 0.05]) if wraps else 0
        self.lost_breaks = rng.choice([0, 0, 0.02, 0.08]) if not self.is_measured else 0
        self.stray_gaps = rng.choice([0, 0, 0, 0.03, 0.15]) if wraps else 0
        self.page_length = rng.randint(25, 70) if wraps else _UNWRAPPED
        self.heads = [prose.running_head() for _ in range(rng.choice([0, 0, 0, 1, 1, 2]))]
        self.citing = rng.choice([0, 0.2, 0.5])
        self.page, self.room = rng.randint(1, 300), rng.randint(1, self.page_length)
        self.is_top = False

    def add_body(self, blocks: int) -> None:
        rng, prose = self.rng, self.prose
        first, gap = rng.choice([(0, 1), (3, 0), (3, 1), (0, 0)])
        for _ in range(blocks):
            kind = rng.choices(range(6), [10, 2, 2, 2, 1.5, 1])[0]
            if kind == 0:
                self._block(prose.paragraph(self.citing), TEXT, first, 0, gap)
            elif kind == 1:
                self._block(prose.heading(), TEXT, rng.choice([0, 0, 20]), 0, 1)
            elif kind == 2:
                single = rng.choice([prose.caption, prose.formula, prose.biography, prose.dates])
                self._block(single(), TEXT, rng.choice([0, 0, 12]), 0, 1)
            elif kind == 3:
                makers = [prose.table, prose.table, prose.contents, prose.index, prose.front_matter]
                for row in rng.choice(makers)():
                    self._block(row, TEXT, rng.choice([0, 2, 8]), 4, 0)
            else:
                item = rng.choice([prose.sentence, prose.sentence, prose.title, prose.address])
                marker = rng.choice([*_MARKERS[3:8], "• ", "- "])
                for number in range(1, rng.randint(3, 8)):
                    self._block(marker.format(number) + item(), TEXT, 0, 3, gap)

    def add_heading(self, text: str | None = None, role: int = TEXT) -> None:
        self._block(text or self.rng.choice(_HEADINGS), role, self.rng.choice([0, 0, 20]), 0, 1)

    def add_list(self, references: Sequence[str]) -> None:
        rng = self.rng
        is_numbered = not self.is_hard and rng.random() < 0.5
        if is_numbered:
            references = self._numbered(rng.sample(references, len(references)))
        elif not self.is_hard and rng.random() < 0.15:
            references = list(map(rng.choice([_keyed, "• {}".format, "- {}".format]), references))
        elif rng.random() < 0.25:
            references = list(_with_dashes(references, rng))
        first, rest = rng.choice([(0, 0), (0, 2), (0, 3), (0, 4), (0, 6), (0, 4), (4, 0)])
        gap = rng.choice([0, 1, 1]) if not self.is_measured else rng.choice([0, 0.2, 0.5, 1])
        marker_alone = is_numbered and rng.random() < 0.12
        link_alone = self.width != _UNWRAPPED and rng.random() < 0.3
        scraps = rng.choice([0, 0, 0, 0.3]) if self.width == _UNWRAPPED else 0
        breaks_at_fields = self.width != _UNWRAPPED and rng.random() < 0.1  # as at links in a PDF
        for position, text in enumerate(references):
            if breaks_at_fields:
                text = re.sub(r"(?<=[,.]) ", lambda _: "\n" if rng.random() < 0.12 else " ", text)
            parts = text.split(" ", 1) if marker_alone and rng.random() < 0.8 else [text]
            if link_alone:
                parts[-1:] = re.split(r" (?=http|URL|doi:|Available)", parts[-1], maxsplit=1)
            # Numbers may be set flush right.
            indent = first + 1 if is_numbered and rest and position < 9 and gap == 0 else first
            if text.startswith(" "):  # where a rule stood
                indent += 9
            self._block(parts[0], OPENS, indent, rest, gap if position else 1)
            for part in parts[1:]:
                self._block(part, CONTINUES, rest, rest, 0)
            if rng.random() < scraps:
                self._block(self.prose.scrap(), ASIDE, first, rest, gap)

    def _numbered(self, references: list[str]) -> list[str]:
        """Physicists and chemists put notes, and several works, under one number."""
        rng, marker = self.rng, self.rng.choice(_MARKERS)
        notes, bundles = rng.choice([0, 0, 0, 0.15]), rng.choice([0, 0, 0, 0.3])
        number = rng.choice([1, 1, 1, 1, 1, rng.randint(2, 150), rng.randint(1400, 2100)])
        numbered = []
        for text in references:
            if rng.random() < notes:
                text = " ".join(self.prose.sentence() for _ in range(rng.randint(1, 3)))
                if self.width != _UNWRAPPED and rng.random() < 0.3:  # a formula falls into lines
                    pieces = [self.prose.formula(5) for _ in range(rng.randint(1, 6))]
                    text = "\n".join([text, *pieces, self.prose.sentence()])
            while rng.random() < bundles:
                between = rng.choice(["; ", "; ", "; b) ", ". (b) ", "; see also "])
                if self.width != _UNWRAPPED and rng.random() < 0.4:
                    between = rng.choice([";\n", "\n"])
                text = text.removesuffix(".") + between + rng.choice(references)
            numbered.append(text if rng.random() < 0.004 else marker.format(number) + text)
            number += 2 if rng.random() < 0.01 else 1
        return numbered

    def _block(self, text: str, role: int, first: float, rest: float, gap: float) -> None:
        indent = first
        for part in text.split("\n"):
            for line, is_full in self._wrapped(part, indent, rest):
                self._line(line, role, indent, gap, is_full)
                role = CONTINUES if role == OPENS else role
                indent, gap = rest, 0

    def _wrapped(self, text: str, indent: float, rest: float) -> Iterator[tuple[str, bool]]:
        line, room = "", self.width - indent
        for piece in _PIECE.findall(text):
            size = self._size(piece)
            is_full = size - 1 > room
            if is_full and self.rng.random() < self.lost_breaks:
                room = self.width - rest
            elif line and (is_full or self.rng.random() < self.stray_breaks / 10):
                cut = min(int(room) - 1, len(piece) - 4)
                if is_full and self.hyphenates and cut >= 2 and piece[: cut + 2].isalpha():
                    line, piece = f"{line}{piece[:cut]}-", piece[cut:]
                yield line.strip(), is_full
                line, room = "", self.width - rest
            line, room = line + piece, room - self._size(piece)
        if line.strip():
            yield line.strip(), False

    def _size(self, text: str) -> float:
        if not self.is_proportional:
            return len(text)
        return sum(0.62 if sign in _NARROW else 1.6 if sign in _WIDE else 1.12 for sign in text)

    def _line(self, text: str, role: int, indent: float, gap: float, is_full: bool) -> None:
        rng = self.rng
        if self.room == 0:
            self._turn_page(role)
        self.room -= 1
        if rng.random() < self.stray_gaps:
            gap = 0 if gap else 1
        gap += self.leading
        if not self.keeps_spacing:
            indent, gap = 0, 0
        elif indent and not self.is_measured and rng.random() < 0.2:
            indent += rng.choice([-1, 1])
        end = indent + (self._size(text) if self.is_measured else len(text))
        if is_full and self.is_justified:
            end = self.width
        self.lines.append(Line(0, text, gap, indent, end, 1, self.is_top, self.is_measured))
        self.roles.append(role)
        self.is_top = False

    def _turn_page(self, role: int) -> None:
        """A document with no heads stands for one from which they have been removed."""
        self.page, self.room = self.page + 1, self.page_length
        for head in self.heads:
            text, indent = head.replace("{page}", str(self.page)), self.rng.choice([0, 0, 30])
            self._line(text, TEXT if role == TEXT else ASIDE, indent, 2, is_full=False)
        self.is_top = self.keeps_spacing and self.rng.random() < 0.8


def make_document(draw_list: Callable[[], list[str]], prose: Prose, rng: random.Random) -> Page:
    """A bare list, a paper with one or two lists, or a text with none."""
    page = Page(prose, rng)
    is_bare = rng.random() < (0.8 if page.is_hard else 0.45)
    if not is_bare:
        page.add_body(rng.randint(1, 25))
        if rng.random() < 0.15:
            return page
    if rng.random() < (0.5 if is_bare else 0.8):
        page.add_heading()
    if rng.random() < 0.08:
        page.add_body(1)
    references = draw_list()
    count = rng.choice([1, 2, 3, 4, 6]) if is_bare and rng.random() < 0.4 else rng.randint(5, 50)
    start = rng.randint(0, max(len(references) - count, 0))
    page.add_list(_worn(references[start : start + count], rng))
    if rng.random() < 0.2:
        if rng.random() < 0.7:
            page.add_heading(rng.choice(["Further reading", prose.subheading()]), ASIDE)
        page.add_list(draw_list()[: rng.randint(2, 12)])
    if not is_bare and rng.random() < 0.7:
        if rng.random() < 0.6:
            page.add_heading(prose.heading())
        page.add_body(rng.randint(1, 10))
    return page


def _worn(references: list[str], rng: random.Random) -> list[str]:
    """Habits that few styles have, and the faults of text taken from a page."""
    if rng.random() < 0.1:  # terse lists are the easiest to take for wrapped ones
        references = sorted(references, key=len)[: len(references) // 2 + 1]
        references.sort(key=str.lower)
    if rng.random() < 0.12:
        references = [_CLOSING_NUMBERS.sub(".", text) or text for text in references]
    if rng.random() < 0.15:
        references = [_PAGES_FIRST.sub(r"Pp. \2 in \1", text) for text in references]
    if rng.random() < 0.3:
        references = [_misprinted(text, rng) if rng.random() < 0.3 else text for text in references]
    if rng.random() < 0.1:
        references = [text.removesuffix(".") for text in references]
    if rng.random() < 0.05:
        references = [text.replace(". ", ".").replace(", ", ",") for text in references]
    if rng.random() < 0.05:
        references = [re.sub(r"^[^\d\"“]{4,60}", lambda m: m[0].upper(), t) for t in references]
    if rng.random() < 0.06:
        references = [
            f"{text} {rng.choice(['[CrossRef]', 'Medline', '12, 14'])}" for text in references
        ]
    if rng.random() < 0.08:
        references = [
            f"{text} arXiv:{rng.randint(701, 2412):04}.0{len(text)}1" for text in references
        ]
    return references


def _misprinted(text: str, rng: random.Random) -> str:
    words = text.split()
    at = rng.randrange(len(words))
    kind = rng.randrange(4)
    if kind == 0 and len(words) > 8:
        del words[max(len(words) - rng.randint(1, 5), 6) :]
    elif kind == 1:
        words[at] = words[at].rstrip(".,") or "-"
    elif kind == 2:
        words[at] += rng.choice(".,")
    else:
        words.insert(at, rng.choice(["´", "9", "*", "l", "¨"]))
    return " ".join(words)


def _keyed(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return f"[{re.sub('[^A-Za-z]', '', letters)[:3].title() or 'Ano'}{len(text) % 100:02}] {text}"


def _with_dashes(references: Sequence[str], rng: random.Random) -> Iterator[str]:
    """A rule stands for the author above, and text extractors may lose it."""
    dash = rng.choice(["———", "———", "—", "---", "--", "-", "______", "", ""])
    for position, text in enumerate(references):
        names = re.match(
            r"\D{4,60}?(?=[.,]? \(?\d{4}|[.,] [“\"]|\. \w{2,} |, [A-Z]\w+,| &| and )", text
        )
        if position and names and rng.random() < 0.25:
            text = dash + text[names.end() :] if dash else " " + text[names.end() :].lstrip(" .,")
        yield text
