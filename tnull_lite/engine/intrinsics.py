"""Intrinsics that numba lacks: a prefetch, and two SIMD operations. They change only the speed.

A *row* is 16 numbers of 32 bits, which fill one cache line.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core.cgutils import get_or_insert_function, int32_t, voidptr_t
from numpy.typing import DTypeLike

intrinsic: Any = extending.intrinsic
ROW = 16
_ROW, _BITS = ir.VectorType(int32_t, ROW), ir.IntType(ROW)


def aligned(size: int, dtype: DTypeLike) -> np.ndarray:
    """Return an array of zeros that begins where a cache line does."""
    n_bytes = size * np.dtype(dtype).itemsize
    room = np.zeros(n_bytes + 4 * ROW, np.uint8)
    skip = -room.ctypes.data % (4 * ROW)
    return room[skip : skip + n_bytes].view(dtype)


@intrinsic
def prefetch(typing: Any, array: Any, at: Any) -> Any:
    """Ask the processor to start loading `array.flat[at]`."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        kind = ir.FunctionType(ir.VoidType(), [voidptr_t, int32_t, int32_t, int32_t])
        hint = get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        item = _address(context, builder, array, args[0], args[1], ir.IntType(8))
        builder.call(hint, [item, int32_t(0), int32_t(3), int32_t(1)])

    return types.void(array, types.intp), generate


@intrinsic
def row_holds(typing: Any, array: Any, at: Any, value: Any) -> Any:
    """Return `value in array[at:at + ROW]`."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        row = builder.load(_address(context, builder, array, args[0], args[1], _ROW), align=4)
        equal = builder.icmp_signed("==", row, _fill(builder, args[2]))
        return builder.icmp_unsigned("!=", builder.bitcast(equal, _BITS), _BITS(0))

    return types.boolean(array, types.intp, types.int32), generate


@intrinsic
def xor_in_row(typing: Any, array: Any, at: Any, value: Any) -> Any:
    """Do `array[at] ^= value` by writing the whole row, which can then be read without a stall."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        place = builder.and_(args[1], args[1].type(ROW - 1))
        address = _address(context, builder, array, args[0], builder.sub(args[1], place), _ROW)
        lanes = builder.icmp_signed("==", _ROW(list(range(ROW))), _fill(builder, place))
        change = builder.mul(builder.zext(lanes, _ROW), _fill(builder, args[2]))
        builder.store(builder.xor(builder.load(address, align=4), change), address, align=4)

    return types.void(array, types.intp, types.int32), generate


def _fill(builder: Any, value: Any) -> Any:
    first = builder.insert_element(_ROW(None), builder.trunc(value, int32_t), int32_t(0))
    return builder.shuffle_vector(first, first, _ROW(None))


def _address(context: Any, builder: Any, kind: Any, array: Any, at: Any, to_read: Any) -> Any:
    item = builder.gep(context.make_array(kind)(context, builder, array).data, [at])
    return builder.bitcast(item, to_read.as_pointer())
