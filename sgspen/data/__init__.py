"""Downloads and LightningDataModules."""

from sgspen.data.addresses import Addresses
from sgspen.data.cora import Cora, RestyledCitations
from sgspen.data.entities import Bc5cdr, Restaurants
from sgspen.data.module import TaskData
from sgspen.data.text_file import Sample, TextFile
from sgspen.data.whole_texts import Bibtex, Icd9, Newsgroups, Trec

__all__ = [
    "Addresses",
    "Bc5cdr",
    "Bibtex",
    "Cora",
    "Icd9",
    "Newsgroups",
    "Restaurants",
    "RestyledCitations",
    "Sample",
    "TaskData",
    "TextFile",
    "Trec",
]
