"""Writes the demo's invented references: `python scripts/invent_sample.py`.

The templates that write a reference also label it. As in real lists, many words occur only once,
so that a network has to learn what an unknown word is from its place.
"""

import random
import re
import string
from pathlib import Path

import yaml

SAMPLE = Path(__file__).parents[1] / "sgspen/data/sample/invented.tagged.txt"
COUNT = 1280
WORDS = Path(__file__).with_name("invented_words.yaml")

# `{name}` is one of PHRASES, an entry of WORDS, or a value of `Writer.value`. `|` parts the fields.
STYLES = [
    "author {apa}|date ({year}).|title {title}.|journal {journal},|volume {n}({issue}),"
    "|pages {range}.",
    "author {apa}|date ({year}).|title {title}.|location {place}:|publisher {press}.",
    "author {apa}|date ({year}).|title {title}.|editor In {initialled} (Eds.),|booktitle {book}"
    "|pages (pp. {range}).|location {place}:|publisher {press}.",
    'author {initialled},|title "{title},"|booktitle in {meeting},|location {place},|date {year},'
    "|pages pp. {range}.",
    'author {initialled},|title "{title},"|journal {journal},|volume vol. {n}, no. {issue},'
    "|pages pp. {range},|date {months} {year}.",
    "author {vancouver}.|title {title}.|journal {short_journal}.|date {year};~"
    "|volume {n}({issue}):~|pages {range}.",
    "author {plain}.|title {title}.|journal {journal},|volume {n}({issue}):~"
    "|pages {range},|date {year}.",
    "author {plain}.|title {title}.|booktitle In {meeting},|pages pages {range},|location {place},"
    "|date {year}.",
    "author {plain}.|date {year}.|title {title}.|booktitle In {meeting},|pages pages {range}."
    "|publisher {press}.",
    "author {plain}.|title {title}.|editor In {initialled}, editors,|booktitle {book},"
    "|pages pages {range}.|publisher {press},|date {year}.",
    "author {one}.|title {title}.|tech {degree},|institution {school},|date {year}.",
    "author {plain}.|title {title}.|tech Technical Report {report},|institution {school},"
    "|date {months} {year}.",
    "author {plain}.|title {title}.|publisher {press},|location {place},|date {year}.",
    "author {plain}.|title {title}.|journal {journal},|date {year}.|note {note}.",
    "author {inverted}.|title {Title}.|location {place}:|publisher {press},|date {year}.",
    "author {inverted}.|title “{Title}.”|journal {journal}|volume {n}, no. {issue}|date ({year}):"
    "|pages {range}.",
    "author {apa}:|title {title}.|journal {dotted_journal}|volume {n},|pages {range}|date ({year})",
]
PHRASES = {
    "title": ["{Sentence}", "{Sentence}", "{Title}"],
    "sentence": [
        "{actions} {thing} {prepositions} {thing}",
        "{actions} {thing}",
        "{thing} {prepositions} {thing}",
        "the {aspects} of {thing}",
        "the {aspects} of {thing} {prepositions} {thing}",
        "a {adjectives} {aspects} {prepositions} the {thing}",
        "{thing}: the {aspects} of {thing}",
        "{coined} {aspects} {prepositions} {thing}",
        "on the {aspects} of {thing}",
        "{nouns}, {nouns} and {thing}",
        "{question} {nouns} {verbs} {thing}",
    ],
    "question": ["how", "when", "where", "why"],
    "verbs": [
        "affect",
        "become",
        "change",
        "follow",
        "need",
        "outlast",
        "replace",
        "resist",
        "shape",
    ],
    "thing": ["{nouns}", "{adjectives} {nouns}", "{coined} {nouns}", "{coined}"],
    "subject": [
        "{subjects}",
        "{Adjectives} {subjects}",
        "{subjects} and {subjects}",
        "{Nouns} {subjects}",
    ],
    "journal": [
        "Journal of {subject}",
        "{surname} Journal of {subjects}",
        "Annals of {subject}",
        "Transactions on {subject}",
        "{subject} Review",
        "{subject} Letters",
        "{subject} Quarterly",
        "{Adjectives} {subjects}",
    ],
    "short_journal": [
        "J {abbreviations} {abbreviations}",
        "{abbreviations} {abbreviations}",
        "{abbreviations} {subjects} {abbreviations}",
        "{surname} {abbreviations} {abbreviations}",
    ],
    "dotted_journal": ["J. {abbreviations}. {abbreviations}.", "{abbreviations}. {abbreviations}."],
    "meeting": [
        "Proceedings of the {ordinal} {gathering} on {subject}",
        "Proceedings of the International {gathering} on {subject}",
        "Proc. {ordinal} Int. Conf. on {subject}",
        "Proc. {subject} {short_gathering}",
        "{gathering} on {subject}",
    ],
    "gathering": ["Conference", "Symposium", "Workshop", "Congress"],
    "short_gathering": ["Conf.", "Symp.", "Workshop"],
    "ordinal": ["2nd", "3rd", "7th", "12th", "19th", "21st", "First", "Fourth", "Ninth"],
    "book": ["Handbook of {subject}", "Essays on {subject}", "Advances in {subject}"],
    "press": [
        "{surname} Press",
        "{surname} University Press",
        "{surname} Books",
        "{surname} Publishers",
    ],
    "school": [
        "University of {surname}",
        "{surname} University",
        "{surname} Institute of Technology",
        "Department of {subjects}, {surname} University",
    ],
    "degree": ["PhD thesis", "Master's thesis", "Ph.D. dissertation"],
    "report": ["{n}", "TR-{n}-{issue}", "{letter}{letter}-{n}-{n}"],
    "note": ["To appear", "In press", "Submitted"],
    "place": ["{cities}", "{cities}", "{region}", "{name_starts}{name_ends}"],
    "initials": ["{letter}.", "{letter}.", "{letter}. {letter}."],
    "surname": ["{name_starts}{name_ends}", "{name_starts}{vowel}{link}{name_ends}"],
    "vowel": list("aeiou"),
    "link": list("bdklmnrstv"),
    "apa": [
        "{last_first}",
        "{last_first}, & {last_first}",
        "{last_first}, {last_first}, & {last_first}",
    ],
    "last_first": ["{surname}, {initials}"],
    "initialled": ["{short}", "{short} and {short}", "{short}, {short}, and {short}"],
    "short": ["{initials} {surname}"],
    "full": ["{given} {surname}", "{given} {surname}", "{given} {letter}. {surname}"],
    "one": ["{full}", "{full}", "{short}"],
    "plain": [
        "{initialled}",
        "{initialled}",
        "{full}",
        "{full} and {full}",
        "{full}, {full} and {full}",
    ],
    "vancouver": ["{bare}", "{bare}, {bare}", "{bare}, {bare}, {bare}", "{bare}, {bare}, et al"],
    "bare": ["{surname} {letter}", "{surname} {letter}{letter}"],
    "inverted": ["{surname}, {given}", "{surname}, {given}", "{surname}, {given}, and {full}"],
}


