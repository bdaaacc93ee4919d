"""The mean, the spread and the range of a statistic's samples."""

import numpy as np
import pandas as pd

from tnull_lite.engine.ranks import TIE
from tnull_lite.inference.tally import Tally

COLUMNS = ["n", "null_mean", "null_std", "null_low", "null_high"]


class RunningMoments:
    """The mean and standard deviation of arrays that are not kept, by Welford's running sums."""

    def __init__(self, shape: int | tuple[int, ...]) -> None:
        self.n, self.mean, self._squares = 0, np.zeros(shape), np.zeros(shape)

    def add(self, values: np.ndarray) -> None:
        self.n += 1
        step = values - self.mean
        self.mean += step / self.n
        self._squares += step * (values - self.mean)

    @property
    def std(self) -> np.ndarray:
        return standard_deviation(self.mean, self._squares, self.n)


@np.errstate(divide="ignore", invalid="ignore")
def moments(values: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return each row's total weight, mean, and sum of squares about the mean, as columns."""
    values, n = np.where(weights > 0, values, 0), weights.sum(axis=1, keepdims=True)
    mean = (weights * values).sum(axis=1, keepdims=True) / n
    return n, mean, (weights * (values - mean) ** 2).sum(axis=1, keepdims=True)


@np.errstate(divide="ignore", invalid="ignore")
def standard_deviation(mean: np.ndarray, squares: np.ndarray, n: np.ndarray | int) -> np.ndarray:
    """Return it with `ddof=1`, and as 0 if the values differ only by rounding."""
    return np.where(squares <= n * (TIE * mean) ** 2, 0, np.sqrt(squares / (n - 1)))


def describe(tally: Tally) -> pd.DataFrame:
    """Return each entry's real value, and the `COLUMNS` of its samples."""
    table = np.empty((len(tally.real), len(COLUMNS)))
    for entries, _, values, weights in tally.blocks():
        n, mean, squares = moments(values[:, 1:], weights[:, 1:])
        ends = _quantiles(values[:, 1:-1], weights[:, -1:], (n - 1) * [0.025, 0.975])
        table[entries] = np.hstack((n, mean, standard_deviation(mean, squares, n), ends))
    described = pd.DataFrame(table, tally.index, COLUMNS).astype({"n": np.int32})
    return described.assign(real=tally.real)


@np.errstate(invalid="ignore")
def _quantiles(stored: np.ndarray, zeros: np.ndarray, places: np.ndarray) -> np.ndarray:
    """Interpolate as numpy does, in each row's sorted values with so many zeros among them."""
    ordered = np.sort(np.pad(stored, [(0, 0), (0, 1)], constant_values=np.nan))
    negative = (ordered < 0).sum(axis=1, keepdims=True)

    def at(rank: np.ndarray) -> np.ndarray:
        column = np.where(rank < negative, rank, rank - zeros).clip(0).astype(int)
        is_zero = (negative <= rank) & (rank < negative + zeros)
        return np.where(is_zero, 0, np.take_along_axis(ordered, column, axis=1))

    low, high = at(np.floor(places)), at(np.ceil(places))
    return np.where(low == high, low, low + places % 1 * (high - low))
