"""Which things are cited together."""

import numpy as np
import pandas as pd
import scipy

from tnull_lite.errors import MAX_EDGES, InputError
from tnull_lite.network.growing import GrowingNetwork
from tnull_lite.network.memberships import Column, Memberships, from_codes, memberships
from tnull_lite.network.periods import cut_periods


def cocitations(
    net: GrowingNetwork, column: Column | None = None, *, period: float | None = None
) -> pd.Series:
    """Count how often two values, or without a column two nodes, are cited together.

    Every two references of one node count once, for each value of the one with each value of the
    other. Pairs that never occur are left out. In an undirected network a node cites its
    neighbours. Among events, each linked pair is one reference.

    Parameters
    ----------
    net : GrowingNetwork
        Any network, with up to 100 million pairs.
    column : str or Series, optional
        The journal or another group of each node, as in `mixing`.
    period : float, optional
        Count on their own the citing nodes born in each period of this many years. The labels
        then begin with the year in which the period starts.

    Returns
    -------
    Series
        Each pair is listed once, under `first` and `second`. Two values are in sorted order, and
        may be the same. Of two nodes the older is first, or the lower id if births are inferred.

    Examples
    --------
    >>> edges = pd.DataFrame({"source": list("xxxyy"), "target": list("abcab")})
    >>> nodes = pd.DataFrame({"id": list("abcxy"), "time": range(2000, 2005)})
    >>> net = tn.GrowingNetwork.from_pandas(edges, nodes.assign(journal=list("PQQPP")))
    >>> tn.cocitations(net).to_dict()
    {('a', 'b'): 2, ('a', 'c'): 1, ('b', 'c'): 1}
    >>> tn.cocitations(net, "journal").to_dict()
    {('P', 'Q'): 3, ('Q', 'Q'): 1}
    """
    groups, cites = cited_values(net, column), net.simple().adjacency().astype(np.int64)
    starts, periods = cut_periods(net.birth, period)
    _check_pairs(cites, groups, len(periods))
    parts = [_count_pairs(cites[rows], groups.matrix) for rows in periods]
    first, second, counts = map(np.concatenate, zip(*parts, strict=True))
    when = np.repeat(np.arange(len(parts)), [len(part[0]) for part in parts])
    labels = pd.MultiIndex(
        [starts, groups.values, groups.values],
        [when, first, second],
        names=["period", "first", "second"],
        verify_integrity=False,
    )
    return pd.Series(counts, labels.droplevel(0) if period is None else labels, name="cocitations")


def cited_values(net: GrowingNetwork, column: Column | None) -> Memberships:
    """Return the values of the column, or make each node a value in an order that samples share."""
    if column is not None:
        return memberships(net, column)
    nodes = np.arange(net.n_nodes)
    codes, ids = pd.factorize(net.ids, sort=True) if net.inferred else (nodes, net.ids)
    return from_codes(nodes, codes, net.n_nodes, ids)


def _check_pairs(cites: "scipy.sparse.csr_array", groups: Memberships, n_periods: int) -> None:
    listed, size = cites @ np.diff(groups.matrix.indptr).astype(float), len(groups.values)
    pairs = min(listed @ (listed - 1), n_periods * size * (size + 1)) / 2
    if pairs > MAX_EDGES:
        raise InputError(
            f"The reference lists hold up to {pairs:,.0f} pairs, past the limit of {MAX_EDGES:,}. "
            "Name a column with fewer values, such as the journal, or keep a range of years."
        )


def _count_pairs(
    cites: "scipy.sparse.csr_array", member: "scipy.sparse.csr_array"
) -> tuple[np.ndarray, ...]:
    """Return the two values of each pair that these nodes cite, in order, and its count."""
    lists = cites @ member
    # The product pairs each reference with itself as well, and any two in both orders.
    with_itself = member.T @ member.multiply(cites.sum(axis=0)[:, None])
    pairs = scipy.sparse.triu(lists.T @ lists - with_itself, format="csr").tocoo()
    return pairs.row, pairs.col, np.where(pairs.row == pairs.col, pairs.data // 2, pairs.data)
