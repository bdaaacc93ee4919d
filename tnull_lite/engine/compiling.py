"""How the engine's loops are compiled, and when compiled code that was kept is out of date."""

import hashlib
import inspect
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from numba import njit
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])
ENGINE = Path(__file__).parent
OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a function at its first call, to run without the GIL and to divide as numpy does.

    The compiled code is kept between runs. It holds copies of the functions and constants that it
    uses, but numba notices only an edit to the function's own file. So the name under which it is
    kept carries a hash of that file and of every engine file that it imports.
    """
    function.__qualname__ += "_" + _fingerprint(Path(inspect.getfile(function)))
    try:
        return njit(cache=True, **OPTIONS)(function)
    except RuntimeError:  # numba can write to no folder, so each run compiles anew
        return njit(**OPTIONS)(function)


def inline(function: Function) -> Function:
    """Compile a small step into the kernels that use it: no call, and no counting of references."""
    return register_jitable(**OPTIONS, forceinline=True, _nrt=False)(function)


@cache
def _fingerprint(file: Path) -> str:
    """Hash a file, and the engine files that it imports, directly or not."""
    source = file.read_bytes()
    modules = re.findall(r"(?m)^from tnull_lite.engine(?:\.| import )(\w+)", source.decode())
    others = "".join(_fingerprint(ENGINE / f"{module}.py") for module in sorted(modules))
    return hashlib.sha256(source + others.encode()).hexdigest()[:12]
