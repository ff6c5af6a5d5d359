"""Reads the words of a PDF's pages, with their places."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from threading import Lock
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from sgspen.errors import InputError
from sgspen.files.lines import Line
from sgspen.files.sources import Source
from sgspen.text.documents.pages import Word, page_lines

LARGEST_FILE, MOST_PAGES, MOST_CHARACTERS = 500 * 10**6, 5000, 20_000_000

_ONE_AT_A_TIME = Lock()  # PDFium is not safe for threads
_LINE_END_HYPHENS = "\x02\ufffe"
_WORD = re.compile(rf"[^\s{_LINE_END_HYPHENS}]+[{_LINE_END_HYPHENS}]?")
_PLAIN = {
    **dict.fromkeys([*range(0x20), *range(0xD800, 0xE000), 0xFFFF]),
    **dict.fromkeys(map(ord, _LINE_END_HYPHENS), "-"),
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
}
_ACCENTS = dict(
    zip(
        "´`¨ˆ˜¯˘˙˚˝ˇ¸˛",
        "\u0301\u0300\u0308\u0302\u0303\u0304\u0306\u0307\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_ACCENT = re.compile(f"[{''.join(_ACCENTS)}]")
_ACCENT_REACH, _MOST_ACCENTS = 150, 2000
_GONE = "\uffff"


def pdf_lines(source: Source) -> list[Line]:
    """A line's number counts from the top of its page."""
    data, lines, size = source.contents(LARGEST_FILE), [], 0
    try:
        with _ONE_AT_A_TIME, closing(pypdfium2.PdfDocument(data)) as document:
            pages = len(document)
            if pages > MOST_PAGES:
                raise InputError(f"{source.name}: {pages:,} pages; the limit is {MOST_PAGES:,}")
            for index in range(pages):
                with closing(document[index]) as page, closing(page.get_textpage()) as text:
                    size += text.count_chars()
                    if size > MOST_CHARACTERS:
                        raise InputError(
                            f"{source.name}: over the limit of {MOST_CHARACTERS:,} characters"
                        )
                    lines += page_lines(list(_words(text)), index + 1)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise InputError(
                f"{source.name}: this PDF is encrypted; save a copy with no password"
            ) from error
        raise InputError(f"{source.name}: this PDF is damaged; download it again") from error
    _check_legible(lines, pages, source.name)
    return lines


def _words(text_page: Any) -> Iterator[Word]:
    """In the order in which the file draws them, which is mostly that of reading."""
    handle, box = text_page.raw, pdfium.FS_RECTF()
    codes = (pdfium.FPDFText_GetUnicode(handle, at) for at in range(text_page.count_chars()))
    letters = [chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes]
    text = "".join(letters)
    for accent in islice(_ACCENT.finditer(text), _MOST_ACCENTS):
        _put_accent_on(text_page, letters, accent.start())
    for found in _WORD.finditer("".join([letter[0] for letter in letters])):
        start, end = found.span()
        pdfium.FPDFText_GetLooseCharBox(handle, end - 1, box)
        right, last_level = box.right, (box.top + box.bottom) / 2
        pdfium.FPDFText_GetLooseCharBox(handle, start, box)
        level = (box.top + box.bottom) / 2
        if word := _plain("".join(letters[start:end])):
            yield Word(word, box.left, right, level, last_level, box.top - box.bottom)


def _put_accent_on(text_page: Any, letters: list[str], at: int) -> None:
    """TeX draws an accent apart from its letter, and PDFium may move it or add spaces."""
    left, bottom, right, top = text_page.get_charbox(at)
    nearby = range(max(at - _ACCENT_REACH, 0), min(at + _ACCENT_REACH, len(letters)))
    for other in sorted(nearby, key=lambda other: abs(other - at)):
        if not letters[other].isalpha() or letters[other] in _ACCENTS:
            continue
        box = text_page.get_charbox(other, loose=True)
        is_close = abs(top + bottom - box[3] - box[1]) / 2 < 0.8 * (box[3] - box[1])
        if is_close and box[0] < (left + right) / 2 < box[2]:
            letter = letters[other].replace("ı", "i")
            letters[other] = unicodedata.normalize("NFC", letter + _ACCENTS[letters[at]])
            letters[at] = _GONE
            _close_up(text_page, letters, at)
            return


def _close_up(text_page: Any, letters: list[str], at: int) -> None:
    """Removes the spaces around a removed accent, if the letters on its two sides touch."""
    before, after = at - 1, at + 1
    while before >= 0 and letters[before] in (" ", _GONE):
        before -= 1
    while after < len(letters) and letters[after] in (" ", _GONE):
        after += 1
    if before < 0 or after == len(letters):
        return
    first, second = (text_page.get_charbox(place, loose=True) for place in (before, after))
    if abs(second[0] - first[2]) < 0.12 * (first[3] - first[1]):
        letters[before + 1 : after] = [_GONE for _ in range(before + 1, after)]


def _plain(word: str) -> str:
    if word.isascii() and word.isprintable():
        return word
    return word.encode("utf-16", "surrogatepass").decode("utf-16", "ignore").translate(_PLAIN)


def _check_legible(lines: list[Line], pages: int, name: str) -> None:
    """A scan may have a line of real text on each page, such as a library's stamp."""
    text = "".join({re.sub(r"\d", "", line.text) for line in lines})
    if len(text) < 20 * pages:
        raise InputError(
            f"{name}: this PDF has next to no text, so its pages are probably scanned images; "
            "run it through OCR first"
        )
    if 3 * sum(map(str.isalpha, text)) < len(text):
        raise InputError(
            f"{name}: this PDF's fonts don't say which letters they draw; run it through OCR first"
        )
