"""What is wrong with a problem of any kind."""

from explorer.i18n import tr


def messages() -> dict[str, str]:
    return {
        "missing-field": tr("The field “{place}” is missing."),
        "unknown-kind": tr("“{value}” is not a kind of problem. Use one of these: {known}."),
        "not-a-list": tr("A list in square brackets was expected, not “{value}”."),
        "not-a-table": tr("Names with their values were expected, not “{value}”."),
        "not-a-switch": tr("Only true or false is allowed, not “{value}”."),
        "bad-name": tr("“{value}” can't be a name. A name is visible text on one line."),
        "not-a-number": tr("“{value}” is not a number."),
        "not-finite": tr("“{value}” is not a finite number."),
        "negative": tr("{value} is negative. Costs and estimates must be at least 0."),
        "cost-too-large": tr("The number is too large."),
        "cost-too-small": tr("The cost {value} would round to 0 at nine decimal places. Use a smaller unit."),
        "no-such-weight": tr("No edge has the attribute “{value}”. The edges have these numbers: {known}."),
        "path-overflows": tr("The costs are too large: a path could cost more than the limit of {limit}."),
        "name-taken": tr("The name “{value}” is taken."),
        "too-many-successors": tr("A state has more successors than the limit of {limit}."),
    }
