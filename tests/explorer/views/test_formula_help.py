import pytest

from explorer.views.formula.field import FormulaField
from search import Blocks, Tiles


@pytest.mark.parametrize(
    ("problem", "meaning"),
    [
        (Tiles(((1, 2), (0, 3)), ((1, 2), (3, 0))), "the number of tiles out of place"),
        (Blocks([["A"], []], [[], ["A"]]), "the number of blocks that are not on their goal platform"),
    ],
)
def test_the_help_defines_a_heuristic_for_the_kind_at_hand(qtbot, problem, meaning):
    field = FormulaField("h")
    qtbot.addWidget(field)
    field.set_problem(problem)
    field.help.explain(field)
    assert meaning in field.help.toPlainText()
