"""From users' tables to nodes and edges in the book's order, with a record of the losses."""

from typing import Any

import numpy as np
import pandas as pd

from tnull_lite.engine.arrays import is_simple
from tnull_lite.errors import InputError, check_size
from tnull_lite.network.ids import locate
from tnull_lite.network.record import Record
from tnull_lite.network.times import to_years

SIDE = "two_mode_side"  # a column of the nodes, which every null model keeps
STRAY_SHARE = 0.01  # up to this share of the rows may link a pair again by mistake
FORWARD_SHARE = 0.2  # wrong dates explain far fewer edges into the future than this


def standard(
    table: Any, columns: dict[str, str], time: str, time_format: str | None, record: Record
) -> pd.DataFrame:
    """Give the columns of ids their standard names, and turn times into years."""
    check_size(len(table))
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
    if "source" in columns and "end" in table:
        table["end"] = to_years(table["end"], time_format)
    return table


def nodes_of(edges: pd.DataFrame) -> pd.DataFrame:
    """Make a node table for edges that came without one. The ids 7 and "7" are one node."""
    ends = [pd.Series(edges[end].dropna().unique()).astype(object) for end in ("source", "target")]
    ids = pd.concat(ends, ignore_index=True).drop_duplicates()
    return pd.DataFrame({"id": ids[~ids.astype(str).duplicated()].infer_objects()})


def order_by(time: np.ndarray, key: np.ndarray) -> np.ndarray:
    """Order by time and then by key, so that no result depends on the order of rows."""
    order = np.argsort(key)
    return order[np.argsort(time[order], kind="stable")]


def clean_nodes(nodes: pd.DataFrame, record: Record) -> tuple[pd.DataFrame, np.ndarray]:
    """Return one dated row for each id, oldest first, and the stable hashes that break ties."""
    nodes = nodes if "time" in nodes else nodes.assign(time=np.inf)  # until its first edge dates it
    unusable = nodes["id"].isna() | nodes["time"].isna()
    nodes = record.drop("nodes without an id or a time", nodes, unusable)
    index = pd.Index(nodes["id"])
    index = index.astype(index.categories.dtype) if index.dtype == "category" else index
    hashes = pd.util.hash_array(index.astype(str).to_numpy(dtype=object), categorize=False)
    order = order_by(nodes["time"].to_numpy(), hashes)
    repeated = index[order].duplicated()
    record.add("repeated rows of a node", nodes.iloc[order[repeated]])
    order = order[~repeated]
    return nodes.drop(columns="id").set_axis(index).iloc[order].copy(), hashes[order]


def one_row_each(edges: pd.DataFrame, record: Record) -> pd.DataFrame:
    """Repeat each row as often as its count says."""
    counts = pd.to_numeric(edges["count"], errors="coerce").astype(float)
    if len(wrong := edges["count"][~((counts >= 0) & (counts % 1 == 0))]):
        raise InputError(
            f"The column named by count must hold whole numbers of events, not {wrong.iloc[0]}. "
            "Without that option, it stays with its row as a weight."
        )
    check_size(int(counts.sum()))
    record.add("rows with a count of 0", edges[counts == 0])
    return edges.drop(columns="count").iloc[np.repeat(np.arange(len(edges)), counts.astype(int))]


