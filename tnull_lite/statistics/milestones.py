"""How early a metric finds the nodes that experts picked."""

from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd

from tnull_lite.engine.ranks import top_shares
from tnull_lite.errors import InputError
from tnull_lite.network.growing import GrowingNetwork
from tnull_lite.settings import Settings
from tnull_lite.statistics.centralities import METRICS, Centralities, centralities, pagerank

Metric = Callable[[GrowingNetwork], pd.Series | pd.DataFrame | np.ndarray]


def identification_rate(
    net: GrowingNetwork, metric: Metric, ages: Iterable[float] | None = None, top: float = 0.01
) -> pd.Series | pd.DataFrame:
    """Return the share of milestones that a metric ranks in the top, by their age.

    Each milestone is ranked in the network as it stood that many years after its birth, and
    counts only at the ages that the data reaches.

    Parameters
    ----------
    net : GrowingNetwork
        A network with milestones.
    metric : callable
        From a network to its nodes' scores. If it returns a DataFrame of several, so does this.
        A node without a score ranks last. For the paper's four, `Centralities` is the fastest.
    ages : iterable of float, optional
        In years; by default 0 to 20.
    top : float
        The share of the nodes that counts as the top.

    Examples
    --------
    >>> list(identification_rate(tn.grow(500), tn.pagerank, ages=[1, 5]).index)
    [1, 5]
    """
    return identified(net, metric, ages, top).groupby("age").mean()


def identified(
    net: GrowingNetwork, metric: Metric, ages: Iterable[float] | None = None, top: float = 0.01
) -> pd.Series | pd.DataFrame:
    """Say for each age and milestone whether the metric then ranked it in the top.

    It takes the parameters of `identification_rate`. Among N nodes the top has `top` × N places.
    A milestone earns (places - nodes that score higher) / nodes that score the same, kept within
    0 and 1. An age that the data does not reach has no row.
    """
    ids = net.milestones
    if ids.empty:
        raise InputError("The network has no milestones to identify.")
    if not callable(metric):
        raise InputError("metric must be a function, such as tn.pagerank, to score each snapshot.")
    top = Settings.checked(top=top).top
    years = np.array(range(21) if ages is None else list(ages))
    if not (years >= 0).all():
        raise InputError("An age cannot be negative.")
    cases = pd.MultiIndex.from_product([years, ids], names=["age", "id"])
    node = np.tile(net.positions(ids), len(years))
    when = (net.birth[node] + np.repeat(years, len(ids))).round(10)
    reached = when <= net.time.max(initial=net.birth[-1]) + 1e-9
    cases, node, when = cases[reached], node[reached], when[reached]

    if metric is pagerank:
        return pd.Series(Centralities().in_top(net, when, node, top)[:, 1], cases)
    metric = Centralities() if metric is centralities else metric
    if type(metric) is Centralities:
        return pd.DataFrame(metric.in_top(net, when, node, top), cases, METRICS)
    scores = metric(net)
    credit = np.empty((len(cases), np.shape(scores)[1] if np.ndim(scores) == 2 else 1))
    for time, rows in pd.Series(when).groupby(when).indices.items():
        past = net.until(time)
        then = metric(past)
        if isinstance(then, pd.Series | pd.DataFrame) and not then.index.equals(past.ids):
            then = then.reindex(past.ids)
        values = np.asarray(then, float).reshape(past.n_nodes, -1)
        credit[rows] = top_shares(values, top, node[rows])
    if isinstance(scores, pd.DataFrame):
        return pd.DataFrame(credit, cases, scores.columns)
    return pd.Series(credit[:, 0], cases)
