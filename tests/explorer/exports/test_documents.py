"""The document model in each of its formats."""

import csv
import io
import re
import shutil
import subprocess

import docx
import pytest
from PySide6.QtGui import QColor

from explorer.documents import model, tables, written
from explorer.documents.model import Document, Heading, Paragraph, Picture, Section, Table, Together

ODD = "<b>&=Київ"


def picture(name, height=100):
    def draw(qp, rect):
        qp.setPen(QColor("black"))
        qp.drawText(rect, name)

    return Picture(200, height, draw, name, caption=f"under-{name}")


@pytest.fixture
def pages(qapp):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not installed")

    def pages(*blocks, **section):
        pdf = written(Document("Title", [Section(blocks, **section)]), ".pdf")
        text = subprocess.run(["pdftotext", "-layout", "-", "-"], input=pdf, capture_output=True, check=True).stdout
        return [page.split()[:-1] for page in text.decode().split("\f")[:-1]]

    return pages


def test_users_text_stays_text_in_every_block_and_format(pages):
    blocks = [Heading(ODD), Paragraph(ODD), model.Facts({ODD: ODD}), model.Numbered([ODD]), model.Blank(ODD)]
    blocks += [Table([ODD], [[ODD], [[ODD]]]), model.Beside([[Paragraph(ODD)], []]), Together([Paragraph(ODD)])]
    document = Document("\udcff\x01", [Section([*blocks, Paragraph("\udcff\x01")])])
    assert " ".join(pages(*blocks)[0]).count(ODD) == 11
    assert written(document, ".html").decode().count("&lt;b&gt;&amp;=Київ") == 11
    body = docx.Document(io.BytesIO(written(document, ".docx"))).element.body
    assert "".join(body.xpath("//w:t/text()")).count(ODD) == 11


def test_no_page_ends_with_a_heading_or_parts_a_picture_from_its_caption(pages):
    printed = pages(*(block for n in range(30) for block in (Heading(f"head-{n}"), picture(f"p{n}", 40 + 17 * n))))
    assert len(printed) > 5
    for words in printed:
        numbers = [word[5:] for word in words[::3]]
        assert words == [word for n in numbers for word in (f"head-{n}", f"p{n}", f"under-p{n}")]


def test_a_long_table_breaks_between_rows_and_repeats_its_headings(pages):
    rows = [[f"row{n}", f"w{n} " * (n * 37 % 200)] for n in range(90)]
    printed = pages(picture("top", 300), Heading("Title"), Table(["First", "Second"], rows, shares=(0.2, 0.8)))
    assert len(printed) > 3 and all(words[:2] == ["First", "Second"] for words in printed[1:])
    for n, (name, text) in enumerate(rows):
        (page,) = (words for words in printed if name in words)
        assert page.count(f"w{n}") == len(text.split())


@pytest.mark.parametrize("columns", [1, 2])
def test_nothing_is_lost_from_what_is_taller_than_a_page(pages, columns):
    text, cell = (" ".join(f"{letter}{n}" for n in range(4000)) for letter in "pc")
    printed = pages(Together([Heading("Title"), Paragraph(text), Table(["A"], [[cell]])]), columns=columns)
    assert {word for page in printed for word in page} >= {*text.split(), *cell.split()}


def test_only_what_is_elastic_shrinks_to_stay_on_the_page(pages):
    for elastic, count in ((True, 1), (False, 2)):
        assert len(pages(picture("a", 500), Together([picture("b", 550)], elastic))) == count


def test_each_list_in_word_counts_from_one(qapp):
    file = docx.Document(io.BytesIO(written(Document("", [Section([model.Numbered("ab")] * 2)]), ".docx")))
    first, second, third, fourth = file.element.xpath("//w:numId/@w:val")
    assert first == second != third == fourth
    assert len(re.findall('startOverride w:val="1"', file.part.numbering_part.element.xml)) == 2


@pytest.mark.parametrize(
    ("language", "delimiter", "half"), [("en", ",", "-0.5"), ("ru", ";", "-0,5"), ("uk", ";", "-0,5")]
)
def test_csv_is_as_excel_reads_it_in_that_language(monkeypatch, language, delimiter, half):
    monkeypatch.setattr(tables, "language", lambda: language)
    text = tables.as_csv([[-0.5, 3, None, "a.b", "=A1", "-A1", ["=x", "y"]]]).decode("utf-8-sig")
    assert list(csv.reader([text], delimiter=delimiter)) == [[half, "3", "", "a.b", "'=A1", "'-A1", "[=x, y]"]]
