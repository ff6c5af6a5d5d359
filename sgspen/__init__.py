"""Write rules, not labels, and get a fast, accurate tagger."""

from collections.abc import Iterable
from os import PathLike
from typing import TYPE_CHECKING, Any, overload

from sgspen.errors import InputError

if TYPE_CHECKING:
    from sgspen.rules.kinds import RuleSet
    from sgspen.tagger.classifier import Classifier
    from sgspen.tagger.tagger import Tagger

__all__ = ["InputError", "fit", "load"]


@overload
def load(folder: None = None) -> "Tagger": ...
@overload
def load(folder: str | PathLike[str]) -> "Tagger | Classifier": ...
def load(folder: str | PathLike[str] | None = None) -> "Tagger | Classifier":
    """Open a trained `model/` folder, the bundled citation model, or a rule file.

    A model's folder runs no code. A rule file labels by its rules alone, Python ones included.
    """
    from sgspen.tagger.loading import load

    return load(folder)


def fit(
    rules: "str | PathLike[str] | RuleSet",
    texts: Iterable[str | None] | str | PathLike[str],
    labelled: Iterable[Any] | str | PathLike[str] | None = None,
    pretrained: str | PathLike[str] | None = None,
    *,
    steps: int | None = None,
    seed: int = 0,
) -> "Tagger | Classifier":
    """Train a model by SG-SPEN with the default settings. Use its `parse` and `save`.

    Args:
        rules: A rule file, or the name of a pack.
        texts: Unlabeled strings, or a file of them.
        labelled: A labelled file, or rows with `text` and `spans` (or `labels`).
        pretrained: A Hugging Face encoder's name or folder. A name is downloaded.
        steps: By default, a number that suits the amount of text.
    """
    from sgspen.fitting import fit

    return fit(rules, texts, labelled, pretrained, steps, seed)