def clean_edges(
    edges: pd.DataFrame, nodes: pd.DataFrame, directed: bool, repeats: str | None, record: Record
) -> tuple[pd.DataFrame, bool]:
    """Return the edges in order of time, with positions for ids, and whether they are events."""
    source, target = _positions(edges, nodes.index)
    if not directed:
        _note_sides(nodes, source, target)
    turned = (source < target) & (not directed)  # an undirected edge starts at its newer end
    source, target = np.where(turned, target, source), np.where(turned, source, target)
    time = np.append(nodes["time"].to_numpy(), np.nan)[source]
    if "time" in edges:
        time = np.where(edges["time"].isna(), time, edges["time"])
    known = (source >= 0) & (target >= 0)
    dated = known & np.isfinite(time)
    record.add("edges with an unknown or undated end", edges[~known])
    record.add("edges without a time", edges[known & ~dated])
    record.add("self-loops", edges[dated & (source == target)])

    others = edges.drop(columns=["source", "target", "time"], errors="ignore")
    pair = source * len(nodes) + target
    rows = _in_order(np.flatnonzero(dated & (source != target)), time, pair, others)
    keep = is_simple(source[rows], target[rows], len(nodes))
    repeated = repeats in ("keep", "counted")
    if repeats is None and "time" in edges and not keep.all():
        # An undirected tie that each of its ends lists once is still one tie.
        began = pd.Series(time[rows]).groupby(2 * pair[rows] + turned[rows]).transform("min")
        repeated = bool((time[rows] > began).mean() > STRAY_SHARE)
    if repeated:  # and if both ends list every event, half of the rows are copies
        one, other = rows[turned[rows]], rows[~turned[rows]]
        mirrored = all(np.array_equal(values[one], values[other]) for values in (pair, time))
        keep = ~(turned[rows] & (mirrored and repeats != "keep"))
    record.add("repeated edges", edges.iloc[rows[~keep]])
    rows = rows[keep]
    kept = {"source": source[rows], "target": target[rows], "time": time[rows]}
    return others.iloc[rows].reset_index(drop=True).assign(**kept), repeated


def check_direction(lag: np.ndarray, sure: bool) -> None:
    """Refuse edges that mostly point into the future, and ask about those that often do."""
    forward, backward = (lag < 0).sum(), (lag > 0).sum()
    fault = f"{forward:,} of {len(lag):,} edges point to a node that is not yet born"
    undirected = "If the edges have no direction, say directed=False (--undirected)."
    if forward > len(lag) / 2 or forward > 10 * (backward + 1):
        raise InputError(
            f"{fault}. Are the columns swapped? The options source and target name the citing and "
            f"the cited. {undirected}"
        )
    if not sure and forward > 1 + FORWARD_SHARE * (forward + backward):
        raise InputError(
            f"{fault}, which is more than wrong dates would explain. {undirected} If they do have "
            "one and the dates are right, say directed=True (--directed)."
        )


def _positions(edges: pd.DataFrame, ids: pd.Index) -> list[np.ndarray]:
    """Return the places of each edge's two ends among the ids, unless hardly any is there."""
    ends = pd.concat([edges["source"], edges["target"]])
    places = locate(ends, ids)
    source, target = np.split(places, 2)
    if (n_known := ((source >= 0) & (target >= 0)).sum()) < 0.05 * len(edges):
        if empty := [end for end in ("source", "target") if edges[end].isna().all()]:
            raise InputError(f"The column that should hold each edge's {empty[0]} is empty.")
        listed = f"ids such as {ids[:1].tolist()[0]!r}" if len(ids) else "no dated node"
        raise InputError(
            f"Only {n_known:,} of {len(edges):,} edges join two dated nodes. The edges have "
            f"ids such as {ends[places < 0][:1].tolist()[0]!r}, and the node table has {listed}."
        )
    return [source, target]


def _note_sides(nodes: pd.DataFrame, source: np.ndarray, target: np.ndarray) -> None:
    """If the two columns of ends share no node, as with users and items, note each node's side."""
    first, second = (np.isin(np.arange(len(nodes)), end) for end in (source, target))
    if not (first & second).any():
        nodes[SIDE] = np.select([first, second], ["source", "target"], "")


def _in_order(
    rows: np.ndarray, time: np.ndarray, pair: np.ndarray, others: pd.DataFrame
) -> np.ndarray:
    """Order rows by time and pair. In a tie the longer-lived is first, and then a hash decides."""
    rows = rows[order_by(time[rows], pair[rows])]
    if len(others.columns):
        same = np.flatnonzero((np.diff(time[rows]) == 0) & (np.diff(pair[rows]) == 0))
        places = np.union1d(same, same + 1)
        tied = rows[places]
        hashes = pd.util.hash_pandas_object(others.iloc[tied].astype(str), index=False)
        end = others["end"].iloc[tied].fillna(np.inf) if "end" in others else time[tied]
        rows[places] = tied[np.lexsort((hashes, -end, pair[tied], time[tied]))]
    return rows
