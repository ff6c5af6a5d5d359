"""Write rules, not labels, and get a fast, accurate tagger."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, overload

from sgspen.errors import InputError

if TYPE_CHECKING:
    from sgspen.tagger.classifier import Classifier
    from sgspen.tagger.tagger import Tagger

__all__ = ["InputError", "load"]


@overload
def load(folder: None = None) -> "Tagger": ...
@overload
def load(folder: str | PathLike[str]) -> "Tagger | Classifier": ...
def load(folder: str | PathLike[str] | None = None) -> "Tagger | Classifier":
    """Open a trained `model/` folder, or the bundled citation model. Runs no code from it."""
    # torch takes a second to import
    from sgspen.tagger.classifier import Classifier
    from sgspen.tagger.storage import load_model
    from sgspen.tagger.tagger import Tagger

    if folder is None:
        return Tagger.load()
    model = load_model(Path(folder).expanduser())
    return Tagger(model) if model.rules.get("task", "tagging") == "tagging" else Classifier(model)
