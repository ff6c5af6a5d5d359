"""Splits an author or editor field into people and organisations."""

import re
from functools import lru_cache
from typing import NamedTuple

import regex

from sgspen.citations.names import (
    PARTICLES,
    could_be_initials,
    inverted_name,
    is_initials,
    is_suffix,
    plain_name,
    suffix_text,
)
from sgspen.citations.pinyin import is_family_first, is_family_name
from sgspen.citations.record import Name
from sgspen.citations.trimming import clean, trim

_EDITORS = r"[Ee]ditors?|[EÉeé]ds|[Dd]irs?\.|Hrsg|Hgg?|[Cc]oords?|[Oo]rgs?\.|[Rr]ed\.|[eé]d"
_EDITOR_ROLE = re.compile(
    rf"\( ?(?i:{_EDITORS}|dir|org|red|comps?|a cura di) ?\.? ?\)"
    rf"|(?<=[ ,])(?:{_EDITORS})\.?(?=[ ,.:;)]*$)"
    r"|(?:(?<=\.,)|(?<=,)(?= Ed\.)) (?:Eds?|eds?)\.(?=,|[ .:;)]*$)|(?<=\w,) [Ee]ds\.(?=,)"
    r"|^\(?(?i:edited by|ed\. by|eds?\.|editors?:|hrsg\.(?: von| v\.)?"
    r"|sous la direction de|a cura di|под (?:общ\. )?ред\.|herausgegeben von|hg\. v(?:on|\.))"
)
_TRANSLATOR_ROLE = re.compile(r"(?<=[,&]) [Tt]rans\.|\([Tt]rans\.\)")
_DEGREE = re.compile(r"M\.?D\.?|Ph\.?D\.?|RN|MPH")
_LEAD_IN = re.compile(r"^(?:(?:[Ii]n|[Dd]ans|[Bb]y)(?: ?: ?| )|(?:IN|[Ee][mn]) ?: ?|(?:In|in)$)+")
_ET_AL = re.compile(
    r"\b(?:(?:et\.?|and) ?al(?:ii)?\b(?![ -]\w)|et al\b"
    r"|et coll\b|and others\b|u\. ?a\.|и др\b|e col(?:ab)?s?\b)\.?|[等他]\W*$|…|\. ?\. ?\.",
    re.IGNORECASE,
)
_SAME_AS_BEFORE = re.compile(
    r"(?:[—―⸺⸻][ ]?|[–_-]{2}|– (?=–))[—―–_ -]*|(?:[Ii]dem|[Ee]adem|Ders)\b"
)
_SEPARATOR = re.compile(
    r"(?=[,;/，、；・ &aAeuoиw])"  # only for speed
    r"([,，、]? ?(?:&|\b(?:and|AND|et|und|och|и|with)\b(?!-)) ?|[,;/，、；・] ?)"
)
_ORGANISATION = re.compile(
    r"\b(?:organi[sz]a[tcç]\w+|asso[cz]ia\w+|institut\w*|universi\w+|college|department|dept"
    r"|minist\w+|committee|commission|council|agency|bureau|office|society|société|foundation"
    r"|cent(?:er|re)s?|group|consortium|collaboration|team|project|network|corporation|corp|inc|ltd"
    r"|llc|gmbh|company|administration|authority|services?|survey|academy|library|museum|nations"
    r"|union|federation|government|gouvernement|parliament|congress|national|international|federal"
    r"|laborator\w+|programme|program|panel|initiative|investigators|contributors|statistics"
    r"|board|press(?:es)?|alliance|bundes\w+|fund|of|for|the)\b",
    re.IGNORECASE,
)
_ORGANISATION_PHRASE = re.compile(
    r"\b(?:task force|(?:world|central|development) bank)\b", re.IGNORECASE
)
_GLUED_SURNAME = regex.compile(r"\.(?=\p{Lu}\p{L}{2})(?<=\b\p{Lu}\.)")
_STOP_BETWEEN_NAMES = regex.compile(r"\. (?=\p{Lu}{3,},)(?<=\p{Ll}{3}\. )")
_BRACKETED_INITIALS = regex.compile(r" \((\p{Lu}\p{Ll}?\.[\p{L}. -]{0,10})\)")
# Most lists hold only names. These find that out many times faster than the full patterns.
_ROLE_HINT = re.compile(
    r"[ ,](?:[eé]d|dir|hrsg|hg|coord|org|red\.|sous|a cura|trans|под|heraus)|\("
)
_ET_AL_HINT = re.compile(r"et[. ]*al|and ?(?:al|others)|et coll|u\. ?a\.|и др|e col|等|他|…|\. ?\.")
_SPACING_HINT = re.compile(r"\.(?:\w\w\w| [^\Wa-z]{3})")
_UNSPACED_SCRIPT = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
"""Chinese, Japanese and Korean, where the family name is first and a comma parts two people."""
_INITIALS_AND_WORD = re.compile(r"((?:\w\.[ -])*\w\.) (\w{2,})")
_MOST_WORDS_IN_A_NAME = 6


