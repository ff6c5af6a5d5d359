import re
import string
import sys
import unicodedata

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from sgspen.errors import InputError
from sgspen.text.examples import token_labels
from sgspen.text.labelled import parse_tagged
from sgspen.tokens.features import SPACE, WORD, Vocabulary, shape
from sgspen.tokens.segments import UNSCORED
from sgspen.tokens.splitting import fold, tokenize

ANY_TEXT = st.text(st.characters(exclude_categories=())) | st.text("ab\0 .é\u0301\x1c𝒜")


@given(st.lists(st.text(st.characters(min_codepoint=32, max_codepoint=126)), max_size=5))
def test_tokens_are_the_matches_of_the_documented_pattern(texts):
    tokens = tokenize(texts)
    for example, text in enumerate(texts):
        rows = tokens.rows(example)
        spans = list(zip(tokens.starts[rows], tokens.ends[rows], strict=True))
        assert spans == [found.span() for found in re.finditer(r"\w+|[^\w\s]", text)]


def assert_tokens_are_the_regexs(texts):
    tokens = tokenize(texts)
    for example, text in enumerate(texts):
        rows, found = tokens.rows(example), list(regex.finditer(r"\w+|[^\w\s]", text))
        spans = list(zip(tokens.starts[rows].tolist(), tokens.ends[rows].tolist(), strict=True))
        assert spans == [match.span() for match in found]
        assert tokens.words[rows] == [match[0] for match in found]
        ends = [None, *(match.end() for match in found)]
        spaced = [match.start() != end for match, end in zip(found, ends, strict=False)]
        assert tokens.spaced[rows].tolist() == spaced


@given(st.lists(ANY_TEXT, max_size=5))
def test_the_default_tokeniser_equals_its_regex(texts):
    assert_tokens_are_the_regexs(texts)


def test_the_default_tokeniser_equals_its_regex_across_unicode():
    codes = [*range(0x3100), *range(0x3100, sys.maxunicode + 1, 97)]
    assert_tokens_are_the_regexs(["".join(f"a{chr(code)}{chr(code)}." for code in codes)])


def feature_names(word, listed):
    word = fold(word)
    core = (word.strip(string.punctuation) or word).lower()
    values = core, core[:3], core[-3:], shape(word), listed.get(core, "")
    return [initial + value for initial, value in zip("wpshl", values, strict=True)]


def assert_ids_are_the_names(vocabulary, tokens):
    numbers = {name: number for number, name in enumerate(vocabulary.names, SPACE + 2)}
    expected = [
        [numbers.get(name, i) for i, name in enumerate(feature_names(word, vocabulary.listed))]
        + [SPACE + spaced]
        for word, spaced in zip(tokens.words, tokens.spaced.tolist(), strict=True)
    ]
    assert vocabulary.encode(tokens).tolist() == expected


WORDY = st.lists(ANY_TEXT | st.text("aaAAA999o.,( ", max_size=30), max_size=4)


@given(WORDY, WORDY, st.sampled_from([r"\S+", r"\w*", r"\w+|[^\w\s]", ".+"]))
def test_each_token_gets_the_ids_of_its_features(known, new, pattern):
    words = tokenize(known, pattern).words
    vocabulary = Vocabulary.build(words, [words[::2], new[:1]], min_count=1)
    for texts in (new, known + new):
        assert_ids_are_the_names(vocabulary, tokenize(texts, pattern))


def test_ids_stay_right_with_many_words_and_long_runs():
    texts = [f"w{number} É{number}" for number in range(25_000)]
    texts += [character * run for character in "aA1." for run in range(1, 60)]
    vocabulary = Vocabulary.build(tokenize(texts[::2], r"\S+").words, min_count=1)
    for some in (texts, texts[:9]):
        assert_ids_are_the_names(vocabulary, tokenize(some, r"\S+"))


@given(st.lists(st.text(), max_size=4))
def test_folding_keeps_every_token_in_place(texts):
    tokens = tokenize(texts)
    for version in (tokens, tokens.folded()):
        assert version.offsets.tolist() == tokens.offsets.tolist()
        for example, text in enumerate(version.texts):
            rows = version.rows(example)
            spans = zip(version.starts[rows], version.ends[rows], strict=True)
            assert [text[a:b] for a, b in spans] == version.words[rows]


def test_a_pattern_may_have_groups_and_skip_characters():
    assert tokenize(["ab-12 c"], r"([a-z])+|(\d)").words == ["ab", "1", "2", "c"]


def test_typography_changes_neither_features_nor_what_rules_see():
    clean = 'Müller, "A fine d\'or", 3-9'
    typed = unicodedata.normalize("NFD", " Müller,\xa0“A  ﬁne d’or”,\t3–9 ")
    vocabulary = Vocabulary.build(tokenize([clean]).words, min_count=1)
    assert (vocabulary.encode(tokenize([typed])) == vocabulary.encode(tokenize([clean]))).all()
    assert tokenize([typed]).folded().texts == [clean]


def test_rare_words_are_unknown_and_spaces_are_seen():
    features = Vocabulary.build(["cat", "Cat", "dog"]).encode(tokenize(["cat dog."]))
    assert (features[:, WORD] == WORD).tolist() == [False, True, True]
    assert (features[:, SPACE] - SPACE).tolist() == [1, 1, 0]


def test_shapes():
    assert [shape(word) for word in ("McCallum", "1994a", "SIGPLAN")] == ["XxXxx", "9999x", "XXXX"]
    assert [shape(word) for word in ("Müller-2", "a" * 50 + "B", "東京都")] == [
        "Xxx-9",
        "xxX",
        "oo",
    ]


def test_tagged_text_keeps_glued_fields_and_gives_stray_stops_to_the_field_before():
    example = parse_tagged("[3] <a> Ng </a> <b> 17:</b><a>3 </a>. <c> x </c>")
    assert example.text == "[3] Ng 17:3 . x"
    labels = token_labels(tokenize([example.text]), [example], ["a", "b"])
    assert labels.tolist() == [UNSCORED] * 3 + [0, 1, 1, 0, 0, UNSCORED]


def test_a_token_pattern_that_backtracks_is_stopped(monkeypatch):
    monkeypatch.setattr("sgspen.tokens.splitting.REGEX_SECONDS", 0.05)
    with pytest.raises(InputError, match="token pattern"):
        tokenize(["a" * 60 + "!"], r"(?:a|aa)+$")


def test_a_vocabulary_keeps_its_commonest_features(monkeypatch):
    monkeypatch.setattr("sgspen.tokens.features.MAX_FEATURES", 5)
    names = Vocabulary.build(["often"] * 3 + ["rarer"] * 2).names
    assert len(names) == 5 and "woften" in names and "wrarer" not in names
