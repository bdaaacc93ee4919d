"""Which nodes cite pairs that are rarely cited together."""

from functools import partial
from math import comb

import numpy as np
import pandas as pd
import scipy

from tnull_lite.engine.parallel import Seed
from tnull_lite.engine.values import pair_quantiles
from tnull_lite.errors import InputError
from tnull_lite.inference.moments import RunningMoments
from tnull_lite.inference.significance import simulate
from tnull_lite.network.memberships import Column
from tnull_lite.network.periods import cut_periods
from tnull_lite.nulls.model import NullModel
from tnull_lite.settings import Settings
from tnull_lite.statistics.cocitation import cited_values, cocitations

QUANTILES = {"conventionality": 0.5, "novelty": 0.1}
MAX_PAIRS = 20_000_000  # of one node, whose scores are all held at once


def novelty(
    null: NullModel,
    column: Column | None = None,
    *,
    period: float | None = None,
    n_resamples: int = 199,
    rng: Seed = 0,
    n_jobs: int = -1,
) -> pd.DataFrame:
    """Score each node by how usual the pairs in its reference list are, after Uzzi et al. (2013).

    Each pair that `cocitations` counts gets a z-score against the null model. A node's
    `conventionality` is the median over its pairs, and its `novelty` the 10th percentile. So a
    lower `novelty` is more novel: below 0, the node joins things that are rarely cited together.

    A pair whose count never varies in the n samples is given the least spread that they could
    show, one over the root of n. The scores describe, and are no test: a pair that occurs at all
    tends to score above 0, in a random network too. Among events, each linked pair is one
    reference. One node's references may make up to 20 million pairs.

    Parameters
    ----------
    null : NullModel
        Such as `DCM(net)`. To keep the year of every reference, as Uzzi et al. do, give it
        `within=net.birth[net.target] // 1`.
    column : str or Series, optional
        The journal or another group of each node. By default the pairs are of nodes.
    period : float, optional
        Judge a node's pairs by the citing nodes of its own period alone, and not by those of all
        time. Uzzi et al. use 1 year, which takes a large network.
    n_resamples, rng, n_jobs
        As in `significance`. Only running sums are kept of the samples.

    Returns
    -------
    DataFrame
        In the order of `net.nodes`, with NaN for a node that cites no pair.

    Examples
    --------
    >>> scores = tn.novelty(tn.DCM(tn.grow(300, copying=0.5), layers=10), n_resamples=19).dropna()
    >>> bool((scores["novelty"] <= scores["conventionality"]).all())
    True
    """
    n = Settings.checked(n_resamples=n_resamples).n_resamples
    if n < 2:
        raise InputError("A z-score takes a spread, so n_resamples must be 2 or more.")
    net, count = null.net, partial(cocitations, column=column, period=period)
    groups, cites = cited_values(net, column), net.simple().adjacency()
    n_listed = cites @ groups.matrix.sum(axis=1)
    if (most := comb(n_listed.max(), 2)) > MAX_PAIRS:
        raise InputError(
            f"The references of {net.ids[n_listed.argmax()]} make {most:,} pairs, past the limit "
            f"of {MAX_PAIRS:,} for one node. Leave such nodes out with net.subgraph."
        )
    real = count(net)
    shortfall = RunningMoments(len(real))
    for gap in simulate(lambda sample: _shortfall(count(sample), real), null, n, rng, n_jobs):
        shortfall.add(gap)
    z = shortfall.mean / np.maximum(shortfall.std, n**-0.5)

    shape = (len(groups.values),) * 2
    *when, first, second = real.index.codes
    when = when[0] if when else np.zeros(len(real))
    shares, parts = np.array(list(QUANTILES.values())), []
    for number, rows in enumerate(cut_periods(net.birth, period)[1]):
        own, citing = slice(*np.searchsorted(when, [number, number + 1])), cites[rows]
        table = scipy.sparse.csr_array((z[own], (first[own], second[own])), shape)
        scores = table.indptr, table.indices, table.data
        parts.append(pair_quantiles((citing.indptr, citing.indices), groups.lists, scores, shares))
    return pd.DataFrame(np.vstack(parts), net.ids, list(QUANTILES))


def _shortfall(sample: pd.Series, real: pd.Series) -> np.ndarray:
    return real.to_numpy(float) - sample.reindex(real.index, fill_value=0).to_numpy()
