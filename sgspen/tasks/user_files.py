"""Reads a user's texts and labelled examples for a rule file's task, and checks them against it."""

from collections.abc import Sequence
from itertools import compress
from pathlib import Path

from sgspen.errors import InputError
from sgspen.rules.kinds import CLASSIFICATION, TAGGING, RuleSet
from sgspen.rules.lexicon import MAX_DOCUMENT_CHARACTERS
from sgspen.rules.mistakes import suggest
from sgspen.text.bags import is_arff, read_bags
from sgspen.text.entries import Entry, read_entries
from sgspen.text.examples import Example
from sgspen.text.label_sets import labels_of, read_label_sets, split_labels
from sgspen.text.labelled import is_labelled, parse_tagged, read_labelled
from sgspen.tokens.splitting import MAX_TOKENS, Indices

Placed = tuple[list[Example], list[str]]
"""Examples, and each one's place in its file."""


def labelled_examples(path: Path, rules: RuleSet, column: str | None = None) -> Placed:
    if rules.task == TAGGING:
        if is_arff(path) or path.suffix.lower() in (".csv", ".tsv") and not is_labelled(path):
            raise InputError(
                f"{path}: a tagger's labelled examples are tagged lines, span JSON Lines, CoNLL "
                "or XML. To label whole texts, put `task: multilabel` in the rule file"
            )
        examples = read_labelled(path)
        return examples, [f"{path}: example {number}" for number in range(1, len(examples) + 1)]
    rows = (
        read_bags(path).labelled_rows(rules.labels)
        if is_arff(path)
        else read_label_sets(path, column)
    )
    return [example for _, example in rows], [f"{path}:{line}" for line, _ in rows]


def unlabeled_entries(
    path: Path, rules: RuleSet, layout: str = "auto", column: str | None = None
) -> list[Entry]:
    if is_arff(path) and rules.task != TAGGING:
        return [Entry(e.text, line, {}) for line, e in read_bags(path).rows_for(rules.labels)]
    return read_entries(path, layout=layout, column=column, references=rules.list_markers)


def carries_labels(text: str, rules: RuleSet) -> bool:
    """Tags, or a label at either end as fastText and headerless tables have it."""
    if rules.task == TAGGING:
        return bool(parse_tagged(text).fields)
    cells = text.split("\t")
    ends = (split_labels(cell) for cell in (cells[0], cells[-1]) if len(cells) > 1)
    return "__label__" in text or any(names and {*names} <= {*rules.labels} for names in ends)


def check_labels(examples: Sequence[Example], places: Sequence[str], rules: RuleSet) -> None:
    for example, place in zip(examples, places, strict=True):
        labels = labels_of(example)
        for label in labels:
            if label not in rules.labels:
                hint = suggest(label, rules.labels)
                raise InputError(f"{place}: the rules have no label {label!r}; {hint}")
        if rules.task == CLASSIFICATION and len(labels) != 1 and example.text.strip():
            raise InputError(f"{place}: {len(labels)} labels, where classification needs one")


def usable(path: Path | str, placed: Placed, lengths: Indices, rules: RuleSet) -> list[Example]:
    """The examples that have a token. `lengths` counts their tokens."""
    examples, places = placed
    if not lengths.any():
        raise InputError(f"{path}: no text with a token in it")
    sizes, limit, unit = lengths.tolist(), MAX_TOKENS, "tokens"
    if rules.task != TAGGING:
        sizes, limit, unit = [len(e.text) for e in examples], MAX_DOCUMENT_CHARACTERS, "characters"
    if (size := max(sizes)) > limit:
        raise InputError(f"{places[sizes.index(size)]}: {size:,} {unit}; the limit is {limit:,}")
    return list(compress(examples, lengths))
