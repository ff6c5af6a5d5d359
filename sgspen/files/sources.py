"""Gives the lines of a file, a pipe or a string, and holds only a block of them at a time."""

import codecs
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO, NamedTuple

from ftfy import guess_bytes

from sgspen.errors import InputError
from sgspen.files.decoding import decode

HEAD_SIZE = 2**20
"""An input of fewer bytes is short, and is judged whole. A longer one is judged by this much."""
BLOCK_SIZE = 2**17
LONGEST_ENTRY, MOST_LINES = 10_000_000, 1_000_000
"""In characters and in lines. No longer entry is held, so that memory is bounded."""

_LINE_END = re.compile(r"\r\n?|\n")

Opener = Callable[[], AbstractContextManager[BinaryIO]]


class Block(NamedTuple):
    """Whole lines, of which the first is number `line`."""

    line: int
    text: str
    is_last: bool


class Source:
    """An input called `name`. `read` gives its blocks from the start, at each call."""

    def __init__(self, name: str, read: Callable[[], Iterator[Block]]) -> None:
        self.name, self._read = name, read

    def head(self) -> Block:
        """The first block that isn't blank. An input with none is an `InputError`."""
        return next(self._blocks())

    def is_rereadable(self) -> bool:
        """Whether `lines` may be called more than once, so as to look ahead."""
        return True

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line with its number, from the head on."""
        return chain.from_iterable(
            enumerate(block.text.split("\n"), block.line) for block in self._blocks()
        )

    def _blocks(self) -> Iterator[Block]:
        started = False
        for line, text, is_last in self._read():
            if is_last:
                text = text.removesuffix("\x1a")  # DOS programs end files with Ctrl-Z
            if started := started or bool(text.strip()):
                yield Block(line, text, is_last)
        if not started:
            raise InputError(f"{self.name}: the input is empty")


class PipeSource(Source):
    """Can be read only once, so its head is kept."""

    def __init__(self, name: str, opener: Opener) -> None:
        super().__init__(name, partial(_decoded_blocks, opener, name))
        self._unread = super()._blocks()

    @cached_property
    def _head(self) -> Block:
        return next(self._unread)

    def is_rereadable(self) -> bool:
        return self._head.is_last

    def _blocks(self) -> Iterator[Block]:
        return chain([self._head], self._unread)


def text_source(text: str, name: str) -> Source:
    return Source(name, lambda: iter([Block(1, text, True)]))


def file_source(path: str | Path) -> Source:
    """A missing file is an `InputError` at once, and any other fault when reading meets it."""
    name = str(path)

    def opener() -> BinaryIO:
        return Path(path).open("rb")

    try:
        Path(path).stat()
    except OSError as error:
        raise InputError(f"{name}: {error.strerror}") from error
    # On macOS, every opening of /dev/stdin shares one position.
    if Path(path).is_file() and not name.startswith(("/dev/fd/", "/dev/stdin")):
        return Source(name, partial(_decoded_blocks, opener, name))
    return PipeSource(name, opener)


def _decoded_blocks(opener: Opener, name: str) -> Iterator[Block]:
    try:
        with opener() as stream:
            data = stream.read(HEAD_SIZE)
            if len(data) < HEAD_SIZE:
                yield Block(1, decode(data, name), True)
            else:
                yield from _long_input_blocks(data, stream, name)
    except OSError as error:
        raise InputError(f"{name}: {error.strerror}") from error


def _long_input_blocks(data: bytes, stream: BinaryIO, name: str) -> Iterator[Block]:
    """Each block is decoded as a file of its own, since an ASCII start says nothing of the rest."""
    # Line ends are found in a reading that can be undone, which also gives UTF-16 its mark again.
    units = "utf-16" if guess_bytes(data[:2])[1] == "utf-16" else "latin-1"
    reader = codecs.getincrementaldecoder(units)()
    line, held, is_first = 1, "", True

    def place(before: str) -> str:
        return f"{name}, line {line + len(_LINE_END.findall(before))}"

    while True:
        try:
            held += reader.decode(data, final=not data)
        except UnicodeDecodeError as error:
            sound = error.object[: error.start].decode(error.encoding)
            raise InputError(f"{place(held + sound)}: damaged UTF-16 text") from error
        # The last line end opens the next block, which keeps a CR with its LF.
        end = max(held.rfind("\n"), held.rfind("\r"), 0) if data else len(held)
        if end and data and held.startswith("\r\n", end - 1):
            end -= 1
        if end or not data:
            raw, held = held[:end], held[end:]
            null = raw.find("\0")
            text = decode(raw.encode(units), name if null < 0 else place(raw[:null]))
            yield Block(1, text, not data) if is_first else Block(line + 1, text[1:], not data)
            line, is_first = line + text.count("\n"), False
        if not data:
            return
        if len(held) > LONGEST_ENTRY:
            raise InputError(
                f"{name}, line {line + (not is_first)}: this line is over the limit of "
                f"{LONGEST_ENTRY // 10**6} MB; entries need line breaks between them"
            )
        data = stream.read(BLOCK_SIZE)
