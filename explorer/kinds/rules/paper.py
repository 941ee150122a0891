"""A problem stated as rules on paper."""

from PySide6.QtCore import QSizeF

from explorer.documents.model import Block, Facts, Table
from explorer.documents.paper import Paper
from explorer.i18n import tr
from explorer.kinds.rules.summary import facts, rule_text
from explorer.widgets.theme import Theme


class RulesPaper(Paper):
    def statement(self, theme: Theme) -> list[Block]:
        rows = [[rule.name, rule_text(rule)] for rule in self.problem.moves]
        picture = [self.picture(self.sheet_size(), theme)] if self.problem.pictures else []
        return [*picture, Facts(facts(self.problem)), Table([tr("Move"), tr("Rule")], rows, texts=2)]

    def sheet_size(self) -> QSizeF:
        return QSizeF(120 * self.painter.scene_aspect(), 120)

    def notation(self) -> str:
        return tr("Write a state as the values of {names}.", names=", ".join(self.problem.state_variables))

    def brief(self) -> str:
        return self.view.summary(self.problem)
