"""What a network sees of a whole text: which keyword rules fire, and its set of words."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np

from sgspen.rules.keywords import KeywordIndex, word_sets
from sgspen.rules.kinds import Keywords, RuleSet
from sgspen.tokens.features import MAX_FEATURES
from sgspen.tokens.splitting import Indices, Tokens, tokenize

MAX_DOCUMENT_CHARACTERS = 1_000_000


class Lexicon:
    """Numbers the keyword rules from 1, and then the words. 0 is for padding.

    Args:
        names: The words.
        cues: Each keyword rule's settings, by its name.
        pattern: The regex for a token.
    """

    def __init__(self, names: Sequence[str], cues: dict[str, Any], pattern: str) -> None:
        self.names, self.cues, self.pattern = list(names), cues, pattern
        self._index = KeywordIndex([Keywords(name=n, **keys) for n, keys in cues.items()], pattern)
        self._ids = {name: number for number, name in enumerate(names, 1 + len(cues))}

    @classmethod
    def build(cls, texts: Sequence[str], rules: RuleSet, min_count: int) -> "Lexicon":
        """Keep the words that at least `min_count` texts have."""
        counts = Counter(chain.from_iterable(word_sets(tokenize(texts, rules.tokens))))
        # Sorted, or the order of a set would decide the ties.
        commonest = Counter(dict(sorted(counts.items()))).most_common(MAX_FEATURES)
        settings = rules.to_dict()["rules"]
        cues = {r.name: settings[r.name] for r in rules.rules if isinstance(r, Keywords)}
        return cls(sorted(w for w, count in commonest if count >= min_count), cues, rules.tokens)

    def __len__(self) -> int:
        return 1 + len(self.cues) + len(self.names)

    def to_dict(self) -> dict[str, Any]:
        """The constructor's arguments."""
        return {"names": self.names, "cues": self.cues, "pattern": self.pattern}

    def encode(self, tokens: Tokens) -> tuple[Indices, Indices]:
        """Every text's feature ids, sorted and end to end, and the offsets that part them."""
        bags, known = word_sets(tokens), self._ids
        rows = [[known[word] for word in bag if word in known] for bag in bags]
        owners = np.repeat(np.arange(len(rows)), list(map(len, rows)))
        texts, rules = np.nonzero(self._index.fires(tokens, bags))
        ids = np.fromiter(chain.from_iterable(rows), np.int64, len(owners))
        keys = np.sort(np.append(owners * len(self) + ids, texts * len(self) + 1 + rules))
        return keys % len(self), keys.searchsorted(np.arange(len(rows) + 1) * len(self))
