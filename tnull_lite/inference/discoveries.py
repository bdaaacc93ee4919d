"""Which of many entries stand out, with the share of false discoveries held down.

With 199 samples no p-value is below 0.01, which is far too coarse for thousands of nodes. But
thousands of nodes have 199 samples each. So each real score is ranked among the scores of all
entries in all networks, as in Tusher, Tibshirani and Chu (2001), and the rule of Benjamini and
Hochberg (1995) is applied to those ranks.

An entry that is nearly constant, but jumps in a rare sample, has huge scores by luck. So entries
compete only with those whose null distribution has a like shape. No step tells the real network
from a sample, so under the null it is one of them like any.
"""

import numpy as np

from tnull_lite.engine.ranks import tied
from tnull_lite.errors import InputError, warn
from tnull_lite.inference.moments import moments, standard_deviation
from tnull_lite.inference.pvalues import ALTERNATIVES
from tnull_lite.inference.tally import Block, Tally

SHAPES = [4, 10, 50]  # the kurtosis up to which a null is bell-shaped, skewed, or lumpy


def find(tally: Tally, p: np.ndarray, z: np.ndarray, alternative: str, fdr: float) -> np.ndarray:
    """Mark the entries that stand out. Each has its own `p` and `z`."""
    from scipy.special import ndtri

    if not 0 < fdr < 1:
        raise InputError(f"fdr must be a share between 0 and 1, such as 0.05, not {fdr!r}.")
    luck = _expected_by_luck(tally, p <= fdr, alternative, fdr)
    ordered = np.sort(luck)
    passed = ordered[ordered <= fdr * np.arange(1, len(luck) + 1)]
    found = luck <= passed.max(initial=-1)

    n_networks = tally.n_samples + 1
    sides = 2 if alternative == "two-sided" else 1
    far = ~(np.abs(z) < -ndtri(fdr / sides / max(len(z), 1)))  # also if all samples agree
    suspects = np.count_nonzero(far & (p <= sides / n_networks) & (p < 1))
    if suspects and not found.any():
        needed = max(np.ceil(sides * len(z) / fdr / suspects), 2 * n_networks)
        warn(
            f"Entries that lie far beyond every sample: {suspects:,}. But luck does that too, and "
            f"{tally.n_samples:,} samples cannot tell them apart. It takes about {needed:,.0f}."
        )
    return found


def _expected_by_luck(
    tally: Tally, candidates: np.ndarray, alternative: str, fdr: float
) -> np.ndarray:
    """For each of the candidates, return how many entries luck would make stand out as much."""
    bulk = np.empty((len(tally.real), 3))
    for block in tally.blocks():
        bulk[block.entries] = _bulk(block)
    centre, std, kurtosis = np.hsplit(bulk, 3)
    spread = np.hypot(std, tally.counts)  # a count is never known to better than one

    @np.errstate(divide="ignore", invalid="ignore")
    def scores(values: np.ndarray, entries: np.ndarray) -> np.ndarray:
        gap = np.where(tied(values, centre[entries]), 0, values - centre[entries])
        return np.fmax(ALTERNATIVES[alternative](gap) / spread[entries], -np.inf)

    # Each shape gets an equal share of the error, so few samples afford few shapes.
    n_networks = tally.n_samples + 1
    affordable = max(1, int(fdr * n_networks / 2))
    shape = np.minimum(np.digitize(kurtosis[:, 0], SHAPES), affordable - 1)
    luck, n_shapes = np.full(len(shape), np.inf), len(np.unique(shape))
    for each in np.unique(shape[candidates]):
        entries = np.flatnonzero(candidates & (shape == each))
        levels, level = np.unique(scores(tally.real[entries, None], entries), return_inverse=True)
        reached = np.zeros(len(levels) + 1)  # by how many of these levels a score reaches
        for block in tally.blocks():
            alike = shape[block.entries] == each
            places = levels.searchsorted(scores(block.values[alike], block.entries[alike]), "right")
            reached += np.bincount(places.ravel(), block.weights[alike].ravel(), len(reached))
        as_high = reached.sum() - reached.cumsum()
        luck[entries] = as_high[level.ravel()] * n_shapes / n_networks
    return luck


@np.errstate(divide="ignore", invalid="ignore")
def _bulk(block: Block) -> np.ndarray:
    """Return each entry's mean, standard deviation and kurtosis, without its farthest value."""
    weights = block.weights * np.isfinite(block.values)
    values = np.where(weights > 0, block.values, 0)
    distance = np.where(weights > 0, np.abs(values - moments(values, weights)[1]), -1)
    weights[np.arange(len(weights)), distance.argmax(axis=1)] -= 1
    n, mean, squares = moments(values, weights)
    std = standard_deviation(mean, squares, n)
    fourths = (weights * (values - mean) ** 4).sum(axis=1, keepdims=True)
    return np.hstack((mean, std, np.where(std > 0, n * fourths / squares**2, np.inf)))
