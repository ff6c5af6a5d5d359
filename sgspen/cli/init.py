"""`sgspen init DIR`: a task to start from, which trains as it stands."""

import argparse
import os
import shlex
from pathlib import Path

from sgspen.errors import InputError
from sgspen.files.decoding import read_text
from sgspen.rules.loading import pack_names
from sgspen.rules.schema import PUBLISHED
from sgspen.text.labelled import read_tagged

STARTERS = Path(__file__).parent / "starters"
EXAMPLES = ("ingredients", "trips", "dates", "tickets")
_CITATIONS = Path(__file__).parents[1] / "data" / "sample" / "invented.tagged.txt"


def starter_files(name: str) -> dict[str, str]:
    """The text of each file, by its name. A starter's own files replace the common ones."""
    folders = ["common", name] if name in EXAMPLES else ["common", "pack", name.partition("-")[0]]
    paths = (path for folder in folders for path in (STARTERS / folder).glob("*.*"))
    files = {path.name: read_text(path) for path in (*paths, PUBLISHED)}
    files["rules.yaml"] = files["rules.yaml"].replace("PACK", name)
    if name.startswith("citations"):
        files["sample.txt"] = "".join(f"{example.text}\n" for example in read_tagged(_CITATIONS))
    return files


def run(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="sgspen init", description="Write a rule file, a config and sample text."
    )
    parser.add_argument("folder", metavar="DIR", type=Path, help="no file in it is overwritten")
    parser.add_argument(
        "--from",
        "--pack",
        dest="starter",
        choices=[*EXAMPLES, *pack_names()],
        default=EXAMPLES[0],
        help="an example task (ingredients, the default; trips, which finds entities in "
        "sentences; dates, which has a Python reward; or tickets, which labels whole texts), or a "
        "rule pack to extend",
    )
    options = parser.parse_args(arguments[1:])
    folder, files = options.folder, starter_files(options.starter)
    if taken := [name for name in sorted(files) if os.path.lexists(folder / name)]:
        raise InputError(f"{folder} already has {', '.join(taken)}; nothing was written")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder}: can't make this folder: {error.strerror}") from None
    for name, text in files.items():
        with (folder / name).open("x", encoding="utf-8") as stream:
            stream.write(text)
    print(
        f"Wrote {', '.join(sorted(files))}. Next:\n\n"
        f"  cd {shlex.quote(str(folder))}\n"
        "  sgspen rules check rules.yaml sample.txt\n"
        "  sgspen fit --config config.yaml"
    )
    return 0
