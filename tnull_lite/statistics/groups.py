"""Who cites whom: edges between groups of nodes, and edges inside a group."""

import numpy as np
import pandas as pd

from tnull_lite.engine.values import add_edges, share_a_value
from tnull_lite.errors import InputError
from tnull_lite.network.growing import GrowingNetwork
from tnull_lite.network.memberships import Column, memberships
from tnull_lite.network.periods import cut_periods

MAX_CELLS = 250_000  # a test keeps the table of every sample


def mixing(
    net: GrowingNetwork, column: Column, *, period: float | None = None, largest: int | None = None
) -> pd.DataFrame:
    """Count the edges from each value of a node column (rows) to each (columns).

    An edge counts once for each value of its source with each value of its target, so not at all
    if either has none. An undirected edge counts in both directions, and every event counts.

    Parameters
    ----------
    net : GrowingNetwork
        Any network.
    column : str or Series
        A column of `net.nodes`, such as a field, a journal or a country, or a Series by id. A cell
        may hold several values: a list, or text split by semicolons or bars. Commas and "and"
        split it too, if the parts recur in different orders as the names of authors do.
    period : float, optional
        Count the edges of each period of this many years on their own. The rows are then labelled
        by the year in which the period starts, and the citing value.
    largest : int, optional
        Keep only this many values: those with the most nodes, the largest first. No sample changes
        that choice, so a test stays valid. The table may have 250,000 cells.

    Examples
    --------
    >>> edges = pd.DataFrame({"source": ["b", "c", "c"], "target": ["a", "a", "b"]})
    >>> nodes = pd.DataFrame({"id": ["a", "b", "c"], "time": [1995, 1999, 2003]})
    >>> net = tn.GrowingNetwork.from_pandas(edges, nodes.assign(field=["art", "law", "art; law"]))
    >>> tn.mixing(net, "field")  # doctest: +NORMALIZE_WHITESPACE
    cited   art  law
    citing
    art       1    1
    law       2    1
    >>> tn.mixing(net, "field", period=10).loc[(1990, "law")].to_dict()
    {'art': 1, 'law': 0}
    """
    groups = memberships(net, column)
    if largest is not None:
        groups = groups.largest(largest)
    starts, periods = cut_periods(net.time, period)
    size = len(groups.values)
    if len(periods) * size**2 > MAX_CELLS:
        raise InputError(
            f"{size:,} values make a table of {len(periods) * size**2:,} cells, past the limit of "
            f"{MAX_CELLS:,}. Keep the main ones, as with largest=50."
        )
    counts = np.zeros((len(periods), size, size), np.int64)
    for table, rows in zip(counts, periods, strict=True):
        add_edges(table, net.source[rows], net.target[rows], *groups.lists)
    if not net.directed:
        counts = counts + counts.transpose(0, 2, 1)
    citing = groups.values.rename("citing")
    labels = citing if period is None else pd.MultiIndex.from_product([starts, citing])
    return pd.DataFrame(counts.reshape(len(labels), size), labels, groups.values.rename("cited"))


def self_citations(
    net: GrowingNetwork, column: Column, *, period: float | None = None
) -> int | pd.Series:
    """Count the edges whose two ends share a value, such as an author.

    An edge or event counts once, however many values its ends share. Authors cite their own field,
    and write in it: to tell that from self-citation, give both columns to `preferences`.

    Parameters
    ----------
    net : GrowingNetwork
        Any network.
    column : str or Series
        As in `mixing`. Values are compared as spelled, and two missing ones are not shared.
    period : float, optional
        Return a Series with a count for each period of this many years, under its first year.

    Examples
    --------
    >>> edges = pd.DataFrame({"source": ["b", "c", "c"], "target": ["a", "a", "b"]})
    >>> nodes = pd.DataFrame({"id": ["a", "b", "c"], "time": [1995, 1999, 2003]})
    >>> net = tn.GrowingNetwork.from_pandas(edges, nodes.assign(authors=["X; Y", "Y; Z", "Z"]))
    >>> tn.self_citations(net, "authors")
    2
    >>> tn.self_citations(net, "authors", period=10).to_dict()
    {1990: 1, 2000: 1}
    """
    shared = share_a_value(net.source, net.target, *memberships(net, column).lists)
    starts, periods = cut_periods(net.time, period)
    counts = [int(np.count_nonzero(shared[rows])) for rows in periods]
    return counts[0] if period is None else pd.Series(counts, starts, np.int64, "self-citations")
