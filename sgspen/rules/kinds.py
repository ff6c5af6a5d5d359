"""The kinds of rule. A dataclass's fields are the keys of its YAML form.

A broken rule costs its `weight`, and the reward is minus the total cost. A negative weight is
a bonus. `tokens/segments.py` defines a *segment*. A *document* is a text that is
labelled as a whole.
"""

import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, NewType

import regex

from sgspen.errors import InputError
from sgspen.rules.mistakes import RuleFileError, suggest
from sgspen.rules.patterns import check_pattern, fault
from sgspen.rules.word_lists import WordList
from sgspen.tokens.splitting import DEFAULT_PATTERN, MAX_TOKENS

Labels = tuple[str, ...]
RewardFunction = Callable[[list[str], list[str]], float]
Pattern = NewType("Pattern", str)
FORMAT = 1
TAGGING, MULTILABEL, CLASSIFICATION = "tagging", "multilabel", "classification"
MAX_WEIGHT = 1e6


@dataclass(frozen=True, kw_only=True)
class Rule:
    name: str
    weight: float = 1.0
    origin: tuple[Path, int] | None = field(default=None, compare=False)
    """The file and line, for messages."""

    markers: ClassVar[tuple[str, ...]] = ()
    """The keys that tell this kind from the others. A rule needs at least one."""
    exclusive: ClassVar[tuple[str, ...]] = ()
    """Keys of which a rule takes at most one."""

    def __post_init__(self) -> None:
        for key, key_type in self.key_types().items():
            value = getattr(self, key)
            if value and key_type in (Labels, list[str]):
                object.__setattr__(self, key, (value,) if isinstance(value, str) else tuple(value))
            elif value and key_type == Pattern | None:
                try:
                    check_pattern(value)
                except regex.error as error:
                    raise self.error(f"{key!r} is not a valid regex: {fault(error)}") from None
        given = self.settings()
        if not math.isfinite(self.weight) or abs(self.weight) > MAX_WEIGHT:
            raise self.error(f"the weight must be a number within ±{MAX_WEIGHT:,.0f}")
        if not any(key in given for key in self.markers):
            raise self.error(f"needs a value for {' or '.join(map(repr, self.markers))}")
        clash = [key for key in self.exclusive if key in given]
        if len(clash) > 1:
            raise self.error(f"takes only one of {' and '.join(map(repr, clash))}")
        if "label" in self.key_types() and not given.keys() & {"label", "not_label"}:
            raise self.error("needs a 'label'")

    @classmethod
    def key_types(cls) -> dict[str, Any]:
        return {f.name: f.type for f in fields(cls) if f.name not in ("name", "origin")}

    def settings(self) -> dict[str, Any]:
        """The keys that are set and that bear on the reward."""
        values = {key: getattr(self, key) for key in self.key_types() if key != "examples"}
        return {key: value for key, value in values.items() if value not in (None, (), [], "")}

    def named_labels(self) -> Iterator[str]:
        for key, value in self.settings().items():
            if self.key_types()[key] == Labels:
                yield from value

    def error(self, problem: str) -> RuleFileError:
        path, line = self.origin or (None, None)
        return RuleFileError.at(path, line, f"rule {self.name!r}: {problem}")


@dataclass(frozen=True, kw_only=True)
class Match(Rule):
    """Each token that a regex or a listed word touches takes a `label`, or no `not_label`."""

    match: Pattern | None = None
    words: list[str] = field(default_factory=list)
    label: Labels = ()
    not_label: Labels = ()
    examples: list[str] = field(default_factory=list, compare=False)
    """Texts on which the rule must fire."""
    markers = ("match", "words")
    exclusive = ("label", "not_label")

    @cached_property
    def word_list(self) -> WordList:
        return WordList(self.words)

    def allowed(self, labels: Sequence[str]) -> list[bool]:
        """Whether the rule speaks for each label where it applies."""
        named = self.label or self.not_label
        favours_named = self.weight > 0 if self.label else self.weight <= 0
        return [(label in named) == favours_named for label in labels]


@dataclass(frozen=True, kw_only=True)
class Split(Rule):
    """The cost of a label change between two tokens, by the text around it.

    With `into` it is the cost of a segment of those labels starting there, and with `out_of`
    of one ending there; then the text's own start and end count too. With `between` it costs
    nothing, and says that two neighbouring fields of one of those labels part there.
    """

    split_after: Pattern | None = None
    split_before: Pattern | None = None
    split_inside: Pattern | None = None
    into: Labels = ()
    out_of: Labels = ()
    between: Labels = ()
    examples: list[str] = field(default_factory=list, compare=False)
    """Texts on which the rule must fire."""
    markers = ("split_after", "split_before", "split_inside")
    exclusive = ("into", "out_of", "between")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.split_inside and (self.split_after or self.split_before):
            raise self.error("'split_inside' doesn't go with 'split_after' or 'split_before'")


