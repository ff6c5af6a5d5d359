"""The questions whose answers differ by task. Asking them imports no torch."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

import numpy as np

from sgspen.errors import InputError
from sgspen.rules.kinds import Rule, RuleSet
from sgspen.rules.mistakes import suggest
from sgspen.rules.shapes import output_shape
from sgspen.search.reward import RuleReward
from sgspen.search.rule_search import reward_of
from sgspen.text.entries import Entry, read_entries
from sgspen.text.examples import Example
from sgspen.text.label_sets import labels_of
from sgspen.tokens.ragged import Flags
from sgspen.tokens.splitting import Indices, Tokens, tokenize

if TYPE_CHECKING:
    from sgspen.networks.inputs import Inputs


class Placed(NamedTuple):
    """Examples, and each one's place in its file, for messages."""

    examples: list[Example]
    places: list[str]


class Marked(NamedTuple):
    """Flat states, and the variables that start a field with the label of the one before."""

    states: Indices
    cuts: Flags

    @classmethod
    def uncut(cls, states: Indices) -> "Marked":
        return cls(states, np.zeros(len(states), np.bool_))


class Piece(NamedTuple):
    """A label and the text that it is given to."""

    label: str
    text: str


class Task(ABC):
    """A rule file's kind of output. Each text has variables, and each variable takes a state.

    The states of many texts are held flat, or as rows that are padded to the longest.
    """

    headline: ClassVar[str]
    """The name of the score that sums a model up."""
    place: ClassVar[str]
    """What a rule's words pick out: `tokens` or `texts`."""
    size_limit: ClassVar[tuple[int, str]]
    """The longest text, and the unit of that length."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self.variables, self.states = output_shape(rules.task, len(rules.labels))

    # Users' files

    @abstractmethod
    def is_labelled(self, path: Path, encoding: str | None = None) -> bool:
        """Whether a file that may hold plain texts holds labelled ones."""

    @abstractmethod
    def read_labelled(
        self, path: Path, column: str | None = None, encoding: str | None = None
    ) -> Placed: ...

    def read_unlabeled(
        self,
        path: Path,
        layout: str = "auto",
        column: str | None = None,
        encoding: str | None = None,
    ) -> list[Entry]:
        return read_entries(
            path,
            layout=layout,
            column=column,
            references=self.rules.list_markers,
            encoding=encoding,
        )

    @abstractmethod
    def carries_labels(self, text: str) -> bool:
        """Whether a line that was given as unlabeled text has labels written into it."""

    @abstractmethod
    def read_labelling(self, labelling: str, tokens: Tokens) -> Indices:
        """One text's states, as a user types them."""

    def check_labels(self, placed: Placed) -> None:
        for example, place in zip(*placed, strict=True):
            for label in labels_of(example):
                if label not in self.rules.labels:
                    hint = suggest(label, self.rules.labels)
                    raise InputError(f"{place}: the rules have no label {label!r}; {hint}")

    def unscored_labels(self, path: str, placed: Placed) -> str | None:
        """A remark on labels that the rules lack, where the others can be scored without them."""
        self.check_labels(placed)
        return None

    def usable(self, source: Path | str, placed: Placed) -> list[Example]:
        """The examples that have a token. One that is too long is an error."""
        tokens = tokenize([example.text for example in placed.examples], self.rules.tokens)
        if not tokens.lengths.any():
            raise InputError(f"{source}: no text with a token in it")
        sizes, (limit, unit) = self.sizes(tokens), self.size_limit
        if (size := max(sizes)) > limit:
            place = placed.places[sizes.index(size)]
            raise InputError(f"{place}: {size:,} {unit}; the limit is {limit:,}")
        return list(compress(placed.examples, tokens.lengths))

    @abstractmethod
    def sizes(self, tokens: Tokens) -> list[int]:
        """Each text's length, in the unit of `size_limit`."""

    # Variables and states

    @abstractmethod
    def offsets(self, tokens: Tokens) -> Indices:
        """Text `i` owns the variables `offsets[i]:offsets[i + 1]`."""

    @abstractmethod
    def gold(self, tokens: Tokens, examples: Sequence[Example]) -> Indices:
        """The examples' own states, flat."""

    def marked(self, tokens: Tokens, examples: Sequence[Example]) -> Marked:
        """`gold`, with the cuts between the examples' neighbouring fields."""
        return Marked.uncut(self.gold(tokens, examples))

    @abstractmethod
    def present(self, rows: Indices, mask: Flags) -> Flags:
        """`[texts, labels]`: which of the rules' labels each row of states has."""

    def labels_at_places(self, rows: Indices, mask: Flags) -> Flags:
        """`[places, labels]`."""
        return self.present(rows, mask)

    @abstractmethod
    def pieces(self, reward: RuleReward, example: int, row: Indices) -> list[Piece]:
        """One text's row of states, as a reader would see it."""

    # Rules

    def reward(self, tokens: Tokens) -> RuleReward:
        return reward_of(self.rules, tokens)

    @abstractmethod
    def training_reward(
        self, tokens: Tokens, train: Indices, labelled: Indices, gold: Marked
    ) -> RuleReward:
        """The reward with what only training knows: the gold labels of the `labelled` texts, and
        other systems' guesses about those of `train`."""

    @abstractmethod
    def labelled_features(self, reward: RuleReward) -> tuple[Flags, Flags]:
        """The word rules as `fires[variable, feature]` and `allows[feature, state]`, for GE."""

    def is_evident(self, reward: RuleReward, examples: Indices, rows: Indices) -> Flags:
        """Where a row's state rests on more than a default."""
        return np.ones(rows.shape, np.bool_)

    @abstractmethod
    def undecided(self, reward: RuleReward, best: Indices) -> Flags:
        """`[texts, labels]`: where a whole text could as well have a label as lack it."""

    @abstractmethod
    def words_at(self, tokens: Tokens, places: Indices) -> Counter[str]:
        """How many of these places have each word, in lower case."""

    @abstractmethod
    def matched(self, reward: RuleReward, rule: Rule, example: int) -> list[str]:
        """What a rule picks out in one text."""

    @abstractmethod
    def reworded(self, texts: Sequence[str], count: int, seed: int) -> list[str]:
        """More unlabeled texts, made from these and the rules' word lists."""

    # Networks and scores

    @abstractmethod
    def inputs(self, texts: Sequence[str], min_count: int) -> "Inputs":
        """What a network sees, less the features that these texts have under `min_count` times."""

    @abstractmethod
    def resemblance_weight(self) -> float:
        """How much it counts in the search to resemble what the rules gave a label."""

    def batch_size(self, tokens: Tokens) -> int:
        """The default for training on these texts."""
        return 32

    def usual_counts(self, found: Marked, offsets: Indices) -> Sequence[float]:
        """For each number of spans, the share of these texts with no more."""
        return (1.0,)

    @abstractmethod
    def scores(self, predicted: Marked, gold: Marked, offsets: Indices) -> dict[str, float]:
        """A gold state is `UNSCORED` where a variable doesn't count."""

    @abstractmethod
    def library_metrics(self) -> dict[str, Any]:
        """The standard scores, as TorchMetrics that take flat states."""
