"""From users' tables to nodes and edges in the book's order, with a record of the losses."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from tnull_lite.engine.arrays import is_simple, newer_first
from tnull_lite.errors import InputError, check_size
from tnull_lite.network import ids
from tnull_lite.network.record import Record
from tnull_lite.network.times import to_years

SIDE = "two_mode_side"  # a column of the nodes, which every null model keeps
_EDGE_COLUMNS = ["source", "target", "time"]


def clean(
    edges: pd.DataFrame,
    nodes: pd.DataFrame | None,
    names: tuple[str, str, str, str],
    milestones: Iterable[Any],
    directed: bool,
    left_out: Mapping[str, int] | Record | None,
    time_format: str | None,
) -> dict[str, Any]:
    """Return the fields of a network. The arguments are those of `from_pandas`."""
    check_size(max(len(edges), 0 if nodes is None else len(nodes)))
    record = left_out if isinstance(left_out, Record) else Record(Counter(left_out))
    source, target, node, time = names
    edges = _standard(edges, {"source": source, "target": target}, time, time_format, record)
    if "end" in edges:
        edges["end"] = to_years(edges["end"], time_format)
    if nodes is None:
        nodes = ids.nodes_of(edges)
    else:
        nodes = _standard(nodes, {"id": node}, time, time_format, record)
    if (inferred := "time" not in nodes) and "time" not in edges:
        raise InputError(f"Neither the nodes nor the edges have a column of times, {time!r}.")
    wanted = ids.chosen(milestones, nodes["id"]).drop_duplicates()

    # Until its first edge dates it, a node is not born at any time.
    nodes, hashes = _clean_nodes(nodes.assign(time=np.inf) if inferred else nodes, record)
    nodes = nodes if directed else _with_sides(nodes, *ids.locate_ends(edges, nodes.index))
    edges = _clean_edges(edges, nodes, directed, record)
    present = np.ones(len(nodes), bool)
    if inferred:
        present = np.isin(np.arange(len(nodes)), edges[["source", "target"]])
        record.add("nodes with no edge to date them", nodes.index[~present].to_frame())
    elif directed:
        _check_direction(edges["time"].to_numpy(), nodes["time"].to_numpy()[edges["target"]])
    places = ids.locate(wanted, nodes.index)
    found = np.append(present, False)[places]
    record.add("milestones that are not in the network", wanted[~found].to_frame("id"))

    fields: dict[str, Any] = {key: edges.pop(key).to_numpy() for key in _EDGE_COLUMNS}
    fields |= {"birth": nodes.pop("time").to_numpy(), "directed": directed, "inferred": inferred}
    fields |= {"_milestones": nodes.index[np.unique(places[found])], "_hashes": hashes}
    return fields | {"_node_columns": nodes, "_edge_columns": edges, "record": record}


def order_by(time: np.ndarray, key: np.ndarray) -> np.ndarray:
    """Order by time and then by key, so that no result depends on the order of rows."""
    order = np.argsort(key)
    return order[np.argsort(time[order], kind="stable")]


def _standard(
    table: Any, columns: dict[str, str], time: str, time_format: str | None, record: Record
) -> pd.DataFrame:
    """Give the columns of ids their standard names, and turn times into years."""
    table = table if isinstance(table, pd.DataFrame) else table.to_pandas()  # as from polars
    if "id" in columns and columns["id"] not in table and table.index.name:
        table = table.reset_index()
    for role, column in columns.items():
        if column not in table:
            raise InputError(
                f"The table has no column {column!r}, only {list(table.columns)}. "
                f"Name the right one with {'node' if role == 'id' else role}=."
            )
    names = {column: role for role, column in columns.items()} | {time: "time"}
    displaced = {name: f"{name}_column" for name in (*columns, "time")}
    table = table.rename(columns=displaced | names)
    if "time" in table:
        years = to_years(table["time"].rename(time), time_format)
        record.add_bad_times(table[[*columns]], table["time"], years)
        table["time"] = years
    return table


def _clean_nodes(nodes: pd.DataFrame, record: Record) -> tuple[pd.DataFrame, np.ndarray]:
    """Return one dated row for each id, oldest first, and the stable hashes that break ties."""
    unusable = nodes["id"].isna() | nodes["time"].isna()
    nodes = record.drop("nodes without an id or a time", nodes, unusable)
    index = pd.Index(nodes["id"])
    index = index.astype(index.categories.dtype) if index.dtype == "category" else index
    hashes = pd.util.hash_array(index.astype(str).to_numpy(dtype=object), categorize=False)
    order = order_by(nodes["time"].to_numpy(), hashes)
    if pd.Index(hashes).has_duplicates:  # far quicker to ask of numbers than of text
        repeated = index[order].duplicated()
        record.add("repeated rows of a node", nodes.iloc[order[repeated]])
        order = order[~repeated]
    return nodes.drop(columns="id").set_axis(index).iloc[order].copy(), hashes[order]


def _with_sides(nodes: pd.DataFrame, source: np.ndarray, target: np.ndarray) -> pd.DataFrame:
    """If the two columns of ends share no node, as with users and items, note each node's side."""
    place = np.arange(len(nodes))
    first, second = np.isin(place, source), np.isin(place, target)
    if (first & second).any():
        return nodes
    return nodes.assign(**{SIDE: np.select([first, second], ["source", "target"], "")})