@dataclass(frozen=True, kw_only=True)
class Contiguous(Rule):
    """Each of these labels forms one segment. Every further one costs."""

    contiguous: Labels = ()
    markers = ("contiguous",)


@dataclass(frozen=True, kw_only=True)
class Before(Rule):
    """No token of `before` precedes a token of `label`. Each broken pair of labels costs."""

    label: Labels = ()
    before: Labels = ()
    markers = ("before",)


@dataclass(frozen=True, kw_only=True)
class Follows(Rule):
    """A segment of `label` comes directly after one of `follows`, or none of `never_follows`."""

    label: Labels = ()
    follows: Labels = ()
    never_follows: Labels = ()
    markers = exclusive = ("follows", "never_follows")


@dataclass(frozen=True, kw_only=True)
class Edge(Rule):
    """The `first` token, or the `last`, takes one of these labels."""

    first: Labels = ()
    last: Labels = ()
    markers = exclusive = ("first", "last")


@dataclass(frozen=True, kw_only=True)
class Present(Rule):
    """At least one of these labels appears."""

    present: Labels = ()
    markers = ("present",)


@dataclass(frozen=True, kw_only=True)
class Excludes(Rule):
    """`label` and `excludes` don't both appear. Each pair of labels that does costs."""

    label: Labels = ()
    excludes: Labels = ()
    markers = ("excludes",)


@dataclass(frozen=True, kw_only=True)
class Requires(Rule):
    """Where a `label` appears, so does at least one of `requires`."""

    label: Labels = ()
    requires: Labels = ()
    markers = ("requires",)


@dataclass(frozen=True, kw_only=True)
class Length(Rule):
    """A segment of `label` has a length in this range. Each token short or over costs."""

    label: Labels = ()
    min_length: int | None = None
    max_length: int | None = None
    markers = ("min_length", "max_length")

    def __post_init__(self) -> None:
        super().__post_init__()
        shortest = 0 if self.min_length is None else self.min_length
        longest = MAX_TOKENS if self.max_length is None else self.max_length
        if not 0 <= shortest <= longest <= MAX_TOKENS:
            raise self.error(f"needs 0 <= min_length <= max_length <= {MAX_TOKENS}")


@dataclass(frozen=True, kw_only=True)
class Segment(Rule):
    """Every segment of these labels costs, so that rare fields need evidence."""

    segment: Labels = ()
    markers = ("segment",)


@dataclass(frozen=True, kw_only=True)
class Keywords(Match):
    """A document with a match or a listed word takes `label`, or doesn't take `not_label`.

    It must also hold a word of `along_with`, if that is given, and no word of `unless`.
    """

    along_with: list[str] = field(default_factory=list)
    unless: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Implies(Rule):
    """A document with `label` has all of `implies`. Each missing one costs."""

    label: Labels = ()
    implies: Labels = ()
    markers = ("implies",)


@dataclass(frozen=True, kw_only=True)
class Count(Rule):
    """A document has this many labels. Each one short or over costs."""

    min_labels: int | None = None
    max_labels: int | None = None
    markers = ("min_labels", "max_labels")

    def __post_init__(self) -> None:
        super().__post_init__()
        fewest = self.min_labels or 0
        most = fewest if self.max_labels is None else self.max_labels
        if not 0 <= fewest <= most <= 1_000_000:
            raise self.error("needs 0 <= min_labels <= max_labels <= 1,000,000")


@dataclass(frozen=True, kw_only=True)
class Price(Rule):
    """Each of these labels costs a document that takes it, so that it needs evidence."""

    price: Labels = ()
    markers = ("price",)


@dataclass(frozen=True, kw_only=True)
class Share(Rule):
    """Over the corpus, this share of the texts has `label`. It holds for each label on its own.

    Training puts a price of up to `weight` on the label, or a subsidy, until the share is met.
    """

    label: Labels = ()
    share: float | None = None
    min_share: float | None = None
    max_share: float | None = None
    markers = ("share", "min_share", "max_share")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.share is not None and (self.min_share, self.max_share) != (None, None):
            raise self.error("'share' doesn't go with 'min_share' or 'max_share'")
        if not 0 <= self.bounds[0] <= self.bounds[1] <= 1:
            raise self.error("a share is a number from 0 to 1, and min_share <= max_share")
        if self.weight < 0:
            raise self.error("the weight is the highest price, and can't be negative")

    @property
    def bounds(self) -> tuple[float, float]:
        if self.share is not None:
            return self.share, self.share
        return self.min_share or 0.0, 1.0 if self.max_share is None else self.max_share


