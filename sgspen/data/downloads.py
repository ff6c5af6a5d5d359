"""Public data sets, fetched on first use from pinned URLs and checked by SHA-256."""

import csv
import os
from pathlib import Path

import platformdirs
import pooch

from sgspen.errors import InputError

_CONNECT_AND_READ_SECONDS = (4, 30)
with Path(__file__).with_name("sources.tsv").open(encoding="utf-8") as _table:
    SOURCES = {row["file"]: row for row in csv.DictReader(_table, delimiter="\t")}


def data_folder() -> Path:
    return Path(os.environ.get("SGSPEN_DATA") or platformdirs.user_cache_dir("sgspen")).expanduser()


def fetch(name: str) -> Path:
    """The path of a file in `sources.tsv`, downloaded if the cache lacks it."""
    url, sha256, path = SOURCES[name]["url"], SOURCES[name]["sha256"], data_folder() / name
    if path.exists():
        if pooch.file_hash(str(path)) != sha256:
            raise InputError(f"{path} differs from {url}; delete it to download it again")
        return path
    downloader = pooch.HTTPDownloader(timeout=_CONNECT_AND_READ_SECONDS)
    try:
        pooch.retrieve(url, f"sha256:{sha256}", path.name, path.parent, downloader=downloader)
    except (OSError, ValueError) as error:
        # The system's errors, such as a full disk, have a short text; the network's don't.
        cause = getattr(error, "strerror", None) or type(error).__name__
        if "SHA256 hash" in str(error):
            cause = "its SHA-256 is wrong"
        raise InputError(
            f"can't download {url} ({cause}). Save that file as {path}, or set SGSPEN_DATA to a "
            f"folder that holds {name}. `make demo` needs no download."
        ) from error
    return path
