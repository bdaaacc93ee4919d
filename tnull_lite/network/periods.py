"""Cutting time into periods, to follow a count through them."""

from numbers import Real

import numpy as np
import pandas as pd

from tnull_lite.errors import InputError


def cut_periods(times: np.ndarray, period: float | None) -> tuple[pd.Index, list[slice]]:
    """Return the start of each period that holds any of these sorted times, and its rows.

    Periods start at the multiples of `period`, in years. With None, all times are one period.

    Examples
    --------
    >>> starts, rows = cut_periods(np.array([1989.9, 1990, 1995, 2011]), 10)
    >>> starts.tolist(), rows[1]
    ([1980, 1990, 2010], slice(1, 3, None))
    """
    if period is None:
        return pd.Index([0], name="period"), [slice(0, len(times))]
    if not (isinstance(period, Real) and 0 < period < np.inf):
        raise InputError(f"period must be a positive number of years, such as 10, not {period!r}.")
    number = np.floor(times / period + 1e-9)
    firsts = np.flatnonzero(np.diff(number, prepend=-np.inf)).tolist()
    starts = pd.Index(number[firsts] * period, name="period")
    rows = list(map(slice, firsts, [*firsts[1:], len(times)]))
    return starts.astype(np.int64) if period == int(period) else starts, rows
