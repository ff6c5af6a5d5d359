"""Recognises and vets the ZIP archives in which Word and Excel save their files."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from sgspen.errors import InputError
from sgspen.files.sources import Source

LARGEST_FILE = 500 * 10**6
LARGEST_XML = 200 * 10**6
"""Unpacked, a small archive can fill any memory."""


def is_zip(source: Source) -> bool:
    return source.opening().startswith(b"PK\x03\x04")


@contextmanager
def opened_archive(source: Source, kind: str) -> Iterator[io.BytesIO]:
    """The archive's bytes. A library's fault within the block is reported as a damaged `kind`."""
    stream = io.BytesIO(source.contents(LARGEST_FILE))
    try:
        with zipfile.ZipFile(stream) as archive:
            sizes = {part.filename: part.file_size for part in archive.infolist()}
        xml = sum(size for name, size in sizes.items() if name.endswith((".xml", ".rels")))
        if xml > LARGEST_XML or sum(sizes.values()) > LARGEST_FILE:
            raise InputError(
                f"{source.name}: unpacked, it is over the limit of {LARGEST_XML // 10**6} MB of "
                f"text or {LARGEST_FILE // 10**6} MB in all"
            )
        yield stream
    except InputError:
        raise
    except Exception as error:  # the libraries raise whatever their parsing happens to meet
        raise InputError(f"{source.name}: not {kind}, or a damaged one") from error
