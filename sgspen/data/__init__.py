"""Downloads and LightningDataModules."""

from sgspen.data.addresses import Addresses
from sgspen.data.cora import Cora
from sgspen.data.module import TaggingData
from sgspen.data.text_file import Sample, TextFile

__all__ = ["Addresses", "Cora", "Sample", "TaggingData", "TextFile"]
