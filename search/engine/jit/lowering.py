"""Teaches Numba the arguments and primitives of kernels.

A NamedTuple is passed as the address of its words, and an array as its address and shape. Numba's own would be
copied field by field at every call, which takes most of its compiling time. Every cell is read as a signed 64-bit
word, as Python reads it, and no subscript is tested for being negative.
"""

import inspect
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, from_dtype, types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate

from search.engine.jit import primitives
from search.engine.jit.arguments import Layout, Record, length
from search.engine.jit.machine_code import CHECKS_BOUNDS

WORD, HALF = ir.IntType(64), ir.IntType(32)
_SCALARS = {int: types.int64, bool: types.boolean, float: types.float64}


class Cells(types.Type):
    """An array."""

    def __init__(self, dtype: Any, axes: int) -> None:
        self.stored, self.axes = from_dtype(np.dtype(dtype)), axes
        self.read = types.int64 if isinstance(self.stored, types.Integer) else self.stored
        super().__init__(f"Cells({self.stored}, {axes})")


class Fields(types.Type):
    """A NamedTuple or a Record."""

    _numbers: dict[Layout, int] = {}  # noqa: RUF012

    def __init__(self, layout: Layout) -> None:
        self.cls, self.mutable = layout[0], issubclass(layout[0], Record)
        names = [name for name, _ in self.cls._fields_] if self.mutable else self.cls._fields
        items = [(int,)] * len(names) if self.mutable else layout[1:]
        self.items = dict(zip(names, zip(_offsets(items), items, strict=True), strict=True))
        super().__init__(f"{self.cls.__name__}{self._numbers.setdefault(layout, len(self._numbers))}")


def _offsets(layouts: Any) -> list[int]:
    return np.cumsum([0, *map(length, layouts)]).tolist()[:-1]


@extending.register_model(Cells)
class _CellsModel(extending.models.StructModel):
    def __init__(self, manager: Any, cells: Cells) -> None:
        members = [("data", types.CPointer(cells.stored)), ("shape", types.UniTuple(types.int64, cells.axes))]
        super().__init__(manager, cells, members)


@extending.register_model(Fields)
class _FieldsModel(extending.models.PrimitiveModel):
    def __init__(self, manager: Any, fields: Fields) -> None:
        super().__init__(manager, fields, WORD.as_pointer())


extending.make_attribute_wrapper(Cells, "shape", "shape")


def type_of(layout: Layout) -> Any:
    if layout[0] is np.ndarray:
        return Cells(*layout[1:])
    if layout[0] is tuple:
        return types.BaseTuple.from_types([type_of(item) for item in layout[1:]])
    return _SCALARS.get(layout[0]) or Fields(layout)


def read(context: Any, builder: Any, layout: Layout, words: Any, offset: int) -> Any:
    """The value that `flatten` wrote at this offset."""

    def word(at: int) -> Any:
        value = builder.load(builder.gep(words, [WORD(offset + at)]))
        value.set_metadata("invariant.load", builder.module.add_metadata([]))
        return value

    cls, kind = layout[0], type_of(layout)
    if cls is np.ndarray:
        data = builder.inttoptr(word(0), context.get_data_type(kind.stored).as_pointer())
        return _cells(builder, data, [word(1 + axis) for axis in range(kind.axes)])
    if cls is tuple:
        items = zip(layout[1:], _offsets(layout[1:]), strict=True)
        values = [read(context, builder, item, words, offset + at) for item, at in items]
        return context.make_tuple(builder, kind, values)
    if cls in _SCALARS:
        convert = builder.trunc if cls is bool else builder.bitcast
        return convert(word(0), context.get_value_type(kind))
    return builder.inttoptr(word(0), WORD.as_pointer()) if kind.mutable else builder.gep(words, [WORD(offset)])


def _cells(builder: Any, data: Any, shape: list[Any]) -> Any:
    return cgutils.make_anonymous_struct(builder, [data, cgutils.pack_array(builder, shape)])


