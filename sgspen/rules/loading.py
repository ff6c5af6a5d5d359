"""Reads rule files. It walks YAML's nodes, which keep their lines and leave `no` a word."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

import regex
import yaml

from sgspen.errors import InputError
from sgspen.files.decoding import read_text
from sgspen.rules.kinds import FORMAT, KINDS, TAGGING, Labels, Pattern, Rule, RuleSet, suggest
from sgspen.rules.matching import Backtracking, timed_matches
from sgspen.rules.patterns import fault, words_pattern

PACKS = Path(__file__).parent / "packs"
FILE_KEYS = ("format", "extends", "task", "labels", "tokens", "list_markers", "patterns", "rules")
RULE_KEYS = {
    task: sorted({key for kind in kinds for key in kind.key_types()} | {"gazetteer"})
    for task, kinds in KINDS.items()
}
_FRAGMENT = regex.compile(r"\{\{(\w+)\}\}")
_LABEL = regex.compile(r"[\w-]+")  # so that it can stand in a <tag>
_DOCUMENT_LABEL = regex.compile(r"(?! )[^,;|\p{C}]+(?<! )")  # so that it can stand in a list
_TOKEN_PROBES = ("Aa 1, é", *(run * 60 + "!" for run in ("a", "A", "1", " ", "a ")))
_BOOLEANS = yaml.constructor.SafeConstructor.bool_values


def pack_names() -> list[str]:
    return sorted(path.stem for path in PACKS.glob("*.yaml"))


def load_rules(source: str | Path) -> RuleSet:
    """Read a rule file, or a pack by its name."""
    path = locate_rules(str(source))
    return parse_rules(read_text(path), path)


def parse_rules(text: str, path: Path) -> RuleSet:
    """Read a rule file's text. Files that it names are looked for beside `path`."""
    return _RuleFile(path).read(text)


def locate_rules(source: str, folder: Path = Path()) -> Path:
    """A file in `folder`, or else the pack of that name."""
    if os.path.isfile(folder / source):  # noqa: PTH113 (pathlib raises on too long a name)
        return folder / source
    if source in pack_names():
        return PACKS / f"{source}.yaml"
    raise InputError(f"{source}: no such rule file; the packs are {', '.join(pack_names())}")


