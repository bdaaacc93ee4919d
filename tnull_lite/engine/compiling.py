"""How the engine's loops are compiled, and when compiled code that was kept is out of date."""

import ast
import hashlib
import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from numba import njit

from tnull_lite.engine.imports import imported

Function = TypeVar("Function", bound=Callable[..., Any])
ENGINE = Path(__file__).parent
OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy"}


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
    return njit(**OPTIONS, forceinline=True, _nrt=False)(function)  # type: ignore[call-overload]


@cache
def _fingerprint(file: Path) -> str:
    """Hash a file, and the engine files that it imports, directly or not."""
    source = file.read_bytes()
    names = imported(ast.parse(source).body)
    modules = {name.split(".")[2] for name in names if name.startswith(f"{__package__}.")}
    others = "".join(_fingerprint(ENGINE / f"{module}.py") for module in sorted(modules))
    return hashlib.sha256(source + others.encode()).hexdigest()[:12]
