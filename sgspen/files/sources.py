"""Gives the lines of a file, a pipe or a string, and holds only a block of them at a time."""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO, NamedTuple

from sgspen.errors import InputError
from sgspen.files.decoding import decoded

HEAD_SIZE = 2**20
"""An input of fewer bytes is short, and is judged whole. A longer one is judged by this much."""
BLOCK_SIZE = 2**17
LONGEST_ENTRY, MOST_LINES = 10_000_000, 1_000_000
"""In characters and in lines. No longer entry is held, so that memory is bounded."""

_CODE_FENCE = re.compile(r"\s*```\w*[ \t]*(?=\n)")

Opener = Callable[[], AbstractContextManager[BinaryIO]]


class Block(NamedTuple):
    """Whole lines, of which the first is number `line`."""

    line: int
    text: str
    is_last: bool


class Source:
    """An input called `name`, which `opener` opens anew for each reading."""

    def __init__(self, name: str, opener: Opener, encoding: str | None = None) -> None:
        self.name, self.encoding, self._opener = name, encoding, opener
        self.guessed_encoding: str | None = None

    def opening(self) -> bytes:
        """The first `HEAD_SIZE` bytes."""
        return next(self._chunks(), b"")

    def contents(self, limit: int) -> bytes:
        """All the bytes, for a format that can't be streamed. `limit` is the most allowed."""
        held = io.BytesIO()
        for chunk in self._chunks():
            held.write(chunk)
            if held.tell() > limit:
                raise InputError(f"{self.name}: over the limit of {limit // 10**6:,} MB")
        return held.getvalue()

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

    def _chunks(self) -> Iterator[bytes]:
        try:
            with self._opener() as stream:
                yield (chunk := stream.read(HEAD_SIZE))
                if len(chunk) == HEAD_SIZE:  # a terminal would wait for a second end of input
                    yield from iter(partial(stream.read, BLOCK_SIZE), b"")
        except OSError as error:
            raise InputError(f"{self.name}: {error.strerror}") from error

    def _blocks(self) -> Iterator[Block]:
        started = False
        for line, text, is_last in self._all_blocks():
            if is_last:
                text = text.removesuffix("\x1a")  # DOS programs end files with Ctrl-Z
            if line == 1 and is_last:
                text = _unfenced(text)
            if started := started or bool(text.strip()):
                yield Block(line, text, is_last)
        if not started:
            raise InputError(f"{self.name}: the input is empty")

    def _note_guess(self, encoding: str) -> None:
        self.guessed_encoding = encoding

    def _all_blocks(self) -> Iterator[Block]:
        chunks = self._chunks()
        opening = next(chunks)
        texts = decoded(chain([opening], chunks), self.name, self.encoding, self._note_guess)
        if len(opening) < HEAD_SIZE:
            yield Block(1, "".join(texts), True)
            return
        line, held = 1, ""
        for text in texts:
            whole_lines, line_end, held = (held + text).rpartition("\n")
            if line_end:
                yield Block(line, whole_lines, False)
                line += whole_lines.count("\n") + 1
            if len(held) > LONGEST_ENTRY:
                raise InputError(
                    f"{self.name}, line {line}: this line is over the limit of "
                    f"{LONGEST_ENTRY // 10**6} MB; entries need line breaks between them"
                )
        yield Block(line, held, True)


class PipeSource(Source):
    """Can be read only once, so its head is kept."""

    def __init__(self, name: str, opener: Opener, encoding: str | None = None) -> None:
        super().__init__(name, opener, encoding)
        self._unread_chunks = super()._chunks()
        self._unread_blocks = super()._blocks()

    def is_rereadable(self) -> bool:
        return self._head.is_last

    @cached_property
    def _opening(self) -> bytes:
        return next(self._unread_chunks)

    @cached_property
    def _head(self) -> Block:
        return next(self._unread_blocks)

    def _chunks(self) -> Iterator[bytes]:
        return chain([self._opening], self._unread_chunks)

    def _blocks(self) -> Iterator[Block]:
        return chain([self._head], self._unread_blocks)


class _TextSource(Source):
    def __init__(self, text: str, name: str) -> None:
        super().__init__(name, io.BytesIO)
        self._text = text

    def _all_blocks(self) -> Iterator[Block]:
        yield Block(1, self._text, True)


def _unfenced(text: str) -> str:
    """Text copied from a Markdown page may bring its code fence along. No line is removed."""
    fence = _CODE_FENCE.match(text)
    if not fence or not text.rstrip().endswith("\n```"):
        return text
    return "\n" * fence[0].count("\n") + text[fence.end() :].rstrip().removesuffix("```")


def text_source(text: str, name: str) -> Source:
    return _TextSource(text, name)


def bytes_source(data: bytes, name: str, encoding: str | None = None) -> Source:
    return Source(name, partial(io.BytesIO, data), encoding)


def file_source(path: str | Path, encoding: str | None = None) -> Source:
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
        return Source(name, opener, encoding)
    return PipeSource(name, opener, encoding)
