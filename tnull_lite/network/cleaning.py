"""From users' tables to nodes and edges in the book's order, with a record of the losses."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from tnull_lite.engine.arrays import is_simple
from tnull_lite.errors import InputError, check_size
from tnull_lite.network import ids
from tnull_lite.network.record import Record
from tnull_lite.network.times import to_years

SIDE = "two_mode_side"  # a column of the nodes, which every null model keeps
STRAY_SHARE = 0.01  # up to this share of the rows may link a pair again by mistake
_EDGE_COLUMNS = ["source", "target", "time"]


class Rules(NamedTuple):
    """The options of `from_pandas` that say how to take the rows."""

    directed: bool
    repeats: str | None
    count: str | None
    time_format: str | None


def clean(
    edges: pd.DataFrame,
    nodes: pd.DataFrame | None,
    names: tuple[str, str, str, str],
    milestones: Iterable[Any],
    rules: Rules,
    left_out: Mapping[str, int] | Record | None,
) -> dict[str, Any]:
    """Return the fields of a network. The arguments are those of `from_pandas`."""
    check_size(max(len(edges), 0 if nodes is None else len(nodes)))
    record = left_out if isinstance(left_out, Record) else Record(Counter(left_out))
    source, target, node, time = names
    directed, repeats, count, time_format = rules
    if repeats not in (None, "keep", "first"):
        raise InputError(f"repeats must be 'keep' or 'first', not {repeats!r}.")
    edges = _standard(edges, {"source": source, "target": target}, time, time_format, record)
    if count:
        edges = _one_row_each(edges, count, record)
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
    edges, repeated = _clean_edges(edges, nodes, rules, record)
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
    fields["birth"] = nodes.pop("time").to_numpy()
    fields |= {"directed": directed, "repeated": repeated, "inferred": inferred}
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


def _one_row_each(edges: pd.DataFrame, count: str, record: Record) -> pd.DataFrame:
    """Repeat each row as often as its column of counts says."""
    if count not in edges:
        raise InputError(f"The edges have no column {count!r} to count events by.")
    counts = pd.to_numeric(edges[count], errors="coerce").astype(float)
    if len(wrong := edges[count][~((counts >= 0) & (counts % 1 == 0))]):
        raise InputError(
            f"Column {count!r} must hold whole numbers of events, not {wrong.tolist()[0]!r}. "
            "Without the option count, it stays with its row as a weight."
        )
    check_size(int(counts.sum()))
    record.add("rows with a count of 0", edges[counts == 0])
    return edges.drop(columns=count).iloc[np.repeat(np.arange(len(edges)), counts.astype(int))]


def _clean_edges(
    edges: pd.DataFrame, nodes: pd.DataFrame, rules: Rules, record: Record
) -> tuple[pd.DataFrame, bool]:
    """Return the edges in order of time, with positions for ids, and whether they are events."""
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
    turned = (source < target) & (not rules.directed)  # undirected edges start at the newer end
    source, target = np.where(turned, target, source), np.where(turned, source, target)
    time = np.append(nodes["time"].to_numpy(), np.nan)[source]
    if "time" in edges:
        time = np.where(edges["time"].isna(), time, edges["time"])
    dated = known & np.isfinite(time)
    record.add("edges with an unknown or undated end", edges[~known])
    record.add("edges without a time", edges[known & ~dated])
    record.add("self-loops", edges[dated & (source == target)])

    others = edges.drop(columns=_EDGE_COLUMNS, errors="ignore")
    pair = source * len(nodes) + target
    rows = _in_order(np.flatnonzero(dated & (source != target)), time, pair, others)
    first = is_simple(source[rows], target[rows], len(nodes))
    if rules.repeats or rules.count:
        repeated = rules.repeats != "first"
    else:
        # An undirected tie that each of its ends lists once is still one tie.
        as_listed = 2 * pair[rows] + turned[rows]
        may_be = "time" in edges and (~first).sum() > STRAY_SHARE * len(rows)
        repeated = bool(may_be and _holds_events(as_listed, time[rows]))
    if not repeated:
        record.add("repeated edges", edges.iloc[rows[~first]])
        rows = rows[first]
    elif rules.repeats != "keep" and _mirrors(rows[turned[rows]], rows[~turned[rows]], pair, time):
        record.add("repeated edges", edges.iloc[rows[turned[rows]]])
        rows = rows[~turned[rows]]
    kept = {"source": source[rows], "target": target[rows], "time": time[rows]}
    return others.iloc[rows].reset_index(drop=True).assign(**kept), repeated


def _in_order(
    rows: np.ndarray, time: np.ndarray, pair: np.ndarray, others: pd.DataFrame
) -> np.ndarray:
    """Order rows by time and pair. In a tie the longer-lived is first, and then a hash decides."""
    rows = rows[order_by(time[rows], pair[rows])]
    if not len(others.columns):
        return rows
    same = (np.diff(time[rows]) == 0) & (np.diff(pair[rows]) == 0)
    places = np.union1d(np.flatnonzero(same), np.flatnonzero(same) + 1)
    tied = rows[places]
    hashes = pd.util.hash_pandas_object(others.iloc[tied].astype(str), index=False)
    end = others["end"].iloc[tied].fillna(np.inf) if "end" in others else time[tied]
    rows[places] = tied[np.lexsort((hashes, -end, pair[tied], time[tied]))]
    return rows


def _holds_events(pair: np.ndarray, time: np.ndarray) -> bool:
    """Say whether more rows link a pair again, at a later time, than stray duplicates would."""
    began = pd.Series(time).groupby(pair, sort=False).transform("min")
    return bool((time > began).mean() > STRAY_SHARE)


def _mirrors(rows: np.ndarray, others: np.ndarray, pair: np.ndarray, time: np.ndarray) -> bool:
    """Say whether two sets of rows hold the same events, as when both ends list each contact."""
    return np.array_equal(pair[rows], pair[others]) and np.array_equal(time[rows], time[others])


def _check_direction(edge_time: np.ndarray, target_birth: np.ndarray) -> None:
    """Refuse a network whose edges mostly point into the future."""
    forward, backward = (target_birth > edge_time).sum(), (target_birth < edge_time).sum()
    if forward > len(edge_time) / 2 or forward > 10 * (backward + 1):
        raise InputError(
            f"{forward:,} of {len(edge_time):,} edges point to a node that is not yet born. "
            "Are the columns swapped? The options source and target name the citing and the cited."
        )
