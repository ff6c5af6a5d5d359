"""A step of `make model`: python -m scripts.style_templates templates.txt

Has pandoc write placeholder works in real CSL styles, and labels the result. Each line that comes
out is a template in the notation of sgspen/data/styles.yaml.
"""

import random
import re
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from scripts.csl_styles import CSL, read_style, rendered, style_folder
from scripts.template_labels import labelled

_STANDARDS = re.compile(
    r"(?:apa|apa-6th-edition|chicago-(?:author-date|notes-bibliography)-16th-edition|ieee|nature"
    r"|modern-language-association|harvard-cite-them-right|american-(?:chemical|physics)-society"
    r"|american-medical-association|nlm-citation-sequence|associacao-brasileira-de-normas-tecnicas"
    r"|din-1505-2|gost-r-7-0-5-2008(?:-numeric)?|china-national-standard-gb-t-7714-2015-numeric"
    r"|association-for-computing-machinery|springer-lecture-notes-in-computer-science"
    r"|iso690-author-date-(?:en|fr|es))"
)
"""Style manuals and national standards, which far more people follow than any journal's style."""
_WORKS_PER_STYLE, _WORKS_PER_STANDARD, _RARE_STYLES = 16, 420, 800
_LARGEST_STYLE = 100_000
"""Bytes. Pandoc takes many seconds to read a larger one."""

# For each type: its share of the works, and its variables with their placeholders and chances.
_IMPRINT = {"publisher": ("Qpublisher qx", 0.95), "publisher-place": ("Qplace qx", 0.6)}
_ISSUER = {"publisher": ("Qinstitution qx", 0.95), "publisher-place": ("Qplace qx", 0.55)}
_LINKS = {"DOI": ("10.7000/qdoi", 0.08), "URL": ("http://qurl", 0.06)}
_TITLE, _WORK = {"title": ("Qarticle qx", 1)}, {"title": ("Qwork qx", 1)}
_TYPES: dict[str, tuple[int, dict[str, tuple[str, float]]]] = {
    "article-journal": (36, _TITLE | _LINKS | {
        "container-title": ("Qperiodical qx", 1), "volume": ("7001", 0.98), "issue": ("7002", 0.65),
        "page": ("7341-7349", 0.9), "DOI": ("10.7000/qdoi", 0.3),
    }),
    "book": (23, _WORK | _IMPRINT | _LINKS | {
        "edition": ("2", 0.16), "collection-title": ("Qseries qx", 0.14), "volume": ("7004", 0.05),
        "number-of-pages": ("7005", 0.06), "ISBN": ("qisbn", 0.08),
    }),
    "chapter": (13, _TITLE | _IMPRINT | _LINKS | {
        "container-title": ("Qcollection qx", 1), "page": ("7341-7349", 0.85),
        "edition": ("3", 0.06), "volume": ("7004", 0.1), "collection-title": ("Qseries qx", 0.05),
    }),
    "paper-conference": (14, _TITLE | _LINKS | {
        "container-title": ("Qproceedings qx", 1), "page": ("7341-7349", 0.7),
        "publisher": ("Qsponsor qx", 0.4), "publisher-place": ("Qplace qx", 0.25),
        "volume": ("7001", 0.1), "collection-title": ("Qseries qx", 0.04),
    }),
    "thesis": (5, _TITLE | _ISSUER | _LINKS | {
        "genre": ("Qdegree qx", 0.95), "number-of-pages": ("7005", 0.1),
    }),
    "report": (4, _TITLE | _ISSUER | _LINKS | {
        "genre": ("Qpaper qx", 0.8), "number": ("7006", 0.7),
    }),
    "webpage": (4, _TITLE | {
        "URL": ("http://qurl", 1), "container-title": ("Qperiodical qx", 0.2),
    }),
    "article-newspaper": (1, _TITLE | _LINKS | {
        "container-title": ("Qperiodical qx", 1), "page": ("7003", 0.5),
    }),
}  # fmt: skip
_EDITED = {"book": 0.14, "chapter": 0.8, "paper-conference": 0.15}
_TRANSLATED = {"book": 0.09, "chapter": 0.04}
_GIVEN = ["Ǝgiven"] * 7 + ["Ǝgiven Ǝ."] * 4 + ["Ǝ.", "Ǝ. Ǝ.", "Ǝ. Ǝ. Ǝ.", "Ǝ. Ǝgiven"]
_GIVEN += ["Ǝgiven Ǝgiven", "Ǝgiven Ǝgiven", "Ǝgiven-Ǝgiven", "Ǝgiven Ǝ. Ǝ."]
_PARTICLES = ["van", "de", "von", "van der", "da", "de la", "van den", "dos", "di"]


