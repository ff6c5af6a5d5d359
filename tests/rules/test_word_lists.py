"""Word lists against the file's tokens, and regexes against folded text."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sgspen.rules import word_lists
from sgspen.rules.keywords import firing
from sgspen.rules.kinds import Match
from sgspen.rules.loading import parse_rules
from sgspen.rules.matching import Matcher
from sgspen.tokens.splitting import DEFAULT_PATTERN, tokenize

GLUED = r"\d+|\p{L}+|\S"


@pytest.fixture(params=["words", "named list", "long named list"])
def listing(request, tmp_path, monkeypatch):
    """Makes a rule file whose one rule matches the words."""
    if request.param == "long named list":
        monkeypatch.setattr(word_lists, "_MOST_COMPILED", 0)
    trigger = "words: *listed" if request.param == "words" else "match: '{{listed}}'"

    def rules(words, tokens, task="tagging"):
        text = (
            f"task: {task}\nlabels: [a, b]\ntokens: '{tokens}'\n"
            f"patterns:\n  listed: &listed {words}\nrules:\n  x: {{{trigger}, label: a}}"
        )
        return parse_rules(text, tmp_path / "r.yaml")

    return rules


def touched(rule, text, pattern=DEFAULT_PATTERN):
    tokens = tokenize(["-", text], pattern)
    return [tokens.words[i] for i in Matcher(tokens).touched(rule) if i]


@pytest.mark.parametrize(
    ("words", "tokens", "text", "expected"),
    [
        ("[g]", GLUED, "100g sugar, 1 egg, ½g gin", ["g", "g"]),
        ("[g]", DEFAULT_PATTERN, "100g sugar, 1 g", ["g"]),
        ("[st]", r"\S+", "1st St., still", ["St.,"]),
        ("[退款]", r"\S", "我要退款因为", ["退", "款"]),
        ("[退款, app]", r"\p{Han}|\p{Latin}+", "用app退款apple", ["app", "退", "款"]),
        ("[name]", r"\p{Lu}?\p{Ll}+", "firstName surname", ["Name"]),
        ("['a|b', '5%41>']", r"\S+", "a b a|b 5%41>", ["a|b", "5%41>"]),
        ("[New York, york city]", DEFAULT_PATTERN, "NEW YORK city, new york", ["NEW", "YORK"]),
        ("[οδός, izmir]", DEFAULT_PATTERN, "ΟΔΌΣ ve İzmir", ["ΟΔΌΣ", "İzmir"]),
    ],
)
def test_a_list_follows_the_files_tokens(listing, words, tokens, text, expected):
    assert touched(listing(words, tokens).rules[0], text, tokens) == expected


def test_keywords_are_found_in_unspaced_text(listing):
    rules = listing("[退款]", r"\S", "multilabel")
    tokens = tokenize(["我要退款因为快递没有到", "快递退", "款"], rules.tokens)
    assert firing(rules, tokens)["x"].tolist() == [True, False, False]


phrases = st.text("abA1. ", min_size=1, max_size=9).map(lambda text: " ".join(text.split()))


@given(st.lists(phrases.filter(bool), min_size=1, max_size=6), st.lists(phrases, max_size=5))
def test_lookup_finds_what_a_plain_regex_does(words, others):
    text = " ".join(" ".join(others + words).split())
    cased = {form for word in words if word != word.lower() for form in (word, word.upper())}
    any_case = {word for word in words if word == word.lower()}
    choices = [re.escape(word) for word in sorted(cased, key=len, reverse=True)]
    choices += [f"(?i:{re.escape(word)})" for word in sorted(any_case, key=len, reverse=True)]
    edge = r"(?:(?<!\w)|(?!\w))"
    plain = Match(name="x", match=f"{edge}(?:{'|'.join(choices)}){edge}", label="a")
    assert touched(Match(name="x", words=words, label="a"), text) == touched(plain, text)


@pytest.mark.parametrize(
    ("pattern", "text", "expected"),
    [
        ("½", "½ g or 1 g", ["½"]),
        ("^½?g", "g", ["g"]),
        ("[½¼x]", "1 ½ 2 ¼ x 4", ["½", "¼", "x"]),
        ("[¼-¾]", "3 ¾", ["¾"]),
        ("^[^½]+", "a 1 ½ b", ["a", "1"]),
        ("[０-９]+", "ａ ４２ 7", ["４２", "7"]),
        ("（注）", "注 （注）", ["（", "注", "）"]),
        ("m²|…", "m m² abc …", ["m", "²", "…"]),
        ("cafe\u0301", "cafe café", ["café"]),
        ("[a–z]", "m — z", ["—", "z"]),
        ("[À-ž]", "s é", ["é"]),
    ],
)
def test_a_regex_is_folded_as_the_text_is(pattern, text, expected):
    assert touched(Match(name="x", match=pattern, label="a"), text) == expected
