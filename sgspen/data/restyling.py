"""Style augmentation: fields that a model found, written again in other styles.

The new references are labelled by the model and by templates; no gold label is involved.
"""

import random
import re
import string
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from pathlib import Path

import yaml

from sgspen.citations.building import to_records
from sgspen.citations.record import Record
from sgspen.errors import InputError
from sgspen.tagger.results import Parse
from sgspen.text.examples import Example, join_fields

_TEMPLATE_SHARE = 0.65
"""Of the references, if templates are given. The grammar writes the rest."""
_SLOT = re.compile(r"\{(\w+)(?::(\w+))?\}")
_FIELD = re.compile(r"<([a-z]+)>")
_MEETING = re.compile(r"Proc|Conf|Workshop|Symposium|Meeting")
_JOURNAL = re.compile(r"Journal|Zeitschrift|Revue|Review")
_PLAIN_NAME = re.compile(r"[^\W\da-z][^\d<>{}\[\]()\"“”;/]{1,70}")
"""A journal, publisher or place with anything else in it has likely swallowed another field."""
_FAMILY = re.compile(r"(?:[A-ZÀ-Ž][a-zß-ž]*[ '’-]?){0,2}[A-ZÀ-Ž][a-zß-ž]+")
_GIVEN = re.compile(r"[A-ZÉ][a-zß-ž]+")
_LOWER_WORD = re.compile(r"(?<![\w’'])(?!(?:an?|and|the|of|in|on|for|to|with|by|from|as|at)\b)\w")
_CAPITALISED_WORD = re.compile(r"(?<=[^.:?] )[A-Z][a-z]+\b")
_DOUBLED_STOP = re.compile(r"(?<=[^ .][.?!])\.(?!\.)|(?<=[?!]),(?=[”\"])")
_TO_CYRILLIC = str.maketrans(
    string.ascii_letters, "абцдефгхийклмнопярстувшжызАБЦДЕФГХИЮКЛМНОПЯРСТУВШЖЭЗ"
)

# The first name's form, the others', the separator, and the last separator.
NameStyle = tuple[str, str | None, str, str]
_GIVEN_FIRST: list[NameStyle] = [
    ("{spaced} {family}", None, ", ", " and "),
    ("{spaced} {family}", None, ", ", ", and "),
    ("{dotted} {family}", None, ", ", " & "),
    ("{dotted} {family}", None, ", ", ", "),
    ("{spaced} {family}", None, "; ", "; and "),
    ("{forenames} {family}", None, ", ", " and "),
    ("{forenames} {family}", None, ", ", ", and "),
    ("{forenames} {family}", None, ", ", ", "),
]
_VANCOUVER: list[NameStyle] = [("{family} {bare}", None, ", ", ", ")]
_CAPITALS: list[NameStyle] = [
    ("{family:upper}, {spaced}", None, "; ", "; "),
    ("{family:upper}, {dotted}", None, ", ", " & "),
    ("{family:upper}, {forenames}", None, "; ", "; "),
]
_FAMILY_FIRST: list[NameStyle] = [
    ("{family}, {spaced}", None, ", ", ", & "),
    ("{family}, {dotted}", None, ", ", " and "),
    ("{family}, {dotted}", None, ", ", ", "),
    ("{family}, {spaced}", None, "; ", "; "),
    ("{family}, {spaced}", "{spaced} {family}", ", ", ", and "),
    ("{family}, {forenames}", "{forenames} {family}", ", ", ", and "),
    ("{family}, {forenames}", "{forenames} {family}", ", ", " and "),
    ("{family}, {forenames}", None, "; ", "; "),
    ("{family} {dotted}", None, ", ", ", "),
    ("{family:upper} {forenames}", None, ", ", " et "),
    *_VANCOUVER,
]


def restyle(
    parses: Iterable[Parse], count: int, seed: int, templates: Sequence[str] = ()
) -> list[Example]:
    """Invent `count` labelled references from the fields of `parses`.

    `templates` are more references in the notation of `styles.yaml`, to use beside its own.
    """
    writer = _Writer(_stock(to_records(parses)), seed)
    return [writer.reference(templates) for _ in range(count)]


