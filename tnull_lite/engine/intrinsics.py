"""Two intrinsics that numba lacks, a prefetch and a SIMD comparison. They change only the speed.

A *row* is 16 numbers of 32 bits, which fill one cache line.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function, int32_t, voidptr_t
from numba.extending import intrinsic
from numpy.typing import DTypeLike

ROW = 16
_ROW, _BITS = ir.VectorType(int32_t, ROW), ir.IntType(ROW)


def aligned(size: int, dtype: DTypeLike) -> np.ndarray:
    """Return an array of zeros that begins where a cache line does."""
    n_bytes = size * np.dtype(dtype).itemsize
    room = np.zeros(n_bytes + 4 * ROW, np.uint8)
    skip = -room.ctypes.data % (4 * ROW)
    return room[skip : skip + n_bytes].view(dtype)


def _prefetch(typing: Any, array: Any, at: Any) -> Any:
    """Ask the processor to start loading `array.flat[at]`."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        kind = ir.FunctionType(ir.VoidType(), [voidptr_t, int32_t, int32_t, int32_t])
        hint = get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        item = _address(context, builder, array, args[0], args[1], ir.IntType(8))
        builder.call(hint, [item, int32_t(0), int32_t(3), int32_t(1)])

    return types.void(array, types.intp), generate


def _row_holds(typing: Any, array: Any, at: Any, value: Any) -> Any:
    """Return `value in array[at:at + ROW]`."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        row = builder.load(_address(context, builder, array, args[0], args[1], _ROW), align=4)
        value = builder.insert_element(_ROW(None), args[2], int32_t(0))
        equal = builder.icmp_signed("==", row, builder.shuffle_vector(value, value, _ROW(None)))
        return builder.icmp_unsigned("!=", builder.bitcast(equal, _BITS), _BITS(0))

    return types.boolean(array, types.intp, types.int32), generate


def _address(context: Any, builder: Any, kind: Any, array: Any, at: Any, to_read: Any) -> Any:
    item = builder.gep(context.make_array(kind)(context, builder, array).data, [at])
    return builder.bitcast(item, to_read.as_pointer())


prefetch: Any = intrinsic(_prefetch)
row_holds: Any = intrinsic(_row_holds)
