import re

import pytest

import sgspen
from sgspen.data import RestyledCitations, Sample
from sgspen.data.citations import CitationFiles
from sgspen.data.restyling import restyle
from sgspen.errors import InputError
from sgspen.tagger.results import Parse, Span
from sgspen.tagger.tagger import BUNDLED


@pytest.fixture(scope="module")
def parses():
    return [
        Parse(text, [Span(*f, text[f.start : f.end], 1.0) for f in fields], 1)
        for text, fields in Sample(rules="citations-plain").read()["train"]
    ]


def test_restyled_references_are_seeded_wholly_labelled_and_keep_the_fields_meaning(parses):
    examples = restyle(parses, 1500, seed=3)
    assert examples == restyle(parses, 1500, seed=3) != restyle(parses, 1500, seed=4)
    labels = {span.label for parse in parses for span in parse.spans}
    assert {field.label for example in examples for field in example.fields} == labels
    for text, fields in examples:
        parts = [(label, text[start:end]) for label, start, end in fields]
        assert "".join(part for _, part in parts).replace(" ", "") == text.replace(" ", "")
        assert not re.search(r"[{}]|<[a-z]+>", text)
        assert all(
            re.search(r"(?i)\d{4}|n\.d|press|forth", part)
            for label, part in parts
            if label == "date"
        )


def test_given_templates_are_filled_too(parses):
    examples = restyle(parses, 50, seed=0, templates=["<title>{title:upper} <note>xyzzy"])
    titles = [text[: fields[0].end] for text, fields in examples if text.endswith("xyzzy")]
    assert 20 < len(titles) < 45 and all(title.isupper() for title in titles)


def test_a_teacher_that_finds_nothing_is_refused():
    with pytest.raises(InputError, match="too few"):
        restyle([], 10, seed=0)


def test_the_teacher_labels_the_pool_and_gold_labels_do_not(data_dir):
    train = RestyledCitations(str(BUNDLED), restyled=0, trusted=1, repeats=1).read()["train"]
    parses = sgspen.load(BUNDLED).parse(example.text for example in train)
    for example, parse in zip(train, parses, strict=True):
        assert list(example.fields) == [s[:3] for s in parse.spans if s.label != "marker"]
    assert any(example not in train for example in CitationFiles().cora["train"])
