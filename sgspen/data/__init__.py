"""Downloads and LightningDataModules."""

from sgspen.data.addresses import Addresses
from sgspen.data.cora import Cora, RestyledCitations
from sgspen.data.module import TaskData
from sgspen.data.text_file import Sample, TextFile
from sgspen.data.whole_texts import Bibtex, Icd9, Newsgroups

__all__ = [
    "Addresses",
    "Bibtex",
    "Cora",
    "Icd9",
    "Newsgroups",
    "RestyledCitations",
    "Sample",
    "TaskData",
    "TextFile",
]