def _values(record: Record) -> Iterator[tuple[str, str]]:
    is_book = record.publisher and not record.booktitle
    # A second sentence is often a series or publisher that the teacher missed.
    yield "book_title" if is_book else "title", re.split(r"(?<=\w{3})\. ", record.title)[0]
    yield "booktitle", record.booktitle
    if _MEETING.search(record.booktitle):
        yield "meeting", record.booktitle
    for name in ("journal", "publisher", "institution", "location"):
        if _PLAIN_NAME.fullmatch(value := getattr(record, name)):
            yield name, value
    if _PLAIN_NAME.fullmatch(record.journal) and record.journal.count(" ") < 4:
        yield "short_journal", record.journal
    if _PLAIN_NAME.fullmatch(record.journal) and _JOURNAL.search(record.journal):
        yield "named_journal", record.journal
    if record.location.isalpha():
        yield "town", record.location
    for person in record.author:
        if person.given and _FAMILY.fullmatch(person.family):
            yield "family", person.family
        for word in person.given.split():
            if _GIVEN.fullmatch(word):
                yield "given", word
    for word in re.findall(r"\b[a-z]{4,}\b", record.title):
        yield "word", word
    for word in _CAPITALISED_WORD.findall(record.title):
        if len(word) > 4:
            yield "capitalised_word", word


def _stock(records: Iterable[Record]) -> dict[str, list[str]]:
    found: dict[str, set[str]] = {}
    for record in records:
        for name, value in _values(record):
            if value and not re.search(r"[<>{}]", value):
                found.setdefault(f"found_{name}", set()).add(value)
    places = found.get("found_location", set())
    for name in ("found_publisher", "found_institution", "found_journal"):
        # The teacher sometimes leaves a place at the end of the field before it.
        found[name] = {v for v in found.get(name, ()) if not places & set(v.split(", ")[1:])}
    return {name: sorted(values) for name, values in found.items()}


