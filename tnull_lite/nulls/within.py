"""Stricter nulls: from the argument `within` to the labels that edges must share to trade."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from tnull_lite.engine.groups import numbered
from tnull_lite.errors import InputError
from tnull_lite.network.cleaning import SIDE
from tnull_lite.network.growing import GrowingNetwork

type Within = str | Sequence[str] | ArrayLike | None


class Labelled(NamedTuple):
    """A network's edges with their labels.

    The `head` of a `oneway` edge trades only with heads. That is so for every directed edge, and
    for an undirected one between two kinds of node, which is turned so that its kinds line up, or
    between a newcomer and an older node in a network that has no other kind of edge.
    """

    tail: np.ndarray
    head: np.ndarray
    oneway: np.ndarray
    labels: list[np.ndarray]


def label_edges(net: GrowingNetwork, within: Within, timed: bool = True) -> Labelled:
    """Label each edge by its own values, and by the values of the nodes at its two ends."""
    of_edges, of_nodes = _columns(net, within)
    tail, head, oneway = net.source, net.target, np.full(net.n_edges, net.directed)
    if not net.directed and SIDE in (nodes := net.nodes):
        of_nodes.append(nodes[SIDE].to_numpy())
    elif timed and joins_only_newcomers(net):
        oneway = net.lag > 0
        of_edges.append(numbered(oneway))
    if not of_nodes:
        return Labelled(tail, head, oneway, of_edges)
    kind = np.zeros(net.n_nodes, np.int64)
    for column in of_nodes:  # in the order of the values, so that a sample turns its edges alike
        spelled = pd.factorize(pd.Series(column, dtype=object).map(str), sort=True)[0]
        kind = pd.factorize(kind * net.n_nodes + spelled, sort=True)[0]
    turned = ~oneway & (kind[tail] > kind[head])
    tail, head = np.where(turned, head, tail), np.where(turned, tail, head)
    oneway |= kind[tail] != kind[head]
    return Labelled(tail, head, oneway, [*of_edges, numbered(kind[tail]), numbered(kind[head])])


def joins_only_newcomers(net: GrowingNetwork) -> bool:
    """Say whether every undirected edge dates from the birth of its newer end, and not by chance.

    So it is if only the nodes have dates. Samples that linked two older nodes would then differ
    from the network for that reason alone.
    """
    return not net.directed and net.n_edges >= 100 and net.dated_by_source


def within_in_words(within: Within) -> str:
    """Say what is kept, as a part of a sentence on methods. A column or a Series has a name."""
    name = within if isinstance(within, str) else getattr(within, "name", None)
    alike = f"agree in “{name}”" if name else "have the same label"
    return "" if within is None else f", with exchanges only between edges that {alike}"


def _columns(net: GrowingNetwork, within: Any) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """Return the columns that `within` stands for: those of edges, and those of nodes."""
    if within is None:
        return [], []
    if isinstance(within, pd.Series | pd.DataFrame):
        return _aligned(net, pd.DataFrame(within))
    values = [within] if isinstance(within, str) else within
    if isinstance(values, list | tuple):
        if all(isinstance(name, str) for name in values):
            edges, nodes = net.edges, net.nodes
            unknown = [name for name in values if name not in edges and name not in nodes]
            if not unknown:
                of_edges = [numbered(edges[name]) for name in values if name in edges]
                return of_edges, [nodes[name].to_numpy() for name in values if name not in edges]
            if isinstance(within, str) or len(values) != net.n_edges:
                raise InputError(
                    f"within names {unknown[0]!r}, which is none of the columns "
                    f"{[*edges, *nodes.columns[1:]]}."
                )
        values = pd.Series(values).to_numpy()  # so that a tuple stays one label
    labels = np.asarray(values)
    if labels.ndim not in (1, 2) or len(labels) != net.n_edges:
        raise InputError(f"within needs a label for each of the {net.n_edges:,} edges.")
    return [numbered(column) for column in labels.reshape(net.n_edges, -1).T], []


def _aligned(net: GrowingNetwork, table: pd.DataFrame) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """Match a table to the edges or to the nodes by its index, never by position."""
    index = table.index
    if isinstance(index, pd.RangeIndex) and index.equals(pd.RangeIndex(net.n_edges)):
        return _columns(net, table.to_numpy())
    edges = net.edges
    if any(index.equals(pd.Index(edges[end])) for end in ("source", "target")):
        return _columns(net, table.to_numpy())  # as `net.nodes.loc[net.edges["target"]]` gives
    if index.is_unique:
        by_pair = index.nlevels == 2
        rows = pd.MultiIndex.from_frame(edges[["source", "target"]]) if by_pair else edges.index
        fits = by_pair or (index.name != net.ids.name and len(index) == len(rows))
        if fits and rows.isin(index).all():
            return _columns(net, table.reindex(rows).to_numpy())
        if net.ids.isin(index).all() and (index.name == net.ids.name or len(index) == net.n_nodes):
            return [], list(table.reindex(net.ids).to_numpy().T)
    raise InputError(
        "within cannot be aligned: its index must be that of net.edges, the pairs of source and "
        "target, or the nodes' ids. An array is taken in the order of net.edges."
    )
