"""Word rules that a trained model suggests."""

from collections import Counter

import numpy as np

from sgspen.rule_tools.scoring import ScoredRules
from sgspen.rules.kinds import Match
from sgspen.tokens.ragged import Indices
from sgspen.tokens.segments import OUTSIDE

_BUDGET = 200
_MIN_COUNT, _MIN_CONSISTENCY, _WORDS_A_LABEL = 2, 0.9, 15


def suggested_rules(scored: ScoredRules, predicted: Indices) -> dict[str, dict[str, object]]:
    """Rules by name, in a rule file's form. `predicted` holds the model's rows of states.

    A word is suggested for a label if no rule covers it, the model nearly always gives it that
    label, and the rules alone mostly don't: they need no help with what a default already labels.
    """
    task, uncovered = scored.task, ~scored.covered()
    ours = task.labels_at_places(predicted, scored.mask)
    theirs = task.labels_at_places(scored.best(_BUDGET), scored.mask)

    def counts(places: np.ndarray) -> Counter[str]:
        return task.words_at(scored.tokens, np.flatnonzero(places))

    everywhere, free = counts(np.ones_like(uncovered)), counts(uncovered)
    suggestions: dict[str, dict[str, object]] = {}
    for number, label in enumerate(scored.rules.labels):
        if label == OUTSIDE:
            continue
        by_model, by_rules = counts(ours[:, number]), counts(theirs[:, number])
        words = [
            word
            for word, count in counts(ours[:, number] & uncovered).most_common()
            if word.isalpha()
            and len(word) > 1
            and count >= max(_MIN_COUNT, _MIN_CONSISTENCY * free[word])
            and by_model[word] >= _MIN_CONSISTENCY * everywhere[word]
            and 2 * by_rules[word] < everywhere[word]
        ]
        if words:
            name, weight = _like(scored, label)
            suggestions[name] = {"words": words[:_WORDS_A_LABEL], "label": label, "weight": weight}
    return suggestions


def _like(scored: ScoredRules, label: str) -> tuple[str, float]:
    """A new name and a weight, after the label's own word list if it has one."""
    rules = scored.rules.rules
    lists = [r for r in rules if isinstance(r, Match) and r.words and r.label == (label,)]
    name = f"more {lists[0].name}" if lists else f"suggested {label} words"
    while any(rule.name == name for rule in rules):
        name = f"yet {name}"
    return name, abs(lists[0].weight) if lists else 2.0
