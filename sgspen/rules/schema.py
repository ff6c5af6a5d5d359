"""The JSON Schema of a rule file, for editors. `python -m sgspen.rules.schema` publishes it."""

import inspect
import json
from pathlib import Path
from typing import Any

from sgspen.rules.kinds import FORMAT, KINDS, MAX_WEIGHT, Labels, Pattern, Rule
from sgspen.rules.loading import FILE_KEYS

PUBLISHED = Path(__file__).with_name("rules.schema.json")

# sgspen reads `no` and `1.0` as words, but an editor's YAML parser doesn't.
_WORD = {"type": ["string", "number", "boolean", "null"]}
_WORDS = {"anyOf": [_WORD, {"type": "array", "items": _WORD}]}
_GAZETTEER: dict[str, Any] = {
    "gazetteer": {"type": "string", "description": "A file with an entry a line, or a table."},
    "column": {**_WORD, "description": "The table's column that holds the entries."},
}
_OF_TYPE: dict[Any, dict[str, Any]] = {
    float: {"type": "number", "minimum": -MAX_WEIGHT, "maximum": MAX_WEIGHT},
    int | None: {"type": "integer", "minimum": 0},
    float | None: {"type": "number", "minimum": 0, "maximum": 1},
    Labels: _WORDS,
    list[str]: _WORDS,
    Pattern | None: {"type": ["string", "number"]},
}


def rule_schema() -> dict[str, Any]:
    override = _closed({"weight": _OF_TYPE[float]}) | {
        "required": ["weight"],
        "description": "A new weight for an inherited rule; 0 removes it.",
    }
    kinds = dict.fromkeys(kind for of_task in KINDS.values() for kind in of_task)
    keys = {
        "format": {"const": FORMAT},
        "extends": {"type": "string", "description": "A pack's name, or another rule file."},
        "task": {"enum": list(KINDS), "description": "Label each token, or the whole text."},
        "labels": {"type": "array", "items": _WORD, "minItems": 1, "uniqueItems": True},
        "tokens": {"type": "string", "description": "A regex that matches one token."},
        "list_markers": {"type": "boolean", "description": "Set a leading [12] or bullet apart."},
        "patterns": {
            "description": "Regexes and word lists that rules use as {{name}}.",
            "type": ["object", "null"],
            "additionalProperties": {"anyOf": [_WORDS, _closed(_GAZETTEER)]},
        },
        "rules": {
            "type": ["object", "null"],
            "additionalProperties": {"anyOf": [*map(_kind_schema, kinds), override]},
        },
    }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "sgspen rule file",
        **_closed({key: keys[key] for key in FILE_KEYS}),
        **_one_of_keys("labels", "extends"),
    }


def _kind_schema(kind: type[Rule]) -> dict[str, Any]:
    keys = {key: _OF_TYPE.get(type_, {"type": "string"}) for key, type_ in kind.key_types().items()}
    markers = kind.markers
    if "words" in keys:
        keys |= _GAZETTEER
        markers = (*markers, "gazetteer")
    conditions = [_one_of_keys(*markers)]
    if "label" in keys:
        conditions.append(_one_of_keys(*(key for key in ("label", "not_label") if key in keys)))
    if kind.exclusive:
        conditions.append({"not": {"required": list(kind.exclusive)}})
    description = inspect.getdoc(kind)
    return {
        "title": kind.__name__,
        "description": description,
        **_closed(keys),
        "allOf": conditions,
    }


def _closed(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _one_of_keys(*keys: str) -> dict[str, Any]:
    return {"anyOf": [{"required": [key]} for key in keys]}


if __name__ == "__main__":
    PUBLISHED.write_text(json.dumps(rule_schema(), indent=1) + "\n", encoding="utf-8")
