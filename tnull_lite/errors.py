"""How the helper refuses input, and how it says that it left some out."""

import sys
import warnings

MAX_EDGES = 100_000_000


class InputError(ValueError):
    """Input that cannot be used. The message says why, and what to change."""


class DataWarning(UserWarning):
    """Input was used, but not all of it, or not as given."""


class BuildError(RuntimeError):
    """A chapter or a page could not be built. The message says which."""


def warn(message: str, category: type[Warning] = DataWarning) -> None:
    """Warn from the line of the user's own code that called the helper."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("tnull_lite."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)


def check_size(n_rows: int) -> None:
    """Refuse a table of edges or nodes that is past the size limit."""
    if n_rows > MAX_EDGES:
        raise InputError(
            f"{n_rows:,} rows are past the limit of {MAX_EDGES:,} edges or nodes. "
            "Keep a range of years or one field, and try again."
        )
