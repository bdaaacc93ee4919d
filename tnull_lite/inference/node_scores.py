"""Testing a table of scores, and setting each node's own against the same samples."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from tnull_lite.engine.parallel import Seed
from tnull_lite.inference.moments import RunningMoments
from tnull_lite.inference.result import Significance
from tnull_lite.inference.significance import compare, simulate, with_margins
from tnull_lite.network.alignment import by_node
from tnull_lite.network.growing import GrowingNetwork
from tnull_lite.nulls.model import NullModel
from tnull_lite.settings import Settings
from tnull_lite.statistics.centralities import indegree


def compare_scores(
    metrics: Callable[[GrowingNetwork], pd.DataFrame],
    statistic: Callable[[pd.DataFrame], Any],
    null: NullModel,
    n_resamples: int = 199,
    rng: Seed = 0,
    n_jobs: int = -1,
) -> tuple[Significance, pd.DataFrame]:
    """Test a statistic of the nodes' scores, and describe each node, from one set of samples.

    No sample's scores are kept, so memory does not grow with nodes × samples. For the same reason
    single nodes get no p-value: `significance` and its `discoveries` test them.

    Parameters
    ----------
    metrics : callable
        From a network to a table with a row for each node and a column for each score.
    statistic : callable
        From that table to what is tested, such as `correlations`.
    null, n_resamples, rng, n_jobs
        As in `significance`.

    Returns
    -------
    test : Significance
        The test of the statistic.
    nodes : DataFrame
        For each score, the columns "NAME", "NAME, null mean", "NAME, null s.d." and "NAME, z".
        There is no z where all samples agree, nor for a node that is never cited: if its score
        moves, as a rescaled one does, that is the doing of other nodes.

    Examples
    --------
    >>> test, nodes = tn.compare_scores(tn.centralities, tn.correlations, tn.DCM(tn.grow(500)), 9)
    >>> test.statistic.shape, nodes.shape
    ((6, 2), (500, 16))
    """
    net, n_resamples = null.net, Settings.checked(n_resamples=n_resamples).n_resamples
    real = by_node(net, metrics(net))

    def measure(sample: GrowingNetwork) -> tuple[np.ndarray, Any]:
        scores = metrics(sample)
        return by_node(net, scores).to_numpy(float), statistic(scores)

    values, running = [], RunningMoments(real.shape)
    for scores, value in simulate(measure, null, n_resamples, rng, n_jobs):
        running.add(scores)
        values.append(value)
    test = compare(statistic(real), values, null=null)
    tests = with_margins({0: test}, lambda net: {0: statistic(metrics(net))}, null, rng, n_jobs)

    mean, std = running.mean, running.std
    cited = indegree(net).to_numpy()[:, None] > 0
    z = (real.to_numpy(float) - mean) / np.where(cited & (std > 0), std, np.nan)
    parts = {"": real.to_numpy(float), ", null mean": mean, ", null s.d.": std, ", z": z}
    columns = {
        f"{name}{suffix}": part[:, column]
        for column, name in enumerate(real.columns)
        for suffix, part in parts.items()
    }
    return tests[0], pd.DataFrame(columns, net.ids)