@dataclass(frozen=True, kw_only=True)
class TokenShare(Rule):
    """Over the corpus, this share of the tokens has one of the labels in `label`.

    Training gives those labels to the tokens that suit them best, until the share is met.
    """

    label: Labels = ()
    token_share: float | None = None
    markers = ("token_share",)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 < (self.token_share or 0) < 1:
            raise self.error("a token_share is a number between 0 and 1")
        if self.weight < 0:
            raise self.error("the weight can't be negative")


@dataclass(frozen=True, kw_only=True)
class Guesses(Rule):
    """Each token takes the label that another system gave it, in the span JSON Lines file `spans`.

    A text that the file lacks is left alone. A saved model doesn't use the file.
    """

    spans: str = ""
    markers = ("spans",)


@dataclass(frozen=True, kw_only=True)
class Python(Rule):
    """Adds `weight * function(tokens, labels)` to the reward.

    `python` is the function, `package.module:function` or `file.py:function`.
    """

    python: str | RewardFunction = ""
    markers = ("python",)


KINDS: dict[str, tuple[type[Rule], ...]] = {
    TAGGING: (
        Match,
        Split,
        Contiguous,
        Before,
        Follows,
        Edge,
        Present,
        Excludes,
        Requires,
        Length,
        Segment,
        Share,
        TokenShare,
        Guesses,
        Python,
    ),
    MULTILABEL: (Keywords, Count, Price, Present, Excludes, Requires, Implies, Share, Python),
    CLASSIFICATION: (Keywords, Price, Share, Python),
}
"""The kinds of rule for each task."""


def kind_with(keys: Collection[str], task: str) -> type[Rule] | None:
    """The kind of a rule that has these keys."""
    return next((kind for kind in KINDS[task] if not set(keys).isdisjoint(kind.markers)), None)


@dataclass(frozen=True)
class RuleSet:
    """A task: its labels, its tokens and its rules."""

    labels: Labels
    rules: tuple[Rule, ...]
    tokens: str = DEFAULT_PATTERN
    list_markers: bool = False
    """Whether a tagger sets a leading `[12]` or bullet apart."""
    word_lists: tuple[tuple[str, ...], ...] = field(default=(), compare=False, repr=False)
    """The named patterns that are lists of words. They have no part in the reward."""
    task: str = TAGGING
    """`tagging` labels each token, `multilabel` gives a text a set, and `classification` one."""

    def __post_init__(self) -> None:
        if len(self.labels) < 2 or len(set(self.labels)) < len(self.labels):
            raise InputError(f"needs two or more different labels, got {list(self.labels)}")
        if self.task not in KINDS:
            raise InputError(f"unknown task {self.task!r}; {suggest(self.task, KINDS)}")
        names = set()
        for rule in self.rules:
            if rule.name in names:
                raise rule.error("another rule has this name")
            names.add(rule.name)
            if type(rule) not in KINDS[self.task]:
                raise rule.error(f"the task {self.task} has no {type(rule).__name__} rules")
            for label in rule.named_labels():
                if label not in self.labels:
                    raise rule.error(f"unknown label {label!r}; {suggest(label, self.labels)}")

    def all_word_lists(self) -> list[Sequence[str]]:
        in_rules = [rule.words for rule in self.rules if isinstance(rule, Match) and rule.words]
        return [*self.word_lists, *in_rules]

    def without(self, *kinds: type[Rule]) -> "RuleSet":
        return replace(self, rules=tuple(r for r in self.rules if not isinstance(r, kinds)))

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> "RuleSet":
        """The reverse of `to_dict`."""
        task = stored.get("task", TAGGING)
        rules = tuple(kind_with(keys, task)(name=n, **keys) for n, keys in stored["rules"].items())  # type: ignore[misc]
        labels = tuple(stored["labels"])
        return cls(labels, rules, stored["tokens"], stored["list_markers"], task=task)

    def to_dict(self) -> dict[str, Any]:
        """Plain values that form a rule file which needs no other file."""
        return {
            "format": FORMAT,
            "task": self.task,
            "labels": list(self.labels),
            "tokens": self.tokens,
            "list_markers": self.list_markers,
            "rules": {
                rule.name: {key: _plain(value) for key, value in rule.settings().items()}
                for rule in self.rules
            },
        }


def _plain(value: Any) -> Any:
    if callable(value):
        return f"{value.__module__}:{getattr(value, '__qualname__', type(value).__name__)}"
    return list(value) if isinstance(value, tuple) else value
