"""A graph that is part of a larger space says so, in the window and on the command line."""

import json
from pathlib import Path

from explorer.cli import main
from explorer.kinds.graph import edits
from explorer.wording.outcomes import partial_text
from search import read

SAVED = Path(__file__).parents[2] / "search" / "saved" / "format-1" / "partial.json"


def test_the_window_calls_a_part_neither_optimal_nor_unsolvable(window, user):
    window.open_file(read(SAVED))
    user.finish(window)
    ending = window.workspace.ending.label
    assert "not proved optimal" in ending.text() and partial_text() in ending.text()
    graph = edits.without_node(edits.renamed(window.document.problem, "G", "H"), "S")
    window.document.edit("", problem=edits.toggled_start(graph, "A"))
    assert user.finish(window).outcome == "stuck"
    assert ending.text() == f"No solution was found. {partial_text()}"
    assert window.workspace.editor.badge.text() == "No solution in this part of the space."


def test_every_command_says_that_it_is_a_part(capsys):
    assert main(["solve", str(SAVED), "--start", "A", "--json"]) == 1
    result = json.loads(capsys.readouterr().out)
    assert (result["outcome"], result["partial"]) == ("stuck", True)
    for command in (["solve"], ["audit"], ["compare", "--method", "ucs"]):
        assert main([command[0], str(SAVED), *command[1:]]) == 0
        assert partial_text() in capsys.readouterr().out
