"""Turns a placeholder work, as a CSL style wrote it, into a labelled template.

A placeholder shows its own label. What stands between two is shared out as in Cora, where a field
owns its closing punctuation and its cue words, such as "In", "pp." and "(eds.)".
"""

import re
from typing import NamedTuple

from sgspen.tokens.markers import LIST_MARKER

_LABEL_OF_TEXT = {
    "article": "title", "work": "title", "periodical": "journal", "collection": "booktitle",
    "proceedings": "booktitle", "series": "note", "publisher": "publisher", "sponsor": "publisher",
    "institution": "institution", "place": "location", "degree": "tech", "paper": "tech",
    "organisation": "author",
}  # fmt: skip
_SLOT_OF_TEXT = {
    "article": "title",
    "periodical": "journal",
    "place": "location",
    "paper": "report_kind",
}
_FIXED = {
    "7341": ("pages", "{range}"), "7001": ("volume", "{volume}"), "7002": ("volume", "{issue}"),
    "7003": ("pages", "{page}"), "7004": ("volume", "{small}"), "7005": ("pages", "{number}"),
    "7006": ("tech", "{report_number}"), "10.7000/qdoi": ("note", "{doi}"),
    "http://qurl": ("note", "{url}"), "qisbn": ("note", "{isbn}"),
}  # fmt: skip
_GIVEN = r"(?:Ǝ(?:given|GIVEN)?[. -]*)"
_PARTICLE = r"(?:\b(?i:van|von|de[rn]?|da|dos|di|la)\b ?)"
_PLACEHOLDER = re.compile(
    r"⟦(?P<marked>\w+)\|(?P<inside>[^⟧]*)⟧"
    r"|(?P<text>Q[A-Za-z]+) (?P<case>[Qq][Xx])[a-jA-J]*"
    rf"|(?P<name>{_GIVEN}*{_PARTICLE}*Q(?P<role>(?i:author|editor|translator))[a-jA-J]+)"
    r"|(?P<pages>7341(?P<dash> ?[-–—‑] ?)(?P<last>\d+))"
    rf"|(?P<fixed>(?i:{'|'.join(map(re.escape, _FIXED))}))"
)
_ROLES = (
    r"[eé]d(?:s|d|it|itors?|iteurs?|itores|\(s\)|itor\(s\))?|hrsg|hgg?|herausgeber|dirs?|orgs?"
    r"|coords?|red|a cura di|a c\. di|trans?|translators?|trads?|trs?|übers|ред|пер|编|译"
)
_NAME_WORDS = (
    r"and|et|und|y|e|и|with|al|others|alii|u\. ?a|др|等|jr|iii|van|von|de[rn]?|da|dos|di|la"
)
_EDITION_WORDS = (
    r"nd|rd|e|ème|a|ª|[eé]d|edn|[eé]dition|edición|edição|aufl|auflage|ausg|изд|версия|版"
)
_MEDIUM = (
    r"\[(?:[A-Z]{1,2}(?:/OL)?|internet|online|en ligne|en línea|www document|электронный ресурс)\]"
)


def _run(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?:\W*?(?<!\w)(?:{words})(?!\w))+", re.IGNORECASE)


_AFTER = {
    **dict.fromkeys(("editor", "translator"), _run(f"{_NAME_WORDS}|{_ROLES}|Ǝ+|Ǝgiven")),
    "author": _run(f"{_NAME_WORDS}|Ǝ+|Ǝgiven"),
    "edition": _run(_EDITION_WORDS),
    **dict.fromkeys(("title", "journal", "booktitle", "tech"), re.compile(rf"(?i)\W*?{_MEDIUM}")),
    "volume": _run("jg|jahrgang"),
    "extent": _run("pp?|pages|s|f|с|seiten|págs"),
}
"""Words that belong to the placeholder before them, by its kind."""
_IN = r"in|en|em|dans|w|in book|paper|presented|at|the|proceedings|of"
_LINK_WORDS = (
    r"retrieved|available|online|from|at|on|url|doi|https?|dx|org|accessed|last|cited|viewed|date"
    r"|disponível|em|acesso|disponible|sur|à|l|adresse|en|consulté|le|consultado|recuperado|de|el"
    r"|abgerufen|am|von|unter|verfügbar|zugegriffen|isbn|internet|дата|обращения|via|web|access|consulta|im|abruf"
)
_BEFORE = {
    "booktitle": _run(_IN),
    "journal": _run(r"in|en|em|dans"),
    "editor": _run(
        rf"{_IN}|{_ROLES}|edited|by|von|v|par|por|sous|la|direction|de|herausgegeben|под"
    ),
    "translator": _run(
        rf"{_ROLES}|translated|by|von|v|par|por|de|traduit|tradução|übersetzt|traducido"
    ),
    "volume": _run(
        r"vols?|volume|v|n[or°ºᵒ]?|ausgabe|núm|number|issue|iss|bd|band|jg|h|heft|t|т|№|卷|roč|č"
    ),
    "pages": _run(r"pp?|pages?|s|с|págs?|str|art|no|article"),
    "extent": _run(r"pp?|pages"),
    "tech": _run(r"n[or°º]?|report|technical|tech|rep|number|unpublished"),
    "note": _run(_LINK_WORDS),
    "series": _run(r"in|coll|series|ser|of"),
    "edition": _run(_EDITION_WORDS + "|вып"),
    "date": _run(r"published|online"),
}
"""Words that belong to the placeholder after them."""
_ALONE = {
    "date": _run(r"n\. ?d|s\. ?d|o\. ?j|s\. ?f|no date"),
    "tech": _run(
        r"ph\.? ?d|thesis|dissertation|diss|doctoral|master’s|technical report|tech\. rep"
    ),
    "note": _run(r"print|web|\[?online\]?|\[internet\]"),
    "location": _run(r"s\. ?l"),
    "publisher": _run(r"s\. ?n"),
    "booktitle": _run(r"in(?=:)"),
}
"""Words that are a field by themselves."""
_OPENER = re.compile(r"//|(?<= )/|[(\[<«„](?![^(\[]*[)\]])|(?<= )[\"'“‘»](?![ .,;:])|№")


