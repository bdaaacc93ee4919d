"""Users' files in, a network out, in three steps: `formats`, `roles`, and `tidy` tables."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from tnull_lite.errors import InputError
from tnull_lite.io import roles, tidy
from tnull_lite.io.files import Paths
from tnull_lite.io.formats import Reader
from tnull_lite.io.milestones import read_milestones
from tnull_lite.network.growing import GrowingNetwork


def read(
    edges: Paths | pd.DataFrame,
    nodes: Paths | pd.DataFrame | None = None,
    milestones: Any = None,
    *,
    source: str | None = None,
    target: str | None = None,
    node: str | None = None,
    time: str | None = None,
    edge_time: str | None = None,
    end: str | None = None,
    repeats: str | None = None,
    count: str | None = None,
    label: str | None = None,
    group: str | None = None,
    authors: str | None = None,
    references: str | None = None,
    time_format: str | None = None,
    edge_time_format: str | None = None,
    milestone_id: str | None = None,
    milestone_column: str | None = None,
    milestone_value: str | None = None,
    encoding: str | None = None,
    directed: bool | None = None,
    years: Sequence[int] | None = None,
    giant_component: bool = False,
) -> GrowingNetwork:
    """Read a network from files.

    Columns are found by their usual names. The options name them otherwise, or number them from
    1. What cannot be used is counted in `left_out`, kept in `record`, and warned of once.

    Parameters
    ----------
    edges : path, pattern, folder, list of these, or DataFrame
        A table of edges, a table of works with their references, or a graph file.
    nodes : path, pattern, folder, list of these, or DataFrame, optional
        A table of ids and times. It is needed unless `edges` holds times.
    milestones : path, DataFrame, list of ids or mask, optional
        The nodes that experts picked.
    source : str, optional
        The column of the nodes that cite.
    target : str, optional
        The column of the nodes that are cited.
    node : str, optional
        The column of the nodes' ids.
    time : str, optional
        The column of the nodes' times, or of the edges' if there is no node table.
    edge_time : str, optional
        The column of the edges' own times.
    end : str, optional
        The column of the times at which edges end.
    repeats : str, optional
        What to do when a pair is linked again: keep every event, or only the first. By default
        they are kept if more than 1% of the rows link a pair again at a later time.
    count : str, optional
        The column that says how many events each row stands for.
    label : str, optional
        The column of the nodes' display names.
    group : str, optional
        The column of the nodes' fields, journals or other groups.
    authors : str, optional
        The column that lists each node's authors.
    references : str, optional
        The column that lists each work's references, in a table of works.
    time_format : str, optional
        How to read unclear times: years, dayfirst, monthfirst, unix, unix_ms, excel or a
        strptime pattern.
    edge_time_format : str, optional
        How to read the edges' times, if not as the nodes'.
    milestone_id : str, optional
        The column of ids in the file of milestones.
    milestone_column : str, optional
        A column that marks the milestones, in their file or else in the node table.
    milestone_value : str, optional
        The mark of a milestone in that column. By default, anything but empty, 0, no or false.
    encoding : str, optional
        The encoding of text that is neither UTF-8 nor UTF-16, such as windows-1252.
    directed : bool, optional
        Whether edges have a direction. By default they do, unless the file says otherwise, and
        you are asked if over a fifth of them point into the future.
    years : pair of int, optional
        The first and the last year to keep.
    giant_component : bool
        Keep only the largest connected part.

    Examples
    --------
    >>> works = pd.DataFrame({"id": ["a", "b"], "year": [2000, 2001], "references": ["", "a"]})
    >>> tn.read(works)
    <GrowingNetwork: 2 nodes, 1 directed edges, 2000 to 2001>
    """
    given = dict(locals())
    columns = [source, target, node, time, edge_time, end, count, label, group, authors, references]
    reader = Reader(given, [*columns, milestone_id, milestone_column])
    table = reader.table(edges, "edges")
    listed = None if nodes is None else reader.table(nodes, "nodes")
    roles.decide(table, listed, given)
    record = reader.record
    described = {"edges": table, "nodes": listed or table.nodes}
    record.columns = {name: table.roles for name, table in described.items() if table}
    given["directed"] = directed = tidy.is_directed(table) if directed is None else directed
    links, rows = tidy.tables(table, listed, given, record)
    del table, listed, described
    pa.default_memory_pool().release_unused()  # the text of the files, before the network is built

    if isinstance(nodes, pd.DataFrame):
        rows.index = nodes.index  # which a mask of milestones has too
    picked = read_milestones(milestones, rows, reader)
    # A file that was no table of edges may have given the nodes or the milestones.
    used = tuple(f"/{name}" for names in record.files.values() for name in names)
    record.skipped = {n: why for n, why in record.skipped.items() if not f"/{n}".endswith(used)}
    if years is not None:
        try:
            first, last = map(int, years)
        except (TypeError, ValueError):
            raise InputError(f"years must be two years, as in [1893, 2009], not {years}.") from None
        where = f"outside {first}–{last}"
        if "time" in links:
            outside = (links["time"] < first) | (links["time"] >= last + 1)
            links = record.drop(f"edges {where}", links, outside)
    rules: dict[str, Any] = {"directed": directed, "repeats": repeats, "count": count and "count"}
    net = GrowingNetwork.from_pandas(
        links, rows, milestones=picked, left_out=record, time_format="years", **rules
    )
    if years is not None:
        net = _part(net, (net.birth >= first) & (net.birth < last + 1), where)
    if giant_component and net.n_edges:
        from scipy.sparse.csgraph import connected_components

        _, component = connected_components(net.adjacency(), directed=False)
        net = _part(
            net, component == np.bincount(component).argmax(), "outside the giant component"
        )
    if not net.n_edges:
        raise InputError(f"No edge is usable. Left out: {net.left_out}.")
    record.warn()
    return net


def _part(net: GrowingNetwork, keep: np.ndarray, where: str) -> GrowingNetwork:
    """Keep the nodes that are marked, and count all that goes with the others."""
    part = net.subgraph(keep)
    net.record.add(f"edges {where}", net.edges[~(keep[net.source] & keep[net.target])])
    net.record.add(f"nodes {where}", net.nodes[~keep].reset_index())
    net.record.add(f"milestones {where}", net.milestones.drop(part.milestones).to_frame())
    return part
