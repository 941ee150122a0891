"""The arithmetic of formulas.

Plain Python, so that the parser can work out constants at once. `engine.jit` compiles the same function.
"""

import math

# Instructions that compute a value from one or two others.
ADD, SUBTRACT, MULTIPLY, DIVIDE, QUOTIENT, REMAINDER, POWER, LEAST, GREATEST = range(9)
LESS, AT_MOST, EQUAL, UNEQUAL = range(9, 13)
NEGATE, NOT, ABSOLUTE, ROOT, FLOOR, CEILING, LOGARITHM = range(13, 20)
# Instructions that fetch a value or steer the program.
NUMBER, VARIABLE, STATE_VARIABLE, HEURISTIC, SUM, LEAST_PIECE, GREATEST_PIECE, JUMP, JUMP_IF_ZERO = range(20, 29)
# Added to a binary operation whose second value is its argument, or the variable of that number. That saves a fetch.
WITH_NUMBER, WITH_VARIABLE = 32, 64

# Why a formula has no value. CAUSES holds the error codes; INNER is the problem's own failure.
FINE, BY_ZERO, HUGE_POWER, UNDEFINED, TOO_LARGE, NEGATIVE, INNER = range(7)
CAUSES = (
    "",
    "formula-division-by-zero",
    "formula-huge-power",
    "formula-undefined",
    "formula-too-large",
    "formula-negative",
)

HUGE = 1e18
EXACT = 2.0**53
LARGEST_LOG_POWER = math.log(HUGE)
TOLERANCE = 5e-10  # Values that agree to nine decimals are equal.


def apply(operation: int, a: float, b: float) -> tuple[float, int]:
    """The result of one operation, and FINE or the reason why there is none. Unary operations ignore `b`."""
    if operation == ADD:
        return a + b, FINE
    if operation == SUBTRACT:
        return a - b, FINE
    if operation == MULTIPLY:
        return a * b, FINE
    if operation == LEAST:
        return min(a, b), FINE
    if operation == GREATEST:
        return max(a, b), FINE
    if operation == NEGATE:
        return -a, FINE
    if operation == ABSOLUTE:
        return abs(a), FINE
    if not (abs(a) < HUGE and abs(b) < HUGE):
        return 0.0, TOO_LARGE
    if operation in (DIVIDE, QUOTIENT, REMAINDER):
        if abs(b) < TOLERANCE:
            return 0.0, BY_ZERO
        if operation == DIVIDE:
            return a / b, FINE
        if abs(a) > EXACT:  # Its last digits are lost, and they decide the answer.
            return 0.0, TOO_LARGE
        whole = (a / b + TOLERANCE) // 1.0
        return (whole if operation == QUOTIENT else a - whole * b), FINE
    if operation == POWER:
        if a == 0:
            return (1.0 if b == 0 else 0.0), (BY_ZERO if b < 0 else FINE)
        if a < 0 and b != b // 1.0:
            return 0.0, UNDEFINED
        if b == 2 and abs(a) <= 1e9:
            return a * a, FINE
        if b * math.log(abs(a)) > LARGEST_LOG_POWER:
            return 0.0, HUGE_POWER
        return math.pow(a, b), FINE
    if operation == LESS:
        return (1.0 if a < b - TOLERANCE else 0.0), FINE
    if operation == AT_MOST:
        return (1.0 if a < b + TOLERANCE else 0.0), FINE
    if operation == EQUAL:
        return (1.0 if abs(a - b) < TOLERANCE else 0.0), FINE
    if operation == UNEQUAL:
        return (0.0 if abs(a - b) < TOLERANCE else 1.0), FINE
    if operation == NOT:
        return (1.0 if abs(a) < TOLERANCE else 0.0), FINE
    if operation == FLOOR:
        return (a + TOLERANCE) // 1.0, FINE
    if operation == CEILING:
        return -((TOLERANCE - a) // 1.0), FINE
    if operation == ROOT:
        return (0.0, UNDEFINED) if a < -TOLERANCE else (math.sqrt(max(a, 0.0)), FINE)
    return (0.0, UNDEFINED) if a <= 0 else (math.log(a), FINE)
