"""Which of many entries stand out, with the share of false discoveries held down.

With 199 samples no p-value is below 0.01, which is far too coarse for thousands of nodes. But
thousands of nodes have 199 samples each. So each real score is ranked among the scores of all
entries in all networks, as in Tusher, Tibshirani and Chu (2001), and the rule of Benjamini and
Hochberg (1995) is applied to those ranks.

An entry that is nearly constant, but jumps in a rare sample, has huge scores by luck. So entries
compete only with those whose null distribution has a like shape. No step tells the real network
from a sample, so under the null it is one of them like any.
"""

import warnings

import numpy as np
import pandas as pd

from tnull_lite.engine.ranks import tied
from tnull_lite.errors import DataWarning, InputError
from tnull_lite.inference import tails
from tnull_lite.inference.tally import Tally

SHAPES = [4, 10, 50]  # the kurtosis up to which a null is bell-shaped, skewed, or lumpy


def find(tally: Tally, table: pd.DataFrame, alternative: str, fdr: float) -> np.ndarray:
    """Mark the entries that stand out. `table` has their `real` values, `z` and `p`."""
    from scipy.special import ndtri

    if not 0 < fdr < 1:
        raise InputError(f"fdr must be a share between 0 and 1, such as 0.05, not {fdr!r}.")
    p, z = table["p"].to_numpy(), table["z"].to_numpy()
    luck = _expected_by_luck(tally, table["real"].to_numpy(), alternative, fdr)
    ordered = np.sort(luck := np.where(p <= fdr, luck, np.inf))
    passed = ordered[ordered <= fdr * np.arange(1, len(luck) + 1)]
    found = luck <= passed.max(initial=-1)

    sides = 2 if alternative == "two-sided" else 1
    far = ~(np.abs(z) < -ndtri(fdr / sides / max(len(z), 1)))  # also if all samples agree
    suspects = np.count_nonzero(far & (p <= sides / tally.n_rows) & (p < 1))
    if suspects and not found.any():
        needed = max(np.ceil(sides * len(z) / fdr / suspects), 2 * tally.n_rows)
        warnings.warn(
            f"Entries that lie far beyond every sample: {suspects:,}. But luck does that too, and "
            f"{tally.n_rows - 1:,} samples cannot tell them apart. It takes about {needed:,.0f}.",
            DataWarning,
            stacklevel=3,
        )
    return found


def _expected_by_luck(tally: Tally, real: np.ndarray, alternative: str, fdr: float) -> np.ndarray:
    """For each entry, how many entries luck alone would make stand out as much."""
    centre, variance, kurtosis = tails.bulk(tally)
    spread = np.sqrt(variance + tally.counts)  # a count is never known to better than one

    def scores(values: np.ndarray, entries: np.ndarray) -> np.ndarray:
        gap = np.where(tied(values, centre[entries]), 0, values - centre[entries])
        gap = np.abs(gap) if alternative == "two-sided" else tails.SIDES[alternative] * gap
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.nan_to_num(gap / spread[entries], nan=-np.inf, posinf=np.inf, neginf=-np.inf)

    # Each shape gets an equal share of the error, so few samples afford few shapes.
    affordable = max(1, int(fdr * tally.n_rows / 2))
    shape = np.minimum(np.digitize(kurtosis, SHAPES), affordable - 1)
    sizes, luck = np.diff(tally.start), np.empty(len(real))
    for each in (shapes := np.unique(shape)):
        entries = np.flatnonzero(shape == each)
        stored = tally.values[np.repeat(shape == each, sizes)]
        own = scores(real[entries], entries)
        pool = np.sort(scores(stored, np.repeat(entries, sizes[entries])))
        as_high = len(pool) - pool.searchsorted(own)
        if tally.counts:  # the zeros that are not stored
            zero = scores(np.zeros(len(entries)), entries)
            order = zero.argsort()
            lower = np.r_[0, np.cumsum(tally.n_rows - sizes[entries][order])]
            as_high += lower[-1] - lower[zero[order].searchsorted(own)]
        luck[entries] = as_high * len(shapes) / tally.n_rows
    return luck
