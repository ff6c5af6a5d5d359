"""Whatever a rule file holds, it either scores labellings or raises `InputError`."""

from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from sgspen.errors import InputError
from sgspen.rules.loading import FILE_KEYS, RULE_KEYS, load_rules
from sgspen.search.tagging_reward import TaggingReward
from sgspen.tokens.splitting import tokenize

VALID = r"""
format: 1
labels: [a, b, c]
tokens: '\w+|\S'
list_markers: true
patterns: {digit: '\d', unit: [kg, 'fl. oz'], town: {gazetteer: towns.txt}}
rules:
  match: {match: '{{digit}}+ {{unit}}', words: [é, '&'], label: a, weight: 2}
  listed: {gazetteer: towns.txt, not_label: [a, b]}
  between: {split_after: ',', split_before: '{{town}}', weight: -1}
  opening: {split_before: '\(', into: b}
  inside: {split_inside: '\w-\w', out_of: [c]}
  contiguous: {contiguous: [a, b]}
  before: {label: a, before: b}
  follows: {label: b, never_follows: c}
  edge: {last: c}
  present: {present: a}
  excludes: {label: a, excludes: c}
  requires: {label: b, requires: [a, c]}
  length: {label: a, min_length: 1, max_length: 3}
  segment: {segment: c, weight: 0.5}
"""
VALID_FOR_DOCUMENTS = r"""
task: multilabel
labels: [a, b, c]
rules:
  keywords: {words: [é, kg], match: '\d', along_with: oslo, unless: [no], label: [a, b]}
  listed: {gazetteer: towns.txt, not_label: c}
  count: {min_labels: 1, max_labels: 2}
  price: {price: [a, c], weight: -1}
  implies: {label: a, implies: [b, c]}
  excludes: {label: a, excludes: c}
  share: {label: b, min_share: 0.1, max_share: 0.5}
"""
REGEX_PARTS = r"""
a é ß ﬁ “ – . , ^ $ | ( ) [ ] [^ ? * + *? ++ {2} {3,1} {e<=1} - \ \b \d \w \s \1 \K \G \X \p{Lu} \p{
\N{ \x \u12 \L<x> \g<x> (?: (?= (?! (?<= (?<! (?> (?| (?P<x> (?P=x) (?(1) (?# (?i) (?x) (?r) (?a)
(?u) (?L) (?f) (?V0) (?V1) (?1) (*SKIP) (*FAIL) (*PRUNE) [[:alpha:]] # {{digit}} {{unit}} {{
""".split()  # noqa: SIM905
YAML_PARTS = ["\n", "  ", "\t", ": ", "- ", *"[]{},'\"#|>?!%\\\0\x85\ufeff", "&x ", "*x", "<<: "]
YAML_PARTS += ["---\n", "!!int ", "!!set ", '"\\ud800"', '"\\0"', "%YAML 9.9\n"]

any_text = st.text(st.characters(exclude_categories=()), max_size=12)
regexes = st.lists(st.sampled_from(REGEX_PARTS), min_size=1, max_size=5).map("".join)
keys = st.sampled_from([*FILE_KEYS, *sorted({key for keys in RULE_KEYS.values() for key in keys})])
scalars = st.one_of(
    st.sampled_from(
        [
            "a",
            "b",
            "classification",
            "tagging",
            "",
            " ",
            ".",
            "\0",
            "x" * 300,
            "rules.yaml",
            None,
            True,
            10**400,
        ]
    ),
    *(any_text, regexes, st.integers(), st.floats()),
)
values = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=4,
)
texts = st.lists(st.text(max_size=20), max_size=3)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rules")
    (folder / "towns.txt").write_text("Oslo\nSão Paulo\n", encoding="utf-8")
    return folder


