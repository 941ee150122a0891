"""The rules in words, for those who read them and don't edit them."""

from html import escape

from PySide6.QtWidgets import QTextBrowser

from explorer.i18n import tr
from explorer.kinds.rules.texts import for_text, then_text
from search.kinds.rules.problem import Rules
from search.kinds.rules.statement import Rule


def rule_text(rule: Rule) -> str:
    text = then_text(rule)
    text = tr("when {condition}: {effect}", condition=rule.when, effect=text) if rule.when else text
    text = tr("for {ranges}, {rule}", ranges=for_text(rule.each), rule=text) if rule.each else text
    return tr("{rule}; cost {cost}", rule=text, cost=rule.cost) if rule.cost else text


def facts(problem: Rules) -> dict[str, str]:
    """All but the moves."""
    stated = {
        tr("Variables"): for_text(problem.variables),
        tr("Start"): problem.text(problem.start),
        tr("Goal"): problem.goal,
        tr("Valid"): problem.valid,
        "h": problem.h,
    }
    return {title: text for title, text in stated.items() if text}


class RulesSummary(QTextBrowser):
    def __init__(self, problem: Rules) -> None:
        super().__init__()
        lines = [*facts(problem).items(), *((rule.name, rule_text(rule)) for rule in problem.moves)]
        row = "<tr><td style='white-space: nowrap; padding-right: 8px'><b>{}</b></td><td>{}</td></tr>"
        self.setHtml(f"<table>{''.join(row.format(*map(escape, line)) for line in lines)}</table>")
        self.setAccessibleName(tr("Rules"))
