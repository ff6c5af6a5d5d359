"""Style augmentation: fields that a model found, written again in other styles.

The new references are labelled by the model and the grammar in `styles.yaml`; no gold label
is involved.
"""

import random
import re
import string
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import yaml

from sgspen.citations.building import to_records
from sgspen.citations.record import Name, Record
from sgspen.errors import InputError
from sgspen.tagger.results import Parse
from sgspen.text.examples import Example, join_fields

_CONFIDENT = 0.75
_SLOT = re.compile(r"\{(\w+)\}")
_FIELD = re.compile(r"<([a-z]+)>")
_MEETING = re.compile(r"Proc|Conf|Workshop|Symposium|Meeting")
_JOURNAL = re.compile(r"Journal|Zeitschrift|Revue|Review")

# The first name's form, the others', the separator, and the last separator.
_GIVEN_FIRST = [
    ("{spaced} {family}", None, ", ", " and "),
    ("{spaced} {family}", None, ", ", ", and "),
    ("{dotted} {family}", None, ", ", " & "),
    ("{dotted} {family}", None, ", ", ", "),
    ("{spaced} {family}", None, "; ", "; and "),
    ("{given} {family}", None, ", ", " and "),
    ("{given} {family}", None, ", ", ", and "),
    ("{given} {family}", None, ", ", ", "),
]
_FAMILY_FIRST = [
    ("{family}, {spaced}", None, ", ", ", & "),
    ("{family}, {dotted}", None, ", ", " and "),
    ("{family}, {dotted}", None, ", ", ", "),
    ("{family}, {spaced}", None, "; ", "; "),
    ("{family}, {spaced}", "{spaced} {family}", ", ", ", and "),
    ("{family}, {given}", "{given} {family}", ", ", ", and "),
    ("{family}, {given}", "{given} {family}", ", ", " and "),
    ("{family}, {given}", None, "; ", "; "),
    ("{family} {bare}", None, ", ", ", "),
    ("{family} {bare}", None, ", ", ", "),
    ("{family} {dotted}", None, ", ", ", "),
    ("{capitals} {given}", None, ", ", " et "),
]


def restyle(parses: Iterable[Parse], count: int, seed: int) -> list[Example]:
    """Invent `count` labelled references from the parses whose every span is confident."""
    sure = (p for p in parses if all(span.confidence >= _CONFIDENT for span in p.spans))
    writer = _Writer(_stock(to_records(sure)), seed)
    return [writer.reference() for _ in range(count)]


def _stock(records: Iterable[Record]) -> dict[str, list[Any]]:
    found: dict[str, set[Any]] = {}
    for record in records:
        is_book = bool(record.publisher) and not record.booktitle
        values = {
            "book_title" if is_book else "title": record.title,
            "meeting": record.booktitle * bool(_MEETING.search(record.booktitle)),
            "short_journal": record.journal * (record.journal.count(" ") < 4),
            "named_journal": record.journal * bool(_JOURNAL.search(record.journal)),
        }
        for name in ("journal", "booktitle", "publisher", "institution", "location"):
            values[name] = getattr(record, name)
        for name, value in values.items():
            found.setdefault(name, set()).update([value] * (not _FIELD.search(value)))
        people = {name for name in record.author if name.family and name.given}
        found.setdefault("name", set()).update(people)
        found.setdefault("word", set()).update(re.findall(r"\b[a-z]{4,}\b", record.title))
    stock = {name: sorted(filter(None, values)) for name, values in found.items()}
    if not ({"title", "book_title"} <= stock.keys() and all(stock.values())):
        raise InputError("the teacher found too few kinds of field to restyle")
    stock["full_name"] = [name for name in stock["name"] if name.given[1:2].islower()]
    return stock


