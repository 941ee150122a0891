import io
import zipfile

import pytest

from search.files.sheet import read_sheet
from search.files.source import Source
from search.files.text import fill

OPEN_DOCUMENT = "urn:oasis:names:tc:opendocument:xmlns"
ROADS = [[], ["", "Откуда", "Куда", "Вес"], ["", "Київ", "Львів", 0.1 + 0.2], ["", "Львів", 7, 1200.0]]


def ods(**sheets):
    def cell(value):
        if isinstance(value, str) and not value.startswith("2027-"):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        kind = 'date" office:date-value' if isinstance(value, str) else 'float" office:value'
        return f'<table:table-cell office:value-type="{kind}="{value}"/>'

    def row(cells):
        inside = "".join(cell(value) if value != "" else "<table:table-cell/>" for value in cells or [""])
        return f"<table:table-row>{inside}</table:table-row>"

    tables = "".join(
        f'<table:table table:name="{name}">{"".join(map(row, rows))}</table:table>' for name, rows in sheets.items()
    )
    spaces = " ".join(f'xmlns:{name}="{OPEN_DOCUMENT}:{name}:1.0"' for name in ("office", "table", "text"))
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f"<office:document-content {spaces}>{body}</office:document-content>")
    return data.getvalue()


def test_a_sheet_is_read_like_any_table(opened):
    graph = opened(ods(Roads=ROADS, Empty=[], Notes=[["Made in 2026"]]), edges="directed").file.problem
    assert graph.edges == (("Київ", "Львів", 0.3), ("Львів", "7", 1200))
    assert opened(ods(Board=[[1, 2, 3], [4, 5, 6], [7, 8, ""]])).file.problem.start[2] == (7, 8, 0)


def test_a_date_is_no_cost_and_its_row_is_named(refused):
    assert refused(ods(Roads=[*ROADS, ["", "A", "B", "2027-05-01"]]), edges="directed") == ("cost-date", 5)


@pytest.mark.parametrize(
    "second", [{"h": [["Київ", 2], ["Львів", 1]]}, {"Лист2": [["node", "h"], ["Київ", 2], ["Львів", 1]]}]
)
def test_a_second_sheet_may_hold_h(opened, second):
    assert opened(ods(Roads=ROADS, **second), edges="directed").file.problem.h == {"Київ": 2, "Львів": 1}


def test_another_sheet_is_asked_about(opened, refused):
    book = ods(First=ROADS, Second=[["A", "B", 3]])
    assert refused(book)[0] == refused(book, sheet="Third")[0] == "file-which-sheet"
    assert opened(book, sheet="Second", edges="directed").file.problem.edges == (("A", "B", 3),)


@pytest.mark.parametrize(
    ("data", "cells"),
    [
        ("Іваненко Олена\r\n\r\nПетров Иван\r\n".encode("cp1251"), [["Іваненко Олена"], ["Петров Иван"]]),
        (b"1;Ann Lee\n2;Bo Li\n", [["1", "Ann Lee"], ["2", "Bo Li"]]),
        (ods(Group=[[1, "Lee, Ann"], [2, "Bo Li"]]), [["1", "Lee, Ann"], ["2", "Bo Li"]]),
    ],
    ids=["list", "csv", "ods"],
)
def test_any_file_as_rows_of_cells(tmp_path, data, cells):
    (tmp_path / "roster").write_bytes(data)
    source = Source()
    fill(source, tmp_path / "roster", skip_remarks=False)
    assert [row.cells for row in read_sheet(source, source.text, otherwise="\t").rows] == cells
