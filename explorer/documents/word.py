"""A document for Word, with its own headings, lists and tables, so that it can be edited there."""

import io
import re
import zipfile
from collections.abc import Iterable, Sequence
from copy import deepcopy
from itertools import chain
from typing import Any

import docx
from docx.blkcntnr import BlockItemContainer
from docx.enum.section import WD_ORIENTATION
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.oxml.shape import CT_Inline
from docx.shared import Emu, Pt, RGBColor
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter

from explorer.documents import model
from explorer.documents.buffers import png_bytes
from explorer.documents.model import (
    GUTTER,
    HEADROOM,
    HEIGHT,
    MARGIN,
    WIDTH,
    Block,
    Cell,
    Document,
    Picture,
    Section,
    Table,
)
from explorer.documents.tables import SHADE, is_unbroken, joined, shares_of
from explorer.i18n import language
from search.common.progress import Progress

SHARPNESS, LONGEST_IMAGE = 2, 8000
LETTER, PADDING, ROOMY_ROW = 6.6, 18, 24  # pixels, in a table
_STYLES = {  # points: the size, and the space before and after
    "Normal": (10, 0, 4),
    "Heading 1": (16, 0, 4),
    "Heading 2": (12, 10, 3),
    "Heading 3": (10.5, 8, 3),
    "List Number": (9, 0, 4),
    "Cell": (8.5, 1, 1),
    "Figure": (8, 2, 6),
    "Gap": (4, 0, 0),
}
_LEADING_PARAGRAPHS = (
    "following-sibling::w:p | following-sibling::w:tbl/w:tr/w:tc[1]/w:p"  # A row goes by its first cell.
)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def as_word(document: Document, progress: Progress) -> bytes:
    file = _new_file(document)
    body, earlier = BlockItemContainer(file.element.body, file), None
    for section, of_section in model.with_progress(document.sections, progress):
        same_pages = earlier is not None and earlier.room == section.room
        if not same_pages:
            _set_pages(file.add_section() if earlier else file.sections[0], section)
        first = len(file.element.body) - 1
        for block, _ in model.with_progress(section.blocks, of_section):
            _add(body, block, section.room[0], section.room[1] - HEADROOM)
        if same_pages:
            next(file.element.body[first].iter(qn("w:p"))).get_or_add_pPr().pageBreakBefore_val = True
        earlier = section
    for number, shape in enumerate(file.element.body.iter(qn("wp:docPr")), 1):
        shape.id, shape.name = number, f"Picture {number}"
    saved = io.BytesIO()
    file.save(saved)
    return _undated(saved)


def _new_file(document: Document) -> Any:
    file: Any = docx.Document()
    facts = file.core_properties
    facts.title, facts.author, facts.comments = _text(document.title)[:255], "", ""
    for date in facts._element.xpath("dcterms:*"):  # They are those of python-docx's template.
        facts._element.remove(date)
    file.styles.element.xpath("w:docDefaults//w:lang")[0].set(qn("w:val"), language())
    file.settings.element.xpath("//w:compatSetting[@w:name='compatibilityMode']")[0].set(qn("w:val"), "15")
    for name, (size, before, after) in _STYLES.items():
        style = file.styles[name] if name in file.styles else file.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style.element.get_or_add_rPr()._remove_rFonts()  # The theme's font would outrank ours.
        style.font.name, style.font.size, style.font.color.rgb = "Arial", Pt(size), RGBColor(0, 0, 0)
        spacing = style.paragraph_format
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(before), Pt(after), 1
    file.styles["Figure"].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER
    if document.numbered:
        foot = file.sections[0].footer.paragraphs[0]
        foot.alignment = WD_ALIGN_PARAGRAPH.CENTER
        foot._p.append(_element("fldSimple", instr="PAGE"))
    return file


def _set_pages(pages: Any, section: Section) -> None:
    sides = _emu(WIDTH + 2 * MARGIN), _emu(HEIGHT + 2 * MARGIN)
    pages.orientation = WD_ORIENTATION.LANDSCAPE if section.landscape else WD_ORIENTATION.PORTRAIT
    pages.page_width, pages.page_height = sides[::-1] if section.landscape else sides
    pages.left_margin = pages.right_margin = pages.top_margin = pages.bottom_margin = _emu(MARGIN)
    pages.header_distance = pages.footer_distance = _emu(MARGIN / 2)
    columns = _element("cols", num=str(section.columns), space=str(_emu(GUTTER).twips))
    pages._sectPr.replace(pages._sectPr.find(qn("w:cols")), columns)


def _add(place: Any, block: Block, width: float, height: float) -> None:
    match block:
        case model.Heading(text, level):
            _paragraph(place, text, f"Heading{level}")
        case model.Paragraph(text, strong):
            _paragraph(place).add_run(_text(text)).bold = strong or None
        case model.Facts(named, inline) if named:
            paragraph = _paragraph(place)
            for count, (name, value) in enumerate(named.items()):
                paragraph.add_run(("   " if inline else "\n") * bool(count) + _text(f"{name}: ")).bold = True
                paragraph.add_run(_text(value))
        case model.Numbered(items):
            _add_list(place, items)
        case model.Blank(label):
            line = _paragraph(place, f"{label} \t\xa0").paragraph_format
            line.tab_stops.add_tab_stop(_emu(width), WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.LINES)
            line.space_before = Pt(6)
        case model.Picture():
            _add_picture(_paragraph(place, style="Figure"), block, *block.fitted(width, height))
        case model.Table():
            _add_table(place, block, width)
        case model.Beside(columns):
            _add_columns(place, columns, width, height)
        case model.Together(blocks):
            last = _paragraph(place)._p  # It marks where they begin.
            for each in blocks:
                _add(place, each, width, height)
            for paragraph in last.xpath(_LEADING_PARAGRAPHS)[:-1]:
                paragraph.get_or_add_pPr().keepNext_val = True
            last.getparent().remove(last)


