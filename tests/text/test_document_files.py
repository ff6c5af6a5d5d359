"""PDF, Word and HTML files, and whole documents as text. Each is made here."""

import io
import textwrap
from pathlib import Path

import docx
import pytest
from docx.oxml import OxmlElement
from papers import APPENDIX, PARAGRAPHS, REFERENCES, ROWS, paper, pdf
from reportlab.pdfgen.canvas import Canvas

from sgspen.errors import InputError
from sgspen.text.entries import entries_of_bytes

NUMBERED = [f"[{number}] {text}" for number, text in enumerate(REFERENCES, 1)]


def read(data, name, **options):
    said = []
    return entries_of_bytes(data, name, tell=said.append, **options), said


def texts(data, name, **options):
    return [entry.text for entry in read(data, name, **options)[0]]


@pytest.mark.parametrize("references", [REFERENCES, NUMBERED], ids=["named", "numbered"])
@pytest.mark.parametrize("heading", ["7 References", None])
@pytest.mark.parametrize(
    ("width", "options"),
    [
        (95, {}),
        (95, {"line_numbers": True}),
        (52, {"columns": 2}),
        (52, {"columns": 2, "across": True}),
    ],
)
def test_a_paper_as_pdf(references, heading, width, options):
    assert texts(pdf(paper(references, width, heading), **options), "paper.pdf") == references


def test_entries_know_their_pages_and_the_user_is_told():
    lines = paper(NUMBERED, 95)
    pages = [1 + at // ROWS for at, line in enumerate(lines) if line.startswith("[")]
    entries, said = read(pdf(lines), "upload")
    assert [entry.page for entry in entries] == pages and len(set(pages)) == 2
    assert said == [f"upload: found 10 references on pages {pages[0]}-{pages[-1]}"]


def test_accents_that_are_drawn_apart_join_their_letters():
    stream = io.BytesIO()
    canvas = Canvas(stream)
    canvas.setFont("Times-Roman", 10)
    canvas.drawString(60, 700, "Muller, J. (2003). Weirs and sluices. Leeds: Finch.")
    canvas.drawString(60 + canvas.stringWidth("M") + 0.8, 700, "¨")
    canvas.save()
    assert texts(stream.getvalue(), "a.pdf", layout="plain")[0].startswith("Müller, J.")


def scan():
    stream = io.BytesIO()
    canvas = Canvas(stream)
    canvas.rect(60, 60, 400, 600, fill=True)
    canvas.save()
    return stream.getvalue()


@pytest.mark.parametrize(
    ("make", "name", "cause"),
    [
        (lambda: pdf(paper([], 95, None)), "a.pdf", "no list of references"),
        (lambda: "\n".join(paper([], 80, None)).encode(), "a.txt", "no list of references"),
        (lambda: pdf(paper(NUMBERED, 95), encrypt="secret"), "a.pdf", "encrypted"),
        (lambda: pdf(paper(NUMBERED, 95))[:900], "a.pdf", "damaged"),
        (scan, "a.pdf", "scanned images"),
        (lambda: word(REFERENCES)[:900], "a.docx", "not a Word file"),
        (lambda: b"\xd0\xcf\x11\xe0\0\0", "a.doc", "older Office file"),
        (lambda: b"<html><script>a()</script></html>", "a.html", "holds no text"),
    ],
)
def test_a_document_that_gives_nothing_says_why(make, name, cause):
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        read(make(), name)


def test_limits(monkeypatch):
    monkeypatch.setattr("sgspen.text.documents.pdf.MOST_PAGES", 1)
    with pytest.raises(InputError, match="pages; the limit is 1"):
        read(pdf(paper(NUMBERED, 95)), "a.pdf")
    monkeypatch.setattr("sgspen.files.archives.LARGEST_XML", 1000)
    with pytest.raises(InputError, match="a.docx: unpacked, it is over the limit"):
        read(word(REFERENCES), "a.docx")


def word(references, in_table=False):
    document = docx.Document()
    for text in [*PARAGRAPHS, "Bibliography"]:
        document.add_paragraph(text)
    if in_table:
        table = document.add_table(0, 2)
        for text in references:
            for cell, part in zip(table.add_row().cells, text.split(" ", 1), strict=True):
                cell.text = part
    else:  # in a content control, with tracked changes
        control, content = OxmlElement("w:sdt"), OxmlElement("w:sdtContent")
        control.append(content)
        document.paragraphs[-1]._p.addnext(control)
        for text in references:
            paragraph = document.add_paragraph(text[:20])
            for change, words in (("w:del", "mistake"), ("w:ins", text[20:])):
                paragraph._p.append(tracked := OxmlElement(change))
                tracked.append(paragraph.add_run(words)._r)
            content.append(paragraph._p)
    document.add_paragraph("Appendix")
    document.add_paragraph(APPENDIX)
    stream = io.BytesIO()
    document.save(stream)
    return stream.getvalue()


def test_a_word_file():
    assert texts(word(REFERENCES), "paper.docx") == REFERENCES
    assert texts(word(NUMBERED, in_table=True), "standard input") == NUMBERED


@pytest.mark.parametrize(
    "item",
    [
        "<p>{}\n<i>{}</i></p>",
        "{} {}<br>",
        "<li><div>{}</div><div>{}</div><ul><li><a>PubMed</a><li><a>Google Scholar</a></ul></li>",
    ],
)
def test_a_web_page(item):
    items = [item.format(*text.replace("&", "&amp;").split(" ", 1)) for text in REFERENCES]
    body = "".join(f"<p>{text}</p>" for text in PARAGRAPHS)
    page = (
        "<!DOCTYPE html><meta charset=windows-1252><title>Ferries</title><nav>Home</nav>"
        f"<script>cite('Ng, 1999')</script>{body}<h2>References</h2><ol>{''.join(items)}</ol>"
        f"<h2>About us</h2><p>{APPENDIX}</p>"
    )
    assert texts(page.encode("cp1252"), "saved") == REFERENCES


def test_a_text_with_a_list_in_each_chapter():
    lines = paper(REFERENCES[:5], 70) + paper(NUMBERED[:6], 70, "Bibliography", hanging="")
    entries, [said] = read("\n".join(lines).encode(), "thesis.txt")
    assert [entry.text for entry in entries] == REFERENCES[:5] + NUMBERED[:6]
    assert f"found 5 references on lines {entries[0].line}-" in said and "6 references" in said


def test_a_named_layout_splits_the_list_that_was_found():
    lines = paper(NUMBERED, 95)
    listed = lines[lines.index("References") + 1 : lines.index("Appendix A") - 1]
    assert texts(pdf(lines), "a.pdf", layout="lines") == [line.strip() for line in listed]
    assert texts(pdf(lines), "a.pdf", layout="numbered") == NUMBERED


def test_a_programs_code_holds_no_references():
    with pytest.raises(InputError, match="no list of references"):
        read(Path(textwrap.__file__).read_bytes(), "code.txt")
