"""The p-value of each entry of a statistic, alone and corrected for all the others."""

import numpy as np
import pandas as pd

from tnull_lite.engine.ranks import tied
from tnull_lite.inference.moments import moments, standard_deviation
from tnull_lite.inference.tally import Block, Tally

# For each alternative, how a distance from the null's mean becomes a measure of surprise.
ALTERNATIVES = {"two-sided": np.abs, "greater": np.positive, "less": np.negative}


def pvalues(tally: Tally, alternative: str) -> pd.DataFrame:
    """Return `p` and `p_adjusted`, and whether the real value `is_high` among the samples."""
    greater, less = np.empty((2, len(tally.real)))
    for entries, _, values, weights in tally.blocks():
        real, n = values[:, :1], weights.sum(axis=1)
        with np.errstate(invalid="ignore"):
            ties = tied(values, real)
            greater[entries] = (weights * (ties | (values > real))).sum(axis=1) / n
            less[entries] = (weights * (ties | (values < real))).sum(axis=1) / n
    p = {"greater": greater, "less": less}.get(alternative, 2 * np.minimum(greater, less))
    p = np.where(np.isnan(tally.real), np.nan, np.minimum(p, 1))
    adjusted = np.maximum(p, _westfall_young(tally, alternative)) if len(p) > 1 else p
    return pd.DataFrame({"p": p, "p_adjusted": adjusted, "is_high": greater < less}, tally.index)


def _westfall_young(tally: Tally, alternative: str) -> np.ndarray:
    """For each entry, return the share of networks whose largest z reaches its real z.

    Each network's z is taken against all the others, so under the null the real one is like any.
    An entry that is constant but for one network gives that network an infinite z. In a sparse
    table most networks have such an entry, and nothing could stand out. There, no entry's spread
    is taken to be less than its step, the least amount by which it can change.
    """
    largest, real = _largest_z(tally, alternative, with_steps=False)
    if np.isposinf(largest).mean() > 0.025:
        largest, real = _largest_z(tally, alternative, with_steps=True)
    below = np.sort(largest).searchsorted(real * (1 - 1e-6 * np.sign(real)))
    return (len(largest) - below) / len(largest)


def _largest_z(tally: Tally, alternative: str, with_steps: bool) -> tuple[np.ndarray, np.ndarray]:
    """Return each network's largest z over all entries, and the real network's z of each entry."""
    largest, real = np.full(tally.n_samples, -np.inf), np.empty(len(tally.real))
    for block in tally.blocks():
        step = 0 if not with_steps else 1 if tally.counts else _steps(block)
        z = ALTERNATIVES[alternative](_z_against_the_rest(block, step))
        real[block.entries] = z[:, 0]
        by_sample = np.repeat(z[:, -1:], tally.n_samples, axis=1)
        np.put_along_axis(by_sample, block.samples, z[:, 1:-1], axis=1)
        largest = np.maximum(largest, by_sample.max(axis=0))
    return np.append(largest, real.max()), real


@np.errstate(divide="ignore", invalid="ignore")
def _z_against_the_rest(block: Block, step: np.ndarray | int) -> np.ndarray:
    """Return the z of each value among the others of its entry, or 0 where there is none."""
    values = block.values
    n, mean, squares = moments(values, block.weights * np.isfinite(values))
    gap = (values - mean) * n / (n - 1)
    rest = squares - gap * (values - mean)
    rest[rest < 1e-12 * squares] = 0  # only rounding is left
    z = gap / np.sqrt(rest / (n - 2) + step**2)
    varies = (standard_deviation(mean, squares, n) > 0) & (block.weights > 0) & ~np.isnan(z)
    return np.where(np.isinf(values), values, np.where(varies, z, 0))


@np.errstate(invalid="ignore")
def _steps(block: Block) -> np.ndarray:
    """Return the smallest difference between two values of each entry, as a column."""
    ordered = np.sort(block.values[:, :-1])
    differs = (ordered[:, 1:] > ordered[:, :-1]) & ~tied(ordered[:, 1:], ordered[:, :-1])
    return np.diff(ordered).min(axis=1, keepdims=True, where=differs, initial=np.inf)