def _clean_edges(
    edges: pd.DataFrame, nodes: pd.DataFrame, directed: bool, record: Record
) -> pd.DataFrame:
    """Turn ids into positions, and keep the earliest edge of each pair, in order of time."""
    source, target = ids.locate_ends(edges, nodes.index)
    known = (source >= 0) & (target >= 0)
    if len(edges) and known.mean() < 0.05:
        row = known.argmin()
        example = edges["source" if source[row] < 0 else "target"].iloc[[row]].tolist()[0]
        listed = f"ids such as {nodes.index[:1].tolist()[0]!r}" if len(nodes) else "no dated node"
        raise InputError(
            f"Only {known.sum():,} of {len(edges):,} edges join two dated nodes. The edges "
            f"have ids such as {example!r}, and the node table has {listed}."
        )
    if not directed:
        source, target = newer_first(source, target)
    time = np.append(nodes["time"].to_numpy(), np.nan)[source]
    if "time" in edges:
        time = np.where(edges["time"].isna(), time, edges["time"])
    record.add("edges with an unknown or undated end", edges[~known])
    record.add("edges without a time", edges[known & ~np.isfinite(time)])

    rows = np.flatnonzero(known & np.isfinite(time))
    if "end" in edges:  # of two rows that differ only in their end, keep the longer-lived
        rows = rows[np.argsort(-edges["end"].fillna(np.inf).to_numpy()[rows])]
        rows = rows[np.lexsort((target[rows], source[rows], time[rows]))]
    else:
        rows = rows[order_by(time[rows], source[rows] * len(nodes) + target[rows])]
    source, target = source[rows], target[rows]
    simple, loops = is_simple(source, target, len(nodes)), source == target
    record.add("self-loops", edges.iloc[rows[loops]])
    record.add("repeated edges", edges.iloc[rows[~simple & ~loops]])
    rows = rows[simple]
    others = edges.drop(columns=_EDGE_COLUMNS, errors="ignore").iloc[rows]
    kept = {"source": source[simple], "target": target[simple], "time": time[rows]}
    return others.reset_index(drop=True).assign(**kept)


def _check_direction(edge_time: np.ndarray, target_birth: np.ndarray) -> None:
    """Refuse a network whose edges mostly point into the future."""
    forward, backward = (target_birth > edge_time).sum(), (target_birth < edge_time).sum()
    if forward > len(edge_time) / 2 or forward > 10 * (backward + 1):
        raise InputError(
            f"{forward:,} of {len(edge_time):,} edges point to a node that is not yet born. "
            "Are the columns swapped? The options source and target name the citing and the cited."
        )