def _paragraph(place: Any, text: str = "", style: str | None = None) -> Any:
    paragraph = place.add_paragraph(_text(text))
    if style:
        paragraph._p.style = style  # By id. Finding it by name takes milliseconds.
    return paragraph


def _add_list(place: Any, items: Iterable[str]) -> None:
    """Each list counts from 1 again."""
    numbering = place.part.numbering_part.element
    usual = place.part.styles.element.get_by_id("ListNumber").pPr.numPr.numId.val
    own = numbering.add_num(numbering.num_having_numId(usual).abstractNumId.val)
    own.add_lvlOverride(0).add_startOverride(1)
    for item in items:
        _paragraph(place, item, "ListNumber")._p.pPr.get_or_add_numPr().get_or_add_numId().val = own.numId


def _add_picture(paragraph: Any, picture: Picture, width: int, height: int) -> None:
    """One that had to shrink keeps its detail, for whoever zooms in."""
    ratio = min(SHARPNESS * picture.width / width, LONGEST_IMAGE / max(width, height))
    image = QImage(QSize(width, height) * ratio, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    image.setDevicePixelRatio(ratio)
    with QPainter(image) as qp:
        qp.setRenderHint(QPainter.RenderHint.Antialiasing)
        picture.draw(qp, QRectF(0, 0, width, height))
    # Not by `add_picture`, which reads the whole document to find each picture an id.
    link, _ = paragraph.part.get_or_add_image(io.BytesIO(png_bytes(image)))
    shape = CT_Inline.new_pic_inline(0, link, "picture.png", _emu(width), _emu(height))
    shape.docPr.set("descr", _text(picture.description))
    paragraph.add_run()._r.add_drawing(shape)
    if picture.caption:
        paragraph.add_run(f"\n{_text(picture.caption)}")


def _add_table(place: Any, table: Table, width: float) -> None:
    rows = [table.headings, *(list(map(_cell_text, row)) for row in table.rows)]
    widths = [PADDING + LETTER * max(1.1 * len(head), *map(len, cells)) for head, *cells in zip(*rows, strict=True)]
    if table.shares or sum(widths) > width:
        widths = [share * width for share in table.shares or shares_of(table, width / LETTER)]
    grid = _grid(place, 2, widths)
    grid._tbl.tblStyle_val = "TableGrid"
    head, pattern = grid.rows
    head._tr.get_or_add_trPr().append(_element("tblHeader"))
    if table.to_fill_in:
        pattern.height = _emu(ROOMY_ROW)
    for column, (title, cell) in enumerate(zip(head.cells, pattern.cells, strict=True)):
        title._tc.get_or_add_tcPr().append(_element("shd", val="clear", fill=SHADE))
        for (paragraph,), bold in ((title.paragraphs, True), (cell.paragraphs, None)):
            paragraph._p.style = "Cell"
            paragraph.alignment = None if table.is_text(column) else WD_ALIGN_PARAGRAPH.RIGHT
            paragraph.add_run(" ").bold = bold
    # Copying a finished row is ten times as quick as building each.
    grid._tbl.remove(pattern._tr)
    grid._tbl.extend(deepcopy(pattern._tr) for _ in table.rows)
    for element, text in zip(grid._tbl.iter(qn("w:t")), chain(*rows), strict=True):
        element.text = _text(text)


def _add_columns(place: Any, columns: Sequence[Sequence[Block]], width: float, height: float) -> None:
    """In a table without lines."""
    each = width / len(columns)
    for cell, blocks in zip(_grid(place, 1, [each] * len(columns)).rows[0].cells, columns, strict=True):
        for block in blocks:
            _add(BlockItemContainer(cell._tc, cell), block, each - PADDING, height)
        if blocks:
            cell._tc.remove(cell.paragraphs[0]._p)  # A cell is born with an empty one.


def _grid(place: Any, rows: int, widths: Sequence[float]) -> Any:
    """An empty table whose rows stay whole. Word would join it to the next if no paragraph came between."""
    grid = place.add_table(rows, len(widths), _emu(sum(widths)))
    grid.autofit = False
    for column, width in zip(grid.columns, widths, strict=True):
        column.width = _emu(width)
    for row in grid._tbl.tr_lst:
        row.get_or_add_trPr().append(_element("cantSplit"))
        for cell, width in zip(row.tc_lst, widths, strict=True):
            cell.width = _emu(width)
    _paragraph(place, style="Gap")
    return grid


def _undated(saved: io.BytesIO) -> bytes:
    """The same archive without the time of writing."""
    copied = io.BytesIO()
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(copied, "w") as copy:
        for name in source.namelist():
            copy.writestr(zipfile.ZipInfo(name), source.read(name), zipfile.ZIP_DEFLATED)
    return copied.getvalue()


def _element(name: str, **attributes: str) -> Any:
    return OxmlElement(f"w:{name}", {qn(f"w:{key}"): value for key, value in attributes.items()})


def _emu(pixels: float) -> Emu:
    return Emu(round(pixels * 9525))


def _cell_text(cell: Cell) -> str:
    if isinstance(cell, str):
        return cell
    return joined(cell, lambda entry: entry.replace(" ", "\xa0") if is_unbroken(entry) else entry)


def _text(text: str) -> str:
    return _NOT_XML.sub("\ufffd", text)
