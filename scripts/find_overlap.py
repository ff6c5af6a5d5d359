"""Lists the training references whose works stand in files that are kept for scoring.

python -m scripts.find_overlap FILE... > sgspen/data/scored_works.txt

A file is a PDF or text of any kind. A work is in it if its title is, near its first author.
"""

import json
import sys
import unicodedata
from pathlib import Path

import pypdfium2

import sgspen
from sgspen.citations import Record, to_records
from sgspen.data.citations import CitationFiles
from sgspen.data.cora import digest

_NEAR, _TITLE_START, _SHORTEST_TITLE = 600, 30, 5


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def text_of(path: Path) -> str:
    if path.suffix == ".pdf":
        return "".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path))
    lines = path.read_text("utf-8").split("\n")
    if path.suffix == ".jsonl":
        return "".join(json.loads(line)["text"] for line in lines if line)
    if path.suffix == ".ttx":
        return "".join(line.partition("| ")[2] for line in lines)
    return "".join(lines)


def is_in(record: Record, scored: str) -> bool:
    title = letters(record.title)[:_TITLE_START]
    if len(title) < _SHORTEST_TITLE:
        return letters(record.text) in scored
    names = record.author or record.editor
    name = letters(names[0].family or names[0].literal) if names else ""
    position = scored.find(title)
    while position >= 0:
        if name in scored[max(position - _NEAR, 0) : position + _NEAR]:
            return True
        position = scored.find(title, position + 1)
    return False


def main(files: list[str]) -> None:
    scored = "".join(letters(text_of(Path(file))) for file in files)
    texts = [example.text for example in CitationFiles().training_pool(everything=True)]
    records = to_records(sgspen.load().parse(texts))
    print(*sorted({digest(record.text) for record in records if is_in(record, scored)}), sep="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
