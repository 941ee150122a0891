"""A kernel's arguments in each of its two forms."""

import ctypes
import struct
from collections.abc import Iterator
from typing import Any, TypeVar

import numpy as np

Record = ctypes.Structure
RecordClass = TypeVar("RecordClass", bound=type[Record])

Layout = tuple[Any, ...]
"""The type of a value: (int,), (np.ndarray, dtype, axes), (a record's class,) or (a tuple's class, *its items)."""

_WORD = 2**64 - 1


def record(cls: RecordClass) -> RecordClass:
    """Make a Record's annotated fields whole numbers that both forms of a kernel can read and write."""
    cls._fields_ = [(name, ctypes.c_int64) for name in cls.__annotations__]
    return cls


def plain(value: Any) -> Any:
    """For the interpreter. A memoryview gives Python's own numbers, whereas NumPy's are slow and overflow."""
    if isinstance(value, np.ndarray):
        return value.data
    if isinstance(value, tuple):
        return tuple.__new__(type(value), map(plain, value))
    return value.item() if isinstance(value, np.generic) else value


def flatten(value: Any, words: list[int]) -> Layout:
    """For machine code: append the value to `words`, an array as its address and shape. Returns its layout."""
    cls = type(value)
    if cls is int or cls is bool:
        words.append(value & _WORD)
    elif isinstance(value, np.ndarray):
        if not value.flags.c_contiguous:
            raise ValueError("a kernel takes only contiguous arrays")
        words += value.ctypes.data, *value.shape
        return np.ndarray, value.dtype, value.ndim
    elif isinstance(value, tuple):
        return cls, *[flatten(item, words) for item in value]
    elif isinstance(value, np.generic):
        return flatten(value.item(), words)
    else:
        words += struct.unpack("Q", struct.pack("d", value)) if cls is float else [ctypes.addressof(value)]
    return (cls,)


def length(layout: Layout) -> int:
    """How many words `flatten` gives for it."""
    if layout[0] is np.ndarray:
        return 1 + layout[2]
    return sum(map(length, layout[1:])) if issubclass(layout[0], tuple) else 1


def classes_in(layout: Layout) -> Iterator[type]:
    yield layout[0]
    for item in layout[1:] if issubclass(layout[0], tuple) else ():
        yield from classes_in(item)
