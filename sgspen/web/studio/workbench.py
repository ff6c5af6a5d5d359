"""The studio without its page: each public method answers one of the page's requests."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple

from starlette.routing import Route

from sgspen.errors import InputError
from sgspen.rule_tools.doubts import most_worth_labelling
from sgspen.rules.kinds import CLASSIFICATION, TAGGING, Match, RuleSet
from sgspen.rules.mistakes import RuleFileError
from sgspen.text.examples import Example
from sgspen.text.label_sets import labels_of
from sgspen.tokens.markers import without_marker
from sgspen.web.endpoints import endpoint
from sgspen.web.spans import example_of, read_example, spans_of, token_ranges
from sgspen.web.studio.corrections import corrections_in, row_of, store
from sgspen.web.studio.labelling import Labelled, RecentLabellings, score
from sgspen.web.studio.reports import Json, explanation, fights_report, rules_report
from sgspen.web.studio.rule_file import RuleFile, stamp_of
from sgspen.web.studio.training import Training, kept_back

_MOST_RANKED = 200


class Material(NamedTuple):
    sample: Sequence[str]
    given: Sequence[Example] = ()
    """Labelled examples that are scored, and never trained on."""
    all_texts: Callable[[], Sequence[str]] = tuple
    """Reads the texts to train on."""


class Workbench:
    def __init__(self, path: Path, material: Material, corrections: Path | None = None) -> None:
        self.file, self.material = RuleFile(path), material
        self.home = Path.cwd() if self.file.is_pack else self.file.path.parent
        self.corrections = corrections or self.home / f"{path.stem}.corrections.jsonl"
        self._labellings, self._single_labellings = RecentLabellings(), RecentLabellings()
        self._training: Training | None = None
        self._trained: Training | None = None

    def routes(self) -> list[Route]:
        requests: list[Callable[..., Any]] = [
            *(self.status, self.save, self.view, self.report, self.fights, self.explain),
            *(self.trial, self.correct, self.train, self.stop, self.accept),
        ]
        return [endpoint(self._marking_mistakes(request)) for request in requests]

    def _marking_mistakes(self, request: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(request)
        def marking(**arguments: Any) -> Any:
            try:
                return request(**arguments)
            except RuleFileError as error:
                raise self.file.refusal(error) from None

        return marking

    def status(self) -> Json:
        """Polled. `stamp` changes when a file that bears on the page does."""
        run, watched = self._training, sorted({*self.file.watched, self.corrections})
        return {
            "path": str(self.file.path),
            "name": self.file.path.name,
            "readOnly": self.file.is_pack,
            "saved": self.file.saved_text(),
            "corrections": self.corrections.name,
            "stamp": str([stamp for stamp in map(stamp_of, watched) if stamp]),
            "training": run
            and {"state": run.state, "step": run.step, "steps": run.steps, "message": run.message},
        }

    def save(self, draft: str, base: str) -> Json:
        return {"saved": self.file.save(draft, base)}

    def view(self, draft: str) -> Json:
        """Each example's labels: by the draft, the saved file, the user and the model."""
        rules, skipped = self.file.draft(draft)
        labelled, wanted = self._label(rules)
        saved = self._saved_labelling(labelled)
        corrected = corrections_in(self.corrections, rules)
        rows: list[Json] = []
        for example, before in zip(labelled.examples, saved.examples, strict=True):
            rows.append({"text": example.text, "spans": spans_of(example)})
            if before != example:
                rows[-1]["was"] = spans_of(before)
            if example.text in wanted:
                rows[-1]["wanted"] = spans_of(wanted[example.text])
                rows[-1]["corrected"] = example.text in corrected
        trained = self._model_for(rules)
        results = trained.parse(labelled.texts) if trained else saved.with_confidences
        if trained:
            for row, result in zip(rows, results, strict=True):
                row["model"] = spans_of(example_of(result))
        doubted = most_worth_labelling(results, _MOST_RANKED)
        given = wanted.keys() - corrected.keys()
        known = [number for number, text in enumerate(labelled.texts) if text in wanted]
        return {
            "task": rules.task,
            "labels": labelled.rules.labels,
            "skipped": skipped,
            "examples": rows,
            "doubted": [number for number in doubted if labelled.texts[number] not in given],
            "accuracy": _accuracy(rules, labelled.examples, wanted, known),
            "model": trained and _model_summary(trained, labelled, wanted, known),
        }

    def report(self, draft: str) -> Json:
        rules = self.file.draft(draft).rules
        return rules_report(self._label(rules)[0], rules, self.file.path)

    def fights(self, draft: str) -> list[Json]:
        return fights_report(self._label(self.file.draft(draft).rules)[0])

    def trial(self, draft: str, text: str) -> str:
        """The part of a typed string that the rules label."""
        return as_tagged(text, self.file.draft(draft).rules)

    def explain(self, draft: str, text: str, wanted: Any = None) -> Json:
        """For any string, in the sample or not."""
        rules = self.file.draft(draft).rules
        whole, trained = rules.task != TAGGING, self._model_for(rules)
        alone = self._single_labellings.of(rules, [text])
        rival = None if wanted is None else read_example(text, wanted, whole)
        return {
            "spans": spans_of(alone.examples[0]),
            "tokens": [] if whole else token_ranges(text, rules.tokens),
            "model": trained and spans_of(example_of(trained.parse([text])[0])),
            **explanation(alone, rival if rival and (not whole or _suits(rival, rules)) else None),
        }

    def correct(self, task: str, text: str, spans: Any) -> None:
        """With no spans, a correction is taken back."""
        row = None if spans is None else row_of(read_example(text, spans, task != TAGGING), task)
        store(self.corrections, text, row)

    def train(self, draft: str, keep_back: bool) -> None:
        if self._training and self._training.state == "running":
            raise InputError("a model is being trained already")
        rules = self.file.draft(draft).rules
        corrections = _suited(corrections_in(self.corrections, rules).values(), rules)
        unseen = [*self.material.given, *(kept_back(corrections) if keep_back else ())]
        texts = self.material.all_texts()
        self._model_for(rules)  # the last model stays until there is a new one
        self._training = Training(self.home, rules, texts, corrections, [e.text for e in unseen])

    def stop(self) -> None:
        if self._training:
            self._training.stop()

    def accept(self, draft: str, name: str) -> Json:
        """The draft with one of the model's suggested rules."""
        if not self._trained or name not in self._trained.suggestions:
            raise InputError("the model doesn't suggest this rule; train again")
        return {"draft": self.file.with_rule(draft, name, self._trained.suggestions[name])}

    def _label(self, rules: RuleSet) -> tuple[Labelled, dict[str, Example]]:
        """The sample and the labelled texts, and the right labels of those that have them."""
        known = _suited(corrections_in(self.corrections, rules).values(), rules)
        # As in `rules check`, a given example's other fields count if one has a foreign label.
        given = self.material.given
        known = [*(given if rules.task == TAGGING else _suited(given, rules)), *known]
        wanted = {example.text: example for example in known}
        texts = list(dict.fromkeys([*self.material.sample, *sorted(wanted)]))
        return self._labellings.of(rules, texts), wanted

    def _saved_labelling(self, drafted: Labelled) -> Labelled:
        """The draft's own, if the file has a mistake or is for another task."""
        with suppress(InputError):
            rules = self.file.draft(self.file.saved_text()).rules
            if rules.task == drafted.rules.task:
                return self._labellings.of(rules, drafted.texts)
        return drafted

    def _model_for(self, rules: RuleSet) -> Training | None:
        """The last run that ended well, if the draft still has its task and its labels."""
        if self._training and self._training.state == "done":
            self._trained = self._training
        theirs = self._trained and self._trained.rules
        if theirs and theirs.task == rules.task and set(theirs.labels) <= set(rules.labels):
            return self._trained
        return None


