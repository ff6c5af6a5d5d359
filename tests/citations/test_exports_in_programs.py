"""What real bibtex and pandoc print from the exported files."""

import re
import shutil
import subprocess

import pytest
from parses import record_of

from sgspen.citations import dumps

RECORDS = [
    record_of(
        author="Émile Farrance, Łucja Wrobec, Jean-Étienne Pierrat, and Иван Жельмаров.",
        title="On Markov chains in Africa: Vitamin D and tideLog.",
        tech="PhD thesis,",
        institution="University of Altenau,",
        date="2003.",
    ),
    record_of(
        author="van der Maaten L, King ML Jr, Osei T, et al.",
        title="Weirs & 50% of dams.",
        journal="Tides.",
        date="2004;",
    ),
]


def run(folder, *command):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    return subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout.decode()


def printed_by_bibtex(folder, style):
    (folder / "library.bib").write_text(dumps(RECORDS, "bibtex"), encoding="utf-8")
    (folder / "paper.aux").write_text(
        f"\\citation{{*}}\n\\bibstyle{{{style}}}\n\\bibdata{{library}}\n"
    )
    assert "Warning" not in run(folder, "bibtex", "paper")
    text = (folder / "paper.bbl").read_text(encoding="utf-8")  # fails on half a character
    return " ".join(text.replace("{", "").replace("}", "").replace("~", " ").split())


def printed_by_pandoc(folder, format, name):
    (folder / name).write_text(dumps(RECORDS, format), encoding="utf-8")
    (folder / "paper.md").write_text("---\nnocite: '@*'\n---\n")
    options = ["--citeproc", "--bibliography", name, "--to", "plain", "--wrap", "none"]
    return run(folder, "pandoc", "paper.md", *options)


def test_bibtex_keeps_capitals(tmp_path):
    printed = printed_by_bibtex(tmp_path, "plain")
    assert "On Markov chains in Africa: Vitamin D and tideLog" in printed
    assert "PhD thesis" in printed
    assert "L. van der Maaten, M. L. King, Jr., T. Osei, et al." in printed


def test_bibtex_shortens_names_to_whole_letters(tmp_path):
    names = r"\'E. Farrance, \L. Wrobec, J.-\'E. Pierrat, and \relax И. Жельмаров"
    assert names in printed_by_bibtex(tmp_path, "abbrv")


@pytest.mark.parametrize(("format", "name"), [("csl", "library.json"), ("bibtex", "library.bib")])
def test_pandoc_prints_whole_names_and_et_al(tmp_path, format, name):
    printed = printed_by_pandoc(tmp_path, format, name)
    assert "Farrance, Émile, Łucja Wrobec, Jean-Étienne Pierrat, and Иван Жельмаров" in printed
    assert re.search(r"Maaten, L. van der, M. L. King Jr., (and )?T. Osei,? et al. 2004", printed)
