from benchmarks.record_scores import wrong_fields

TRUTH = {
    "type": "book",
    "author": [{"family": "Dalén", "given": "Karin", "dropping-particle": "van"}],
    "title": "Salt Roads",
    "page": "120-9",
    "issued": {"date-parts": [[2003]]},
}
FOUND = {
    "type": "book",
    "author": [{"family": "van Dalen", "given": "K."}],
    "title": "Salt roads.",
    "page": "120–129",
    "issued": {"date-parts": [[2003, 5]]},
}


def test_spelling_does_not_count():
    assert wrong_fields(FOUND, TRUTH) == []


def test_each_wrong_field_is_named():
    found = FOUND | {"type": "chapter", "author": FOUND["author"] * 2, "page": "120"}
    assert wrong_fields(found, TRUTH) == ["names", "type", "page"]


def test_an_extra_field_is_wrong_only_beside_a_complete_truth():
    assert wrong_fields(FOUND | {"volume": "2"}, TRUTH) == ["volume"]
    assert wrong_fields(FOUND | {"volume": "2"}, TRUTH, complete=False) == []
