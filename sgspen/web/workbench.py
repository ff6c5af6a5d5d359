"""The studio without its page: a rule file, drafts of it, and what each draft does to a sample."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from sgspen.errors import InputError
from sgspen.files.decoding import read_text
from sgspen.files.writing import atomic_write
from sgspen.rule_tools.check import check, check_sections
from sgspen.rule_tools.explanation import explain, explanation_sections
from sgspen.rule_tools.fights import fights_section, find_fights
from sgspen.rule_tools.scoring import ScoredRules
from sgspen.rule_tools.sections import Section
from sgspen.rules.kinds import Python
from sgspen.rules.loading import PACKS, parse_rules
from sgspen.tasks.task import Piece
from sgspen.tokens.splitting import Indices

_OPENING_BUDGET, _EDIT_BUDGET = 2000, 1000


@dataclass
class Draft:
    """A rule file's text and its labellings. `before` holds those of the saved file, if they can
    be compared token by token."""

    text: str
    scored: ScoredRules
    best: Indices
    before: Indices | None
    skipped: list[str]
    """The names of its Python rules."""

    @cached_property
    def pieces(self) -> list[list[Piece]]:
        return [self.scored.pieces(example, row) for example, row in enumerate(self.best)]

    @cached_property
    def tally(self) -> tuple[Indices, Indices]:
        return self.scored.tally(self.best)

    def check(self) -> list[Section]:
        return check_sections(check(self.scored, self.best, *self.tally), self.scored.task.place)

    def fights(self) -> list[Section]:
        return [fights_section(find_fights(self.scored, self.best, self.tally[1]))]

    def explanation(self, example: int) -> list[Section]:
        best, before = self.best[example], None if self.before is None else self.before[example]
        if before is not None and self.scored.pieces(example, before) == self.pieces[example]:
            before = None
        return explanation_sections(explain(self.scored, example, best, before), "saved")


class Workbench:
    """Drafts never run Python rules, and only `save` writes."""

    def __init__(self, path: Path, texts: Sequence[str]) -> None:
        self.path, self.texts = path, texts
        self.is_pack = path.resolve().parent == PACKS.resolve()
        text = read_text(path)
        scored, skipped = self._score(text, None)
        self.saved = Draft(text, scored, scored.best(_OPENING_BUDGET), None, skipped)

    def _score(self, text: str, earlier: ScoredRules | None) -> tuple[ScoredRules, list[str]]:
        whole = parse_rules(text, self.path)
        rules = whole.without(Python)
        kept = {rule.name for rule in rules.rules}
        return ScoredRules(rules, self.texts, earlier), [
            r.name for r in whole.rules if r.name not in kept
        ]

    def draft(self, text: str) -> tuple[Draft, dict[int, list[Piece]]]:
        """What `text` does, and the saved file's labelling of each example that it changes."""
        saved = self.saved
        if text == saved.text:
            return saved, {}
        scored, skipped = self._score(text, saved.scored)
        if scored.tokens is saved.scored.tokens:
            best = scored.best(_EDIT_BUDGET, start=saved.best)
            # What the saved rules prefer too is the search's luck, not the edit's doing.
            before = saved.scored.better(saved.best, best)
            draft = Draft(text, scored, best, before, skipped)
            old = [scored.pieces(example, row) for example, row in enumerate(before)]
        else:
            draft = Draft(text, scored, scored.best(_OPENING_BUDGET), None, skipped)
            old = saved.pieces
        return draft, {i: pieces for i, pieces in enumerate(old) if pieces != draft.pieces[i]}

    def save(self, text: str) -> None:
        """Replace the file, unless the text has an error or the file was changed elsewhere."""
        if self.is_pack:
            raise InputError(f"a pack is read-only; run `sgspen init DIR --from {self.path.stem}`")
        draft, _ = self.draft(text)
        if self.path.exists() and read_text(self.path) not in (self.saved.text, text):
            raise InputError(
                f"{self.path} was changed elsewhere; copy your edits, then reload this page"
            )
        with atomic_write(self.path) as stream:
            stream.write(text)
        self.saved = Draft(text, draft.scored, draft.best, None, draft.skipped)
