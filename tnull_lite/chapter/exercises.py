"""Telling students whether an answer is right."""

import os
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from io import StringIO
from typing import Any

import numpy as np
import pandas as pd

NO_ANSWER = "There is no answer yet. Put your code in place of `return None`, and run both cells."
PRINTED = "Not yet: your function prints, but returns nothing. End it with `return` and the result."


def check(
    answer: Callable[..., Any],
    expected: Any,
    hint: str,
    tolerance: float = 1e-6,
    *,
    inputs: Sequence[tuple[Any, ...]] | None = None,
) -> None:
    """Print whether the function `answer` gives the `expected` numbers, with the hint if not.

    With `inputs`, it is called with each tuple of arguments, and `expected` lists what each call
    should give. An unfinished answer never stops a notebook, except in the book's build, where the
    environment has TNULL_STRICT=1 and the answer is the book's own solution.

    Examples
    --------
    >>> ch.check(lambda x: 2 * x, [2, 6], "Double it.", inputs=[(1,), (3,)])
    Correct.
    >>> ch.check(lambda x: x + 1, [2, 6], "Double it.", inputs=[(1,), (3,)])
    Not yet: in test 2 of 2, your answer gives 4, and it should give 6. Double it.
    """
    cases = [((), expected)] if inputs is None else list(zip(inputs, expected, strict=True))
    for turn, (arguments, right) in enumerate(cases, 1):
        printed = StringIO()
        try:
            with redirect_stdout(printed):
                value = answer(*arguments)
        except Exception as error:
            return _fail(f"{printed.getvalue()}Not yet: your code raised {error!r}.")
        print(printed.getvalue(), end="")
        if value is None or value is ...:
            return _fail(PRINTED if printed.getvalue() else NO_ANSWER)
        if fault := _fault(value, right, tolerance, hint):
            where = f"in test {turn} of {len(cases)}, " if len(cases) > 1 else ""
            return _fail(f"Not yet: {where}your answer gives {fault}")
    print("Correct.")


def _fail(message: str) -> None:
    if os.environ.get("TNULL_STRICT") == "1":
        raise AssertionError(f"The solution fails its check. {message}")
    print(message)


def _fault(value: Any, right: Any, tolerance: float, hint: str) -> str:
    """Say how a value differs from the right one, if it does."""
    labels = right.index if isinstance(right, pd.Series) else None
    if isinstance(value, pd.Series) and labels is not None and value.index.is_unique:
        value = value[labels] if set(value.index) == set(labels) else value
    try:
        numbers = np.asarray(value, float)
    except (TypeError, ValueError):
        return f"a {type(value).__name__}, and it should give {_shown(right)}."
    if numbers.shape != np.shape(right):
        return f"{_shown(numbers)}, and it should give {_shown(right)}."
    wrong = ~np.isclose(numbers, np.asarray(right), rtol=0, atol=tolerance, equal_nan=True)
    if labels is not None:
        numbers, right = pd.Series(numbers, labels)[wrong], right[wrong]
    return f"{_shown(numbers)}, and it should give {_shown(right)}. {hint}" if wrong.any() else ""


def _shown(value: Any) -> str:
    if isinstance(value, pd.Series):
        return ", ".join(f"{number:g} for {label}" for label, number in value.sort_index().items())
    numbers = np.asarray(value, float)
    return np.array2string(numbers, separator=", ", threshold=20, formatter={"all": "{:g}".format})
