"""Reads CoNLL columns: a token a line with its tag, and a blank line after each text."""

import re
from collections import Counter
from itertools import chain, groupby

from sgspen.errors import InputError
from sgspen.text.examples import Example, join_fields

CONLL_SUFFIXES = (".conll", ".iob", ".iob2", ".bio")
_TAG = re.compile(r"(?:([BIESLU])-)?(.+)")
_EVIDENT_TAG = re.compile(r"O$|[BIESLU]-[^\W\d]")
_OPENING, _CLOSING = ("B", "S", "U"), ("E", "L", "S", "U")

Sentence = list[list[str]]
"""The cells of each token's line."""


def looks_like_conll(lines: list[str]) -> bool:
    rows = [line.split() for line in lines if line.strip() and not line.startswith("# ")]
    return bool(rows) and (_holds_tags(rows, -1) or _holds_tags(rows, 0))


def conll_examples(text: str, name: str) -> list[Example]:
    """`O` is in no field. The token is in the first column after any that count the tokens."""
    sentences = _sentences(text, name)
    rows = list(chain.from_iterable(sentences))
    if not rows:
        return []
    if _holds_tags(rows, 0) and not _holds_tags(rows, -1):
        for cells in rows:
            cells.append(cells.pop(0))
    widths = Counter(sorted(map(len, rows)))
    width = widths.most_common(1)[0][0]
    counters = [at for at in range(min(min(widths) - 2, 3)) if _counts_tokens(sentences, at)]
    at = counters[0] + 1 if counters else 0
    has_tabs = "\t" in text

    def token(cells: list[str]) -> str:
        # Where spaces set the columns apart, a line's extra cells are words of its token.
        extra = 0 if has_tabs else max(len(cells) - width, 0)
        return " ".join(cells[at : at + 1 + extra])

    return [_example([(token(cells), cells[-1]) for cells in rows]) for rows in sentences]


def _sentences(text: str, name: str) -> list[Sentence]:
    sentences = []
    lines = enumerate(text.split("\n"), 1)
    for _, block in groupby(lines, key=lambda line: bool(line[1].strip())):
        rows: Sentence = []
        for number, line in block:
            cells = [cell.strip() for cell in line.strip().split("\t" if "\t" in line else None)]
            if not any(cells) or cells[0].startswith("-DOCSTART-"):
                continue
            if not rows and _is_comment(line):
                continue
            if len(cells) < 2:
                raise InputError(
                    f"{name}:{number}: expected a token and a tag, as in `Ng B-author`"
                )
            rows.append(cells)
        if rows:
            sentences.append(rows)
    return sentences


def _is_comment(line: str) -> bool:
    """`#` may also be a token."""
    words = line.split()
    has_tag = len(words) <= 4 and (len(words) == 2 or _EVIDENT_TAG.match(words[-1]))
    return line.startswith("# ") and ("=" in line or not has_tag)


def _holds_tags(rows: list[list[str]], column: int) -> bool:
    return all(_EVIDENT_TAG.match(cells[column]) for cells in rows)


def _counts_tokens(sentences: list[Sentence], column: int) -> bool:
    for rows in sentences:
        cells = [row[column] for row in rows]
        if not all(re.fullmatch(r"\d{1,9}", cell) for cell in cells):
            return False
        first = int(cells[0])
        if list(map(int, cells)) != list(range(first, first + len(cells))):
            return False
    return any(len(rows) > 1 for rows in sentences)


def _example(tagged: list[tuple[str, str]]) -> Example:
    fields: list[tuple[str | None, list[str]]] = []
    is_open = False
    for token, tag in tagged:
        prefix, name = _TAG.findall(tag)[0]
        label = None if name == "O" else name
        if is_open and prefix not in _OPENING and label == fields[-1][0]:
            fields[-1][1].append(token)
        else:
            fields.append((label, [token]))
        is_open = prefix not in _CLOSING
    return join_fields([(label, " ".join(tokens) + " ") for label, tokens in fields])
