"""The review page's whole job, in a real browser."""

import csv
import io
import json
from pathlib import Path

import docx
import pytest
from browsing import HOSTILE, served
from guards import assert_guarded

from sgspen.cli.main import run

expect = pytest.importorskip("playwright.sync_api").expect

BEES = "Okafor, N. (2011). Counting bees by ear. Journal of Field Acoustics, 12(3), 45-67."
TIDES = "Lindqvist, M. (1998). Tides of the inner sea. Marine Letters, 4(1), 1-19."
MOSS = "Ferreira, A. (2005). Moss on old walls. Urban Botany, 7(2), 88-97."
DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def word_file(*paragraphs):
    document, stream = docx.Document(), io.BytesIO()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(stream)
    return list(stream.getvalue())


def downloaded(page, format):
    page.locator("#format").select_option(format)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    return Path(download.value.path()).read_text(encoding="utf-8")


def test_paste_drop_mend_reload_and_download(page, tmp_path):
    rows, editable, record = (
        page.locator(".row"),
        page.locator(".editable"),
        page.locator("#record"),
    )

    def click(name):
        page.get_by_role("button", name=name, exact=True).click()

    with served("review", "--port", 0) as address:
        assert_guarded(address, "/api/read")
        page.goto(address)
        page.locator("#file").set_input_files(
            {"name": HOSTILE, "mimeType": "text/plain", "buffer": b""}
        )
        expect(page.get_by_role("alert")).to_contain_text(f"{HOSTILE}: the input is empty")
        page.locator("#pasted").fill(BEES)
        page.keyboard.press("Control+Enter")
        expect(record).to_contain_text("Counting bees by ear")
        page.evaluate(DROP, ["paper.docx", word_file("References", TIDES, MOSS)])
        expect(rows).to_have_count(3)

        rows.filter(has_text="Tides").click()
        expect(editable).to_have_text(TIDES)
        click("Join to next")
        expect(editable).to_have_text(f"{TIDES} {MOSS}")
        editable.get_by_text("Ferreira").click()
        click("Split at the word")
        expect(editable).to_have_text(TIDES)
        expect(rows).to_have_count(3)

        editable.get_by_text("Marine").hover()
        page.mouse.down()
        editable.get_by_text("Letters").hover()
        page.mouse.up()
        click("title")
        expect(record).to_contain_text("inner sea. Marine Letters")
        page.keyboard.press("Control+z")
        expect(record).to_contain_text("JournalMarine Letters")
        page.keyboard.press("Control+Shift+z")

        rows.filter(has_text="Moss").click()
        expect(editable).to_have_text(MOSS)
        click("Edit text")
        page.locator("#retyped").fill(f"{MOSS}\n={HOSTILE}")
        click("Read it again")
        expect(rows).to_have_count(4)

        page.reload()
        expect(page.locator("#status")).to_contain_text("4 references")
        expect(rows.filter(has_text="checked")).to_contain_text("inner sea. Marine Letters")
        titles = [item.get("title") for item in json.loads(downloaded(page, "csl"))]
        mended = "Tides of the inner sea. Marine Letters"
        assert titles[:3] == ["Counting bees by ear", mended, "Moss on old walls"]
        assert f"TI  - {mended}" in downloaded(page, "ris")
        table = list(csv.DictReader(io.StringIO(downloaded(page, "csv"))))
        assert table[3]["text"] == f"'={HOSTILE}"
        assert downloaded(page, "bibtex").count("\n@") == 3

        click("Add more")
        page.locator("#pasted").fill(f"@book{{key,\n  title = {{{MOSS}}}\n}}")
        click("Find the references")
        expect(page.locator("#notices")).to_contain_text("BibTeX already")
        click("Take each line as a reference")
        expect(rows).to_have_count(7)
        expect(page.locator("#references")).to_be_focused()
        click("Undo")
        click("Clear all")
        click("Undo")
        expect(rows.first).to_contain_text("doubtful")
        (tmp_path / "spans.jsonl").write_text(downloaded(page, "jsonl"), encoding="utf-8")
    options = ["--labelled", str(tmp_path / "spans.jsonl"), "-o", str(tmp_path / "out.json")]
    assert run(["parse", *options]) == 0
    assert json.loads((tmp_path / "out.json").read_bytes())[1]["title"] == mended
