"""Reads rule files. It walks YAML's nodes, which keep their lines and leave `no` a word."""

import os
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Any

import regex
import yaml

from sgspen.errors import InputError
from sgspen.files.decoding import read_text
from sgspen.files.word_lists import read_word_list
from sgspen.rules.kinds import FORMAT, KINDS, TAGGING, Labels, Pattern, Rule, RuleSet, kind_with
from sgspen.rules.matching import Backtracking, timed_matches
from sgspen.rules.mistakes import RuleFileError, suggest
from sgspen.rules.patterns import (
    MAX_PATTERN_SIZE,
    TOO_LARGE,
    check_pattern,
    compiled_as_typed,
    fault,
    without_long_lists,
)
from sgspen.rules.syntax import compose
from sgspen.rules.word_lists import named_list_pattern
from sgspen.tokens.splitting import DEFAULT_PATTERN

PACKS = Path(__file__).parent / "packs"
FILE_KEYS = ("format", "extends", "task", "labels", "tokens", "list_markers", "patterns", "rules")
GAZETTEER_KEYS = ("gazetteer", "column")
RULE_KEYS = {
    task: sorted({key for kind in kinds for key in kind.key_types()} | {*GAZETTEER_KEYS})
    for task, kinds in KINDS.items()
}
_FRAGMENT = regex.compile(r"\{\{(\w+)\}\}")
_FREE_SPACING = regex.compile(r"\(\?[a-zA-Z]*x[a-zA-Z]*[:)]")
_COMMENT = regex.compile(r"(?:^|  )#(?: .*)?$")
_MAX_WITH_LISTS = 50_000_000  # characters of one regex, counting its long lists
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
        self.task = TAGGING
        self.labels: Labels = ()
        self.context = ""
        """The pattern or rule that is being read, as the start of a message."""

    def read(self, text: str) -> RuleSet:
        root = compose(text, self.path)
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
        self.labels = settings.get("labels", ())
        if "labels" in top:
            self.labels = settings["labels"] = self.extended_labels(top["labels"])
        self.check_labels(top.get("labels", root))
        if "tokens" in top:
            settings["tokens"] = self.token_pattern(top["tokens"])
        if "list_markers" in top:
            settings["list_markers"] = self.boolean(top["list_markers"])
        lists = self.read_patterns(top.get("patterns"), settings.get("tokens", DEFAULT_PATTERN))
        settings["word_lists"] = (*settings.get("word_lists", ()), *lists)
        settings["rules"] = self.read_rules(top.get("rules"), settings.get("rules", ()))
        self.check_inherited_labels(top.get("labels", root), settings["rules"])
        return RuleSet(**settings)

    def extended_labels(self, node: yaml.Node) -> Labels:
        """New names are added to the inherited ones. A list that repeats one replaces them."""
        listed = self.strings(node)
        return listed if set(listed) & set(self.labels) else (*self.labels, *listed)

    def check_labels(self, node: yaml.Node) -> None:
        if len(self.labels) < 2 or len(set(self.labels)) < len(self.labels):
            raise self.error(node, "'labels' needs two or more different names")
        valid, wanted = _LABEL, "only letters, digits, _ and -"
        if self.task != TAGGING:
            valid, wanted = _DOCUMENT_LABEL, "a name with no comma, semicolon or |"
        for label in self.labels:
            if not valid.fullmatch(label):
                raise self.error(node, f"a label has {wanted}, unlike {label!r}")

    def check_inherited_labels(self, node: yaml.Node, rules: tuple[Rule, ...]) -> None:
        for rule in rules:
            if missing := sorted(set(rule.named_labels()) - set(self.labels)):
                raise self.error(
                    node,
                    f"the inherited rule {rule.name!r} needs the label {missing[0]!r}; "
                    "to add labels, list only the new ones",
                )

    def read_patterns(self, section: yaml.Node | None, tokens: str) -> list[tuple[str, ...]]:
        """Defines the named patterns, and returns those that are word lists."""
        lists = []
        for name, node in self.mapping(section).items():
            self.context = f"pattern {name!r}: "
            words = self.word_list(node)
            if words is None:
                self.patterns[name] = self.named_regex(node)
            else:
                self.patterns[name] = named_list_pattern(words, tokens)
                lists.append(words)
        self.context = ""
        return lists

    def read_rules(
        self, section: yaml.Node | None, inherited: tuple[Rule, ...]
    ) -> tuple[Rule, ...]:
        rules = {rule.name: rule for rule in inherited}
        for name, (key, node) in self.entries(section).items():
            self.context = f"rule {name!r}: "
            rules[name] = self.rule(name, key, node, rules.get(name))
        self.context = ""
        kept = tuple(rule for rule in rules.values() if rule.weight)
        if not kept:
            raise RuleFileError.at(self.path, None, "there are no rules")
        return kept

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
        if name in RULE_KEYS[self.task] and not isinstance(node, yaml.MappingNode):
            raise self.error(key, "if this key belongs to the rule above, indent it further")
        nodes = self.mapping(node)
        for foreign in sorted(nodes.keys() - RULE_KEYS[self.task]):
            if tasks := [task for task, keys in RULE_KEYS.items() if foreign in keys]:
                raise self.error(key, f"{foreign!r} needs `task: {tasks[0]}`, not {self.task}")
        self.check_keys(node, RULE_KEYS[self.task])
        origin = self.path, key.start_mark.line + 1
        if inherited and nodes.keys() == {"weight"}:
            return replace(inherited, weight=self.number(nodes["weight"], float), origin=origin)
        given = {"words" if key == "gazetteer" else key for key in nodes}
        kind = kind_with(given, self.task)
        if kind is None:
            markers = ", ".join(marker for kind in KINDS[self.task] for marker in kind.markers)
            raise self.error(key, f"overrides no inherited rule, and has none of {markers}")
        types = kind.key_types()
        self.check_keys(node, [*types, *GAZETTEER_KEYS] if "words" in types else types)
        values = {key: self.value(key, nodes[key], types[key]) for key in nodes if key in types}
        if "gazetteer" in nodes:
            values["words"] = (*values.get("words", ()), *self.gazetteer(nodes))
        elif "column" in nodes:
            raise self.error(nodes["column"], "'column' needs a 'gazetteer'")
        if ".py:" in values.get("python", ""):
            values["python"] = str(self.path.parent / values["python"])
        if "spans" in values:
            values["spans"] = str(self.path.parent / values["spans"])
        return kind(name=name, origin=origin, **values)

    def value(self, key: str, node: yaml.Node, key_type: Any) -> Any:
        if key_type == Labels:
            return self.known_labels(node)
        if key_type == list[str]:
            return self.strings(node)
        if key_type in (float, float | None):
            return self.number(node, float)
        if key_type == int | None:
            return self.number(node, int)
        if key_type == Pattern | None:
            return self.valid_regex(key, node)
        return self.string(node)

    def known_labels(self, node: yaml.Node) -> Labels:
        labels = self.strings(node)
        for label in labels:
            if label not in self.labels:
                raise self.error(node, f"unknown label {label!r}; {suggest(label, self.labels)}")
        return labels

    def word_list(self, node: yaml.Node) -> tuple[str, ...] | None:
        """A named pattern is a word list, `{gazetteer: FILE}` or else a regex."""
        if isinstance(node, yaml.SequenceNode):
            return self.strings(node)
        if isinstance(node, yaml.MappingNode) and "gazetteer" in self.mapping(node):
            self.check_keys(node, GAZETTEER_KEYS)
            return self.gazetteer(self.mapping(node))
        return None

    def gazetteer(self, nodes: dict[str, yaml.Node]) -> tuple[str, ...]:
        node = nodes["gazetteer"]
        path = self.path.parent / self.string(node)
        column = self.string(nodes["column"]) if "column" in nodes else None
        try:
            return tuple(read_word_list(path, column))
        except InputError as error:
            raise self.error(node, str(error)) from None
        except ValueError:
            raise self.error(node, f"{path.name!r} can't be a file's name") from None

    def named_regex(self, node: yaml.Node) -> str:
        try:
            check_pattern(_FRAGMENT.sub("(?:x)", self.regex_text(node)))
        except regex.error as error:
            # It may refer to a group of the regex that uses it.
            if fault(error) not in ("invalid group reference", "unknown group"):
                raise self.error(node, f"not a valid regex: {fault(error)}") from None
        return f"(?:{self.expanded_regex(node)})"

    def valid_regex(self, key: str, node: yaml.Node) -> str:
        pattern = self.expanded_regex(node)
        try:
            check_pattern(pattern)
        except regex.error as error:
            raise self.error(node, f"{key!r} is not a valid regex: {fault(error)}") from None
        return pattern

    def token_pattern(self, node: yaml.Node) -> str:
        pattern = self.valid_regex("tokens", node)
        try:
            matches = timed_matches(compiled_as_typed(f"({pattern})"), _TOKEN_PROBES)
        except Backtracking as error:
            raise self.error(node, f"'tokens' {error}") from None
        except regex.error as error:
            raise self.error(node, f"'tokens' is not a valid regex: {fault(error)}") from None
        if any(start == end for _, start, end in matches):
            raise self.error(node, "'tokens' must not match the empty string")
        return pattern

    def expanded_regex(self, node: yaml.Node) -> str:
        """With each `{{name}}` written out."""
        text = self.regex_text(node)
        size = size_with_lists = 0
        for name in _FRAGMENT.findall(text):
            if name not in self.patterns:
                hint = suggest(name, self.patterns) if self.patterns else "none is defined"
                raise self.error(node, f"unknown pattern {name!r}; {hint}")
            size += len(without_long_lists(self.patterns[name]))
            size_with_lists += len(self.patterns[name])
            if size > MAX_PATTERN_SIZE or size_with_lists > _MAX_WITH_LISTS:
                raise self.error(node, TOO_LARGE)
        return _FRAGMENT.sub(lambda found: self.patterns[found[1]], text)

    def regex_text(self, node: yaml.Node) -> str:
        """The lines of a `|` block are joined, without their indentation and comments."""
        text = self.string(node)
        if "\b" in text:
            raise self.error(node, r"YAML reads \b in double quotes as a backspace; use 'single'")
        if getattr(node, "style", "") == "|" and "\n" in text and not _FREE_SPACING.search(text):
            return "".join(_COMMENT.sub("", line).strip() for line in text.splitlines())
        return text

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

    def check_keys(self, node: yaml.Node, valid: Collection[str]) -> None:
        for name, (key, value) in self.entries(node).items():
            if name in valid:
                continue
            hint = suggest(name, valid)
            if isinstance(value, yaml.MappingNode) and self.looks_like_rule(value):
                hint = "if this is a rule, indent it like the other rules"
            raise self.error(key, f"unknown key {name!r}; {hint}")

    def looks_like_rule(self, node: yaml.MappingNode) -> bool:
        return all(key.value in RULE_KEYS[self.task] for key, _ in node.value)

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

    def error(self, node: yaml.Node, problem: str) -> RuleFileError:
        return RuleFileError.at(self.path, node.start_mark.line + 1, self.context + problem)