class NameList(NamedTuple):
    """`repeats` is true if the list opens with a dash that stands for the previous authors."""

    names: list[Name]
    et_al: bool
    repeats: bool
    are_editors: bool


class _Piece(NamedTuple):
    separator: str
    words: list[str]


def split_names(text: str) -> NameList:
    """Reads a list in any usual style, with words such as "In" and "(eds.)" still around it.

    >>> [name.inverted() for name in split_names("van Dalen KW, Osei M, et al.").names]
    ['van Dalen, K. W.', 'Osei, M.']
    """
    text = _LEAD_IN.sub("", clean(text).lstrip(" ,.:;/"))
    roles = et_al = 0
    if _ROLE_HINT.search(f" {text.lower()}"):
        text, roles = _EDITOR_ROLE.subn(",", text)
        text = _TRANSLATOR_ROLE.sub(",", text)
    if _ET_AL_HINT.search(text.lower()):
        text, et_al = _ET_AL.subn(",", text)
    if repeats := _SAME_AS_BEFORE.match(text):
        text = text[repeats.end() :]
    if "(" in text:
        text = _BRACKETED_INITIALS.sub(r" \1", text)
    text = text.strip(" ,:;．：。")
    if text.startswith(("(", "[")) or text.count("(") != text.count(")"):
        text = trim(text)
    if _SPACING_HINT.search(text):
        text = _STOP_BETWEEN_NAMES.sub("; ", _GLUED_SURNAME.sub(". ", text))
    parts = ["", *_SEPARATOR.split(text)]
    pieces = [
        (separator, words)
        for separator, part in zip(parts[::2], parts[1::2], strict=True)
        if (words := list(filter(_is_word, part.strip(" :").split())))
    ]
    return NameList(_names(_with_missing_commas(pieces)), bool(et_al), bool(repeats), bool(roles))


@lru_cache(maxsize=4096)
def _is_word(text: str) -> bool:
    return bool(text.strip(".:-–()[]"))


def _with_missing_commas(pieces: list[tuple[str, list[str]]]) -> list[_Piece]:
    """Parts `Osei M. Lund K.`, and the middle of `Osei, M. Lund, K.`"""
    mended = []
    for i, (separator, words) in enumerate(pieces):
        following = pieces[i + 1][1] if i + 1 < len(pieces) else []
        start = 0
        for end in _ends_of_names(words, following):
            mended.append(_Piece(separator, words[start:end]))
            separator, start = ", ", end
        mended.append(_Piece(separator, words[start:]))
    return mended


def _ends_of_names(words: list[str], following: list[str]) -> list[int]:
    """Where one name's initials meet the next one's surname with no comma between."""
    if len(words) < 2:
        return []
    is_vancouver = (
        len(words) > 3 and not "".join(words).isupper() and all(map(could_be_initials, words[1::2]))
    )
    initials = list(map(could_be_initials if is_vancouver else is_initials, words))
    if initials[0]:
        holds_several = (
            bool(following) and _only_initials(following) and not is_suffix(following[0])
        )
    else:
        holds_several = initials[-1] and len(words) > 2
    if not holds_several:
        return []
    return [end for end in range(1, len(words)) if initials[end - 1] and not initials[end]]


def _names(pieces: list[_Piece]) -> list[Name]:
    if not pieces:
        return []
    first = pieces[0].words[0]
    if is_family_name(first) and is_family_first([piece.words for piece in pieces]):
        return [inverted_name(words[:1], words[1:]) for _, words in pieces]
    if not first.isascii() and all(_UNSPACED_SCRIPT.match(words[0]) for _, words in pieces):
        return [Name(words[0].rstrip("."), " ".join(words[1:]).rstrip(".")) for _, words in pieces]
    # `Osei, Lund and Park` has no given names.
    only_surnames = (
        len(pieces) > 2
        and pieces[-1].separator.strip() != ","
        and all(len(words) == 1 and not could_be_initials(words[0]) for _, words in pieces)
        and not is_suffix(pieces[2].words[0])
    )
    names: list[Name] = []
    i = 0
    while i < len(pieces):
        words = pieces[i].words
        if names and not names[-1].literal and _is_only_suffix(words):
            names[-1] = names[-1]._replace(suffix=suffix_text(words[0]))
            i += 1
        elif names and names[-1].given and len(words) == 1 and _DEGREE.fullmatch(words[0]):
            i += 1
        elif end := _organisation_end(pieces, i):
            rest = "".join(piece.separator + " ".join(piece.words) for piece in pieces[i + 1 : end])
            names.append(Name(literal=trim(" ".join(words) + rest)))
            i = end
        else:
            # The suffix stands in the middle of `King, Jr., M. L.`
            skip = i + 2 < len(pieces) and _is_only_suffix(pieces[i + 1].words)
            given = i + 2 if skip else i + 1
            if not only_surnames and _is_given(words, pieces[given : given + 2]):
                suffix = pieces[i + 1].words[0] if skip else ""
                names.append(inverted_name(words, pieces[given].words, suffix))
                i = given + 1
            else:
                acronym = len(words) == 1 and words[0].isupper()
                names.append(Name(literal=trim(words[0])) if acronym else plain_name(words))
                i += 1
    names = [name for name in names if name.family or name.literal]
    return _with_double_surnames(names) if len(names) == len(pieces) > 1 else names


