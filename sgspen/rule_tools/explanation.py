"""Why one text gets its labelling: each rule's share of the score, and of a rival's."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np

from sgspen.errors import InputError
from sgspen.rule_tools.scoring import TIE, Piece, ScoredRules
from sgspen.rule_tools.sections import Cell, Section, signed
from sgspen.rules.kinds import Rule, Split
from sgspen.rules.mistakes import suggest
from sgspen.text.examples import token_labels as labels_of_fields
from sgspen.text.labelled import parse_tagged
from sgspen.tokens.segments import UNSCORED
from sgspen.tokens.splitting import Indices, tokenize

_SITES_SHOWN = 4


@dataclass(frozen=True)
class Share:
    rule: str
    score: float
    given_score: float | None
    matched: list[str]
    """The words that a rule matched, or `left|right` for a gap."""


@dataclass(frozen=True)
class Explanation:
    """`shares` holds every rule that scores, and every token rule that matched."""

    best: list[Piece]
    score: float
    given: list[Piece] | None
    given_score: float | None
    shares: list[Share]


def explain(
    scored: ScoredRules, example: int, best: Indices, given: Indices | None = None
) -> Explanation:
    """`best` and `given` are one example's rows of labels."""
    rows = np.stack([best] if given is None else [best, given])
    scores = scored.shares(rows, np.full(len(rows), example))
    shares = []
    for rule, own in zip(scored.rules.rules, scores.tolist(), strict=True):
        matched = _matched(scored, rule, example)
        if any(own) or matched and getattr(rule, "label", None):
            shares.append(Share(rule.name, own[0], None if given is None else own[1], matched))
    shares.sort(key=lambda s: (-abs(s.score - (s.given_score or 0)), s.score))
    return Explanation(
        best=scored.pieces(example, best),
        score=float(scores[:, 0].sum()),
        given=None if given is None else scored.pieces(example, given),
        given_score=None if given is None else float(scores[:, 1].sum()),
        shares=shares,
    )


def _matched(scored: ScoredRules, rule: Rule, example: int) -> list[str]:
    if rule.name not in scored.sites:
        return []
    tokens, sites = scored.corpus.tokens, scored.sites[rule.name]
    rows = tokens.rows(example)
    own = sites[scored.corpus.owners[sites] == example].tolist()
    if isinstance(rule, Split):
        words = ["", *tokens.words[rows], ""]
        lefts = [site - rows.start + bool(rule.out_of) for site in own]
        return [f"{words[left]}|{words[left + 1]}" for left in lefts]
    runs = ([site for _, site in run] for _, run in groupby(enumerate(own), lambda p: p[1] - p[0]))
    return [tokens.texts[example][tokens.starts[run[0]] : tokens.ends[run[-1]]] for run in runs]


def read_labelling(labelling: str, scored: ScoredRules) -> Indices:
    """Labels for a corpus of one text, from `<label> tagged text </label>` or a label a token."""
    labels, words = scored.rules.labels, scored.corpus.tokens.words
    tagged = parse_tagged(labelling)
    names = [field.label for field in tagged.fields] or labelling.replace(",", " ").split()
    for name in names:
        if name not in labels:
            raise InputError(
                f"the labelling has an unknown label {name!r}; {suggest(name, labels)}"
            )
    if not tagged.fields:
        if len(names) != len(words):
            raise InputError(
                f"the labelling has {len(names)} labels for {len(words)} tokens: {words}"
            )
        return np.array([[labels.index(name) for name in names]])
    # Tags may add spaces, or cut a token in two, so the texts are compared without spaces.
    letters = tokenize([tagged.text], r"\S")
    text, starts = scored.corpus.tokens.texts[0], scored.corpus.tokens.starts
    if "".join(letters.words) != "".join(text.split()):
        raise InputError(f"without its tags, the labelling is {tagged.text!r}, not {text!r}")
    firsts = np.searchsorted(tokenize([text], r"\S").starts, starts)
    return np.append(labels_of_fields(letters, [tagged], labels), UNSCORED)[None, firsts]


def explanation_sections(found: Explanation, given_name: str = "yours") -> list[Section]:
    labellings: list[tuple[Cell, ...]] = [("best found", signed(found.score), found.best)]
    headers = ["rule", "score", "matched"]
    rows = [[s.rule, signed(s.score), _listed(s.matched)] for s in found.shares]
    verdict = []
    if found.given is not None and found.given_score is not None:
        labellings.append((given_name, signed(found.given_score), found.given))
        headers[1:2] = ["best", given_name, "difference"]
        for row, share in zip(rows, found.shares, strict=True):
            theirs = share.given_score or 0.0
            row[2:2] = [signed(theirs), signed(theirs - share.score)]
        verdict.append(Section(_verdict(found, found.given_score - found.score, given_name)))
    return [
        Section("Labelling", ("", "score", "fields"), labellings),
        *verdict,
        Section("Each rule's share" if rows else "No rule scores or matches.", headers, rows),
    ]


def _listed(matched: list[str]) -> str:
    return " · ".join(text[:40] for text in matched[:_SITES_SHOWN]) + " …" * bool(
        matched[_SITES_SHOWN:]
    )


def _verdict(found: Explanation, gain: float, name: str) -> str:
    if found.given == found.best:
        return "The two labellings are the same."
    if abs(gain) <= TIE:
        return "The rules can't tell the two apart."
    if gain > 0:
        return f"Search missed {name}, which scores {gain:.2f} higher."
    return f"The rules prefer the best found to {name}, by {-gain:.2f}."
