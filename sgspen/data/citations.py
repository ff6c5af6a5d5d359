"""The public citation files: their splits, their labels, and the unlabeled pools."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import chain

from sgspen.data.downloads import fetch
from sgspen.data.module import overlap_key, without_overlap
from sgspen.files.decoding import read_text
from sgspen.text.examples import Example
from sgspen.text.labelled import parse_tagged, read_tagged, read_xml

WEB_CITATIONS = 700
_WEB_FILES = ("flux-cim-cs.txt", "anystyle-good.xml")
_MORE_FILES = ("anystyle-ugly.xml", "rexa-dbalign.txt", "flux-cim-med.txt", "humanities.test.txt")
_CORA_NAMES = {
    "container-title": "booktitle",
    "genre": "tech",
    **dict.fromkeys(["url", "doi", "isbn", "notes"], "note"),
}
_TAG = re.compile(r"</?[a-z_-]+>")
_CUT_TAG = re.compile(r"(</[a-z]+)\s*$")


class CitationFiles:
    """Reads each file once, when it is first needed."""

    @cached_property
    def cora(self) -> dict[str, list[Example]]:
        records = read_tagged(fetch("citations/cora.tagged.txt"))
        return {"train": records[:300], "val": records[300:400], "test": records[400:]}

    @cached_property
    def wide(self) -> dict[str, list[Example]]:
        """Other styles and languages. These files don't tell an institution from a publisher."""
        cora = {overlap_key(example.text) for example in chain(*self.cora.values())}
        records = read_xml(fetch("citations/anystyle-core.xml"))
        records = [_renamed(e) for e in records if overlap_key(e.text) not in cora]
        # One of its lines ends in `</pages`.
        lines = read_text(fetch("citations/en-humanities.tagged.txt")).split("\n")
        humanities = [parse_tagged(_CUT_TAG.sub(r"\1>", line)) for line in lines if line.strip()]
        return {
            "wide_val": records[::2],
            "humanities_val": list(map(_renamed, humanities)),
            "wide_test": records[1::2],
        }

    def training_pool(self, everything: bool) -> list[Example]:
        """Cora's training part, then the web citations, less every held-out record."""
        held_out = [*self.cora["val"], *self.cora["test"], *chain(*self.wide.values())]
        cora = without_overlap(self.cora["train"], held_out)
        files = _WEB_FILES + _MORE_FILES if everything else _WEB_FILES
        web = without_overlap(chain.from_iterable(map(_unlabeled, files)), held_out + cora)
        return cora + (web if everything else web[:WEB_CITATIONS])


def _renamed(example: Example) -> Example:
    fields = (f._replace(label=_CORA_NAMES.get(f.label, f.label)) for f in example.fields)
    return Example(example.text, tuple(fields))


def _unlabeled(name: str) -> Iterator[Example]:
    path = fetch(f"citations/{name}")
    if path.suffix == ".xml":
        texts = [example.text for example in read_xml(path)]
    else:
        whole = read_text(path, "mac_roman" if name == "humanities.test.txt" else None)
        texts = [" ".join(_TAG.sub(" ", line).split()) for line in whole.split("\n")]
    return map(Example, filter(None, texts))
