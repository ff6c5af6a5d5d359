"""Knows a Chinese name that is written family name first, as in `Wang Xiaoming`."""

import re

_FAMILY_NAMES = frozenset(
    """bai cai cao chang chen cheng cui dai deng ding dong du duan fan fang feng fu gao gong gu guo
    han hao he hou hu huang jia jiang jin kang kong lai lei li liang liao lin liu long lu luo lv ma
    mao meng mo niu ouyang pan peng qian qiao qin qiu ren shao shen shi song su sun tan tang tao
    tian wan wang wei wen wu xia xiao xie xiong xu xue yan yang yao ye yi yin yu yuan zeng zhang
    zhao zheng zhong zhou zhu zou""".split()  # noqa: SIM905
)
_SYLLABLE = (
    r"(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])?"
    r"(?:[iu]?ang|[iu]?an|i?ong|[ei]ng|[eiu]n|u?ai|i?ao|[iu]?a|[eu]i|[io]u|[iu]?e|u?o|er|[iuü])"
)
_GIVEN_NAME = re.compile(rf"{_SYLLABLE}(?:[-'’]?{_SYLLABLE})?")


def is_family_name(word: str) -> bool:
    return word.lower() in _FAMILY_NAMES


def is_family_first(names: list[list[str]]) -> bool:
    """Whether each name of a list, given as its words, is a family name and then a given one.

    `Yang Liu` reads both ways, so at least one name must not.
    """
    for words in names:
        if len(words) != 2 or not is_family_name(words[0]):
            return False
    given = [words[1].rstrip(".") for words in names]
    if not all(_GIVEN_NAME.fullmatch(word.lower()) and not word.isupper() for word in given):
        return False
    if len(given) == 1 and re.fullmatch(_SYLLABLE, given[0].lower()):
        return False  # it may be a rare family name; those have one syllable
    return not all(map(is_family_name, given))
