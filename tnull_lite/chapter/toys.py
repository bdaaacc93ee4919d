"""Networks small enough to type."""

from typing import Any

import pandas as pd

from tnull_lite.network.growing import GrowingNetwork


def toy(edges: str, born: dict[float, str], **options: Any) -> GrowingNetwork:
    """Make a network from edges such as "x>a y>a" and the nodes born in each year.

    Other options are those of `GrowingNetwork.from_pandas`.

    Examples
    --------
    >>> ch.toy("x>a y>a", {2000: "a", 2001: "x y"}).n_edges
    2
    """
    pairs = pd.DataFrame([edge.split(">") for edge in edges.split()], columns=["source", "target"])
    nodes = [(name, year) for year, names in born.items() for name in names.split()]
    return GrowingNetwork.from_pandas(pairs, pd.DataFrame(nodes, columns=["id", "time"]), **options)
