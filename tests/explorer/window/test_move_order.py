"""Any order of up, down, left and right, in the options and on the command line."""

import json

from explorer.cli import main
from explorer.locations import resource


def test_the_options_offer_it_only_where_moves_have_directions(window, user):
    user.open_example(window, "romania")
    assert "DRUL" not in window.toolbar.show_options().conventions["successor_order"].values
    window.toolbar.show_options().close()
    user.open_example(window, "round-the-wall")
    options = window.toolbar.show_options()
    user.click(options.more)
    user.choose(options.conventions["successor_order"], "DRUL")
    options.close()
    trace = user.finish(window)
    assert [trace.state(row) for row in trace.children(0)] == [(5, 2), (4, 3), (3, 2), (4, 1)]


def test_the_command_takes_it_in_either_case(capsys):
    method = ["--algorithm", "bfs", "--successor-order", "udlr", "--json", "--steps"]
    assert main(["solve", str(resource("examples", "round-the-wall.json")), *method]) == 0
    assert json.loads(capsys.readouterr().out)["steps"][0]["open"] == ["3 2", "5 2", "4 1", "4 3"]
    assert main(["solve", str(resource("examples", "romania.json")), *method]) == 2
    assert "UDLR" in capsys.readouterr().err
