"""A reference as structured data."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Name(NamedTuple):
    """A person, or an organisation, which has only `literal`."""

    family: str = ""
    given: str = ""
    particle: str = ""
    suffix: str = ""
    literal: str = ""

    def surname(self) -> str:
        """`van Dalen`"""
        return f"{self.particle} {self.family}" if self.particle else self.family

    def inverted(self) -> str:
        """`van Dalen, K., Jr.`"""
        return self.literal or ", ".join(filter(None, (self.surname(), self.given, self.suffix)))


class Date(NamedTuple):
    year: int
    month: int | None = None
    day: int | None = None

    def parts(self) -> list[int]:
        return [part for part in self if part]

    def iso(self) -> str:
        """`2003`, `2003-05` or `2003-05-17`."""
        return "-".join(f"{part:02d}" for part in self.parts())


@dataclass(slots=True)
class Record:
    """Trimmed fields. Text that fits no other field is in `notes`.

    `type` is a CSL type. `et_al` names the roles, such as `author`, whose list was cut short.
    `genre` and `number` are the halves of "Technical Report 12".
    """

    text: str = ""
    confidence: float = 0.0
    type: str = "document"
    marker: str = ""
    author: list[Name] = field(default_factory=list)
    editor: list[Name] = field(default_factory=list)
    translator: list[Name] = field(default_factory=list)
    et_al: list[str] = field(default_factory=list)
    title: str = ""
    journal: str = ""
    booktitle: str = ""
    date: Date | None = None
    accessed: Date | None = None
    volume: str = ""
    issue: str = ""
    pages: str = ""
    edition: str = ""
    publisher: str = ""
    institution: str = ""
    location: str = ""
    genre: str = ""
    number: str = ""
    doi: str = ""
    url: str = ""
    arxiv: str = ""
    isbn: str = ""
    pmid: str = ""
    notes: list[str] = field(default_factory=list)

    def roles(self) -> dict[str, list[Name]]:
        return {"author": self.author, "editor": self.editor, "translator": self.translator}

    def et_al_notes(self) -> list[str]:
        """For the formats that have no mark for a shortened list."""
        return [f"The list of {role}s ends with et al." for role in self.et_al]