class Works:
    """Draws CSL items whose values are placeholders."""

    def __init__(self, seed: int) -> None:
        self.random, self.serial = random.Random(seed), count()

    def work(self) -> dict[str, Any]:
        (kind,) = self.random.choices(list(_TYPES), [share for share, _ in _TYPES.values()])
        work: dict[str, Any] = {"id": str(next(self.serial)), "type": kind}
        for variable, (value, chance) in _TYPES[kind][1].items():
            if self.chance(chance):
                work[variable] = value
        if kind == "article-journal" and "page" in work and self.chance(0.2):
            work["page"] = "7003"
        if kind == "article-journal" and "page" not in work and self.chance(0.5):
            work.pop("issue", None)  # a lone number after a journal is its volume
        if self.chance(_EDITED.get(kind, 0)):
            work["editor"] = self.names("editor", [1, 1, 2, 2, 3])
        if self.chance(_TRANSLATED.get(kind, 0)):
            work["translator"] = self.names("translator", [1, 1, 2])
        if self.chance(0.35 if kind in ("report", "webpage") else 0.025):
            work["author"] = [{"literal": f"Qorganisation qx{self.suffix()}"}]
        elif not (kind == "book" and "editor" in work and self.chance(0.75)):
            many = [1, 1, 2, 2, 2, 3, 3, 4, 5, 6, 8, self.random.randint(7, 23)]
            few = kind in ("book", "chapter", "thesis")
            work["author"] = self.names("author", [1, 1, 1, 2, 3] if few else many)
            if self.chance(0.06 if kind == "book" else 0.005):  # one name alone, such as Homer
                work["author"] = [{"family": f"Qauthor{self.suffix()}"}]
        daily = kind in ("webpage", "article-newspaper") and self.chance(0.6)
        if self.chance(0.985):
            work["issued"] = self.date(3 if daily else self.random.choice([1] * 9 + [2, 2, 3]))
        if "URL" in work and self.chance(0.6):
            work["accessed"] = self.date(3)
        return work

    def names(self, role: str, counts: list[int]) -> list[dict[str, str]]:
        return [self.name(role) for _ in range(self.random.choice(counts))]

    def name(self, role: str) -> dict[str, str]:
        name = {"family": f"Q{role}{self.suffix()}", "given": self.random.choice(_GIVEN)}
        if self.chance(0.04):
            kind = self.random.choice(["dropping-particle", "non-dropping-particle"])
            name[kind] = self.random.choice(_PARTICLES)
        if self.chance(0.008):
            name["suffix"] = self.random.choice(["Jr.", "Jr", "III"])
        return name

    def suffix(self) -> str:
        """Letters that make each name unique, or styles would tell namesakes apart."""
        return "".join("abcdefghij"[int(digit)] for digit in str(next(self.serial)))

    def date(self, parts: int) -> dict[str, Any]:
        date = [1777, self.random.randint(1, 12), self.random.randint(1, 28)]
        return {"date-parts": [date[:parts]]}

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability


def chosen_styles(folder: Path) -> Iterator[tuple[Path, int]]:
    """Each style with its number of works, which grows with the journals that follow it."""
    followers = Counter(
        parent
        for path in folder.glob("dependent/*.csl")
        for parent in re.findall(r'([\w-]+)" rel="independent-parent', path.read_text("utf-8"))
    )
    paths = sorted(p for p in folder.glob("*.csl") if p.stat().st_size <= _LARGEST_STYLE)
    rare = set(random.Random(0).sample(paths, _RARE_STYLES))
    for path in paths:
        if _STANDARDS.fullmatch(path.stem):
            yield path, _WORKS_PER_STANDARD
        elif followers[path.stem] > 2 or path in rare:
            yield path, round(_WORKS_PER_STYLE * (1 + followers[path.stem]) ** 0.5)


def mark_dates_and_editions(style: Element) -> None:
    """They print as `⟦variable|...⟧`, since no placeholder could show them in every language."""
    for element in style.iter():
        variable, tag = element.get("variable"), element.tag.removeprefix(CSL)
        if variable in ("issued", "accessed", "edition") and tag in ("date", "number", "text"):
            element.set("prefix", f"{element.get('prefix', '')}⟦{variable}|")
            element.set("suffix", f"⟧{element.get('suffix', '')}")


def references() -> Iterator[str]:
    works = Works(seed=0)
    for path, size in chosen_styles(style_folder()):
        if (style := read_style(path)) is not None:
            mark_dates_and_editions(style)
            yield from rendered(style, [works.work() for _ in range(size)])


def main(destination: str) -> None:
    written = list(references())
    templates = list(filter(None, map(labelled, written)))
    Path(destination).write_text("\n".join(templates) + "\n", encoding="utf-8")
    print(f"Labelled {len(templates):,} of {len(written):,} references.")


if __name__ == "__main__":
    main(sys.argv[1])
