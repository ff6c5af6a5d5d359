"""Finds another system's guesses for the training texts."""

from sgspen.errors import InputError
from sgspen.rules.kinds import Guesses, RuleSet
from sgspen.rules.mistakes import suggest
from sgspen.tagger.results import MARKER
from sgspen.text.examples import Example, Field
from sgspen.text.labelled import read_spans
from sgspen.tokens.markers import without_marker
from sgspen.tokens.segments import OUTSIDE
from sgspen.tokens.splitting import Indices, Tokens, tokenize


def guessed_examples(
    rule: Guesses, rules: RuleSet, tokens: Tokens, texts: Indices
) -> list[Example]:
    """An example for each text of `tokens`. Those among `texts` that the file has get its fields.

    Texts are matched by their tokens, so spacing and a list marker may differ.
    """
    try:
        guesses = read_spans(rule.spans)
    except InputError as error:
        raise rule.error(str(error)) from None
    used = {field.label for guess in guesses for field in guess.fields}
    for label in sorted(used - {*rules.labels, OUTSIDE, MARKER}):
        raise rule.error(f"{rule.spans} has the label {label!r}; {suggest(label, rules.labels)}")
    bodies = [without_marker(g.text) if rules.list_markers else g.text for g in guesses]
    theirs = tokenize(bodies, rules.tokens)
    numbers = {tuple(theirs.words[theirs.rows(i)]): i for i in range(len(guesses))}

    examples = list(map(Example, tokens.texts))
    for text in texts.tolist():
        own = tokens.rows(text)
        if (number := numbers.get(tuple(tokens.words[own]))) is None:
            continue
        fields, starts = [], theirs.starts[theirs.rows(number)]
        for label, start, end in guesses[number].fields:
            first, beyond = own.start + starts.searchsorted((start, end))
            if first < beyond:
                fields.append(Field(label, tokens.starts[first], tokens.ends[beyond - 1]))
        examples[text] = Example(tokens.texts[text], tuple(fields))
    if len(texts) and not any(example.fields for example in examples):
        raise rule.error(f"{rule.spans} has none of the training texts")
    return examples
