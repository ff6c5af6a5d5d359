"""Wholly right records by style: python -m benchmarks.records [--model DIR] [--rows FILE]

Pandoc writes works from four real bibliographies in 16 styles, and each string is parsed by itself.
`--rows` scores a JSON Lines file with the keys `text`, `csl` and `style` instead.
"""

import argparse
import json
import random
import re
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import sgspen
from benchmarks.publishing import publish
from benchmarks.record_scores import Item, letters, surname, wrong_fields
from scripts.csl_styles import CSL, read_style, rendered, style_folder
from sgspen.citations import to_record
from sgspen.citations.csl import to_csl
from sgspen.data.downloads import fetch

BIBLIOGRAPHIES = ("biblatex", "learning", "medicine", "psychology")
WORKS_FROM_EACH = 60
ENGLISH = {
    "APA7": "apa",
    "MLA9": "modern-language-association",
    "Chicago-AD": "chicago-author-date-16th-edition",
    "Chicago-NB": "chicago-notes-bibliography-16th-edition",
    "Vancouver": "nlm-citation-sequence",
    "IEEE": "ieee",
    "Nature": "nature",
    "Harvard": "harvard-cite-them-right",
    "ACS": "american-chemical-society",
    "AMA": "american-medical-association",
    "Elsevier": "elsevier-harvard",
    "Springer": "springer-basic-author-date",
}
NATIONAL = {
    "DIN1505": "din-1505-2",
    "GB/T7714": "china-national-standard-gb-t-7714-2015-numeric",
    "ABNT": "associacao-brasileira-de-normas-tecnicas",
    "GOST": "gost-r-7-0-5-2008-numeric",
}
_GROUPS = ("English styles", "National standards", "Real strings")
_NEEDS = {
    "article-journal": ("container-title", "volume"),
    "paper-conference": ("container-title",),
    "chapter": ("container-title", "publisher"),
    "book": ("publisher",),
    "thesis": ("publisher", "genre"),
    "report": ("publisher",),
}
"""The types that are scored, with what a complete entry has beside names, a title and a year."""
_KEPT = ("type", "author", "editor", "translator", "title", "issued", "edition", "genre", "number")
_KEPT += ("collection-title", "publisher", "publisher-place")
_PROBES = {
    "container-title": "Qqq",
    "volume": "7001",
    "issue": "7002",
    "page": "7003",
    "DOI": "7004",
}
"""Styles leave these out as they please. A stand-in value shows whether one was printed."""


class Row(NamedTuple):
    text: str
    csl: Item
    style: str


def works() -> list[Item]:
    chosen = []
    for name in BIBLIOGRAPHIES:
        command = ["pandoc", "-f", "biblatex", "-t", "csljson", str(fetch(f"records/{name}.bib"))]
        items = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        complete = list(filter(_is_complete, items))
        chosen += random.Random(0).sample(complete, min(WORKS_FROM_EACH, len(complete)))
    kept = [{key: item[key] for key in (*_KEPT, *_PROBES) if key in item} for item in chosen]
    without_markup = json.loads(re.sub(r"</?\w+[^<>]*>", "", json.dumps(kept)))
    return [item | {"id": f"w{number}"} for number, item in enumerate(without_markup)]


def _is_complete(item: Item) -> bool:
    names = item.get("author") or item.get("editor")
    if item["type"] not in _NEEDS or not names or {"literal": "others"} in names:
        return False
    has_year = "date-parts" in item.get("issued", {})
    return has_year and all(key in item for key in ("title", *_NEEDS[item["type"]]))


def rendered_rows() -> Iterator[Row]:
    items = works()
    probes = [item | {k: v for k, v in _PROBES.items() if k in item} for item in items]
    for name, file in (ENGLISH | NATIONAL).items():
        style = read_style(style_folder() / f"{file}.csl")
        assert style is not None
        for bibliography in style.iter(f"{CSL}bibliography"):
            bibliography.attrib.pop("subsequent-author-substitute", None)
        written = zip(items, rendered(style, items), rendered(style, probes), strict=True)
        for item, text, probe in written:
            yield Row(text, _as_printed(item, text, probe), name)


def _as_printed(item: Item, text: str, probe: str) -> Item:
    """The work without the fields and the names that the style left out."""
    hidden = {key for key, value in _PROBES.items() if value.lower() not in probe.lower()}
    printed = {key: value for key, value in item.items() if key not in hidden}
    role = "author" if "author" in item else "editor"
    rest = letters(text)
    if role == "author":  # editors may follow the title
        rest = rest.rpartition(letters(item["title"])[:20])[0] or rest
    printed[role] = []
    for name in item[role]:
        family = letters(name.get("family", "")) or surname(name)
        if family not in rest:
            break
        printed[role].append(name)
        rest = rest.partition(family)[2]
    if "…" in text or ". . ." in text:  # APA prints the last author after an ellipsis
        printed[role] += item[role][len(printed[role]) :][-1:]
    return printed


def _group(style: str) -> str:
    english, national, real = _GROUPS
    if style in ENGLISH:
        return english
    return national if style in NATIONAL else real


def report(rows: list[Row], model: str | None, keep: bool) -> None:
    right: dict[str, list[bool]] = defaultdict(list)
    causes: Counter[str] = Counter()
    outcomes = []
    for row, parse in zip(rows, sgspen.load(model).parse(row.text for row in rows), strict=True):
        record = to_record(parse)
        is_rendered = row.style in ENGLISH | NATIONAL
        wrong = wrong_fields(to_csl(record, "key"), row.csl, complete=is_rendered)
        for name in (f"**{_group(row.style)}**", row.style):
            right[name].append(not wrong)
        causes.update(wrong)
        outcomes.append((record.confidence, not wrong))
    by_style = [[name, f"{len(r):,}", f"{100 * fmean(r):.1f}"] for name, r in right.items()]
    publish("records", ["Style", "References", "Wholly right (%)"], by_style, keep)
    by_confidence = [
        [f"{low} to {min(high, 1)}", f"{len(among):,}", f"{fmean(among):.0%}"]
        for low, high in ((0, 0.5), (0.5, 0.8), (0.8, 0.95), (0.95, 1.01))
        if (among := [is_right for sure, is_right in outcomes if low <= sure < high])
    ]
    headings = ["Confidence", "Records of `make records`", "Wholly right"]
    publish("records-confidence", headings, by_confidence, keep)
    print("Wrong fields:", ", ".join(f"{name} {count}" for name, count in causes.most_common()))


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--model")
    parser.add_argument("--rows", type=Path)
    options = parser.parse_args()
    if options.rows:
        with options.rows.open(encoding="utf-8") as lines:
            rows = [Row(**json.loads(line)) for line in lines]
    else:
        rows = list(rendered_rows())
    report(rows, options.model, keep=not (options.model or options.rows))


if __name__ == "__main__":
    main()