class _RuleFile:
    def __init__(self, path: Path, extended_by: tuple[Path, ...] = ()) -> None:
        self.path = path
        self.chain = (*extended_by, path.resolve())
        self.patterns: dict[str, str] = {}
        self.context, self.task = "", TAGGING

    def read(self, text: str) -> RuleSet:
        try:
            root = yaml.compose(text, yaml.SafeLoader)
        except yaml.YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            place = f"{self.path}:{mark.line + 1}" if mark else self.path
            problem = getattr(error, "problem", None) or str(error).splitlines()[0]
            raise InputError(
                f"{place}: not valid YAML: {problem}. Indent with spaces, and put a regex "
                "in 'single quotes'"
            ) from None
        except (ValueError, OverflowError):
            raise InputError(f"{self.path}: not valid YAML: an escape is out of range") from None
        except RecursionError:
            raise InputError(f"{self.path}: not a rule file: nested too deeply") from None
        if root is None:
            raise InputError(f"{self.path}: the rule file is empty")
        top = self.mapping(root)
        if "format" in top and self.number(top["format"], int) > FORMAT:
            raise self.error(top["format"], "this format is newer than sgspen; upgrade sgspen")
        self.check_keys(root, FILE_KEYS)
        settings = vars(self.parent(top["extends"])).copy() if "extends" in top else {}
        if "task" in top:
            settings["task"] = self.string(top["task"])
        self.task = settings.get("task", TAGGING)
        if self.task not in KINDS:
            raise self.error(top["task"], f"unknown task; {suggest(self.task, KINDS)}")
        if "labels" in top:
            settings["labels"] = self.strings(top["labels"])
        if len(labels := settings.get("labels", ())) < 2 or len(set(labels)) < len(labels):
            raise self.error(top.get("labels", root), "'labels' needs two or more different names")
        valid, wanted = (_LABEL, "only letters, digits, _ and -")
        if self.task != TAGGING:
            valid, wanted = _DOCUMENT_LABEL, "a name with no comma, semicolon or |"
        if odd := [label for label in labels if not valid.fullmatch(label)]:
            raise self.error(top.get("labels", root), f"a label has {wanted}, unlike {odd[0]!r}")
        if "tokens" in top:
            settings["tokens"] = self.token_pattern(top["tokens"])
        if "list_markers" in top:
            settings["list_markers"] = self.boolean(top["list_markers"])
        for name, node in self.mapping(top.get("patterns")).items():
            if (words := self.word_list(node)) is None:
                self.patterns[name] = f"(?:{self.pattern(node)})"
            else:
                self.patterns[name] = words_pattern(words)
                settings["word_lists"] = (*settings.get("word_lists", ()), words)
        rules = {rule.name: rule for rule in settings.get("rules", ())}
        for name, (key, node) in self.entries(top.get("rules")).items():
            self.context = f"rule {name!r}: "
            rules[name] = self.rule(name, key, node, rules.get(name))
        settings["rules"] = tuple(rule for rule in rules.values() if rule.weight)
        if not settings["rules"]:
            raise InputError(f"{self.path}: there are no rules")
        return RuleSet(**settings)

    def parent(self, node: yaml.Node) -> RuleSet:
        source = self.string(node)
        try:
            path = locate_rules(source, self.path.parent)
        except InputError as error:
            raise self.error(node, str(error)) from None
        if path.resolve() in self.chain:
            raise self.error(node, f"{source} extends itself")
        parent = _RuleFile(path, self.chain)
        self.patterns = parent.patterns
        return parent.read(read_text(path))

    def rule(self, name: str, key: yaml.Node, node: yaml.Node, inherited: Rule | None) -> Rule:
        nodes = self.mapping(node)
        for foreign in sorted(nodes.keys() - RULE_KEYS[self.task]):
            if tasks := [task for task, keys in RULE_KEYS.items() if foreign in keys]:
                raise self.error(key, f"{foreign!r} needs `task: {tasks[0]}`, not {self.task}")
        self.check_keys(node, RULE_KEYS[self.task])
        origin = f"{self.path}:{key.start_mark.line + 1}"
        if inherited and nodes.keys() == {"weight"}:
            return replace(inherited, weight=self.number(nodes["weight"], float), origin=origin)
        given = {"words" if key == "gazetteer" else key for key in nodes}
        kinds = KINDS[self.task]
        kind = next((kind for kind in kinds if given & set(kind.markers)), None)
        if kind is None:
            markers = ", ".join(marker for kind in kinds for marker in kind.markers)
            raise self.error(key, f"overrides no inherited rule, and has none of {markers}")
        types = kind.key_types()
        self.check_keys(node, [*types, *["gazetteer"] * ("words" in types)])
        values = {key: self.value(nodes[key], types[key]) for key in nodes.keys() & types}
        if "gazetteer" in nodes:
            values["words"] = (*values.get("words", ()), *self.gazetteer(nodes["gazetteer"]))
        if ".py:" in values.get("python", ""):
            values["python"] = str(self.path.parent / values["python"])
        return kind(name=name, origin=origin, **values)

    def value(self, node: yaml.Node, kind: Any) -> Any:
        if kind in (Labels, list[str]):
            return self.strings(node)
        if kind in (float, float | None, int | None):
            return self.number(node, int if kind == int | None else float)
        return self.pattern(node) if kind == Pattern | None else self.string(node)

    def word_list(self, node: yaml.Node) -> tuple[str, ...] | None:
        """A named pattern is a word list, `{gazetteer: FILE}` or else a regex."""
        if isinstance(node, yaml.SequenceNode):
            return self.strings(node)
        if isinstance(node, yaml.MappingNode) and "gazetteer" in self.mapping(node):
            self.check_keys(node, ["gazetteer"])
            return tuple(self.gazetteer(self.mapping(node)["gazetteer"]))
        return None

    def pattern(self, node: yaml.Node) -> str:
        def expand(found: "regex.Match[str]") -> str:
            if found[1] not in self.patterns:
                hint = suggest(found[1], self.patterns) if self.patterns else "none is defined"
                raise self.error(node, f"unknown pattern {found[1]!r}; {hint}")
            return self.patterns[found[1]]

        text = self.string(node)
        if "\b" in text:
            raise self.error(node, r"YAML reads \b in double quotes as a backspace; use 'single'")
        return _FRAGMENT.sub(expand, text)

    def token_pattern(self, node: yaml.Node) -> str:
        pattern = self.pattern(node)
        try:
            matches = timed_matches(regex.compile(f"({pattern})"), _TOKEN_PROBES)
            empty = any(start == end for _, start, end in matches)
        except Backtracking as error:
            raise self.error(node, f"'tokens' {error}") from None
        except regex.error as error:
            raise self.error(node, f"'tokens' is not a valid regex: {fault(error)}") from None
        except (ValueError, KeyError, RecursionError):  # contradictory flags, or too deep
            raise self.error(node, "'tokens' is not a valid regex") from None
        if empty:
            raise self.error(node, "'tokens' must not match the empty string")
        return pattern

    def gazetteer(self, node: yaml.Node) -> list[str]:
        path = self.path.parent / self.string(node)
        try:
            lines = map(str.strip, read_text(path).split("\n"))
        except InputError as error:
            raise self.error(node, str(error)) from None
        except ValueError:
            raise self.error(node, f"{path.name!r} can't be a file's name") from None
        return [line for line in lines if line and not line.startswith("# ")]

    def entries(self, node: yaml.Node | None) -> dict[str, tuple[yaml.Node, yaml.Node]]:
        if node is None or node.value == "":
            return {}
        if not isinstance(node, yaml.MappingNode):
            raise self.error(node, "expected `key: value` pairs")
        entries: dict[str, tuple[yaml.Node, yaml.Node]] = {}
        for key, value in node.value:
            if (name := self.string(key)) in entries:
                line = entries[name][0].start_mark.line + 1
                raise self.error(key, f"{name!r} is already on line {line}")
            entries[name] = key, value
        return entries

    def mapping(self, node: yaml.Node | None) -> dict[str, yaml.Node]:
        return {name: value for name, (_, value) in self.entries(node).items()}

    def check_keys(self, node: yaml.Node, valid: Any) -> None:
        for name, (key, _) in self.entries(node).items():
            if name not in valid:
                raise self.error(key, f"unknown key {name!r}; {suggest(name, valid)}")

    def string(self, node: yaml.Node) -> str:
        if not isinstance(node, yaml.ScalarNode):
            raise self.error(node, "expected text; put it in 'single quotes'")
        if not node.tag.startswith("tag:yaml.org") or ":python/" in node.tag:
            raise self.error(node, "YAML reads a leading ! as a tag; put it in 'single quotes'")
        return str(node.value)

    def strings(self, node: yaml.Node) -> tuple[str, ...]:
        items = node.value if isinstance(node, yaml.SequenceNode) else [node]
        return tuple(map(self.string, items))

    def number(self, node: yaml.Node, kind: type) -> Any:
        text = self.string(node)
        try:
            return kind(text)
        except ValueError:
            wanted = "a whole number" if kind is int else "a number such as 1.5"
            raise self.error(node, f"expected {wanted}, got {text!r}") from None

    def boolean(self, node: yaml.Node) -> bool:
        if (text := self.string(node).lower()) not in _BOOLEANS:
            raise self.error(node, f"expected true or false, got {text!r}")
        return _BOOLEANS[text]

    def error(self, node: yaml.Node, problem: str) -> InputError:
        return InputError(f"{self.path}:{node.start_mark.line + 1}: {self.context}{problem}")
