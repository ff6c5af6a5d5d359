"""Whether a CSL record is wholly right, and which of its fields are not."""

import re
import unicodedata
from typing import Any

Item = dict[str, Any]
TEXT_FIELDS = ("title", "container-title", "volume", "issue", "DOI")
_RANGE = re.compile(r"(\d+) ?[-–]+ ?(\d+)")


def letters(text: object) -> str:
    """Case, accents, spaces and punctuation don't count."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", str(text).casefold())))


def _in_full(pages: re.Match[str]) -> str:
    """`1666-72` and `1666-1672` are the same pages."""
    first, last = pages.groups()
    return f"{first}-{first[: -len(last)]}{last}"


def surname(name: dict[str, str]) -> str:
    parts = ("dropping-particle", "non-dropping-particle", "family", "literal")
    return letters("".join(name.get(part, "") for part in parts))


def scored_fields(item: Item) -> dict[str, Any]:
    """Given names count by their first letter. Editors count if there is no author."""
    names = item.get("author") or item.get("editor", [])
    dates = item.get("issued", {}).get("date-parts")
    return {
        "names": [(surname(name), letters(name.get("given", ""))[:1]) for name in names],
        "year": str(dates[0][0]) if dates else "",
        "type": item["type"],
        "page": letters(_RANGE.sub(_in_full, str(item.get("page", "")))),
        **{field: letters(item.get(field, "")) for field in TEXT_FIELDS},
    }


def wrong_fields(found: Item, truth: Item, complete: bool = True) -> list[str]:
    """If the truth is `complete`, a field that it lacks is wrong too."""
    ours, theirs = scored_fields(found), scored_fields(truth)
    return [name for name in ours if ours[name] != theirs[name] and (complete or theirs[name])]
