"""Write rules, not labels, and get a fast, accurate tagger."""

from os import PathLike
from typing import TYPE_CHECKING

from sgspen.errors import InputError

if TYPE_CHECKING:
    from sgspen.tagger.tagger import Tagger

__all__ = ["InputError", "load"]


def load(folder: str | PathLike[str] | None = None) -> "Tagger":
    """Open a trained `model/` folder, or the bundled citation model. Runs no code from it."""
    from sgspen.tagger.tagger import Tagger  # torch takes a second to import

    return Tagger.load(folder)
