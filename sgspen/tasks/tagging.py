"""Tagging: a variable for each token, with a state for each label."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from sgspen.errors import InputError
from sgspen.files.escaping import one_line
from sgspen.rules.kinds import Guesses, Match, Rule, Split, TokenShare
from sgspen.rules.mistakes import suggest
from sgspen.search.reward import RuleReward, is_covered
from sgspen.search.tagging_reward import TaggingReward
from sgspen.tagger.confidence import count_shares
from sgspen.tasks.guesses import guessed_examples
from sgspen.tasks.rewording import reworded
from sgspen.tasks.scores import field_f1, wholly_right
from sgspen.tasks.task import Marked, Piece, Placed, Task
from sgspen.text.bags import is_arff
from sgspen.text.examples import Example, token_cuts, token_labels
from sgspen.text.labelled import is_labelled, parse_tagged, read_labelled
from sgspen.tokens.features import Vocabulary
from sgspen.tokens.ragged import Flags
from sgspen.tokens.segments import OUTSIDE, UNSCORED, segment_edges
from sgspen.tokens.splitting import MAX_TOKENS, Indices, Tokens, tokenize

if TYPE_CHECKING:
    from sgspen.networks.inputs import Inputs

_GIVEN_COST = 5.0
_BATCH_TOKENS = 2000


class Tagging(Task):
    headline, place, size_limit = "token_accuracy", "tokens", (MAX_TOKENS, "tokens")

    def is_labelled(self, path: Path, encoding: str | None = None) -> bool:
        return is_labelled(path, encoding)

    def read_labelled(
        self, path: Path, column: str | None = None, encoding: str | None = None
    ) -> Placed:
        if (
            is_arff(path)
            or path.suffix.lower() in (".csv", ".tsv", ".xlsx")
            and not is_labelled(path, encoding)
        ):
            raise InputError(
                f"{path}: a tagger's labelled examples are tagged lines, span JSON Lines, CoNLL "
                "or XML. To label whole texts, put `task: multilabel` in the rule file"
            )
        examples = read_labelled(path, encoding)
        return Placed(examples, [f"{path}: example {i + 1}" for i in range(len(examples))])

    def carries_labels(self, text: str) -> bool:
        return bool(parse_tagged(text).fields)

    def read_labelling(self, labelling: str, tokens: Tokens) -> Indices:
        """From `<label> tagged text </label>`, or a label for each token."""
        labels, words, tagged = self.rules.labels, tokens.words, parse_tagged(labelling)
        names = [field.label for field in tagged.fields] or labelling.replace(",", " ").split()
        for name in names:
            if name not in labels:
                hint = suggest(name, labels)
                raise InputError(f"the labelling has an unknown label {name!r}; {hint}")
        if not tagged.fields:
            if len(names) != len(words):
                raise InputError(
                    f"the labelling has {len(names)} labels for {len(words)} tokens: {words}"
                )
            return np.array([labels.index(name) for name in names])
        # Tags may add spaces, or cut a token in two, so the texts are compared without spaces.
        letters, text = tokenize([tagged.text], r"\S"), tokens.texts[0]
        if "".join(letters.words) != "".join(text.split()):
            raise InputError(f"without its tags, the labelling is {tagged.text!r}, not {text!r}")
        firsts = np.searchsorted(tokenize([text], r"\S").starts, tokens.starts)
        return np.append(self.gold(letters, [tagged]), UNSCORED)[firsts]

    def unscored_labels(self, path: str, placed: Placed) -> str | None:
        used = {field.label for example in placed.examples for field in example.fields}
        unknown = one_line(", ".join(sorted(used - {*self.rules.labels, OUTSIDE})))
        hint = "--rename THEIRS=OURS maps a label"
        if used.isdisjoint(self.rules.labels):
            raise InputError(f"{path}: the rules have none of its labels ({unknown}); {hint}")
        return unknown and f"{path}: not scored, since the rules lack them: {unknown}; {hint}"

    def sizes(self, tokens: Tokens) -> list[int]:
        return tokens.lengths.tolist()

    def offsets(self, tokens: Tokens) -> Indices:
        return tokens.offsets

    def gold(self, tokens: Tokens, examples: Sequence[Example]) -> Indices:
        return token_labels(tokens, examples, self.rules.labels)

    def marked(self, tokens: Tokens, examples: Sequence[Example]) -> Marked:
        return Marked(self.gold(tokens, examples), token_cuts(tokens, examples))

    def present(self, rows: Indices, mask: Flags) -> Flags:
        found = np.zeros((len(rows), self.states), np.bool_)
        found[np.nonzero(mask)[0], rows[mask]] = True
        return found

    def labels_at_places(self, rows: Indices, mask: Flags) -> Flags:
        return rows[mask][:, None] == np.arange(self.states)

    def pieces(self, reward: RuleReward, example: int, row: Indices) -> list[Piece]:
        tokens = reward.tokens
        text, own = tokens.texts[example], tokens.rows(example)
        starts, ends, row = tokens.starts[own], tokens.ends[own], row[: own.stop - own.start]
        cuts = reward.cuts(np.array([example]), row[None])[0]
        edges = segment_edges(row, np.array([0, len(row)]), cuts)
        return [
            Piece(self.rules.labels[row[first]], text[starts[first] : ends[beyond - 1]])
            for first, beyond in pairwise(edges.tolist())
        ]

    def training_reward(
        self, tokens: Tokens, train: Indices, labelled: Indices, gold: Marked
    ) -> RuleReward:
        """Gold labels replace a text's token and boundary rules."""
        given = np.isin(np.arange(len(tokens.texts)), labelled)
        reward = TaggingReward(self.rules, tokens, skip=given)
        self._charge(reward, gold, np.repeat(given, tokens.lengths), _GIVEN_COST)
        for rule in self.rules.rules:
            if isinstance(rule, Guesses):
                guessed = guessed_examples(rule, self.rules, tokens, np.setdiff1d(train, labelled))
                self._charge(reward, self.marked(tokens, guessed), True, rule.weight)
        return reward

    def _charge(self, reward: RuleReward, wanted: Marked, among: Flags | bool, cost: float) -> None:
        rows = np.flatnonzero(among & (wanted.states != UNSCORED))
        reward.tables.token[rows] += cost * (wanted.states[rows, None] != np.arange(self.states))
        reward.tables.cut[rows, wanted.states[rows]] |= wanted.cuts[rows]

    def labelled_features(self, reward: RuleReward) -> tuple[Flags, Flags]:
        rules = [rule for rule in self.rules.rules if isinstance(rule, Match)]
        fires = np.zeros((reward.lengths.sum(), len(rules)), np.bool_)
        allows = np.zeros((len(rules), self.states), np.bool_)
        for number, rule in enumerate(rules):
            fires[reward.sites(rule), number] = True
            allows[number] = rule.allowed(self.rules.labels)
        return fires, allows

    def is_evident(self, reward: RuleReward, examples: Indices, rows: Indices) -> Flags:
        in_field = np.array([label != OUTSIDE for label in self.rules.labels])
        covered = is_covered(reward.local_costs(examples))
        return covered if in_field.all() else covered | in_field[rows]

    def undecided(self, reward: RuleReward, best: Indices) -> Flags:
        return np.zeros((len(best), self.states), np.bool_)

    def words_at(self, tokens: Tokens, places: Indices) -> Counter[str]:
        return Counter(map(str.lower, tokens.words_at(places)))

    def matched(self, reward: RuleReward, rule: Rule, example: int) -> list[str]:
        """Runs of words, or `left|right` for a gap."""
        tokens, sites = reward.tokens, reward.sites(rule)
        if sites is None:
            return []
        rows = tokens.rows(example)
        own = sites[(rows.start <= sites) & (sites < rows.stop)].tolist()
        if isinstance(rule, Split):
            words = ["", *tokens.words[rows], ""]
            lefts = [site - rows.start + bool(rule.out_of) for site in own]
            return [f"{words[left]}|{words[left + 1]}" for left in lefts]
        neighbours = groupby(enumerate(own), lambda pair: pair[1] - pair[0])
        runs = ([site for _, site in run] for _, run in neighbours)
        return [tokens.texts[example][tokens.starts[run[0]] : tokens.ends[run[-1]]] for run in runs]

    def reworded(self, texts: Sequence[str], count: int, seed: int) -> list[str]:
        return reworded(texts, self.rules, count, seed)

    def inputs(self, texts: Sequence[str], min_count: int) -> "Inputs":
        from sgspen.networks.inputs import TokenInputs

        words = tokenize(texts, self.rules.tokens).words
        return TokenInputs(
            vocabulary=Vocabulary.build(words, self.rules.all_word_lists(), min_count),
            pattern=self.rules.tokens,
        )

    def resemblance_weight(self) -> float:
        if OUTSIDE not in self.rules.labels:
            return 0.0  # where fields fill the text, a token's place tells more than its meaning
        # A stated share keeps it from labelling too much, so then it can count for more.
        return 0.6 if any(isinstance(rule, TokenShare) for rule in self.rules.rules) else 0.3

    def batch_size(self, tokens: Tokens) -> int:
        return int(np.clip(_BATCH_TOKENS / tokens.lengths.mean(), 4, super().batch_size(tokens)))

    def usual_counts(self, found: Marked, offsets: Indices) -> Sequence[float]:
        if OUTSIDE in self.rules.labels:  # a sentence may well have no field
            return super().usual_counts(found, offsets)
        edges = segment_edges(found.states, offsets, found.cuts)
        return count_shares(np.diff(edges.searchsorted(offsets)))

    def scores(self, predicted: Marked, gold: Marked, offsets: Indices) -> dict[str, float]:
        fields = field_f1(predicted, gold, offsets, self.rules.labels)
        return {
            "token_accuracy": float(
                (predicted.states == gold.states)[gold.states != UNSCORED].mean()
            ),
            "field_f1": fields.pop("field_f1"),
            "exact_match": float(wholly_right(predicted, gold, offsets).mean()),
            **fields,
        }

    def library_metrics(self) -> dict[str, Any]:
        return {}