class Writer:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        lists = yaml.safe_load(WORDS.read_text(encoding="utf-8"))
        self.choices = PHRASES | {name: words.split(", ") for name, words in lists.items()}

    def reference(self) -> str:
        """As a tagged line. A field that ends with ~ has no space after it."""
        line = ""
        for field in self.random.choice(STYLES).split("|"):
            label, template = field.split(" ", 1)
            line += f"<{label}> {self.filled(template.removesuffix('~'))} </{label}> "
            if template.endswith("~"):
                line += "~"
        return re.sub(r" (</\w+>) ~(<\w+>) ", r"\1\2", line).strip()

    def filled(self, template: str) -> str:
        return re.sub(r"\{(\w+)\}", lambda name: self.value(name[1]), template)

    def value(self, name: str) -> str:
        between = self.random.randint
        match name:
            case "year":
                return str(between(1950, 2024))
            case "n":
                return str(between(1, self.random.choice([30, 150])))
            case "issue":
                return str(between(1, 12))
            case "range":
                first = between(1, self.random.choice([90, 400, 1500]))
                return f"{first}{self.random.choice('--–')}{first + between(2, 30)}"
            case "letter":
                return self.random.choice(string.ascii_uppercase)
            case "region":
                return self.value("regions").replace("/", ", ")
            case "coined":
                return self.value("nouns")[:4] + self.value("aspects")[-between(2, 5) :]
            case "Title":
                opening, *others = self.value("Sentence").split()
                small = {"the", "of", *self.choices["prepositions"]}
                return " ".join([opening, *(w if w in small else w.capitalize() for w in others)])
            case "Sentence" | "Adjectives" | "Nouns":
                return re.sub(r"^A(?= [aeiou])", "An", self.value(name.lower()).capitalize())
        return self.filled(self.random.choice(self.choices[name]))


def main() -> None:
    writer = Writer(seed=0)
    lines = [writer.reference() for _ in range(COUNT)]
    SAMPLE.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
