from itertools import chain

import pytest
from parses import parse_of

from sgspen.citations import to_row
from sgspen.cli.parsing.record_writer import RecordWriter
from sgspen.files.entry import Entry
from sgspen.tagger.formats import Result
from sgspen.tagger.results import Parse


@pytest.mark.parametrize("size", [1, 2, 3, 9])
def test_a_dash_after_a_refused_entry_takes_no_names_in_chunks_of_any_size(size):
    named, dash = parse_of("<author>Osei, M.</author>"), parse_of("<author>———.</author>")
    refused = Parse("Lund, K. ...", [], 0.0, "too long")
    parses = [dash, named, dash, refused, dash, dash, named, dash, dash]
    results = [Result(Entry(parse.text, 1, {}), parse) for parse in parses]
    writer = RecordWriter(lambda _, record: to_row(record)["author"][:4], chain.from_iterable)
    drafts = (writer.draft(results[i : i + size]) for i in range(0, len(results), size))
    assert "|".join(writer.finish(drafts)) == "———|Osei|Osei||———|———|Osei|Osei|Osei"
