"""How large a problem stated as rules may be."""

MAX_VARIABLES = 32
MAX_VALUE = 10**9
WORD_BITS = 63  # Leaves the sign bit clear, so that no state is taken for NO_STATE.
WORDS = 3
MAX_RULES = 200
MAX_OPERATORS = 2000
"""Moves in all, with one for each combination of a `for`."""
MAX_TEXT = 200_000
"""Characters in the formulas of all those moves."""
MAX_NAME = 100
MAX_PLACES = 16
