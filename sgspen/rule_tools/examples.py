"""Verifies that rules fire on their own `examples`."""

import numpy as np

from sgspen.rules.keywords import KeywordIndex, word_sets
from sgspen.rules.kinds import Keywords, Match, RuleSet, Split
from sgspen.rules.matching import Matcher
from sgspen.tokens.splitting import tokenize


def failed_examples(rules: RuleSet) -> list[tuple[str, str]]:
    """A rule's name and the example, for each example on which its rule doesn't fire."""
    failures = []
    for rule in rules.rules:
        if isinstance(rule, Match | Split) and rule.examples:
            for example, fires in zip(rule.examples, _fires(rule, rules.tokens), strict=True):
                if not fires:
                    failures.append((rule.name, example))
    return failures


def _fires(rule: Match | Split, token_pattern: str) -> list[bool]:
    tokens = tokenize(rule.examples, token_pattern)
    if isinstance(rule, Keywords):
        return list(KeywordIndex([rule], token_pattern).fires(tokens, word_sets(tokens))[:, 0])
    matcher = Matcher(tokens)
    places = matcher.touched(rule) if isinstance(rule, Match) else matcher.gaps(rule)
    return list(np.diff(places.searchsorted(tokens.offsets)) > 0)
