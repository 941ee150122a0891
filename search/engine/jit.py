"""All the Numba machinery. Compiled code holds no GIL, counts no references and allocates nothing."""

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, overload
from numba.np.arrayobj import make_array, populate_array

from search.engine.kernel_cache import KernelCache

Compiled = Callable[..., Any]

int64: Callable[[Any], int] = numba.int64
"""The cast to a signed word, which to a type checker is a plain int."""

_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_INLINE = {**_OPTIONS, "forceinline": True, "no_cpython_wrapper": True}


def kernel(function: Compiled, nogil: bool = True) -> Compiled:
    """Compile a function that Python calls, and cache it on disk."""
    dispatcher = numba.njit(nogil=nogil, **_OPTIONS)(function)
    dispatcher._cache = KernelCache(function)
    return dispatcher


def brief_kernel(function: Compiled) -> Compiled:
    """A kernel of a microsecond keeps the GIL. A loop that drops and retakes it so often starves other threads."""
    return kernel(function, nogil=False)


def inline(function: Compiled) -> Compiled:
    """Compile a function that only kernels call. Inlining spares passing a tuple of arrays word by word."""
    return numba.extending.register_jitable(**_INLINE)(function)


def outline(function: Compiled) -> Compiled:
    """Like `inline`, for a long function with few arguments that should stay out of a hot loop."""
    return numba.extending.register_jitable(**_OPTIONS, no_cpython_wrapper=True)(function)


_implementations: dict[Compiled, dict[type, Compiled]] = {}


def operation(default: Compiled) -> Compiled:
    """Declare a function that the class of its first argument, a NamedTuple, may implement in its own way."""
    by_class = _implementations[default] = {}

    def choose(space: Any, *_: Any) -> Compiled:
        return by_class.get(space.instance_class, default)

    overload(default, jit_options=_INLINE, strict=False)(choose)
    return default


def implements(declared: Compiled, *classes: type) -> Callable[[Compiled], Compiled]:
    """Register the decorated function as the `operation` of these classes."""

    def register(function: Compiled) -> Compiled:
        _implementations[declared].update(dict.fromkeys(classes, function))
        return function

    return register


@intrinsic(prefer_literal=True)
def scratch(_: Any, length: Any) -> Any:
    """scratch(n): n uninitialised int64 on the stack, n a constant. Never return it from the function that asks."""
    if not isinstance(length, types.IntegerLiteral):
        return None
    kind = types.Array(types.int64, 1, "C")

    def generate(context: Any, builder: Any, *_: Any) -> Any:
        with builder.goto_entry_block():
            builder.position_at_start(builder.function.entry_basic_block)
            memory = builder.alloca(ir.ArrayType(ir.IntType(64), length.literal_value))
        array = make_array(kind)(context, builder)
        size, eight = (context.get_constant(types.intp, n) for n in (length.literal_value, 8))
        data = builder.bitcast(memory, ir.IntType(64).as_pointer())
        populate_array(array, data=data, shape=[size], strides=[eight], itemsize=eight, meminfo=None)
        return array._getvalue()

    return kind(length), generate


@intrinsic
def prefetch(_: Any, array: Any, offset: Any) -> Any:
    """prefetch(array, i): start loading the array's i-th element in memory order. Any i is safe."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        shape = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
        builder.call(function, [address, cgutils.int32_t(0), cgutils.int32_t(3), cgutils.int32_t(1)])

    return types.void(array, types.int64), generate


@intrinsic
def touch(_: Any, array: Any, offset: Any) -> Any:
    """touch(bytes, i): write the byte back as it is, safely even while another thread writes it."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = builder.gep(make_array(array)(context, builder, arguments[0]).data, [arguments[1]])
        builder.cmpxchg(address, cgutils.int8_t(0), cgutils.int8_t(0), "monotonic")

    return types.void(array, types.int64), generate


@intrinsic
def lowest_bit(_: Any, word: Any) -> Any:
    """lowest_bit(word): the position of the lowest set bit, or 64."""
    return types.int64(types.uint64), lambda _c, builder, _s, given: builder.cttz(given[0], cgutils.false_bit)


LANES = 16


@intrinsic
def lanes_equal(_: Any, array: Any, offset: Any, mask: Any, value: Any) -> Any:
    """lanes_equal(array, i, mask, value): bit k says whether array[i + k] & mask == value, for LANES uint32."""
    vector = ir.VectorType(cgutils.int32_t, LANES)

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        def spread(number: Any) -> Any:
            first = builder.insert_element(vector(None), builder.trunc(number, cgutils.int32_t), cgutils.int32_t(0))
            return builder.shuffle_vector(first, first, vector(None))

        address = builder.gep(make_array(array)(context, builder, arguments[0]).data, [arguments[1]])
        lanes = builder.load(builder.bitcast(address, vector.as_pointer()), align=4)
        equal = builder.icmp_unsigned("==", builder.and_(lanes, spread(arguments[2])), spread(arguments[3]))
        return builder.zext(builder.bitcast(equal, ir.IntType(LANES)), ir.IntType(64))

    return types.int64(array, types.int64, types.int64, types.int64), generate


@intrinsic
def call_address(_: Any, address: Any, argument: Any) -> Any:
    """call_address(address, n): call the C function int64(int64) there, such as a ctypes callback."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        shape = ir.FunctionType(ir.IntType(64), [ir.IntType(64)])
        return builder.call(builder.inttoptr(arguments[0], shape.as_pointer()), [arguments[1]])

    return types.int64(types.int64, types.int64), generate
