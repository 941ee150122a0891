"""Problems written in Python, in the application."""

from typing import Any

from explorer.i18n import tr
from explorer.kind_view import Arrangement, KindView, TitledWords, Words
from search.kinds.custom.problem import Custom
from search.kinds.custom.text import readable
from search.problems.problem import Move


class CustomView(KindView):
    painter = "painter:TextPainter"
    editor = None
    editing = Arrangement("script", (280, 740, 320), (1, 700), (390, 240))
    formula_examples = ("zero",)

    def name(self) -> str:
        return "Python"

    def examples(self) -> TitledWords:
        return {}

    def heuristic_titles(self) -> Words:
        return {"h": tr("The script's h")}

    def heuristic_definitions(self) -> Words:
        return {"h": tr("h is the function that the script gives.")}

    def goal_text(self, problem: Custom) -> str:
        return tr("set by the script") if problem.stated_goal is None else readable(problem.stated_goal)

    def move_label(self, move: Move) -> str:
        return move.piece or ""

    def move_text(self, move: Move) -> str:
        return move.piece or f"→ {readable(move.target)}"

    def solvability_text(self, problem: Any) -> str:
        return tr("Only a search can tell whether it is solvable.")
