"""Mistakes in formulas."""

from explorer.i18n import tr


def messages() -> dict[str, str]:
    return _placed() | {"formula-too-long": tr("A formula can be {limit} characters long at most.")}


def causes() -> dict[str, str]:
    """What is wrong with a formula, without the place: a field underlines that instead."""
    return {
        "formula-empty": tr("The formula is empty."),
        "formula-character": tr("“{part}” can't be used. Use Latin letters, digits and signs of arithmetic."),
        "formula-bracket": tr("This bracket has no pair."),
        "formula-syntax": tr("“{part}” is not expected here."),
        "formula-unfinished": tr("Something is missing at the end."),
        "formula-missing-times": tr("A * is missing after the number in “{part}”."),
        "formula-comma": tr("A comma only separates arguments. Write decimals with a point: 1.5."),
        "formula-chain": tr("Write this as two comparisons joined by “and”."),
        "formula-one-equals": tr("To compare two values, write “==”."),
        "formula-too-deep": tr("The formula is nested more than {limit} levels deep."),
        "formula-misspelt": tr("“{part}” is unknown. Did you mean “{suggestion}”?"),
        "formula-unknown-name": tr("“{part}” is unknown. Here you can use: {known}."),
        "formula-arguments": tr("Check the arguments of {function}. For example: abs(x), max(x, y), sum(x)."),
        "formula-only-in-f": tr("“{part}” can be used only in a formula for f."),
        "formula-only-of-piece": tr("“{part}” describes one piece. Use it inside sum(…), min(…) or max(…)."),
        "formula-not-of-piece": tr("“{part}” describes the whole node. Use it outside the sum over pieces."),
        "formula-nested-sum": tr("One sum over pieces can't hold another."),
        "formula-no-pieces": tr("This kind of problem has no pieces to go over."),
        "formula-division-by-zero": tr("“{part}” divides by zero."),
        "formula-huge-power": tr("The power “{part}” is too large."),
        "formula-undefined": tr("“{part}” has no value: it takes the root or logarithm of too small a number."),
        "formula-too-large": tr("“{part}” is too large."),
        "formula-not-whole": tr("“{part}” is not a whole number. Divide with //, or add a condition."),
        "formula-negative-cost": tr("“{part}” is negative, but a cost must be at least 0."),
        "formula-negative": tr("“{part}” is negative, but h estimates a cost, so it must be at least 0."),
    }


def _placed() -> dict[str, str]:
    place = tr("In the formula “{formula}”, at character {column}:")
    at_state = tr("It happens in the state {state}.")
    placed = {code: f"{place} {cause}" for code, cause in causes().items()}
    return placed | {f"{code}-at": f"{message} {at_state}" for code, message in placed.items()}
