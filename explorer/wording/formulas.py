"""Help for writing formulas."""

from html import escape

from explorer.catalog import view_of
from explorer.i18n import tr
from explorer.wording.names import definitions_for, heuristic_name
from search.formulas.syntax import Names
from search.problems.problem import Problem

SIGNS = ("+ - * / // % ^ abs() min() max() sqrt() floor() ceil() log()", "< <= == != >= > and or not, x if test else y")
F_EXAMPLES = ("g + 1.5*h", "max(g + h, 2*g)")


def examples_for(problem: Problem, role: str) -> tuple[str, ...]:
    """`role` is "f" or "h"."""
    return F_EXAMPLES if role == "f" else view_of(problem.kind).formula_examples


def help_html(problem: Problem, role: str, names: Names) -> str:
    """A reference card. Names and examples are links whose target is the text to insert."""
    heuristics = definitions_for(problem.kind)
    meanings = {
        "g": tr("the cost of the path so far"),
        "h": tr("the value of the chosen heuristic"),
        "depth": tr("the number of moves so far"),
        **view_of(problem.kind).variable_meanings(problem),
    }
    sections = {
        tr("Examples"): [(example, "") for example in examples_for(problem, role)],
        tr("The node"): [(name, meanings[name]) for name in names.variables],
        tr("The state"): [(name, meanings[name]) for name in names.state],
        tr("Heuristics"): [(name, heuristics.get(name) or heuristic_name(name)) for name in names.heuristics],
        tr("One piece, inside sum(…), min(…) or max(…)"): [(name, meanings[name]) for name in names.pieces],
    }
    examples_html, *others = (_section(title, rows) for title, rows in sections.items() if rows)
    signs = "".join(f"<tr><td><code>{escape(line)}</code></td></tr>" for line in SIGNS)
    return f"{examples_html}{_heading(tr('Arithmetic'))}<table>{signs}</table>{''.join(others)}"


def _heading(title: str) -> str:
    return f'<p style="margin: 6px 0 2px 0"><b>{escape(title)}</b></p>'


def _section(title: str, rows: list[tuple[str, str]]) -> str:
    cells = "".join(
        f'<tr><td style="padding-right: 12px; white-space: nowrap">'
        f'<a href="insert:{escape(text)}" style="text-decoration: none">'
        f"<code>{escape(text)}</code></a></td><td>{escape(meaning)}</td></tr>"
        for text, meaning in rows
    )
    return f"{_heading(title)}<table>{cells}</table>"
