"""Compiles users' regexes for folded text."""

import unicodedata
from functools import lru_cache

import regex

from sgspen.rules.word_lists import LONG_LIST
from sgspen.tokens.splitting import fold

MAX_PATTERN_SIZE = 300_000
"""Characters, with named patterns and counted repeats written out."""
TOO_LARGE = f"it passes {MAX_PATTERN_SIZE:,} characters once patterns and repeats are written out"

_SET = r"\[(?P<negated>\^?)(?P<members>\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*+)\]"
_LITERAL = r"\\?(?P<literal>[^\x00-\x7f][\p{M}ﾞﾟ]*)"
_TO_FOLD = regex.compile(rf"\\[\x00-\x7f]|{_SET}|{_LITERAL}", regex.DOTALL)
_MEMBER = regex.compile(r"\\[\x00-\x7f]|\\?(?P<first>[^\x00-\x7f])(?:-(?P<last>[^\x00-\x7f]))?")
_STRUCTURE = regex.compile(rf"\\.|{_SET}|[()]|\{{(?P<least>\d+)(?:,\d*)?\}}", regex.DOTALL)


@lru_cache(maxsize=2048)
def compiled(pattern: str) -> "regex.Pattern[str]":
    """A rule's regex. A large rule file would overflow the library's own cache."""
    return compiled_as_typed(fold_pattern(pattern))


def compiled_as_typed(pattern: str) -> "regex.Pattern[str]":
    """Whatever is wrong with it raises `regex.error`."""
    try:
        return regex.compile(pattern)
    except (ValueError, KeyError):  # how the library reports these
        raise regex.error("its flags contradict each other") from None
    except RecursionError:
        raise regex.error("nested too deeply") from None


@lru_cache(maxsize=512)
def check_pattern(pattern: str) -> None:
    """Raises `regex.error` for a regex that is invalid, or would take long to compile."""
    pattern = without_long_lists(pattern)
    if len(pattern) > MAX_PATTERN_SIZE or _unrolled_size(pattern) > MAX_PATTERN_SIZE:
        raise regex.error(TOO_LARGE)
    compiled(pattern)


def without_long_lists(pattern: str) -> str:
    return LONG_LIST.sub("(?:x)", pattern)


def fault(error: regex.error) -> str:
    """The message without its position, which counts in the expanded pattern."""
    return str(error).partition(" at position")[0]


def fold_pattern(pattern: str) -> str:
    """Rules see folded text, where a curly quote or a ½ in a regex would never match."""
    if fold(pattern) == pattern:
        return pattern
    return _TO_FOLD.sub(_fold_piece, unicodedata.normalize("NFC", pattern))


def _fold_piece(piece: "regex.Match[str]") -> str:
    if piece["members"]:
        return _fold_set(piece["members"], piece["negated"])
    if piece["literal"] and fold(piece["literal"]) != piece["literal"]:
        return f"(?:{regex.escape(fold(piece['literal']))})"
    return piece[0]


def _fold_set(members: str, negated: str) -> str:
    """A member that folds to several characters becomes a choice beside the set."""
    longer: list[str] = []

    def fold_member(member: "regex.Match[str]") -> str:
        first, last = member["first"], member["last"] or member["first"]
        if not first or fold(first) == first or fold(last) == last:
            return member[0]
        folded = [fold(chr(code)) for code in range(ord(first), ord(last) + 1)]
        longer.extend(regex.escape(text) for text in folded if len(text) > 1)
        return "".join(regex.escape(text) for text in folded if len(text) == 1) + member[0]

    plain_set = f"[{negated}{_MEMBER.sub(fold_member, members)}]"
    if not longer:
        return plain_set
    choices = "|".join(longer)
    return f"(?:(?!{choices}){plain_set})" if negated else f"(?:{choices}|{plain_set})"


def _unrolled_size(pattern: str) -> float:
    """The library compiles `x{3}` as `xxx`, so that nested counts multiply."""
    size, group_starts, last_size, position = 0.0, [], 1.0, 0
    for piece in _STRUCTURE.finditer(pattern):
        if piece.start() > position:
            size, last_size = size + piece.start() - position, 1
        position = piece.end()
        if piece["least"]:
            size += last_size * max(float(piece["least"]) - 1, 0)
        elif piece[0] == "(":
            group_starts.append(size)
        elif piece[0] == ")" and group_starts:
            last_size = size - group_starts.pop()
        else:
            size, last_size = size + 1, 1
        if size > MAX_PATTERN_SIZE:
            break
    return size
