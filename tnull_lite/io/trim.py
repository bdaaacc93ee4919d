"""Keep part of a network's tables: a range of years, or the giant component."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from tnull_lite.errors import InputError
from tnull_lite.network.ids import locate_ends
from tnull_lite.network.record import Record

Tables = tuple[pd.DataFrame, pd.DataFrame]


def to_period(tables: Tables, years: Sequence[int], record: Record) -> Tables:
    """Keep the nodes and edges from the start of the first year to the end of the last."""
    try:
        first, last = map(int, years)
    except (TypeError, ValueError):
        raise InputError(f"years must be two years, as in [1893, 2009], not {years!r}.") from None
    (edges, nodes), where = tables, f"outside {first}–{last}"
    if "time" in edges:
        outside = (edges["time"] < first) | (edges["time"] >= last + 1)
        edges = record.drop(f"edges {where}", edges, outside)
    if "time" not in nodes:
        return edges, nodes
    births = nodes.groupby("id")["time"].min()
    return _without((edges, nodes), (births < first) | (births >= last + 1), where, record)


def to_giant_component(tables: Tables, record: Record) -> Tables:
    """Keep the largest group of nodes that edges join, whatever their direction."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    edges, nodes = tables
    dated = nodes.dropna(subset=nodes.columns.intersection(["id", "time"]))
    ids = pd.Index(dated["id"].unique()).sort_values()  # so that a tie falls the same way each time
    source, target = locate_ends(edges, ids)
    usable = (source >= 0) & (target >= 0) & ("time" in nodes or edges["time"].notna().to_numpy())
    if not usable.any():
        return edges, nodes
    links = (np.ones(usable.sum(), bool), (source[usable], target[usable]))
    _, component = connected_components(coo_array(links, (len(ids), len(ids))), directed=False)
    outside = pd.Series(component != np.bincount(component).argmax(), ids)
    return _without(tables, outside, "outside the giant component", record)


def _without(tables: Tables, outside: pd.Series, where: str, record: Record) -> Tables:
    """Drop the nodes that are marked, by id, and their edges."""
    (edges, nodes), ids = tables, outside.index
    marks = np.append(outside, False)  # an unknown id has the place -1
    source, target = locate_ends(edges, ids)
    edges = record.drop(f"edges {where}", edges, marks[source] | marks[target])
    return edges, record.drop(f"nodes {where}", nodes, marks[ids.get_indexer(nodes["id"])])
