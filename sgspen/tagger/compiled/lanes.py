"""A Numba type for 16 numbers that are computed on at once.

LLVM maps it to whatever vector registers the processor has. Numba's own vectoriser can't keep sums
in registers through a loop whose length is known only at run time.

An `index` is that of an array's element, and the lanes run on from there. Nothing checks bounds.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

intrinsic: Any = extending.intrinsic  # its annotations count an argument that callers never pass

LANES = 16
ONE = 2**13
"""What stands for 1.0 in the fixed point of `store_fixed`."""
_FLOAT, _SHORT, _INT = ir.FloatType(), ir.IntType(16), ir.IntType(32)
_FLOATS, _SHORTS, _INTS = (ir.VectorType(kind, LANES) for kind in (_FLOAT, _SHORT, _INT))
_ROUNDER = 1.5 * 2**23  # a float's lowest bits are its nearest integer, once this is added


class _Lanes(types.Type):
    def __init__(self, vector: ir.VectorType) -> None:
        self.vector = vector
        super().__init__(f"Lanes({vector})")


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _Lanes) -> None:
        super().__init__(manager, kind, kind.vector)


_floats, _sums = _Lanes(_FLOATS), _Lanes(_INTS)


def _shuffled(builder: Any, vector: Any, order: Any) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INT, len(order))(list(order)))


def _repeated(builder: Any, scalar: Any) -> Any:
    vector = builder.insert_element(ir.VectorType(scalar.type, LANES)(None), scalar, _INT(0))
    return _shuffled(builder, vector, [0] * LANES)


def _as_floats(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    if kind == _floats:
        return value
    return _repeated(builder, context.cast(builder, value, kind, types.float32))


def _address(context: Any, builder: Any, kinds: Any, values: Any, pointee: Any) -> Any:
    """Of `array[index]`, which are the first two of `values`."""
    array, index = context.make_array(kinds[0])(context, builder, values[0]), values[1]
    indices = cgutils.unpack_tuple(builder, index) if kinds[0].ndim > 1 else [index]
    element = cgutils.get_item_pointer(context, builder, kinds[0], array, indices)
    return builder.bitcast(element, pointee.as_pointer())


@intrinsic
def load(_: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature.args, values, _FLOATS), align=4)

    return _floats(array, index), emit


@intrinsic
def store(_: Any, array: Any, index: Any, floats: Any) -> Any:
    """A single number fills every lane."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = _address(context, builder, signature.args, values, _FLOATS)
        builder.store(_as_floats(context, builder, floats, values[2]), address, align=4)

    return types.void(array, index, floats), emit


@intrinsic
def store_fixed(_: Any, array: Any, index: Any, floats: Any) -> Any:
    """Rounds numbers between -1 and 1 into an array of 16-bit integers. True if it changed."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        scaled = builder.fmul(_as_floats(context, builder, floats, values[2]), _FLOATS(ONE))
        bits = builder.bitcast(builder.fadd(scaled, _FLOATS(_ROUNDER)), _INTS)
        address = _address(context, builder, signature.args, values, _SHORTS)
        old, new = builder.load(address, align=2), builder.trunc(bits, _SHORTS)
        builder.store(new, address, align=2)
        differences = builder.bitcast(builder.icmp_signed("!=", old, new), ir.IntType(LANES))
        return builder.icmp_signed("!=", differences, differences.type(0))

    return types.boolean(array, index, floats), emit


@intrinsic
def no_sums(_: Any) -> Any:
    """Integer lanes of 0."""
    return _sums(), lambda *_: _INTS(0)


@intrinsic
def pair_products(_: Any, weights: Any, index: Any, inputs: Any, place: Any) -> Any:
    """Each of 16 pairs of `weights`, dotted with the one pair of `inputs` at `place`.

    Both hold 16-bit integers. On x86 this is one instruction, `pmaddwd`.
    """

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kinds = signature.args
        narrow, wide = ir.VectorType(_SHORT, 2 * LANES), ir.VectorType(_INT, 2 * LANES)
        left = builder.load(_address(context, builder, kinds, values, narrow), align=2)
        pair = builder.load(_address(context, builder, kinds[2:], values[2:], _INT), align=2)
        right = builder.bitcast(_repeated(builder, pair), narrow)
        products = builder.mul(builder.sext(left, wide), builder.sext(right, wide))
        even, odd = (_shuffled(builder, products, range(i, 2 * LANES, 2)) for i in (0, 1))
        return builder.add(even, odd)

    return _sums(weights, index, inputs, place), emit


@intrinsic
def to_floats(_: Any, sums: Any) -> Any:
    return _floats(sums), lambda _, builder, __, values: builder.sitofp(values[0], _FLOATS)


def _add(builder: Any, a: Any, b: Any) -> Any:
    return builder.add(a, b) if a.type == _INTS else builder.fadd(a, b, flags=["contract"])


def _larger(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", a, b), a, b)


def _across_lanes(combine: Callable[..., Any]) -> Any:
    """Always in one order, so that every processor rounds alike."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        vector = values[0]
        for distance in (8, 4, 2, 1):
            partners = _shuffled(builder, vector, [lane ^ distance for lane in range(LANES)])
            vector = combine(builder, vector, partners)
        return builder.extract_element(vector, _INT(0))

    return intrinsic(lambda _, floats: (types.float32(floats), emit))


total, largest = _across_lanes(_add), _across_lanes(_larger)


def larger(a: Any, b: Any) -> Any:
    """`max`, lane by lane. Only for compiled code."""


def smaller(a: Any, b: Any) -> Any:
    """`min`, lane by lane. Only for compiled code."""


def _define(function: Any, emit: Callable[..., Any]) -> None:
    """For two lanes, or for lanes and a number, which stands for itself in every lane."""

    @type_callable(function)
    def result_type(_: Any) -> Any:
        return lambda a, b: next((kind for kind in (a, b) if isinstance(kind, _Lanes)), None)

    @lower_builtin(function, _Lanes, _Lanes)
    @lower_builtin(function, _Lanes, types.Number)
    @lower_builtin(function, types.Number, _Lanes)
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        if signature.return_type == _floats:
            pairs = zip(signature.args, values, strict=True)
            values = [_as_floats(context, builder, kind, value) for kind, value in pairs]
        return emit(builder, *values)


_define(operator.add, _add)
_define(operator.iadd, _add)
_define(operator.sub, lambda builder, a, b: builder.fsub(a, b, flags=["contract"]))
_define(operator.mul, lambda builder, a, b: builder.fmul(a, b, flags=["contract"]))
_define(operator.truediv, lambda builder, a, b: builder.fdiv(a, b))
_define(larger, _larger)
_define(smaller, lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b))
