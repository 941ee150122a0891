"""Help for writing formulas."""

from html import escape

from explorer.i18n import tr
from explorer.wording.heuristics import definitions_for
from explorer.wording.names import heuristic_name
from search.formulas.syntax import Names

SIGNS = ("+ - * / // % ^ abs() min() max() sqrt() floor() ceil() log()", "< <= == != >= > and or not, x if test else y")
EXAMPLES = {
    "tiles": ("max(manhattan, 2*misplaced)", "sum(abs(row - goal_row) + abs(col - goal_col))"),
    "blocks": ("sum(misplaced * (1 + above + target_taken))", "sum(not settled)"),
    "table": ("sum(not settled)", "sum(misplaced * (1 + above))"),
    "graph": ("0.5*table", "min(table, 10)"),
    "tour": ("sum(cheapest_in * (not visited))", "max(from_here + to_home if not visited else 0)"),
    "f": ("g + 1.5*h", "max(g + h, 2*g)"),
}


def examples_for(subject: str) -> tuple[str, ...]:
    """For "f", or for h on a kind of problem."""
    return EXAMPLES.get(subject, ("2*best",))


def variable_meanings() -> dict[str, str]:
    return {
        "g": tr("the cost of the path so far"),
        "h": tr("the value of the chosen heuristic"),
        "depth": tr("the number of moves so far"),
    }


def piece_meanings() -> dict[str, str]:
    return {
        "tile": tr("the number on the tile"),
        "row": tr("its row, from 1 at the top"),
        "col": tr("its column, from 1 at the left"),
        "goal_row": tr("its row in the goal"),
        "goal_col": tr("its column in the goal"),
        "distance": tr("rows plus columns to its goal place"),
        "misplaced": tr("1 if it is out of place, else 0"),
        "platform": tr("its platform, from 1 at the left"),
        "goal_platform": tr("its platform in the goal"),
        "height": tr("its height, from 1 at the bottom"),
        "goal_height": tr("its height in the goal"),
        "above": tr("the number of blocks above it"),
        "target_taken": tr("1 if another block is in its goal place, else 0"),
        "settled": tr("1 if it and all blocks under it are in place, else 0"),
        "visited": tr("1 if the route has been there, else 0"),
        "from_here": tr("the distance to it from the current city"),
        "to_home": tr("the distance from it to the first city"),
        "cheapest_in": tr("the shortest road into it"),
        "cheapest_out": tr("the shortest road out of it"),
    }


def help_html(kind: str, names: Names) -> str:
    """A reference card. Names and examples are links whose target is the text to insert."""
    variables, pieces, heuristics = variable_meanings(), piece_meanings(), definitions_for(kind)
    examples = examples_for("f" if names.variables else kind)
    sections = {
        tr("Examples"): [(example, "") for example in examples],
        tr("The node"): [(name, variables[name]) for name in names.variables],
        tr("Heuristics"): [(name, heuristics.get(name) or heuristic_name(name)) for name in names.heuristics],
        tr("One piece, inside sum(…), min(…) or max(…)"): [(name, pieces[name]) for name in names.pieces],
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
