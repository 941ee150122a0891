"""Runs a kernel as plain Python at once, and as machine code when a job has shown itself to be large.

A kernel keeps all that it knows in its arguments, so one call may be interpreted and the next compiled.
To give the same results both ways, kernels and the functions that they call keep to these rules:

- They allocate nothing but `scratch`, and raise nothing. Numba fails on `:=` in a loop's condition.
- They take numbers, arrays, tuples, NamedTuples and `record`s. A kernel returns nothing or whole numbers.
- An array takes a subscript for each axis, never a negative one. A flat one can also be sliced, as `[first:end]`.
- A NamedTuple's class may name fields whose values never vary, in `constants`, which the compiler then folds.
- A whole number is a signed 64-bit word. Python's are unbounded, so mask what you shift down from the top bits.

Only `compiler` imports Numba, and only a child process imports `compiler`.
"""

from search.engine.jit.arguments import Record, plain, record
from search.engine.jit.functions import implements, inline, operation, outline
from search.engine.jit.kernels import Form, Kernel, clock, in_form, is_compiling, kernel
from search.engine.jit.primitives import (
    LANES,
    call_address,
    divide,
    is_before,
    lanes_equal,
    lowest_bit,
    prefetch,
    scratch,
    scratch_floats,
    signed,
    touch,
)

__all__ = [
    "LANES",
    "Form",
    "Kernel",
    "Record",
    "call_address",
    "clock",
    "divide",
    "implements",
    "in_form",
    "inline",
    "is_before",
    "is_compiling",
    "kernel",
    "lanes_equal",
    "lowest_bit",
    "operation",
    "outline",
    "plain",
    "prefetch",
    "record",
    "scratch",
    "scratch_floats",
    "signed",
    "touch",
]
