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
from sgspen.rule_tools.suggestions import suggested_rules
from sgspen.rules.kinds import Python, RuleSet
from sgspen.tokens.splitting import Indices

if TYPE_CHECKING:
    from sgspen.methods import Method

DISAGREEMENTS, SUGGESTIONS = "disagreements.txt", "suggestions.yaml"
_SAMPLE_TEXTS, _SAMPLE_TOKENS = 1000, 60_000
_BUDGET = 200
_SHOWN = 10


def write_disagreements(folder: Path, method: "Method") -> None:
    """Report on a sample of the training texts."""
    corpus, examples = method.corpus, method.data.originals
    count = np.clip(_SAMPLE_TOKENS / corpus.tokens.lengths[examples].mean(), 1, _SAMPLE_TEXTS)
    examples = np.array(spread(examples.tolist(), int(count)))
    write_report(folder, corpus.rules, corpus.texts(examples), method.decisions(examples).states)


def write_report(folder: Path, rules: RuleSet, texts: Sequence[str], predicted: Indices) -> None:
    """`predicted` is flat. Python rules are left out, since they may be slow."""
    scored = ScoredRules(rules.without(Python), texts)
    sections = disagreement_sections(scored, predicted[scored.places])
    if scored.rules != rules:
        sections.insert(0, Section("This report leaves out the Python rules."))
    suggestions = suggested_rules(scored, predicted[scored.places])
    as_yaml = yaml.safe_dump({"rules": suggestions}, default_flow_style=None, allow_unicode=True)
    with atomic_write(folder / SUGGESTIONS) as stream:
        stream.write(as_yaml)
    with atomic_write(folder / DISAGREEMENTS) as stream:
        print_sections(sections, rules.labels, stream)
        if suggestions:
            stream.write(
                "Suggested rules: words that no rule covers, and that the model treats like those\n"
                f"of a rule. Copy the right ones into your rule file.\n\n{as_yaml}"
            )
        else:
            stream.write("No suggested rules: the model adds no frequent word to a label.\n")


def disagreement_sections(scored: ScoredRules, predicted: Indices) -> list[Section]:
    """A disagreement is a text with a labelling that the rules score higher than the model's."""
    labels = scored.rules.labels
    best = scored.best(_BUDGET, start=predicted)
    differs = (best != predicted) & scored.mask
    summary = Section(
        f"The rules prefer another labelling than the model's for {differs.any(1).sum()} of "
        f"{len(best)} training texts. Either may be right."
    )
    if not differs.any():
        return [summary]

    extra = (scored.tally(predicted)[1] > scored.tally(best)[1]).sum(1)
    worst = [number for number in np.argsort(-extra, kind="stable")[:_SHOWN] if extra[number]]
    overruled = [(scored.rules.rules[number].name, str(extra[number])) for number in worst]

    words = defaultdict(list)
    if scored.task.place == "tokens":
        rows = zip(predicted[differs], best[differs], scored.places[differs], strict=True)
        for theirs, ours, place in rows:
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
    tables = [
        Section("Rules that the model overrules", ("rule", "texts"), overruled),
        Section("Labels that differ", ("model", "rules", "tokens", "commonest"), confusions),
        Section("The widest disagreements", ("", ""), examples),
    ]
    return [summary, *(table for table in tables if table.rows)]
