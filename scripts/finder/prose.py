"""Makes what stands around a list of references: paragraphs, headings, tables, notes and so on."""

import random
import re
from collections.abc import Sequence

_SECTIONS = (
    *("Introduction", "Methods", "Results", "Discussion", "Conclusions", "Abstract", "Appendix"),
    *("Acknowledgments", "Acknowledgements", "Appendix A", "Related Work", "Funding", "Index"),
    *("Supplementary Material", "Author Contributions", "Figure Legends", "Notes", "Contents"),
)
_SUBHEADINGS = ("Books", "Articles", "Archives", "Web sites", "Reports", "Journal Articles")
_SYMBOLS = [*"=+−×∑∫≤αβγθλσπ∂()[]|/^,,", *"xyznijktfTNEPL", "log", "exp", "max", "0", "1", "2"]
_MONTHS = ("January", "March", "May", "June", "Aug.", "October", "Dec")


class Prose:
    """`sentences` are real ones. Names and phrases come from the `references`."""

    def __init__(
        self, sentences: Sequence[str], references: Sequence[str], rng: random.Random
    ) -> None:
        self.sentences, self.references, self.rng = sentences, references, rng
        self.surnames = [
            found[1] for text in references if (found := re.match(r"([A-Z]\w{2,}), ", text))
        ]
        titles = (re.findall(r"[A-Z][^\W\d]+(?: [^\W\d]+){3,}", text) for text in references)
        self.titles = [title for found in titles for title in found]

    def paragraph(self, citing: float) -> str:
        """`citing` is the chance that a sentence cites a work."""
        return " ".join(self.sentence(citing) for _ in range(self.rng.randint(1, 7)))

    def sentence(self, citing: float = 0.0) -> str:
        rng = self.rng
        if rng.random() < 0.2:  # the titles bring other subjects and languages
            clauses = [self.title().lower() for _ in range(rng.randint(1, 3))]
            words = f"{self.title()}, {' '.join(clauses)}.".split()
        else:
            words = rng.choice(self.sentences).split()
        while rng.random() < citing:
            words.insert(rng.randrange(len(words)), self.citation())
        if rng.random() < 0.1:
            words.insert(rng.randrange(len(words)), rng.choice([self.formula(6), self.person()]))
        return " ".join(words)

    def citation(self) -> str:
        rng, name, year = self.rng, self.surname(), self.year()
        authors = rng.choice([name, f"{name} et al.", f"{name} and {self.surname()}"])
        several = "; ".join(f"{self.surname()} et al., {self.year()}" for _ in range(3))
        number = rng.randint(1, 60)
        return rng.choice(
            [
                f"{authors} ({year})",
                f"({authors}, {year})",
                f"({several})",
                f"[{number}]",
                f"[{number}, {number + 3}].",
            ]
        )

    def title(self) -> str:
        return self.rng.choice(self.titles)

    def surname(self) -> str:
        return self.rng.choice(self.surnames)

    def year(self) -> int:
        return self.rng.randint(1950, 2025)

    def person(self) -> str:
        first = self.surname()
        return f"{self.rng.choice([first, first[0] + '.'])} {self.surname()}"

    def heading(self) -> str:
        rng = self.rng
        text = rng.choice([rng.choice(_SECTIONS), " ".join(self.title().split()[:6])])
        number = rng.choice(["", "", f"{rng.randint(1, 9)} ", f"{rng.randint(1, 9)}.2 ", "A. "])
        return number + (text.upper() if rng.random() < 0.3 else text)

    def subheading(self) -> str:
        return self.rng.choice([*_SUBHEADINGS, f"Chapter {self.rng.randint(1, 9)}"])

    def scrap(self) -> str:
        """What people leave between the lines of a list."""
        words = self.rng.choice([self.title(), self.sentence()]).split()[: self.rng.randint(2, 5)]
        return " ".join(words).lower().rstrip(".,")

    def formula(self, length: int = 18) -> str:
        return " ".join(self.rng.choices(_SYMBOLS, k=self.rng.randint(1, length)))

    def caption(self) -> str:
        kind = self.rng.choice(["Figure", "Fig.", "FIG.", "Table", "TABLE"])
        return f"{kind} {self.rng.randint(1, 12)}{self.rng.choice('.: ')} {self.sentence(0.2)}"

    def table(self) -> list[str]:
        rng = self.rng
        makers = [
            lambda: f"{rng.uniform(-5, 99):.2f}",
            lambda: str(rng.randint(0, 999)),
            lambda: f"({rng.random():.3f})",
            lambda: rng.choice(self.title().split()),
            lambda: " ".join(self.title().split()[:3]),
            lambda: str(self.year()),
            self.citation,
        ]
        cells = rng.choices(makers, k=rng.randint(1, 7))
        rows = [" ".join(cell() for cell in cells) for _ in range(rng.randint(2, 25))]
        if rng.random() < 0.4:
            return [f"{number} {row}" for number, row in enumerate(rows, 1)]
        return rows

    def contents(self) -> list[str]:
        rng = self.rng
        dots = rng.choice([" ", " . . . . . . . . . . . ", "..............."])
        return [f"{self.heading()}{dots}{5 + 3 * row}" for row in range(rng.randint(4, 20))]

    def index(self) -> list[str]:
        rng = self.rng
        terms = [
            rng.choice([f"{self.surname()}, {self.person()}", self.title().split()[-1]])
            for _ in range(rng.randint(6, 25))
        ]
        return [
            ", ".join([term, *map(str, sorted(rng.sample(range(400), rng.randint(1, 5))))])
            for term in sorted(terms, key=str.lower)
        ]

    def front_matter(self) -> list[str]:
        people = ", ".join(self.person() for _ in range(self.rng.randint(1, 8)))
        places = [self.address() for _ in range(self.rng.randint(1, 4))]
        return [self.title(), people, *places, self.dates()]

    def address(self) -> str:
        rng, field = self.rng, self.title().split()[-1].title()
        place = f"Department of {field}, University of {self.surname()}, {self.surname()}"
        email = f"E-mail: {self.surname().lower()}@{field.lower()}.edu"
        return rng.choice([f"{place} {rng.randint(10000, 99999)}, USA", f"{place}. {email}", email])

    def dates(self) -> str:
        rng = self.rng
        day = f"{rng.randint(1, 28)} {rng.choice(_MONTHS)} {self.year()}"
        return rng.choice([f"Received {day}; accepted {day}", f"(Received {day})", day])

    def biography(self) -> str:
        degree = self.rng.choice(["B.S.", "M.Sc.", "Ph.D."])
        return (
            f"{self.person()} received the {degree} degree from {self.surname()} University, "
            f"{self.surname()}, in {self.year()}. {self.paragraph(0)}"
        )

    def running_head(self) -> str:
        """`{page}` stands for the page's number."""
        rng, name, year = self.rng, self.surname(), self.year()
        journal = " ".join(self.title().title().split()[:4])
        return rng.choice(
            [
                "{page}",
                "{page}",
                "REFERENCES {page}",
                "{page} Bibliography",
                f"{{page}} {name} et al.",
                f"{name.upper()} et al.: {self.title().upper()[:50]} {{page}}",
                f"{name[0]}. {name} et al. / {journal} {rng.randint(1, 99)} ({year}) 1-15",
                f"{journal.upper()}, VOL. {rng.randint(1, 99)}, NO. 3, MAY {year} {{page}}",
                f"{journal} | www.{name.lower()}.org {{page}} June {year} | Volume 9",
                f"© {year} {name} Ltd. All rights reserved.",
                f"Downloaded from http://{name.lower()}.org/ on May 3, {year}",
                f"This content downloaded from 10.{rng.randint(1, 255)}.7.2 on Wed, 3 May {year}",
                f"{journal} {{page}}",
            ]
        )