def _apart(access: Any, name: str) -> Any:
    """Promise that this load or store overlaps none under another name, so that values can stay in registers."""
    add = access.module.add_metadata
    kind = add([name, add(["kernels"]), WORD(0)])
    access.set_metadata("tbaa", add([kind, kind, WORD(0)]))
    return access


# The fields of NamedTuples and records.


@extending.infer_getattr
class _FieldTypes(AttributeTemplate):
    key = Fields

    def generic_resolve(self, fields: Fields, name: str) -> Any:
        return type_of(fields.items[name][1]) if name in fields.items else None


@extending.lower_getattr_generic(Fields)
def _get_field(context: Any, builder: Any, fields: Fields, words: Any, name: str) -> Any:
    offset, layout = fields.items[name]
    if name in getattr(fields.cls, "constants", ()):
        return context.get_constant(type_of(layout), fields.cls.constants[name])
    if fields.mutable:
        return _apart(builder.load(builder.gep(words, [WORD(offset)])), f"{fields}.{name}")
    return read(context, builder, layout, words, offset)


@extending.lower_setattr_generic(Fields)
def _set_field(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    fields, value = signature.args[0], context.cast(builder, arguments[1], signature.args[1], types.int64)
    assert fields.mutable
    _apart(builder.store(value, builder.gep(arguments[0], [WORD(fields.items[name][0])])), f"{fields}.{name}")


# The cells of arrays.


def _address(builder: Any, cells: Any, subscript: Any) -> Any:
    subscripts = [subscript] if subscript.type == WORD else cgutils.unpack_tuple(builder, subscript)
    offset = WORD(0)
    for at, size in zip(subscripts, cgutils.unpack_tuple(builder, builder.extract_value(cells, 1)), strict=True):
        if CHECKS_BOUNDS:
            with builder.if_then(builder.icmp_unsigned(">=", at, size), likely=False):
                builder.call(builder.module.declare_intrinsic("llvm.trap", (), ir.FunctionType(ir.VoidType(), ())), ())
        offset = builder.add(builder.mul(offset, size), at)
    return builder.gep(builder.extract_value(cells, 0), [offset], inbounds=True)


def _subscript(cells: Cells) -> Any:
    return types.int64 if cells.axes == 1 else types.UniTuple(types.int64, cells.axes)


@extending.type_callable(operator.getitem)
def _type_getitem(_: Any) -> Callable[..., Any]:
    def typer(cells: Any, at: Any) -> Any:
        if isinstance(cells, Cells):
            return cells(cells, at) if isinstance(at, types.SliceType) else cells.read(cells, _subscript(cells))

    return typer


@extending.type_callable(operator.setitem)
def _type_setitem(_: Any) -> Callable[..., Any]:
    return lambda cells, at, value: (
        types.none(cells, _subscript(cells), cells.read) if isinstance(cells, Cells) else None
    )


@extending.type_callable(len)
def _type_len(_: Any) -> Callable[..., Any]:
    return lambda cells: types.int64 if isinstance(cells, Cells) else None


@extending.lower_builtin(operator.getitem, Cells, types.Any)
def _getitem(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    cells, at = signature.args
    if isinstance(at, types.SliceType):
        part = context.make_helper(builder, at, arguments[1])
        data = builder.gep(builder.extract_value(arguments[0], 0), [part.start])
        return _cells(builder, data, [builder.sub(part.stop, part.start)])
    stored = _apart(builder.load(_address(builder, *arguments)), str(cells.stored))
    return context.cast(
        builder, context.data_model_manager[cells.stored].from_data(builder, stored), cells.stored, cells.read
    )


@extending.lower_builtin(operator.setitem, Cells, types.Any, types.Any)
def _setitem(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    cells = signature.args[0]
    value = context.cast(builder, arguments[2], cells.read, cells.stored)
    stored = context.data_model_manager[cells.stored].as_data(builder, value)
    _apart(builder.store(stored, _address(builder, *arguments[:2])), str(cells.stored))


@extending.lower_builtin(len, Cells)
def _len(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.extract_value(arguments[0], [1, 0])


# The primitives.


def _primitive(function: Callable[..., Any], result: Any) -> Callable[[Callable[..., Any]], None]:
    """Give a primitive its instructions. An array arrives as its address, and a number as a word."""

    def register(generate: Callable[..., Any]) -> None:
        def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            pairs = zip(arguments, signature.args, strict=True)
            values = [builder.extract_value(value, 0) if isinstance(kind, Cells) else value for value, kind in pairs]
            return generate(builder, *values) or context.get_dummy_value()

        def typer(*given: Any) -> Any:
            return result(*(types.int64 if isinstance(each, types.Integer | types.Boolean) else each for each in given))

        extending.type_callable(function)(lambda _: _with_parameters_of(function, typer))
        extending.lower_builtin(function, types.VarArg(types.Any))(lower)

    return register


def _with_parameters_of(function: Callable[..., Any], typer: Any) -> Any:
    typer.pysig = inspect.signature(function)
    return typer


def _stack_array(function: Callable[..., Any], cells: Cells) -> None:
    @extending.type_callable(function)
    def _(_: Any) -> Callable[..., Any]:
        return lambda length: cells if isinstance(length, types.IntegerLiteral) else None

    @extending.lower_builtin(function, types.IntegerLiteral)
    def _(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        size = signature.args[0].literal_value
        return _cells(builder, cgutils.alloca_once(builder, context.get_data_type(cells.stored), size), [WORD(size)])


_stack_array(primitives.scratch, Cells(np.int64, 1))
_stack_array(primitives.scratch_floats, Cells(np.float64, 1))


@_primitive(primitives.prefetch, types.none)
def _prefetch(builder: Any, data: Any, offset: Any) -> None:
    shape = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, HALF, HALF, HALF])
    function = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
    builder.call(function, [builder.bitcast(builder.gep(data, [offset]), cgutils.voidptr_t), HALF(0), HALF(3), HALF(1)])


@_primitive(primitives.touch, types.none)
def _touch(builder: Any, data: Any, offset: Any) -> None:
    builder.cmpxchg(builder.gep(data, [offset]), cgutils.int8_t(0), cgutils.int8_t(0), "monotonic")


@_primitive(primitives.lowest_bit, types.int64)
def _lowest_bit(builder: Any, word: Any) -> Any:
    return builder.cttz(word, cgutils.false_bit)


@_primitive(primitives.divide, types.UniTuple(types.int64, 2))
def _divide(builder: Any, a: Any, b: Any) -> Any:
    a, b = builder.trunc(a, HALF), builder.trunc(b, HALF)
    return cgutils.pack_array(builder, [builder.zext(part(a, b), WORD) for part in (builder.udiv, builder.urem)])


@_primitive(primitives.is_before, types.boolean)
def _is_before(builder: Any, a: Any, b: Any) -> Any:
    wide = ir.IntType(192)

    def joined(words: Any) -> Any:
        high, middle, low = (builder.zext(word, wide) for word in cgutils.unpack_tuple(builder, words, 3))
        return builder.or_(builder.or_(builder.shl(high, wide(128)), builder.shl(middle, wide(64))), low)

    return builder.icmp_signed("<", joined(a), joined(b))


@_primitive(primitives.lanes_equal, types.int64)
def _lanes_equal(builder: Any, data: Any, offset: Any, mask: Any, value: Any) -> Any:
    vector = ir.VectorType(HALF, primitives.LANES)

    def spread(number: Any) -> Any:
        first = builder.insert_element(vector(None), builder.trunc(number, HALF), HALF(0))
        return builder.shuffle_vector(first, first, vector(None))

    lanes = builder.load(builder.bitcast(builder.gep(data, [offset]), vector.as_pointer()), align=4)
    equal = builder.icmp_unsigned("==", builder.and_(lanes, spread(mask)), spread(value))
    return builder.zext(builder.bitcast(equal, ir.IntType(primitives.LANES)), WORD)


@_primitive(primitives.call_address, types.int64)
def _call_address(builder: Any, address: Any, argument: Any) -> Any:
    return builder.call(builder.inttoptr(address, ir.FunctionType(WORD, [WORD]).as_pointer()), [argument])
