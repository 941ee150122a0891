"""What is wrong with a problem."""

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
        "path-overflows": tr("The costs are too large: a path could cost more than the limit of {limit}."),
        "ragged-board": tr("The length of row {row} is {length}, and that of the first row is {expected}."),
        "board-size": tr("The board is {rows}×{columns}. It needs 2 to 5 rows and 2 to 5 columns."),
        "bad-tile": tr("“{value}” is not a tile. This board has 1 to {largest}, and 0 for the blank."),
        "repeated-tile": tr("Tile {value} appears twice."),
        "unequal-sizes": tr("The sizes differ: the start is {start} and the goal is {goal}."),
        "block-count": tr("There must be 1 to {limit} blocks, not {count}."),
        "bad-block-name": tr("A block's name can't hold a space or a slash: “{value}”."),
        "repeated-block": tr("Block {value} appears twice."),
        "block-not-in-goal": tr("Block {value} is in the start but not in the goal."),
        "block-not-in-start": tr("Block {value} is in the goal but not in the start."),
        "unequal-platforms": tr("The numbers of platforms differ: {start} in the start and {goal} in the goal."),
        "platform-count": tr("There must be {least} to {limit} platforms, not {count}."),
        "not-a-bottom-block": tr("Block {value} is not at the bottom of a goal stack."),
        "bad-edge": tr("Edge {number} must be two nodes and a cost, not “{value}”."),
        "unknown-node": tr("The graph has no node “{value}”."),
        "no-start": tr("The graph has no start node. Mark one, or name it with --start."),
        "no-goal": tr("The graph has no goal node. Mark one, or name it with --goal."),
        "city-count": tr("There must be {least} to {limit} cities, not {count}."),
        "name-taken": tr("The name “{value}” is taken."),
        "repeated-city": tr("The city “{value}” appears twice."),
        "unknown-city": tr("There is no city “{value}”."),
        "distance-rows": tr("The table needs a row for each city: {expected}, not {count}."),
        "ragged-table": tr("The row of “{value}” needs a distance to each city: {expected}, not {length}."),
        "not-a-route": tr("“{value}” is not a route. A route begins at {start} and returns there last."),
        "too-many-successors": tr("A state has more successors than the limit of {limit}."),
    }
