"""The CD index: whether later work cites a node in place of its references, or beside them."""

from numbers import Real

import numpy as np
import pandas as pd

from tnull_lite.engine.cd_index import count_citers
from tnull_lite.errors import InputError
from tnull_lite.network.growing import GrowingNetwork


def disruption(net: GrowingNetwork, window: float = 5) -> pd.Series:
    """Return the CD index of each node, after Funk and Owen-Smith (2017).

    Of the later nodes born within `window` years of a node, take those that cite it and none of
    its references, less those that cite it and some. Divide by all that cite it or its references.
    The index runs from -1, consolidating, to 1, disruptive, and is NaN if there are none.

    A cited node without references scores 1, whatever it did. The window of a node from the last
    `window` years is not yet over. Leave both kinds out of a trend.

    Parameters
    ----------
    net : GrowingNetwork
        A directed network. Only the nodes' births count, not the times of the edges. Among events,
        each linked pair counts once.
    window : float
        In years, its end included. With `np.inf`, all later nodes count.

    Examples
    --------
    >>> edges = pd.DataFrame({"source": ["b", "c"], "target": ["a", "b"]})
    >>> nodes = pd.DataFrame({"id": ["a", "b", "c"], "time": [2000, 2001, 2002]})
    >>> tn.disruption(tn.GrowingNetwork.from_pandas(edges, nodes)).to_dict()
    {'a': 1.0, 'b': 1.0, 'c': nan}
    """
    if not net.directed:
        raise InputError("The CD index needs to know who cites whom; this network is undirected.")
    if not (isinstance(window, Real) and window > 0):
        raise InputError(f"window must be a positive number of years, such as 5, not {window!r}.")
    first = np.searchsorted(net.birth, net.birth, "right")
    stop = np.searchsorted(net.birth, net.birth + window + 1e-9, "right")
    of_node, of_references, of_both = count_citers(*net.simple().arcs(), (first, stop))
    total = of_node + of_references - of_both
    index = (of_node - 2 * of_both) / np.where(total, total, np.nan)
    return pd.Series(index, net.ids, name="CD index")