class _Writer:
    def __init__(self, stock: dict[str, list[Any]], seed: int) -> None:
        self.stock, self.random = stock, random.Random(seed)
        self.grammar = yaml.safe_load(Path(__file__).with_name("styles.yaml").read_bytes())
        between, capital = self.random.randint, lambda: self.random.choice(string.ascii_uppercase)
        self.makers: dict[str, Callable[[], Any]] = {
            "people": lambda: self.people(_GIVEN_FIRST + _FAMILY_FIRST, (1, 1, 1, 2, 2, 3, 4, 7)),
            "editors": lambda: self.people(_GIVEN_FIRST * 2 + _FAMILY_FIRST[:3], (1, 2, 2, 3)),
            "person": lambda: self.people(_GIVEN_FIRST, (1,)),
            "a_year": lambda: between(self.random.choice([1850, 1960, 1990, 2005]), 2030),
            "day": lambda: between(1, 28),
            "small": lambda: between(1, 24),
            "number": lambda: between(10, self.random.choice([99, 600])),
            "four": lambda: between(1000, self.random.choice([2600, 9999])),
            "digits": lambda: f"{between(0, 399_999):06d}",
            "range": self.page_range,
            "letter": lambda: self.random.choice("ABCD"),
            "acronym": lambda: "".join(capital() for _ in range(between(3, 5))),
        }

    def reference(self) -> Example:
        text = self.expand("{reference}")
        if self.chance(0.08):
            marker = self.expand(self.random.choice(["[{number}] ", "{small}. ", "({number}) "]))
            text = text.replace(">", f">{marker}", 1)
        parts = _FIELD.split(self.damaged(re.sub(r"(?<=[.?])\.", "", text)))
        fields = parts[2::2]
        if self.chance(0.01):
            fields = [field.upper() for field in fields]
        return join_fields(list(zip(parts[1::2], fields, strict=True)))

    def expand(self, template: str) -> str:
        def fill(slot: re.Match[str]) -> str:
            if slot[1] in self.grammar:
                return self.expand(self.random.choice(self.grammar[slot[1]]))
            if slot[1] in self.makers:
                return str(self.makers[slot[1]]())
            return self.random.choice(self.stock[slot[1]])

        return _SLOT.sub(fill, template)

    def damaged(self, text: str) -> str:
        """What copying from a PDF, or careless typing, does."""
        if self.chance(0.15):
            text = text.removesuffix(".")
        if self.chance(0.06):  # a line break's hyphen
            text = self.once(r"(?<= [a-z]{3})(?=[a-z]{3})", "- ", text)
        if self.chance(0.05):  # lost punctuation
            text = self.once(r"[.,](?= <)", "", text)
        if self.chance(0.05):  # a lost space
            text = self.once(r"(?<=[.,:;]) ", "", text)
        return text

    def once(self, pattern: str, replacement: str, text: str) -> str:
        if not (places := list(re.finditer(pattern, text))):
            return text
        start, end = self.random.choice(places).span()
        return text[:start] + replacement + text[end:]

    def people(self, styles: list[Any], counts: tuple[int, ...]) -> str:
        first, other, separator, last = self.random.choice(styles)
        names = self.stock["full_name"] if "given" in first else self.stock["name"]
        chosen = self.random.choices(names or self.stock["name"], k=self.random.choice(counts))
        written = [_written(name, other if i and other else first) for i, name in enumerate(chosen)]
        if self.chance(0.06):
            return separator.join(written) + self.random.choice([" et al.", ", et al."])
        return last.join(filter(None, [separator.join(written[:-1]), written[-1]]))

    def page_range(self) -> str:
        first = self.random.randint(1, self.random.choice([99, 500, 500, 2500]))
        last = str(first + self.random.randint(1, 35))
        return f"{first}-{last[-2:] if self.chance(0.15) else last}"

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability


def _written(name: Name, form: str) -> str:
    letters = [letter for letter in name.given if letter.isupper()][:3] or [name.given[0]]
    family = f"{name.particle} {name.family}".strip()
    return form.format(
        family=family,
        capitals=family.upper(),
        given=name.given,
        bare="".join(letters),
        dotted="".join(f"{letter}." for letter in letters),
        spaced=" ".join(f"{letter}." for letter in letters),
    )
