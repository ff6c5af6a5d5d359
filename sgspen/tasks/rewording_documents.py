"""More unlabeled documents, made by mixing the rule file's keywords into the user's own.

A network learns only from what it meets, and a small corpus never uses most keywords. Copies carry
no labels, and the rules score them like any other text.
"""

import random
from collections.abc import Sequence

from sgspen.rules.kinds import Keywords, RuleSet

_MOST_WORDS = 200
_MOST_RULES = 2


def reworded_documents(
    texts: Sequence[str], rules: RuleSet, count: int, seed: int = 0
) -> list[str]:
    """`count` copies of random texts, each with some words dropped and some keywords added."""
    chance = random.Random(seed)
    keywords = [rule for rule in rules.rules if isinstance(rule, Keywords) and rule.words]

    def copy() -> str:
        words, share = chance.choice(texts).split(), chance.uniform(0.3, 1)
        start = chance.randrange(max(1, len(words) - _MOST_WORDS))
        kept = [word for word in words[start : start + _MOST_WORDS] if chance.random() < share]
        for rule in chance.sample(keywords, min(len(keywords), chance.randint(0, _MOST_RULES))):
            for entries, often in ((rule.words, 0.9), (rule.along_with, 0.7), (rule.unless, 0.3)):
                if entries and chance.random() < often:
                    kept.append(chance.choice(entries))
        return " ".join(kept or words[:1])

    return [copy() for _ in range(count)]
