"""After training: where the model and its rules disagree, and rules that the model suggests."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import yaml

from sgspen.batches import spread
from sgspen.files.writing import atomic_write
from sgspen.rule_tools.scoring import ScoredRules
from sgspen.rule_tools.sections import Cell, Section, print_sections
from sgspen.rules.kinds import RuleSet
from sgspen.search.reward import without_python
from sgspen.tokens.segments import OUTSIDE
from sgspen.tokens.splitting import Indices

if TYPE_CHECKING:
    from sgspen.tagger.tagger import Tagger

SAMPLE_TEXTS = 300
_BUDGET = 4000
_SHOWN = 10
_MIN_COUNT, _MIN_CONSISTENCY, _WORDS_A_LABEL = 3, 0.9, 15


def write_disagreements(path: Path, tagger: "Tagger", rules: RuleSet, texts: Sequence[str]) -> None:
    """Report on a sample of `texts`. Python rules are left out, since they may be slow."""
    scored = ScoredRules(without_python(rules), spread(texts, SAMPLE_TEXTS))
    predicted = tagger.label_tokens(scored.tokens)[0]
    sections = disagreement_sections(scored, predicted[scored.places])
    if scored.rules != rules:
        sections.insert(0, Section("This report leaves out the Python rules."))
    with atomic_write(path) as stream:
        print_sections(sections, rules.labels, stream)
        if suggestions := suggested_rules(scored, predicted):
            stream.write(
                "Suggested rules: frequent words that no rule covers, and that the model labels\n"
                "consistently. Copy those that are right into your rule file.\n\n"
            )
            yaml.safe_dump(
                {"rules": suggestions}, stream, default_flow_style=None, allow_unicode=True
            )
        else:
            stream.write("No suggested rules: no frequent uncovered word has a steady label.\n")


def disagreement_sections(scored: ScoredRules, predicted: Indices) -> list[Section]:
    """A disagreement is a text with a labelling that the rules score higher than the model's."""
    labels = scored.rules.labels
    best = scored.best(_BUDGET, start=predicted)
    differs = (best != predicted) & scored.mask
    summary = Section(
        f"The rules prefer another labelling than the model's for {differs.any(1).sum()} of "
        f"{len(best)} training texts ({differs.sum() / scored.mask.sum():.1%} of tokens). "
        "Either may be right."
    )
    if not differs.any():
        return [summary]

    extra = (scored.tally(predicted)[1] > scored.tally(best)[1]).sum(1)
    worst = [number for number in np.argsort(-extra, kind="stable")[:_SHOWN] if extra[number]]
    overruled = [(scored.rules.rules[number].name, str(extra[number])) for number in worst]

    words = defaultdict(list)
    for theirs, ours, place in zip(
        *(a[differs] for a in (predicted, best, scored.places)), strict=True
    ):
        words[labels[theirs], labels[ours]].append(scored.tokens.words[place])
    confusions = [
        (*pair, str(len(some)), " ".join(word for word, _ in Counter(some).most_common(6)))
        for pair, some in sorted(words.items(), key=lambda item: -len(item[1]))[:_SHOWN]
    ]

    examples: list[tuple[str, Cell]] = []
    gaps = scored.total(best) - scored.total(predicted)
    for i in np.argsort(-gaps)[: min(_SHOWN, differs.any(1).sum())].tolist():
        examples += [
            ("model", scored.pieces(i, predicted[i])),
            ("rules", scored.pieces(i, best[i])),
        ]
    return [
        summary,
        Section("Rules that the model overrules", ("rule", "texts"), overruled),
        Section("Labels that differ", ("model", "rules", "tokens", "commonest"), confusions),
        Section("The widest disagreements", ("", ""), examples),
    ]


def suggested_rules(scored: ScoredRules, predicted: Indices) -> dict[str, dict[str, object]]:
    """Word rules by name, in a rule file's form. `predicted` has a label number for each token."""
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for place in np.flatnonzero(~scored.covered()):
        if (word := scored.tokens.words[place].lower().strip(".,;:")).isalpha():
            seen[word][scored.rules.labels[predicted[place]]] += 1
    words = defaultdict(list)
    for word, counts in sorted(seen.items(), key=lambda item: -item[1].total()):
        label, count = counts.most_common(1)[0]
        steady = count >= max(_MIN_COUNT, _MIN_CONSISTENCY * counts.total())
        if steady and len(word) > 1 and label != OUTSIDE:
            words[label].append(word)
    return {
        f"suggested {label} words": {"words": some[:_WORDS_A_LABEL], "label": label}
        for label, some in words.items()
    }
