"""What kernels ask of the processor itself. These are the plain forms; `compiler` has the instructions."""

import ctypes
from typing import Any

LANES = 16

_Callback = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64)


def signed(word: int) -> int:
    """A constant whose top bit is set, as kernels must hold it."""
    return ctypes.c_int64(word).value


def scratch(length: int) -> Any:
    """Uninitialised whole numbers on the stack. The length is a constant. Never return them."""
    return [0] * length


def scratch_floats(length: int) -> Any:
    return [0.0] * length


def prefetch(array: Any, offset: int) -> None:
    """Start loading this cell from memory. Any offset is safe."""


def touch(array: Any, offset: int) -> None:
    """Make the system provide this byte's page, safely even while another thread writes it."""


def lowest_bit(word: int) -> int:
    """The position of the lowest set bit, or 64."""
    return (word & -word).bit_length() - 1 if word else 64


def divide(a: int, b: int) -> tuple[int, int]:
    """`divmod` for positive numbers of 32 bits, which is several times quicker."""
    return divmod(a, b)


def is_before(a: tuple[int, int, int], b: tuple[int, int, int]) -> bool:
    """a < b, in three instructions and with no branch. Only the first number of each may be negative."""
    return a < b


def lanes_equal(array: Any, offset: int, mask: int, value: int) -> int:
    """Bit k says whether array[offset + k] & mask == value, for LANES cells of 32 bits."""
    bits = 0
    for cell in array[offset : offset + LANES][::-1]:
        bits += bits + (cell & mask == value)
    return bits


def call_address(address: int, argument: int) -> int:
    """Call the C function int64(int64) at this address, such as a ctypes callback."""
    return _Callback(address)(argument)
