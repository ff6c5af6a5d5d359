"""How well references are found in whole documents, and how fast.

    python benchmarks/finding.py           # the two validation theses, and five papers as PDF
    python benchmarks/finding.py --test    # the three other theses

A found reference is right if all its letters and digits equal a true one's. Entry F1 is the F1 of
those. The theses are from AnyStyle's finder corpus, and the papers from GROBID's test files.
"""

import argparse
import time
from collections import Counter
from typing import NamedTuple

from publishing import publish

from sgspen.data.downloads import fetch
from sgspen.errors import InputError
from sgspen.text.entries import entries_of_bytes

VALIDATION_THESES = ("bb599nz4341", "bc605xz1554")
TEST_THESES = ("bd466fq0394", "bg495cx0468", "bh410qk3771")
PAPERS = {
    "cosmology": 39,
    "no-heading": 19,
    "entailment": 12,
    "two-columns-1": 23,
    "two-columns-2": 14,
}


class Score(NamedTuple):
    right: int
    found: int
    true: int

    def cells(self) -> list[str]:
        f1 = 200 * self.right / (self.found + self.true)
        return [str(self.true), str(self.found), f"{f1:.1f}"]


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def score(found: list[str], true: list[str]) -> Score:
    right = Counter(map(letters, found)) & Counter(map(letters, true))
    return Score(right.total(), len(found), len(true))


def total(scores: list[Score]) -> Score:
    return Score(*map(sum, zip(*scores, strict=True)))


def thesis(name: str) -> tuple[str, list[str]]:
    """Its text and its references. A line with no tag continues the one before."""
    lines, references, current = [], [], ""
    for row in fetch(f"documents/{name}.ttx").read_bytes().decode().split("\n"):
        tag, _, text = row.partition("|")
        tag, text = tag.strip(), text.removeprefix(" ")
        lines.append(text)
        if tag == "ref":
            references.append("")
        current = tag or current
        if current == "ref":
            references[-1] += text
    return "\n".join(lines), references


def found_in(data: bytes, name: str) -> list[str]:
    try:
        return [entry.text for entry in entries_of_bytes(data, name)]
    except InputError:
        return []


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--test", action="store_true")
    is_test, scores, rows = parser.parse_args().test, [], []
    for name in TEST_THESES if is_test else VALIDATION_THESES:
        text, references = thesis(name)
        start = time.process_time()
        scores.append(score(found_in(text.encode(), f"{name}.txt"), references))
        rows.append([f"Thesis {name}", *scores[-1].cells(), f"{time.process_time() - start:.2f}"])
    rows.append(["**All theses**", *total(scores).cells(), "-"])
    for name, count in PAPERS.items():
        data = fetch(f"documents/{name}.pdf").read_bytes()
        start = time.process_time()
        found = found_in(data, f"{name}.pdf")
        seconds = f"{time.process_time() - start:.2f}"
        rows.append([f"{name}.pdf", str(count), str(len(found)), "-", seconds])
    headings = ["Document", "References", "Found", "Entry F1", "Seconds"]
    publish("finding", headings, rows, keep=is_test)


if __name__ == "__main__":
    main()