def as_tagged(text: str, rules: RuleSet) -> str:
    """A text as the rules see it in training and in use: without its list marker."""
    return (without_marker(text).strip() or text) if rules.list_markers else text


def _suits(example: Example, rules: RuleSet) -> bool:
    """A labelling that names a label which the draft lacks is set aside, and not lost."""
    labels = labels_of(example)
    if rules.task == CLASSIFICATION and len(labels) != 1:
        return False
    return set(labels) <= set(rules.labels)


def _suited(examples: Iterable[Example], rules: RuleSet) -> list[Example]:
    return [example for example in examples if _suits(example, rules)]


def _accuracy(
    rules: RuleSet, found: Sequence[Example], wanted: dict[str, Example], numbers: list[int]
) -> Json | None:
    if not numbers:
        return None
    chosen = [found[number] for number in numbers]
    figures, right = score(rules, chosen, [wanted[example.text] for example in chosen])
    wrong = [number for number, is_right in zip(numbers, right, strict=True) if not is_right]
    return {"figures": figures, "scored": numbers, "wrong": wrong}


def _model_summary(
    trained: Training, labelled: Labelled, wanted: dict[str, Example], known: list[int]
) -> Json:
    rules, found = labelled.rules, list(map(example_of, trained.parse(labelled.texts)))
    fair = [number for number in known if not trained.has_seen(labelled.texts[number])]
    matches = [rule for rule in rules.rules if isinstance(rule, Match)]
    listed = {(rule.label, word) for rule in matches for word in rule.words}
    return {
        **trained.sizes,
        "folder": trained.model_folder,
        "accuracy": _accuracy(rules, found, wanted, fair),
        "rulesAccuracy": _accuracy(rules, labelled.examples, wanted, fair),
        "suggestions": [
            {"name": name, **rule}
            for name, rule in trained.suggestions.items()
            if not any(((rule["label"],), word) in listed for word in rule["words"])
        ],
    }
