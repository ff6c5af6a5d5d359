import errno
import os
import re
import stat

import pytest

from sgspen.errors import InputError
from sgspen.files.decoding import read_text
from sgspen.files.writing import atomic_write
from sgspen.tokens.markers import LIST_MARKER


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "text", ["é", "Müller", "À la côte, École", "Søholt, N. “Tides” 3–9.\nB\n"]
)
def test_usual_encodings_and_line_endings(tmp_path, text, encoding, ending):
    path = tmp_path / "list.txt"
    path.write_bytes(text.replace("\n", ending).encode(encoding))
    assert read_text(path) == text


def test_one_bad_byte_loses_no_line(tmp_path):
    (tmp_path / "list.txt").write_bytes(b"first\nsec\x81ond\nthird")
    assert read_text(tmp_path / "list.txt").split("\n")[::2] == ["first", "third"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (b"%PDF-1.7\n", "binary"),
        (b"\xff\xfea\0b", "not valid UTF-16"),
        (None, "No such file"),
    ],
)
def test_unreadable_files_are_named(tmp_path, data, cause):
    if data is not None:
        (tmp_path / "input").write_bytes(data)
    with pytest.raises(InputError, match=f"input.*{cause}"):
        read_text(tmp_path / "input")


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "out.bib"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic_write(path) as stream:
        stream.write("new")
        raise KeyboardInterrupt
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("out.bib", "old")]


def test_a_write_keeps_links_and_permissions(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.write_text("old")
    target.chmod(0o600)
    link.symlink_to(target)
    with atomic_write(link) as stream:
        stream.write("né")
    assert link.is_symlink() and target.read_bytes() == "né".encode()
    assert stat.S_IMODE(target.stat().st_mode) == 0o600


def test_a_named_pipe_is_written_to_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    with atomic_write(tmp_path / "pipe") as stream:
        stream.write("text")
    assert os.read(reader, 10) == b"text"
    os.close(reader)


@pytest.mark.parametrize(
    "marker", ["[12]", " 12.", "(3)", "7)", "[Smi97]", "[ABC+03a]", "[Osei 2003]", "•", "-", "4-"]
)
def test_markers(marker):
    assert re.match(LIST_MARKER, f"{marker} Osei, M.")[0] == marker


@pytest.mark.parametrize(
    "text",
    ["1999. Tides", "(2003) Tides", "A. Osei", "[Anonymous] Tides", "--- 1992", "3.5 mm", "12 Elm"],
)
def test_what_is_no_marker(text):
    assert re.match(LIST_MARKER, text) is None


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "Иванов И.И. Методы анализа текста. М.: Наука, 2005."),
        ("cp1250", "Wałęsa, Ł. (2003). Źródła współczesnej składni. Język Polski, 8(3)."),
        ("shift_jis", "山田太郎 (2003). 日本語の文法. 言語研究, 8(3), 211-236."),
        ("utf-16-le", "Osei, M. (2003). Tides."),
        ("ascii", "Osei, M. \x1b[1mTides\x1b[0m\f+AGE- ~{"),
    ],
)
def test_other_encodings_are_detected(tmp_path, encoding, text):
    (tmp_path / "list.txt").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "list.txt") == text


def test_a_named_encoding_is_obeyed(tmp_path):
    (path := tmp_path / "list.txt").write_bytes(b"a\r\xe9")
    assert read_text(path, "cp1251") == "a\nй"
    with pytest.raises(InputError, match="list.txt, line 2: .* not valid UTF-8"):
        read_text(path, "utf-8")
    with pytest.raises(InputError, match="unknown encoding 'zlib'"):
        read_text(path, "zlib")


def test_a_failed_write_names_the_file(tmp_path):
    with (
        pytest.raises(InputError, match="out.bib: cannot write: No space left"),
        atomic_write(tmp_path / "out.bib"),
    ):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
