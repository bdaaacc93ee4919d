"""How the engine's loops are compiled, and when compiled code that was kept is out of date."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from numba import njit
from numba.extending import register_jitable

OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
SOURCE = b"".join(file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py")))


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function at its first call, to run without the GIL and to divide as numpy does.

    The compiled code is kept between runs. It holds copies of the functions and constants that it
    uses, but numba notices only an edit to the function's own file. So the name under which it is
    kept carries a hash of the whole engine.
    """
    function.__qualname__ += "_" + hashlib.sha256(SOURCE).hexdigest()[:12]
    try:
        return njit(cache=True, **OPTIONS)(function)
    except RuntimeError:  # numba can write to no folder, so each run compiles anew
        return njit(**OPTIONS)(function)


def inline[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a small step into the kernels that use it: no call, and no counting of references."""
    return register_jitable(**OPTIONS, forceinline=True, _nrt=False)(function)
