"""The rules' meaning in plain Python, written from their description. It shares no code with
the compiled scorer, and knows only ASCII text with single spaces."""

import random
import re
from itertools import groupby

from sgspen.rules import kinds


def plain_reward(rules, text, labels):
    tokens = [found.span() for found in re.finditer(r"\w+|[^\w\s]", text)]
    parting = [rule for rule in rules if getattr(rule, "between", ())]
    cuts = {
        gap
        for gap in range(1, len(tokens))
        if any(labels[gap] in rule.between and at_gap(rule, text, tokens, gap) for rule in parting)
    }
    others = (rule for rule in rules if rule not in parting)
    return -sum(rule.weight * breaks(rule, text, tokens, labels, cuts) for rule in others)


def breaks(rule, text, tokens, labels, cuts):
    marked = [(label, sum(cut <= t for cut in cuts)) for t, label in enumerate(labels)]
    segments = [(label, len(list(run))) for (label, _), run in groupby(marked)]
    order = [label for label, _ in segments]
    match rule:
        case kinds.Match():
            found = [m.span() for m in re.finditer(rule.match, text)] if rule.match else []
            for word in rule.words:
                case = re.IGNORECASE if word.islower() else 0
                pattern = rf"\b(?:{re.escape(word)}|{re.escape(word.upper())})\b"
                found += [m.span() for m in re.finditer(pattern, text, case)]
            return sum(
                (label not in rule.label if rule.label else label in rule.not_label)
                for (start, end), label in zip(tokens, labels, strict=True)
                if any(a < end and start < b for a, b in found)
            )
        case kinds.Split():
            total = 0
            for gap, (left, right) in enumerate(zip([None, *labels], [*labels, None], strict=True)):
                if (left != right or gap in cuts) and at_gap(rule, text, tokens, gap):
                    if rule.into or rule.out_of:
                        total += right in rule.into or left in rule.out_of
                    else:
                        total += None not in (left, right)
            return total
        case kinds.Contiguous():
            return sum(max(0, order.count(label) - 1) for label in rule.contiguous)
        case kinds.Before():
            return sum(
                a != b and b in order and a in order[order.index(b) :]
                for a in rule.label
                for b in rule.before
            )
        case kinds.Follows():
            return sum(
                previous not in rule.follows if rule.follows else previous in rule.never_follows
                for previous, label in zip([None, *order], order, strict=False)
                if label in rule.label
            )
        case kinds.Edge():
            return labels[0] not in rule.first if rule.first else labels[-1] not in rule.last
        case kinds.Present():
            return not set(rule.present) & set(labels)
        case kinds.Excludes():
            pairs = {frozenset([a, b]) for a in rule.label for b in rule.excludes if a != b}
            return sum(pair <= set(labels) for pair in pairs)
        case kinds.Requires():
            return len(set(rule.label) & set(labels)) * (not set(rule.requires) & set(labels))
        case kinds.Length():
            return sum(
                max(0, (rule.min_length or 0) - size, size - (rule.max_length or size))
                for label, size in segments
                if label in rule.label
            )
        case kinds.Segment():
            return sum(label in rule.segment for label in order)
    raise TypeError(rule)


def at_gap(rule, text, tokens, gap):
    """Gap 0 is before the first token."""
    left = tokens[gap - 1][1] if gap else 0
    right = tokens[gap][0] if gap < len(tokens) else len(text)
    if rule.split_inside:
        return any(
            m.start() < left and right < m.end() for m in re.finditer(rule.split_inside, text)
        )
    after = not rule.split_after or re.search(f"(?:{rule.split_after})$", text[:left])
    return bool(after and (not rule.split_before or re.match(rule.split_before, text[right:])))


def random_text(rng: random.Random, longest=9):
    words = ["ab", "Cd", "CD", "12", "7", ".", ",", "(", ")", "ab12"]
    pieces = [
        rng.choice(words) + rng.choice([" ", " ", ""]) for _ in range(rng.randint(1, longest))
    ]
    return "".join(pieces).strip()


def random_rules(rng: random.Random, labels, count=14):
    def some():
        return tuple(rng.sample(labels, rng.randint(1, 2)))

    def either(a, b):
        return {rng.choice([a, b]): some()}

    def side():
        return rng.choice([{}, {"into": some()}, {"out_of": some()}, {"between": some()}])

    makers = [
        lambda: (
            kinds.Match,
            {"match": rng.choice([r"\d+", r"b \w", r"\. ?[A-Z]"]), **either("label", "not_label")},
        ),
        lambda: (
            kinds.Match,
            {"words": rng.sample(["ab", "Cd", "cd", "12", "ab12"], 2), "label": some()},
        ),
        lambda: (kinds.Split, {"split_after": rng.choice([r"[.,]", r"\d"]), **side()}),
        lambda: (kinds.Split, {"split_before": rng.choice([r"[.,]", "[A-Z]"]), **side()}),
        lambda: (kinds.Split, {"split_after": "[a-z]", "split_before": r"[.,()]", **side()}),
        lambda: (kinds.Split, {"split_inside": r"\([^)]*\)|\d+ \w+", **side()}),
        lambda: (kinds.Contiguous, {"contiguous": some()}),
        lambda: (kinds.Before, {"label": some(), "before": some()}),
        lambda: (kinds.Follows, {"label": some(), **either("follows", "never_follows")}),
        lambda: (kinds.Edge, either("first", "last")),
        lambda: (kinds.Present, {"present": some()}),
        lambda: (kinds.Excludes, {"label": some(), "excludes": some()}),
        lambda: (kinds.Requires, {"label": some(), "requires": some()}),
        lambda: (
            kinds.Length,
            {"label": some(), rng.choice(["min_length", "max_length"]): rng.randint(1, 4)},
        ),
        lambda: (kinds.Segment, {"segment": some()}),
    ]
    made = [rng.choice(makers)() for _ in range(count)]
    rules = [
        kind(name=f"rule {i}", weight=rng.choice([-1.5, 0.25, 1, 2, 3]), **keys)
        for i, (kind, keys) in enumerate(made)
    ]
    return kinds.RuleSet(tuple(labels), tuple(rules))