def score(folder: Path, contents: bytes, more_texts=()):
    (folder / "rules.yaml").write_bytes(contents)
    rules = load_rules(folder / "rules.yaml")
    tokens = tokenize(["12 kg, Oslo (a-é) & ﬁ ½ “ß”", *more_texts], rules.tokens)
    reward = TaggingReward(rules, tokens)
    if len(examples := np.flatnonzero(tokens.lengths)):
        shape = len(examples), reward.lengths.max()
        labels = np.random.default_rng(0).integers(reward.states, size=shape)
        assert np.isfinite(reward(examples, labels)).all()


def score_or_refuse(folder, contents, more_texts=()):
    with suppress(InputError):
        score(folder, contents, more_texts)


def dumped(document):
    return yaml.safe_dump(document, sort_keys=False).encode()


def mappings(value):
    if isinstance(value, dict):
        yield value
        for inner in value.values():
            yield from mappings(inner)


@given(texts)
def test_the_valid_file_scores_any_text(folder, texts):
    score(folder, VALID.encode(), texts)
    score(folder, VALID_FOR_DOCUMENTS.encode(), texts)


@settings(max_examples=250)
@given(st.data(), texts)
def test_changed_keys_and_values(folder, data, texts):
    document = yaml.safe_load(data.draw(st.sampled_from([VALID, VALID_FOR_DOCUMENTS])))
    for _ in range(data.draw(st.integers(1, 2))):
        mapping = data.draw(st.sampled_from(list(mappings(document))))
        key = data.draw(st.sampled_from([*mapping] or ["a"]) | keys | any_text)
        if mapping.pop(key, None) is None or data.draw(st.booleans()):
            mapping[key] = data.draw(values)
    score_or_refuse(folder, dumped(document), texts)


@settings(max_examples=200)
@given(
    st.sampled_from(
        [
            {"match": 0, "label": "a"},
            {"words": 0, "label": "a"},
            {"split_after": 0},
            {"split_after": 0, "split_before": 1, "out_of": "a"},
            {"split_before": 0, "into": "a"},
            {"split_inside": 0},
        ]
    ),
    st.tuples(regexes, regexes),
    st.none() | regexes,
    texts,
)
def test_any_regex(folder, shape, patterns, token_pattern, texts):
    rule = {key: value if value == "a" else patterns[value] for key, value in shape.items()}
    document = {"labels": ["a", "b"], "patterns": {"digit": r"\d", "unit": ["kg"]}}
    document |= {"rules": {"x": rule}} | ({"tokens": token_pattern} if token_pattern else {})
    score_or_refuse(folder, dumped(document), texts)


@settings(max_examples=150)
@given(st.integers(0, len(VALID)), st.integers(0, 9), st.sampled_from(YAML_PARTS) | any_text)
def test_a_slip_of_the_keyboard(folder, place, removed, typed):
    text = VALID[:place] + typed + VALID[place + removed :]
    score_or_refuse(folder, text.encode(errors="surrogatepass"))


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("rules: {x: {split_after: '(?a)(?u)'}}", id="encodings"),
        pytest.param("rules: {x: {split_after: '(?V0)(?V1)'}}", id="versions"),
        pytest.param(f"rules: {{x: {{split_after: '{'(' * 999}'}}}}", id="depth"),
        pytest.param("tokens: '(?V0)(?V1)a'", id="token versions"),
        pytest.param(f"tokens: '{'(' * 999}'", id="token depth"),
        pytest.param('tokens: "\\U99999999"', id="huge escape"),
        pytest.param('tokens: "\\U00110000"', id="escape"),
        pytest.param('patterns: {p: {gazetteer: "\\0"}}', id="null"),
        pytest.param('patterns: {p: {gazetteer: "\\ud800"}}', id="surrogate"),
        pytest.param(f"extends: {'x' * 300}", id="long name"),
    ],
)
def test_what_the_libraries_report_in_odd_ways(folder, text):
    with pytest.raises(InputError, match=r"rules.yaml(:2)?: (?!there are no rules)"):
        score(folder, f"labels: [a, b]\n{text}".encode())


@settings(max_examples=150)
@given(st.binary() | st.lists(st.sampled_from(YAML_PARTS) | keys).map("".join).map(str.encode))
def test_junk(folder, contents):
    score_or_refuse(folder, contents)
