"""Where the real value of each entry of a `Tally` lies among the samples' values."""

import numpy as np

from tnull_lite.engine.compiling import kernel
from tnull_lite.engine.ranks import TIE
from tnull_lite.inference.tally import Tally

SIDES = {"two-sided": 0, "greater": 1, "less": -1}
COLUMNS = ["real", "n", "null_mean", "null_std", "null_low", "null_high", "above", "below"]


def describe(tally: Tally) -> dict[str, np.ndarray]:
    """Return the `COLUMNS` of each entry. The last two count samples, and each includes ties."""
    table = _describe(tally.start, tally.rows, tally.values, tally.n_rows, tally.counts)
    columns = dict(zip(COLUMNS, table, strict=True))
    return columns | {name: columns[name].astype(np.int32) for name in ("n", "above", "below")}


def share_as_extreme(tally: Tally, alternative: str) -> np.ndarray:
    """For each entry, the share of networks whose largest z reaches this entry's real one."""
    arrays = tally.start, tally.rows, tally.values
    largest, real = _largest_z(*arrays, tally.n_rows, tally.counts, SIDES[alternative])
    return (tally.n_rows - np.sort(largest).searchsorted(real - 1e-9)) / tally.n_rows


def bulk(tally: Tally) -> np.ndarray:
    """Return the mean, variance and kurtosis of each entry, without its most outlying value."""
    return _bulk(tally.start, tally.values, tally.n_rows, tally.counts)


@kernel
def _describe(
    start: np.ndarray, rows: np.ndarray, values: np.ndarray, n_rows: int, counts: bool
) -> np.ndarray:
    table, drawn = np.full((8, len(start) - 1), np.nan), np.empty(n_rows)
    for entry in range(len(start) - 1):
        real, size, zeros = 0.0 if counts else np.nan, 0, n_rows - 1 if counts else 0
        for at in range(start[entry], start[entry + 1]):
            if rows[at] == 0:
                real = values[at]
                continue
            zeros -= counts
            if not np.isnan(values[at]):
                drawn[size] = values[at]
                size += 1
        known, n = drawn[:size], size + zeros
        table[0, entry], table[1, entry] = real, n
        if n:
            known.sort()
            mean, squares = _moments(known, zeros)
            constant = _tied(_quantile(known, zeros, 0), _quantile(known, zeros, 1))
            table[2, entry], table[3, entry] = mean, 0 if constant else np.sqrt(squares / (n - 1))
            table[4, entry] = _quantile(known, zeros, 0.025)
            table[5, entry] = _quantile(known, zeros, 0.975)
        above, below = zeros * (real <= 0), zeros * (real >= 0)
        for value in known:
            above += value > real or _tied(value, real)
            below += value < real or _tied(value, real)
        table[6, entry], table[7, entry] = above, below
    return table


@kernel
def _largest_z(
    start: np.ndarray, rows: np.ndarray, values: np.ndarray, n_rows: int, counts: bool, side: int
) -> tuple[np.ndarray, np.ndarray]:
    """Return each network's largest z over all entries, and the real network's z of each entry.

    The real network takes part in the scale, so that under the null it is one row like any.
    """
    largest, real, z = np.full(n_rows, -np.inf), np.zeros(len(start) - 1), np.empty(n_rows)
    for entry in range(len(start) - 1):
        given = values[start[entry] : start[entry + 1]].astype(np.float64)
        finite, zeros = given[np.isfinite(given)], n_rows - len(given) if counts else 0
        mean, squares = _moments(finite, zeros)
        spread = np.sqrt(squares / (len(finite) + zeros))
        spread = spread if spread > TIE * abs(mean) else np.nan
        z[:] = _outward(-mean / spread, side) if counts else 0
        for k, value in enumerate(given):
            score = value if np.isinf(value) else (value - mean) / spread
            z[rows[start[entry] + k]] = _outward(score, side)
        real[entry] = z[0]
        for row in range(n_rows):
            largest[row] = max(largest[row], z[row])
    return largest, real


@kernel
def _bulk(start: np.ndarray, values: np.ndarray, n_rows: int, counts: bool) -> np.ndarray:
    table = np.full((3, len(start) - 1), np.nan)
    for entry in range(len(start) - 1):
        given = values[start[entry] : start[entry + 1]].astype(np.float64)
        rest, zeros = np.sort(given[np.isfinite(given)]), n_rows - len(given) if counts else 0
        n, mean = len(rest) + zeros - 1, _moments(rest, zeros)[0]
        if n < 2 or not len(rest):
            continue
        if zeros and abs(mean) > max(mean - rest[0], rest[-1] - mean):
            zeros -= 1
        else:
            rest = rest[1:] if mean - rest[0] > rest[-1] - mean else rest[:-1]
        mean, squares = _moments(rest, zeros)
        fourths = ((rest - mean) ** 4).sum() + zeros * mean**4
        constant = squares <= n * (TIE * mean) ** 2
        table[0, entry], table[1, entry] = mean, 0 if constant else squares / (n - 1)
        table[2, entry] = np.inf if constant else n * fourths / squares**2
    return table


@kernel
def _outward(z: float, side: int) -> float:
    return 0.0 if np.isnan(z) else z * side if side else abs(z)


@kernel
def _tied(a: float, b: float) -> bool:
    return a == b or abs(a - b) < TIE * max(abs(a), abs(b))


@kernel
def _moments(values: np.ndarray, zeros: int) -> tuple[float, float]:
    """Return the mean of the values and the zeros, and their sum of squares about it."""
    mean = values.sum() / (len(values) + zeros)
    squares = zeros * mean**2
    for value in values:
        squares += (value - mean) ** 2
    return mean, squares


@kernel
def _quantile(ordered: np.ndarray, zeros: int, share: float) -> float:
    """Interpolate as numpy does, among the sorted values with the zeros in their place."""
    negative, place = np.searchsorted(ordered, 0.0), share * (len(ordered) + zeros - 1)

    def at(rank: int) -> float:
        if rank < negative:
            return ordered[rank]
        return 0.0 if rank < negative + zeros else ordered[rank - zeros]

    low, high = at(int(place)), at(int(np.ceil(place)))
    return low if low == high else low + (place % 1) * (high - low)