class Piece(NamedTuple):
    """`kind` is the label, or something finer where that decides which words it takes."""

    label: str
    kind: str
    text: str


def labelled(reference: str) -> str | None:
    """The template, or None if some word has no known label."""
    if marker := LIST_MARKER.match(reference) or re.match(r"\d+ ", reference):
        reference = reference[marker.end() :].lstrip()
    if re.search(r"[{}]", reference):
        return None
    pieces: list[Piece] = []
    position = 0
    for found in _PLACEHOLDER.finditer(reference):
        if not (piece := _piece(found)):
            return None
        if not _share_out(reference[position : found.start()], pieces, piece):
            return None
        position = found.end()
    if not (pieces and _share_out(reference[position:], pieces, None)):
        return None
    template, label = "", ""
    for piece in pieces:
        template += piece.text if piece.label == label else f"<{piece.label}>{piece.text}"
        label = piece.label
    opening = re.match(r"<editor>([^<]*)", template)
    if opening and not re.search(rf"(?i)\b(?:{_ROLES})\b", opening[1]):
        template = template.replace("editor", "author", 1)  # nothing shows that they edited it
    template = _with_name_slots(template)
    return None if re.search(r"[⟦⟧ǝ]|\b[Qq][A-Za-z]|7\d{3}", template) else template


def _piece(found: re.Match[str]) -> Piece | None:
    if found["marked"] == "edition":
        return Piece("note", "edition", found["inside"])
    if found["marked"]:
        label = "date" if found["marked"] == "issued" else "note"
        return Piece(label, label, found["inside"].replace("1777", "{a_year}"))
    if found["name"]:
        role = found["role"].lower()
        return Piece("note" if role == "translator" else role, role, found["name"])
    if found["pages"]:
        slot = {4: "range", 2: "shorter_range"}.get(len(found["last"]), "shortest_range")
        return Piece("pages", "pages", f"{{{slot}}}")
    if found["fixed"]:
        label, slot = _FIXED[found["fixed"].lower()]
        return Piece(label, "extent" if found["fixed"] == "7005" else label, slot)
    name = found["text"][1:].lower()
    if name not in _LABEL_OF_TEXT:
        return None
    case = {"Qx": ":title", "QX": ":upper"}.get(found["case"], "")
    label = _LABEL_OF_TEXT[name]
    kind = "series" if name == "series" else label
    return Piece(label, kind, f"{{{_SLOT_OF_TEXT.get(name, name)}{case}}}")


def _share_out(gap: str, pieces: list[Piece], following: Piece | None) -> bool:
    """Adds the gap and what follows it to `pieces`. False if a word in it is not understood."""
    if pieces:
        tail = _tail(pieces[-1].kind, gap, following)
        pieces[-1] = pieces[-1]._replace(text=pieces[-1].text + gap[:tail])
        gap = gap[tail:]
    while not _is_lead_in(gap, following):
        found = [(label, words.match(gap)) for label, words in _ALONE.items()]
        label, match = next(((label, match) for label, match in found if match), ("", None))
        if not match:
            return False
        _append(pieces, match[0], Piece(label, label, ""))
        gap = gap[match.end() :]
    if following:
        _append(pieces, gap, following)
    else:
        pieces[-1] = pieces[-1]._replace(text=pieces[-1].text + gap)
    return True


def _tail(kind: str, gap: str, following: Piece | None) -> int:
    """How much of the gap belongs to the placeholder before it."""
    if kind not in _AFTER:
        return 0
    # In `Lund, Trans. Osei`, the role is that of the next names.
    changes_role = following and following.kind in {"editor", "translator"} - {kind}
    if changes_role and _is_lead_in(gap, following) and "(" not in gap:
        return 0
    match = _AFTER[kind].match(gap)
    return match.end() if match else 0


def _is_lead_in(gap: str, following: Piece | None) -> bool:
    words = _BEFORE.get(following.kind) if following else None
    if words and (match := words.match(gap)):
        gap = gap[match.end() :]
    return not re.search(r"\w", gap)


def _append(pieces: list[Piece], gap: str, piece: Piece) -> None:
    """The new field starts at the gap's first word or opening mark."""
    text = gap + piece.text
    first_word = re.search(r"[\w{]|$", text)
    assert first_word
    opener = _OPENER.search(text[: first_word.start()])
    start = (opener or first_word).start() if pieces else 0
    if pieces:
        pieces[-1] = pieces[-1]._replace(text=pieces[-1].text + text[:start])
    pieces.append(piece._replace(text=text[start:]))


def _with_name_slots(template: str) -> str:
    template = re.sub(r"Q(?:author|editor|translator)[a-j]+", "{family}", template)
    template = re.sub(r"Q(?:AUTHOR|EDITOR|TRANSLATOR)[A-J]+", "{family:upper}", template)
    template = template.replace("Ǝgiven", "{given}").replace("ƎGIVEN", "{given:upper}")
    return template.replace("Ǝ", "{initial}")
