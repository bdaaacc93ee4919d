"""Whether prize winners differ from other nodes of their age."""

from collections.abc import Callable
from dataclasses import replace
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from tnull_lite.engine.parallel import Seed, seeds
from tnull_lite.errors import InputError
from tnull_lite.inference.result import Significance
from tnull_lite.inference.significance import compare
from tnull_lite.network.alignment import by_node
from tnull_lite.network.growing import GrowingNetwork
from tnull_lite.settings import Settings
from tnull_lite.statistics.milestones import Metric


def compare_milestones(
    net: GrowingNetwork,
    scores: Metric | ArrayLike,
    *,
    summary: Callable[..., Any] = np.mean,
    peers: int = 10,
    n_resamples: int = 199,
    alternative: str = "two-sided",
    rng: Seed = 0,
) -> Significance:
    """Compare the milestones' mean score with that of random lists of nodes of the same ages.

    The network stays as it is, and the prizes move: each goes to a random node of its winner's
    date, and no node gets two. A difference does not say that the score foretold the prize, for a
    prize brings citations too. `identification_rate` looks at the scores of the time.

    Parameters
    ----------
    net : GrowingNetwork
        A network with milestones. `net.with_milestones(ids)` tests any other list.
    scores : Series, DataFrame, array or callable
        The nodes' scores, or a function such as `tn.pagerank` that gives them. A table tests each
        of its columns. A node that lacks any score takes no part, as a winner or as a peer.
    summary : callable
        What to compare in place of the mean, such as `np.median`. It must take `axis=0`.
    peers : int
        Dates with few nodes are joined, oldest first, until they hold this many. With 1, each
        prize keeps its exact date, and one whose winner was alone on that date cannot move.
    n_resamples, alternative, rng
        As in `significance`, with a random list for each sample.

    Examples
    --------
    >>> net = tn.grow(1000)  # its milestones are its fittest nodes
    >>> compare_milestones(net, net.nodes["fitness"]).pvalue
    0.01
    """
    n_resamples = Settings.checked(n_resamples=n_resamples).n_resamples
    if not (isinstance(peers, Integral) and peers >= 1):
        raise InputError(f"peers must be a whole number of nodes, 1 or more, not {peers!r}.")
    if net.milestones.empty:
        raise InputError("The network has no milestones. Give it some with net.with_milestones.")
    given = by_node(net, scores(net) if callable(scores) else scores)
    table = pd.DataFrame(given).astype(float)
    scored = table.notna().all(axis=1).to_numpy()
    values, won = table.to_numpy()[scored], net.ids.isin(net.milestones)[scored]
    if not won.any():
        raise InputError("No milestone has a score, so there is nothing to compare.")
    bounds = _cohorts(net.birth[scored], peers)
    prizes = np.add.reduceat(won, bounds[:-1], dtype=int)
    cohorts = np.column_stack((bounds[:-1], np.diff(bounds), prizes))[prizes > 0]
    can_move = bool(np.any(cohorts[:, 2] < cohorts[:, 1]))

    def measure(winners: np.ndarray) -> float | pd.Series:
        value = summary(values[winners], axis=0)
        return pd.Series(value, table.columns) if given.ndim == 2 else float(value[0])

    lists = (_draw(cohorts, seed) for seed in seeds(n_resamples, rng))
    test = compare(measure(np.flatnonzero(won)), map(measure, lists), alternative)
    account = "random lists of nodes with the ages of the milestones"
    return replace(test, model="random lists", null=account, testable=can_move)


def _cohorts(birth: np.ndarray, peers: int) -> np.ndarray:
    """Return the bounds of runs of whole dates that hold at least `peers` nodes each."""
    bounds = [0]
    for first in (1 + np.flatnonzero(np.diff(birth))).tolist():
        if min(first - bounds[-1], len(birth) - first) >= peers:
            bounds.append(first)
    return np.array([*bounds, len(birth)])


def _draw(cohorts: np.ndarray, seed: Seed) -> np.ndarray:
    random = np.random.default_rng(seed)
    picks = [first + random.choice(size, prizes, replace=False) for first, size, prizes in cohorts]
    return np.sort(np.concatenate(picks))