class _Writer:
    def __init__(self, stock: dict[str, list[str]], seed: int) -> None:
        self.stock, self.random, self.cyrillic = stock, random.Random(seed), False
        self.grammar: dict[str, tuple[list[str], list[float] | None]] = {}
        path = Path(__file__).with_name("styles.yaml")
        for name, lines in yaml.safe_load(path.read_bytes()).items():
            weights = list(accumulate(lines.values())) if isinstance(lines, dict) else None
            self.grammar[name] = list(lines), weights
        between, choice = self.random.randint, self.random.choice
        many = (1, 1, 1, 2, 2, 3, 3, 4, 5, 7, 12)
        self.makers: dict[str, Callable[[], object]] = {
            "people": lambda: self.people(_GIVEN_FIRST + _FAMILY_FIRST, many),
            "vancouver_people": lambda: self.people(_VANCOUVER, (1, 2, 3, 4, 5, 6, 6)),
            "capital_people": lambda: self.people(_CAPITALS, (1, 1, 1, 2, 3, 5)),
            "editors": lambda: self.people(_GIVEN_FIRST * 2 + _FAMILY_FIRST[:3], (1, 2, 2, 3)),
            "person": lambda: self.people(_GIVEN_FIRST, (1,)),
            "family": self.family,
            "given": lambda: self.name("found_given"),
            "initial": lambda: self.name("found_given")[0],
            "forenames": lambda: self.expand(choice(["{given}"] * 3 + ["{given} {initial}."])),
            "bare": lambda: "".join(self.initials()),
            "dotted": lambda: ".".join(self.initials()) + ".",
            "spaced": lambda: ". ".join(self.initials()) + ".",
            "spliced_title": lambda: self.spliced("found_title"),
            "spliced_book_title": lambda: self.spliced("found_book_title"),
            "word": lambda: self.found("found_word"),
            "words": lambda: self.words(between(2, 6)),
            "phrase": lambda: _capitalised(self.words(between(2, 8))),
            "topic": lambda: _title_case(self.words(choice([1, 2, 2, 2, 3, 3, 4]))),
            "shortened": lambda: self.found("found_word")[: between(3, 6)].title() + ".",
            "han": lambda: "".join(chr(between(0x4E00, 0x9FA5)) for _ in range(between(2, 9))),
            "a_year": lambda: between(choice([1850, 1960, 1990, 2005, 2005]), 2030),
            "day": lambda: between(1, 28),
            "small": lambda: between(1, choice([6, 12, 24])),
            "number": lambda: between(10, choice([99, 99, 600])),
            "four": lambda: between(1000, choice([2600, 9999, 9999])),
            "digits": lambda: f"{between(0, 399_999):06d}",
            "range": lambda: self.page_range(5),
            "shorter_range": lambda: self.page_range(2),
            "shortest_range": lambda: self.page_range(1),
            "letter": lambda: choice("ABCD"),
            "acronym": lambda: "".join(
                self.random.choices(string.ascii_uppercase, k=between(3, 5))
            ),
        }

    def reference(self, templates: Sequence[str]) -> Example:
        template = "{reference}"
        if templates and self.chance(_TEMPLATE_SHARE):
            template = self.random.choice(templates)
        self.cyrillic = bool(re.search("[а-яТС]", template)) and self.chance(0.5)
        text = self.expand(template)
        if self.chance(0.04):
            marker = self.random.choice(["[{number}] ", "{small}. ", "{number} ", "{small} "])
            text = text.replace(">", f">{self.expand(marker)}", 1)
        parts = _FIELD.split(self.damaged(_DOUBLED_STOP.sub("", text)))
        fields = parts[2::2]
        if self.chance(0.005):
            fields = [field.upper() for field in fields]
        return join_fields(list(zip(parts[1::2], fields, strict=True)))

    def expand(self, template: str) -> str:
        return _SLOT.sub(self.fill, template)

    def fill(self, slot: re.Match[str]) -> str:
        name, case = slot.groups()
        if name in self.grammar:
            lines, weights = self.grammar[name]
            text = self.expand(self.random.choices(lines, cum_weights=weights)[0])
        else:
            text = str(self.makers[name]()) if name in self.makers else self.found(name)
        if case == "upper":
            return text.upper()
        if case == "title":
            return _title_case(text)
        if name in ("title", "work", "proceedings", "journal") and self.chance(0.15):
            return _CAPITALISED_WORD.sub(lambda word: word[0].lower(), text)
        return text

    def found(self, name: str) -> str:
        if not self.stock.get(name):
            raise InputError(f"the teacher found too few kinds of field to restyle: no {name[6:]}")
        text = self.random.choice(self.stock[name])
        return text.translate(_TO_CYRILLIC) if self.cyrillic else text

    def family(self) -> str:
        """Now and then a word of a title, since people write about people too."""
        return (
            self.found("found_capitalised_word") if self.chance(0.06) else self.name("found_family")
        )

    def name(self, stock: str) -> str:
        """Often the halves of two, since most names that a model meets are new to it."""
        name = self.found(stock)
        if self.chance(0.7):
            return name
        other = self.found(stock)
        return name[: len(name) // 2 + 1] + other[len(other) // 2 + 1 :]

    def spliced(self, stock: str) -> str:
        """The start of one title and the end of another, which a model can't learn by heart."""
        start, end = self.found(stock).split(), self.found(stock).split()
        return " ".join(start[: len(start) // 2 + 1] + end[len(end) // 2 :])

    def words(self, count: int) -> str:
        """A run of a title's words that neither starts nor ends with a small one."""
        words = re.findall(r"[^\W\d_]+", self.found("found_title").lower())
        start = self.random.randrange(max(1, len(words) - count + 1))
        run = re.search(r"\w{4}.*\w{4}|\w{4,}", " ".join(words[start : start + count]))
        return run[0] if run else self.found("found_word")

    def initials(self) -> list[str]:
        return [self.found("found_given")[0] for _ in range(self.random.choice([1, 1, 1, 2, 2, 3]))]

    def people(self, styles: list[NameStyle], counts: tuple[int, ...]) -> str:
        first, other, separator, last = self.random.choice(styles)
        forms = [first] + [other or first] * (self.random.choice(counts) - 1)
        written = list(map(self.expand, forms))
        if self.chance(0.08):
            return separator.join(written) + self.random.choice([" et al.", ", et al."])
        if len(written) > 6 and self.chance(0.15):
            last = self.random.choice([", . . . ", ", … ", ", ... ", ", ... & "])
        return last.join(filter(None, [separator.join(written[:-1]), written[-1]]))

    def page_range(self, digits: int) -> str:
        """The last page keeps at least so many digits, and all that differ from the first's."""
        first = self.random.randint(1, self.random.choice([99, 500, 500, 2500, 12_000]))
        last = first + self.random.randint(1, self.random.choice([12, 35]))
        while first // 10**digits != last // 10**digits:
            digits += 1
        return f"{first}{self.random.choice(['-'] * 9 + ['--', ' - '])}{str(last)[-digits:]}"

    def damaged(self, text: str) -> str:
        """What copying from a PDF, or careless typing, does."""
        if self.chance(0.12):
            text = text.removesuffix(".")
        if self.chance(0.04):  # a line break's hyphen
            text = self.once(r"(?<= [a-z]{3})(?=[a-z]{3})", "- ", text)
        if self.chance(0.03):  # lost punctuation
            text = self.once(r"[.,](?= <)", "", text)
        if self.chance(0.03):  # a lost space
            text = self.once(r"(?<=[.,:;]) ", "", text)
        if self.chance(0.1):  # spaces between all fields, as in labelled files
            text = re.sub(r"(?<=[^ ])(?=<[a-z]+>)", " ", text)
        return text

    def once(self, pattern: str, replacement: str, text: str) -> str:
        if not (places := list(re.finditer(pattern, text))):
            return text
        start, end = self.random.choice(places).span()
        return text[:start] + replacement + text[end:]

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _title_case(text: str) -> str:
    return _capitalised(_LOWER_WORD.sub(lambda letter: letter[0].upper(), text))