def _with_double_surnames(names: list[Name]) -> list[Name]:
    """Where the others have only initials, `J. Arriaga Lemos` has no middle name either."""
    abbreviated = [name.given.endswith(".") for name in names]
    if all(abbreviated) or not any(abbreviated):
        return names
    mended = []
    for name, is_abbreviated in zip(names, abbreviated, strict=True):
        if is_abbreviated:
            mended.append(name)
        elif match := _INITIALS_AND_WORD.fullmatch(name.given):
            mended.append(Name(f"{match[2]} {name.surname()}", match[1], suffix=name.suffix))
        else:
            return names
    return mended


def _is_only_suffix(words: list[str]) -> bool:
    return len(words) == 1 and is_suffix(words[0])


def _only_initials(words: list[str]) -> bool:
    return could_be_initials(words[0]) and all(map(_may_follow_initials, words))


@lru_cache(maxsize=4096)
def _may_follow_initials(word: str) -> bool:
    return could_be_initials(word) or word.rstrip(".") in PARTICLES or is_suffix(word)


def _has_initials(words: list[str]) -> bool:
    while len(words) > 1 and (is_suffix(words[-1]) or words[-1].rstrip(".") in PARTICLES):
        words = words[:-1]
    return any(map(is_initials, words)) or (
        len(words) > 1 and could_be_initials(words[-1]) and not words[0].isupper()
    )


def _is_given(family: list[str], following: list[_Piece]) -> bool:
    """Whether the first of the next two pieces holds the given names of `family`."""
    if not following:
        return False
    separator, words = following[0].separator.strip(), following[0].words
    if separator == ";":
        return all(map(is_initials, words)) and not _has_initials(family)
    if separator != "," or _is_only_suffix(words):
        return False
    if len(family) > 2 and _has_initials(family) and _DEGREE.fullmatch(words[0]):
        return False
    if _only_initials(words) and (len(words) == 1 or is_initials(words[-1]) or words[-1].islower()):
        return not _has_initials(family) or is_initials(words[0])
    if len(words) == 1 and len(following) == 2 and all(map(is_initials, following[1].words)):
        return False  # a surname with initials of its own
    if _has_initials(family) or _is_organisation(words):
        return False
    if sum(word.lower() not in PARTICLES and not is_suffix(word) for word in family) <= 1:
        return True
    # A double surname, as in `Arriaga Lemos, Gabriel J.`
    return not is_initials(words[0]) and all(map(is_initials, words[1:]))


def _is_organisation(words: list[str]) -> bool:
    if len(words) > _MOST_WORDS_IN_A_NAME:
        return True
    if len(words) == 1 or (len(words) == 2 and could_be_initials(words[1])):
        return False  # `Board, J.` and `Service RF` are people
    if is_initials(words[0]) and len(words) == 2 and words[0] != "U.S.":
        return False
    return (
        any(map(_marks_organisation, words))
        or words[-1].startswith("(")
        or bool(_ORGANISATION_PHRASE.search(" ".join(words)))
    )


@lru_cache(maxsize=4096)
def _marks_organisation(word: str) -> bool:
    return bool(_ORGANISATION.search(word))


def _organisation_end(pieces: list[_Piece], start: int) -> int | None:
    """Where the organisation at `start` ends: its name may hold commas and "and"."""
    end = start + 1
    if not _is_organisation(pieces[start].words):
        if end == len(pieces) or _has_initials(pieces[start].words):
            return None
        separator, words = pieces[end]
        company = words[0].rstrip(".") in ("Inc", "Ltd", "LLC", "Co")
        # `Food and Drug Administration`
        conjoined = len(pieces[start].words) == 1 and separator.strip() in ("and", "&")
        if not (company or (conjoined and _is_organisation(words))):
            return None
        end += 1
    open_ended = any(word in ("of", "for", "on", "de", "für") for word in pieces[start].words)
    while end < len(pieces):
        separator, words = pieces[end]
        following = pieces[end + 1].words if end + 1 < len(pieces) else None
        person = (_has_initials(words) and not _is_organisation(words)) or (
            following and _only_initials(following)
        )
        another = separator.strip() != "," and not open_ended and _is_organisation(words)
        if ";" in separator or person or another:
            break
        end += 1
    return end
