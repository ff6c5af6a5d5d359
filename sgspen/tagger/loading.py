"""Opens whatever a user names as a model."""

from os import PathLike
from pathlib import Path

from sgspen.rules.kinds import TAGGING
from sgspen.tagger.classifier import Classifier
from sgspen.tagger.model import Model
from sgspen.tagger.storage import load_model
from sgspen.tagger.tagger import BUNDLED, Tagger


def load(source: str | PathLike[str] | None) -> Tagger | Classifier:
    path = BUNDLED if source is None else Path(source).expanduser()
    if path.suffix.lower() in (".yaml", ".yml") and not path.is_dir():
        from sgspen.rules.loading import load_rules

        return labeller_of(Model.of_rules(load_rules(path)))
    return labeller_of(load_model(path))


def labeller_of(model: Model) -> Tagger | Classifier:
    return Tagger(model) if model.rules.get("task", TAGGING) == TAGGING else Classifier(model)
