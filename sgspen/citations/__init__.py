"""Spans to records: names, dates and identifiers; BibTeX, CSL-JSON and RIS.

records = list(to_records(sgspen.load().parse(texts)))
print(dumps(records, "bibtex"))
"""

from sgspen.citations.building import is_bibliographic, to_record, to_records
from sgspen.citations.formats import dumps, to_row
from sgspen.citations.record import Date, Name, Record

__all__ = [
    "Date",
    "Name",
    "Record",
    "dumps",
    "is_bibliographic",
    "to_record",
    "to_records",
    "to_row",
]
