"""A table on its own: as CSV, a workbook, tab-separated or aligned text, Markdown, LaTeX and HTML."""

import csv
import html
import io
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import fmean
from typing import Any

from babel.numbers import get_decimal_symbol

from explorer.documents import latex
from explorer.documents.model import Cell, Table
from explorer.i18n import language

SHADE = "eef1f6"
_RULED = 'class="ruled" border="1" cellspacing="0" style="border-collapse: collapse"'
# The style tells a spreadsheet that a cell is text, whatever it begins with.
_AS_TEXT = ' style="mso-number-format:\\@"'
_FORMULA = re.compile(r"(?!-[\d.,]+$)[=+\-@]")
_MARKDOWN_SPECIAL = re.compile(r"[\\`*_\[\]<>&|~$]")
_UNBROKEN = 28  # An entry up to this long is kept on one line.

Values = Iterable[Sequence[Cell | float | None]]


def as_csv(rows: Values) -> bytes:
    """Excel needs the byte order mark for Cyrillic, and semicolons in the languages that write a decimal comma.

    All cells are quoted, because LibreOffice splits at both marks unless told otherwise.
    """
    delimiter = ";" if get_decimal_symbol(language()) == "," else ","
    return _delimited(rows, delimiter=delimiter, quoting=csv.QUOTE_ALL).encode("utf-8-sig")


def as_xlsx(sheets: Mapping[str, Values]) -> bytes:
    """Each sheet's first row is its headings. Text is always text, however it begins."""
    import xlsxwriter

    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True})
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name[:31])  # Excel allows no more.
            for place, row in enumerate(rows):
                for column, value in enumerate(row):
                    if isinstance(value, int | float):
                        sheet.write_number(place, column, value)
                    elif value:
                        sheet.write_string(place, column, joined(value), None if place else bold)
            sheet.freeze_panes(1, 0)
            sheet.autofit()
    return data.getvalue()


def as_tsv(rows: Values) -> str:
    return _delimited(rows, delimiter="\t")


def as_text(table: Table) -> str:
    """For a terminal."""
    rows = [table.headings, *([joined(cell) for cell in row] for row in table.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    line = "  ".join(f"{{:{'<' if table.is_text(at) else '>'}{width}}}" for at, width in enumerate(widths))
    return "\n".join(line.format(*row) for row in rows)


def as_markdown(table: Table, notes: str) -> str:
    def escape(text: str) -> str:
        return _MARKDOWN_SPECIAL.sub(r"\\\g<0>", text)

    rows = [list(map(escape, table.headings)), *([joined(cell, escape) for cell in row] for row in table.rows)]
    rows.insert(1, ["---"] * len(table.headings))
    return "".join(f"| {' | '.join(row)} |\n" for row in rows) + f"\n{escape(notes)}\n"


def as_latex(table: Table, notes: str) -> str:
    """A whole document. The longtable in it can be copied into another that loads `array` and `longtable`."""
    columns = "".join(
        rf">{{\raggedright\arraybackslash}}p{{\dimexpr {share:.3f}\linewidth-2\tabcolsep-1pt\relax}}|"
        for share in shares_of(table)
    )
    head = " & ".join(map(latex.escape, table.headings)) + r" \\ \hline"
    body = (" & ".join(joined(cell, _boxed) for cell in row) + r" \\ \hline" for row in table.rows)
    lines = [
        r"\documentclass{article}",
        latex.PREAMBLE + r"\usepackage[a4paper,landscape,margin=15mm]{geometry}",
        r"\usepackage{array,longtable}",
        r"\begin{document}",
        r"\small\setlength{\extrarowheight}{2pt}",
        rf"\begin{{longtable}}{{|{columns}}}",
        rf"\hline {head} \endhead",
        *body,
        r"\end{longtable}",
        rf"\noindent {latex.escape(notes)}",
        r"\end{document}",
    ]
    return "\n".join(lines) + "\n"


def as_html(table: Table, alone: bool = False) -> str:
    """The plain HTML that Word, browsers and Qt take. `alone` is for pasting, into a page of unknown width."""
    sides = [f'align="{"left" if table.is_text(at) else "right"}"' for at in range(len(table.headings))]
    widths = [f' width="{share:.1%}"' for share in table.shares] or [""] * len(sides)
    head = "".join(
        f'<th {side}{width} bgcolor="#{SHADE}">{html.escape(_inert(heading) if alone else heading)}</th>'
        for heading, side, width in zip(table.headings, sides, widths, strict=True)
    )
    style = ' class="roomy"' if table.to_fill_in else _AS_TEXT if alone else ""

    def cell_html(cell: Cell, side: str) -> str:
        text = html.escape(_inert(cell) if alone else cell) if isinstance(cell, str) else joined(cell, entry_html)
        return f'<td {side} valign="top"{style}>{text}</td>'

    def entry_html(text: str) -> str:
        whole = is_unbroken(text) and not alone
        return f'<span style="white-space: nowrap">{html.escape(text)}</span>' if whole else html.escape(text)

    body = "\n".join(f"<tr>{''.join(map(cell_html, row, sides))}</tr>" for row in table.rows)
    size = ' width="100%"' * bool(table.shares) + ' cellpadding="3"' * alone
    return f"<table {_RULED}{size}>\n<thead><tr>{head}</tr></thead>\n<tbody>\n{body}\n</tbody></table>"


def as_html_page(table: Table, notes: str = "") -> str:
    body = as_html(table, alone=True) + (f"\n<p>{html.escape(notes)}</p>" if notes else "")
    return f'<!DOCTYPE html>\n<html><head><meta charset="utf-8"></head><body>\n{body}\n</body></html>\n'


def joined(cell: Cell, escape: Callable[[str], str] = str) -> str:
    return escape(cell) if isinstance(cell, str) else ", ".join(map(escape, cell))


def shares_of(table: Table, letters: float = 170) -> list[float]:
    """Each column's part of a page so many letters wide: room for its longest entry, and of the rest by its fill."""
    needs, wants = [], []
    for column, heading in enumerate(table.headings):
        cells = [row[column] for row in table.rows]
        entries = (entry for cell in cells for entry in ([cell] if isinstance(cell, str) else cell))
        longest = max((len(entry) - entry.count(" ") / 4 for entry in entries), default=0)
        needs.append(4 + max(1.2 * max(map(len, heading.split()), default=0), min(_UNBROKEN, longest)))
        wants.append(1 + fmean(max(0, len(joined(cell)) - needs[-1]) for cell in cells))
    spare = max(0, letters - sum(needs))
    widths = [need + spare * want / sum(wants) for need, want in zip(needs, wants, strict=True)]
    return [width / sum(widths) for width in widths]


def is_unbroken(text: str) -> bool:
    return " " in text and len(text) <= _UNBROKEN


def _boxed(text: str) -> str:
    return rf"\mbox{{{latex.escape(text)}}}" if is_unbroken(text) else latex.escape(text)


def _inert(text: str) -> str:
    """A spreadsheet would run a name that starts like a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def _delimited(rows: Values, **dialect: Any) -> str:
    """A list goes in brackets, and a number has the language's decimal mark."""
    text, mark = io.StringIO(), get_decimal_symbol(language())

    def field(value: Cell | float | None) -> str:
        if isinstance(value, list):
            return f"[{joined(value)}]" if value else ""
        return _inert(value) if isinstance(value, str) else "" if value is None else str(value).replace(".", mark)

    csv.writer(text, **dialect).writerows(map(field, row) for row in rows)
    return text.getvalue()
