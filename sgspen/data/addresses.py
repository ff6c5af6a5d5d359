"""US addresses from usaddress: a second domain, which needs only a rule pack."""

from typing import Any

from jsonargparse.typing import Path_fr

from sgspen.data.downloads import fetch
from sgspen.data.module import TaskData, without_overlap
from sgspen.text.examples import Example
from sgspen.text.labelled import read_xml

VALIDATION_ADDRESSES = 200


class Addresses(TaskData):
    """The training file's last 200 addresses validate, and the others train without their labels.

    Args:
        rules: A rule file, or the name of a pack.
        test: Whether to score the test set. Turn it off while tuning.
    """

    def __init__(
        self,
        rules: Path_fr | str = "addresses",
        test: bool = True,
        **settings: Any,
    ) -> None:
        super().__init__(rules, **settings)
        self.test = test

    def read(self) -> dict[str, list[Example]]:
        records, test = (read_xml(fetch(f"addresses/{name}.xml")) for name in ("train", "test"))
        train, val = records[:-VALIDATION_ADDRESSES], records[-VALIDATION_ADDRESSES:]
        splits = {"train": without_overlap(train, val + test), "val": val}
        return splits | {"test": test} if self.test else splits
