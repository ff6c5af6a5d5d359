"""The rule file on disk, and drafts of its text. No Python rule gets past this module."""

from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from sgspen.errors import InputError
from sgspen.files.decoding import read_text
from sgspen.files.writing import atomic_write
from sgspen.rules.kinds import Python, RuleSet
from sgspen.rules.loading import PACKS, parse_rules
from sgspen.rules.mistakes import RuleFileError
from sgspen.rules.syntax import compose
from sgspen.web.endpoints import Refusal

Stamp = tuple[int, int] | None


class Draft(NamedTuple):
    rules: RuleSet
    skipped: list[str]
    """The names of the Python rules that were left out."""


def stamp_of(path: Path) -> Stamp:
    """Changes when the file does."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size


class RuleFile:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.is_pack = path.resolve().parent == PACKS.resolve()
        self.watched = {self.path}
        """With every gazetteer and rule file that a draft has named."""
        self._parsed = lru_cache(maxsize=4)(self._parse)

    def saved_text(self) -> str:
        return read_text(self.path) if self.path.exists() else ""

    def draft(self, text: str) -> Draft:
        named = _named_files(text, self.path)
        self.watched = self.watched | named
        return self._parsed(text, tuple(map(stamp_of, sorted(named))))

    def _parse(self, text: str, stamps: tuple[Stamp, ...]) -> Draft:
        rules = parse_rules(text, self.path)
        skipped = [rule.name for rule in rules.rules if isinstance(rule, Python)]
        return Draft(rules.without(Python), skipped)

    def save(self, text: str, base: str) -> str:
        """Replace the file, whose text the page believes to be `base`. Returns what was written."""
        if self.is_pack:
            raise InputError(f"a pack is read-only; run `sgspen init DIR --from {self.path.stem}`")
        self.draft(text)
        if not text.endswith("\n"):
            text += "\n"
        if (saved := self.saved_text()) not in (base, text, ""):
            raise Refusal(f"{self.path.name} was changed elsewhere", conflict=True, saved=saved)
        with atomic_write(self.path) as stream:
            stream.write(text)
        return text

    def refusal(self, error: RuleFileError) -> Refusal:
        """With a line to mark, if the mistake is in this file and not in one that it extends."""
        message = str(error).removeprefix(str(self.path.parent)).lstrip("/\\")
        return Refusal(message, line=error.line if error.path == self.path else None)

    def with_rule(self, text: str, name: str, settings: dict[str, Any]) -> str:
        """The text with one more rule, as the first, so that nothing else in it has to move."""
        taken = {rule.name for rule in self.draft(text).rules.rules}
        while name in taken:
            name = f"yet {name}"
        as_flow = yaml.safe_dump(
            {name: settings},
            default_flow_style=True,
            sort_keys=False,
            allow_unicode=True,
            width=2**20,
        )
        entry = as_flow.strip()[1:-1]
        sections = {key.value: (key, value) for key, value in compose(text, self.path).value}
        if "rules" not in sections:
            return f"{text.rstrip()}\nrules:\n  {entry}\n"
        key, rules = sections["rules"]
        if isinstance(rules, yaml.MappingNode) and rules.flow_style:
            inside = rules.start_mark.index + 1
            return f"{text[:inside]}{entry}, {text[inside:]}"
        depth = rules.value[0][0].start_mark.column if rules.value else key.start_mark.column + 2
        lines = text.split("\n")
        lines.insert(key.start_mark.line + 1, " " * depth + entry)
        return "\n".join(lines)


def self_contained(rules: RuleSet) -> str:
    """A rule file that names no other."""
    lists = {f"list{number}": list(words) for number, words in enumerate(rules.word_lists)}
    plain = {"patterns": lists, **rules.to_dict()}
    return yaml.safe_dump(plain, sort_keys=False, allow_unicode=True, default_flow_style=None)


def _named_files(text: str, path: Path) -> set[Path]:
    """The gazetteers that a text names, the files that it extends, and theirs."""
    found: set[Path] = set()
    while True:
        parent, gazetteers = _names(text, path)
        found.update(path.parent / name for name in gazetteers)
        if parent is None or path.parent / parent in found or not stamp_of(path.parent / parent):
            return found
        path = path.parent / parent
        found.add(path)
        if not path.is_file():
            return found
        text = read_text(path)


@lru_cache(maxsize=16)
def _names(text: str, path: Path) -> tuple[str | None, list[str]]:
    def entries(node: yaml.Node | None) -> dict[str, yaml.Node]:
        if not isinstance(node, yaml.MappingNode):
            return {}
        return {key.value: value for key, value in node.value if isinstance(key, yaml.ScalarNode)}

    def name(node: yaml.Node | None) -> str | None:
        return node.value if isinstance(node, yaml.ScalarNode) else None

    top = entries(compose(text, path))
    members = [*entries(top.get("patterns")).values(), *entries(top.get("rules")).values()]
    gazetteers = [name(entries(member).get("gazetteer")) for member in members]
    return name(top.get("extends")), [gazetteer for gazetteer in gazetteers if gazetteer]
