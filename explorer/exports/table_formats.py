"""The step table as CSV, tab-separated text, Markdown, LaTeX and HTML."""

import csv
import html
import io
import re
from collections.abc import Callable
from statistics import fmean
from typing import Any

from babel.numbers import get_decimal_symbol

from explorer.exports import latex
from explorer.exports.step_table import Cell, StepTable
from explorer.i18n import language

RULED = 'border="1" cellspacing="0" cellpadding="3" style="border-collapse: collapse"'
SHADED = 'bgcolor="#eef1f6"'
# The style tells a spreadsheet that a cell is text, whatever it begins with.
_TEXT_CELL = 'valign="top" style="mso-number-format:\\@"'
_MARKDOWN_SPECIAL = re.compile(r"[\\`*_\[\]<>&|~$]")
_ALL = slice(None)
_PAGE = 170  # characters across
_UNBROKEN = 28  # An entry up to this long is kept on one line.


def as_csv(table: StepTable) -> str:
    """Excel expects semicolons in the languages that write decimals with a comma.

    All cells are quoted, because LibreOffice splits at both marks unless told otherwise.
    """
    return _delimited(table, delimiter=";" if get_decimal_symbol(language()) == "," else ",", quoting=csv.QUOTE_ALL)


def as_tsv(table: StepTable) -> str:
    return _delimited(table, delimiter="\t")


def as_markdown(table: StepTable) -> str:
    def escape(text: str) -> str:
        return _MARKDOWN_SPECIAL.sub(r"\\\g<0>", text)

    rows = [list(map(escape, table.headings)), *([_joined(cell, escape) for cell in row] for row in table.rows)]
    rows.insert(1, ["---"] * len(table.headings))
    return "".join(f"| {' | '.join(row)} |\n" for row in rows) + f"\n{escape(table.notes)}\n"


def as_latex(table: StepTable) -> str:
    """A whole document. The longtable in it can be copied into another that loads `array` and `longtable`."""
    columns = "".join(
        rf">{{\raggedright\arraybackslash}}p{{\dimexpr {share:.3f}\linewidth-2\tabcolsep-1pt\relax}}|"
        for share in _shares(table)
    )
    head = " & ".join(map(latex.escape, table.headings)) + r" \\ \hline"
    body = (" & ".join(_joined(cell, _boxed) for cell in row) + r" \\ \hline" for row in table.rows)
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
        rf"\noindent {latex.escape(table.notes)}",
        r"\end{document}",
    ]
    return "\n".join(lines) + "\n"


def as_html(table: StepTable, wide: bool = False, part: slice = _ALL) -> str:
    """Some or all rows in the plain HTML that Word, browsers and Qt take. A wide page has room for unbroken entries."""
    escape = _unbroken if wide else html.escape
    head = "".join(
        f'<th width="{share:.0%}" align="left" {SHADED}>{html.escape(heading)}</th>'
        for heading, share in zip(table.headings, _shares(table), strict=True)
    )
    rows = ("".join(f"<td {_TEXT_CELL}>{_joined(cell, escape)}</td>" for cell in row) for row in table.rows[part])
    body = "\n".join(f"<tr>{row}</tr>" for row in rows)
    return f'<table {RULED} width="100%">\n<thead><tr>{head}</tr></thead>\n<tbody>\n{body}\n</tbody></table>'


def as_html_page(table: StepTable) -> str:
    body = f"{as_html(table)}\n<p>{html.escape(table.notes)}</p>"
    return f'<!DOCTYPE html>\n<html><head><meta charset="utf-8"></head><body>\n{body}\n</body></html>\n'


def _unbroken(text: str) -> str:
    short = " " in text and len(text) <= _UNBROKEN
    return f'<span style="white-space: nowrap">{html.escape(text)}</span>' if short else html.escape(text)


def _boxed(text: str) -> str:
    return rf"\mbox{{{latex.escape(text)}}}" if " " in text and len(text) <= _UNBROKEN else latex.escape(text)


def _delimited(table: StepTable, **dialect: Any) -> str:
    """A list goes in brackets. So no cell begins with a user's name, which a spreadsheet could take for a formula."""
    text = io.StringIO()
    writer = csv.writer(text, **dialect)
    writer.writerow(table.headings)
    for row in table.rows:
        writer.writerow(f"[{_joined(cell)}]" if cell and isinstance(cell, list) else _joined(cell) for cell in row)
    return text.getvalue()


def _joined(cell: Cell, escape: Callable[[str], str] = str) -> str:
    return escape(cell) if isinstance(cell, str) else ", ".join(map(escape, cell))


def _shares(table: StepTable) -> list[float]:
    """Each column's part of the page's width: room for its longest entry, and of the rest by how full it gets."""
    needs, wants = [], []
    for column, heading in enumerate(table.headings):
        cells = [row[column] for row in table.rows]
        entries = (entry for cell in cells for entry in ([cell] if isinstance(cell, str) else cell))
        longest = max((len(entry) - entry.count(" ") / 4 for entry in entries), default=0)
        needs.append(4 + max(1.2 * max(map(len, heading.split())), min(_UNBROKEN, longest)))
        wants.append(1 + fmean(max(0, len(_joined(cell)) - needs[-1]) for cell in cells))
    spare = max(0, _PAGE - sum(needs))
    widths = [need + spare * want / sum(wants) for need, want in zip(needs, wants, strict=True)]
    return [width / sum(widths) for width in widths]
