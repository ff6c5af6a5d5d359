import errno
import hashlib
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from sgspen.data import Cora, TextFile, downloads
from sgspen.data.batching import EvaluationBatches, TrainingBatches
from sgspen.errors import InputError

PLAIN = "citations-plain"


@pytest.fixture
def source(tmp_path, monkeypatch):
    """A registered file on a loopback server, with an empty cache."""
    (tmp_path / "a.txt").write_text("right")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    url = f"http://127.0.0.1:{server.server_port}/a.txt"
    row = {"url": url, "sha256": hashlib.sha256(b"right").hexdigest()}
    monkeypatch.setitem(downloads.SOURCES, "set/a.txt", row)
    monkeypatch.setenv("SGSPEN_DATA", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield server, url, tmp_path / "cache/set/a.txt"
    server.shutdown()
    server.server_close()


def test_a_file_is_downloaded_once(source, tmp_path):
    assert downloads.fetch("set/a.txt").read_text() == "right"
    (tmp_path / "a.txt").unlink()
    assert downloads.fetch("set/a.txt") == source[2]


def test_a_wrong_download_is_not_kept(source, tmp_path):
    (tmp_path / "a.txt").write_text("wrong")
    with pytest.raises(InputError, match="SHA-256"):
        downloads.fetch("set/a.txt")
    assert not list(source[2].parent.iterdir())


def test_two_downloads_at_once_both_get_the_file(source, monkeypatch):
    both_have_asked, serve = threading.Barrier(2, timeout=30), SimpleHTTPRequestHandler.do_GET
    monkeypatch.setattr(
        SimpleHTTPRequestHandler, "do_GET", lambda self: (both_have_asked.wait(), serve(self))
    )
    with ThreadPoolExecutor(2) as pool:
        paths = list(pool.map(downloads.fetch, ["set/a.txt"] * 2))
    assert [path.read_text() for path in paths] == ["right"] * 2
    assert list(source[2].parent.iterdir()) == [source[2]]


@pytest.mark.parametrize(
    ("fault", "raised", "message"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), InputError, "No space left"),
        (KeyboardInterrupt(), KeyboardInterrupt, None),
    ],
)
def test_a_broken_download_leaves_nothing(source, monkeypatch, fault, raised, message):
    def half(self, *_, **__):
        yield b"ri"
        assert not source[2].exists()  # so not even kill -9 leaves half a file under its name
        raise fault

    with monkeypatch.context() as patch, pytest.raises(raised, match=message):
        patch.setattr("requests.Response.iter_content", half)
        downloads.fetch("set/a.txt")
    assert not list(source[2].parent.iterdir())
    assert downloads.fetch("set/a.txt").read_text() == "right"


def test_a_changed_cache_file_is_refused_and_left_alone(source):
    downloads.fetch("set/a.txt").write_text("edited")
    with pytest.raises(InputError, match="differs"):
        downloads.fetch("set/a.txt")
    assert source[2].read_text() == "edited"


def test_with_no_server_the_message_says_what_to_do(source):
    server, url, path = source
    server.shutdown()
    server.server_close()
    with pytest.raises(InputError) as error:
        downloads.fetch("set/a.txt")
    assert all(part in str(error.value) for part in (url, str(path), "SGSPEN_DATA", "make demo"))


@pytest.mark.parametrize("pool", ["paper", "all"])
def test_cora_trains_on_no_label_and_no_held_out_record(data_dir, pool):
    data = Cora(pool=pool, wide=True, rules=PLAIN).dataset
    keys = {
        name: {"".join(c for c in text.lower() if c.isalnum()) for text in split["text"]}
        for name, split in data.items()
    }
    assert all(not keys["train"] & keys[name] for name in keys if name != "train")
    assert not any(data["train"]["fields"])
    assert (len(data["val"]), len(data["test"])) == (100, 100)
    assert len(data["train"]) == 998 if pool == "paper" else len(data["train"]) > 12_000


def test_cora_has_the_published_sizes(data_dir):
    task = Cora(rules=PLAIN).corpus
    assert task.lengths[task.splits["test"]].sum() == 3688 + 1  # a full stop outside any tag
    assert task.lengths[np.r_[:298, 998:1198]].max() == 118


def test_own_file_drops_what_is_held_out_and_keeps_the_asked_labels(tmp_path):
    files = {
        "train": "[1] A. Ng. One.\r\n\r\nB. Li.  Two.\r\nC. Wu. Three.\r\n",
        "val": "<author> B. Li. </author> <title> Two. </title>\n",
        "labeled": "<title> Four </title>\n<title> Five </title>\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_bytes(text.encode("utf-8-sig"))
    paths = {name: tmp_path / name for name in files}
    train = TextFile(**paths, layout="plain", rules=PLAIN, num_labeled=1).examples("train")
    assert [(text.strip(), len(fields)) for text, fields in train] == [
        ("Four", 1), ("Five", 0), ("A. Ng. One.", 0), ("C. Wu. Three.", 0),
    ]  # fmt: skip


def test_own_file_keeps_strings_that_differ_only_in_punctuation(tmp_path):
    (tmp_path / "a.txt").write_text("1/2 cup\n12 cup\n1.2 cup\n12  cup\n")
    (tmp_path / "b.txt").write_text("<title> a </title>\n<title> b </title>\n")
    data = TextFile(tmp_path / "a.txt", labeled=tmp_path / "b.txt", layout="plain", rules=PLAIN)
    assert data.dataset["train"]["text"] == ["a", "b", "1/2 cup", "12 cup", "1.2 cup"]
    assert data.corpus.labelled.tolist() == [0, 1]


def test_own_file_errors_name_the_place(tmp_path):
    (tmp_path / "long.txt").write_text("fine\n" + "a " * 2001)
    (tmp_path / "val.txt").write_text("<titel> x </titel>")
    with pytest.raises(InputError, match=r"long.txt:2: 2,001 tokens"):
        TextFile(tmp_path / "long.txt", layout="plain", rules=PLAIN).read()
    with pytest.raises(InputError, match="val.txt: these lines have tags"):
        TextFile(tmp_path / "val.txt", rules=PLAIN).read()
    (tmp_path / "short.txt").write_text("fine")
    with pytest.raises(InputError, match=r"val.txt.*'titel'; did you mean 'title'"):
        TextFile(tmp_path / "short.txt", val=tmp_path / "val.txt", rules=PLAIN).read()


def test_ranks_take_equal_shares_of_whole_passes():
    pool, lengths = np.arange(10, 110), np.random.default_rng(0).integers(1, 50, 110)
    shares = [list(TrainingBatches(pool, lengths, 7, 0, lambda: 0, rank, 3)) for rank in range(3)]
    assert [len(share) for share in shares] == [200] * 3
    visits = Counter(example for share in shares for batch in share for example in batch)
    assert visits == dict.fromkeys(pool, 40)


def test_evaluation_shares_cover_every_example_and_no_rank_is_idle():
    shares = [list(EvaluationBatches(np.arange(2), rank, 3)) for rank in range(3)]
    assert shares == [[[0]], [[1]], [[0]]]
