"""Why a method can't run."""

from explorer.i18n import tr


def messages() -> dict[str, str]:
    return {
        "bad-option": tr("“{value}” is not a value of the option {option}."),
        "bad-limit": tr("The option {option} needs a whole number, 0 or more, not “{value}”."),
        "bad-weight": tr("The weight must be 0 to 1000, with up to three decimal places, not “{value}”."),
        "bad-width": tr("The width must be a whole number, 1 or more, not “{value}”."),
        "bad-method": tr("The method “{value}” can't be read: {detail}"),
        "unknown-option": tr("There is no option “{option}”."),
        "unknown-heuristic": tr("“{value}” is not a heuristic for this problem. Choose from: {known}."),
        "option-not-for-algorithm": tr("The option “{option}” does not apply to the algorithm {algorithm}."),
        "option-not-for-kind": tr("The option “{option}” does not apply to this kind of problem."),
        "options-clash": tr("The options “{option}” and “{other}” can't be used together."),
        "no-goal-state": tr("This problem has no explicit goal state, so it can only be searched forward."),
        "not-manual": tr("A node can be chosen only in manual mode."),
        "not-on-open": tr("Node {value} is not on OPEN."),
        "too-many-steps": tr("The steps would list more than {limit} states. Limit the search with --max-nodes."),
        "paths-over-budget": tr("The budget ran out before all optimal solutions were found."),
        "paths-in-part": tr("This is only part of a larger space, so the optimal solutions can't be counted."),
        "paths-too-many": tr("The optimal solutions can't be counted: they use more than {limit} different moves."),
    }
