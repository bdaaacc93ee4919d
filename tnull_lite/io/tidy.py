"""Step 3 of reading: from tables with roles to those that `from_pandas` takes."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from tnull_lite.errors import InputError, warn
from tnull_lite.io.evidence import COUNT, MANY, overlap, share, split_ids
from tnull_lite.io.tables import TIME_HINT, Table, named, plain
from tnull_lite.network.cells import MISSING
from tnull_lite.network.ids import TEXT, clean, locate
from tnull_lite.network.record import Record
from tnull_lite.network.times import month_numbers, to_years

_SHOWN_TOO = ("year", "month", "day", "clock", "group", "authors")  # these roles keep their column


def tables(
    edges: Table, nodes: Table | None, given: dict[str, Any], record: Record
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the edges and the nodes. A node table says which count; the edges' may date them."""
    form, edge_form = given["time_format"], given["edge_time_format"] or given["time_format"]
    own = _nodes(edges.nodes, edge_form if edges.works else form, record) if edges.nodes else None
    if nodes and nodes.by_position:
        if own is None or len(own) != len(nodes.rows):
            raise InputError(f"{nodes.name} needs a Pajek network of {len(nodes.rows):,} vertices.")
        nodes.rows = nodes.rows.join(own.filter(["id", "label"]))
        nodes.assign(id="id", label="label" if "label" in own else None)
    listed = _nodes(nodes, form, record) if nodes else own
    links = _edges(edges, listed, edge_form, record)
    if "source_time" in edges.roles:
        own = _births(edges, form, record)
        listed = own if listed is None else listed
    if listed is None:
        listed = pd.DataFrame({"id": links["source"].cat.categories})
    if own is not None and "time" in own and "time" not in listed:
        listed["time"] = listed["id"].map(own.groupby("id")["time"].min())
    if "time" in links and not (given["time"] or given["edge_time"] or given["directed"] is False):
        _check_edge_times(links, listed, edges)
    dated = nodes or edges.nodes
    if "time" in links and dated and "time" in dated.roles and not given["time"]:
        _check_births(links, listed, dated)
    if "time" in links and given["directed"] is None:
        _check_symmetry(links, edges)
    return links, listed


def is_directed(edges: Table) -> bool | None:
    """Say whether edges have a direction, if their file does."""
    words = edges.column("direction").unique() if "direction" in edges.roles else []
    kinds = {str(word).strip().lower() == "directed" for word in words}
    if len(kinds) > 1:
        raise InputError(f"{edges.name} mixes directed and undirected edges. Say directed=False.")
    return kinds.pop() if kinds else None


def aliases(nodes: pd.DataFrame, *others: str) -> pd.Series:
    """Map what may name a node to its id: the id, else a value of its own in another column."""
    lookup = [pd.Series(nodes["id"].array, index=nodes["id"].array)]
    for name in filter(None, (named(nodes, [other]) for other in others)):
        pairs = pd.DataFrame({"id": nodes["id"], "alias": clean(nodes[name])}).drop_duplicates()
        lookup.append(pairs.drop_duplicates("alias", keep=False).set_index("alias")["id"])
    joined = pd.concat(lookup).dropna()
    return joined[joined.index.notna() & ~joined.index.duplicated()]


def _nodes(table: Table, form: str | None, record: Record) -> pd.DataFrame:
    nodes = pd.DataFrame({"id": clean(table.column("id"))})
    nodes = nodes.assign(**_times(table, form, nodes, record))
    if "label" in table.roles:
        labels = table.column("label").astype(TEXT).fillna("").str.strip()
        labels = labels.str.replace("[\t\n\xa0]", " ", regex=True)
        nodes["label"] = labels.mask(labels == "", nodes["id"])
    return _with_rest(nodes, table)


def _edges(table: Table, nodes: Any, form: str | None, record: Record) -> pd.DataFrame:
    lookup: Any = (
        aliases(nodes, "doi") if (table.lists or table.works) and nodes is not None else None
    )
    for end in table.lists:
        other = table.column("source" if end == "target" else "target")
        known = clean(other) if lookup is None else lookup.index.to_series()
        if (values := split_ids(table.column(end), known)).empty:
            raise InputError(f"Column {values.name!r} of {table.name} holds no reference.")
        rest = table.rows.drop(columns=values.name)
        table = replace(table, rows=rest.join(values, how="inner" if table.works else "left"))
    both, n_rows = _ends(table), len(table.rows)
    edges = pd.DataFrame({"source": both[:n_rows], "target": both[n_rows:]})
    if "count" in table.roles:
        edges["count"] = table.column("count")
    if not table.works:
        return _with_rest(edges.assign(**_times(table, form, edges, record)), table)

    (end,) = table.lists or ["target"]
    places = locate(edges[end], lookup.index)
    if not (inside := places >= 0).any():
        raise InputError(
            f"No reference in {table.name} is the id or the DOI of one of its works. References: "
            f"{list(edges[end][:2])}. Ids: {list(lookup[:2])}. See the options references and node."
        )
    reason = f"references to works outside the table ({inside.mean():.1%} matched)"
    works = pd.Categorical(lookup)[places[inside]]
    return record.drop(reason, edges, ~inside).assign(**{end: works})


def _ends(table: Table) -> pd.Categorical:
    """Return the clean ids of the sources and then the targets. Each is cleaned only once."""
    typed = pd.concat([table.column(end).astype(TEXT) for end in ("source", "target")])
    codes, distinct = pd.factorize(typed)
    if len(rounded := distinct[distinct.str.fullmatch(r"\d(\.\d+)?E\+\d\d")]):
        raise InputError(
            f"The id {rounded[0]} has been rounded by a spreadsheet. Save the table again from its "
            "origin, with the ids formatted as text."
        )
    places, ids = pd.factorize(clean(pd.Series(distinct)))
    return pd.Categorical.from_codes(np.append(places, -1)[codes], ids, validate=False)


def _births(table: Table, form: str | None, record: Record) -> pd.DataFrame:
    """Make a node table of edges that date both their ends."""
    typed = pd.concat([table.column("source_time"), table.column("target_time")], ignore_index=True)
    rows = pd.DataFrame({"id": _ends(table), "time": typed}).drop_duplicates()
    nodes = _nodes(Table(table.name, rows, roles={"id": "id", "time": "time"}), form, record)
    return nodes[nodes["time"].notna() | ~nodes["id"].duplicated(keep=False)]


def _check_edge_times(links: pd.DataFrame, nodes: pd.DataFrame, table: Table) -> None:
    """Set aside, or ask about, a time that is the same in all edges to a node but not from one."""
    rows, column = links.head(100_000).dropna(subset=["time"]), table.roles["time"]
    again = {end: rows.duplicated(end).sum() for end in ("source", "target")}
    same = {end: rows.duplicated([end, "time"]).sum() / max(again[end], 1) for end in again}
    # An author's edge to a paper rightly has the paper's date, but then the ends share no node.
    if same["target"] < 0.95 or same["source"] > 0.8 or not overlap(rows["source"], rows["target"]):
        return
    if "time" not in nodes and min(again.values()) > 1:
        raise InputError(
            f"Column {column!r} seems to date the cited node and not the edge, for it is the same "
            "in all edges to a node. Give a table of nodes with their dates. If it does date the "
            "edges, name it with the option edge_time."
        )
    if "time" in nodes and (_ages(rows, nodes, "target").abs() < 1).mean() > 0.9:
        warn(f"Column {column!r} dates the cited node, so each edge has its source's time instead.")
        table.roles["target_time"] = table.roles.pop("time")
        links["target_time"] = links.pop("time")


def _check_births(links: pd.DataFrame, nodes: pd.DataFrame, table: Table) -> None:
    """Set aside what cannot be births, such as a last visit, a year of study or a room number."""
    rows, column = links.head(100_000), table.roles["time"]
    slack = 0.1 if (rows["time"] % 1 > 0).any() else 1  # the edges' dates may be the rougher ones
    ages = [_ages(rows, nodes, end) for end in ("source", "target")]
    is_bare = share(table.rows[column], COUNT) == 1 and not re.search(TIME_HINT, plain(column))
    if table.guessed and any((age <= -slack).mean() > 0.2 for age in ages):
        why = "come after many edges"
    elif table.guessed and is_bare and all(age.between(-1, 2).mean() < 0.2 for age in ages):
        why = "are far from the dates of the nodes' edges"
    elif nodes["time"].max() < rows["time"].min() - 1000:
        why = "come over 1,000 years before the edges"
    else:
        return
    warn(
        f"The values in column {column!r} {why}, so they are not taken as births. If they are "
        "births, name the column with the option time."
    )
    del nodes["time"], table.roles["time"]
    nodes[f"{column}_" if column == "time" else column] = _typed(table.rows[column])


def _check_symmetry(links: pd.DataFrame, table: Table) -> None:
    """Ask about ties under names such as author1 and author2, of which none is ever returned."""
    first, second = (table.roles[end] for end in ("source", "target"))
    if not re.fullmatch(r"(\w{3,})(1 \1(?:2)|a \1b)", f"{plain(first)} {plain(second)}"):
        return
    is_citations = links.groupby("source", observed=True)["time"].nunique().max() == 1
    pairs = links[["source", "target"]].drop_duplicates().query("source != target")
    turned = pairs.set_axis(["target", "source"], axis=1)
    if len(pairs) > MANY and not is_citations and pairs.merge(turned).empty:
        raise InputError(
            f"No pair in {first!r} and {second!r} occurs in both orders, so the edges may have no "
            "direction. Say directed=False (--undirected), or else directed=True (--directed)."
        )


def _ages(edges: pd.DataFrame, nodes: pd.DataFrame, end: str) -> pd.Series:
    born = edges[end].astype(TEXT).map(nodes.groupby("id")["time"].min())
    return (edges["time"] - born).dropna()


def _times(table: Table, form: str | None, owners: pd.DataFrame, record: Record) -> dict[str, Any]:
    """Return `time` and `end` in years, helped by any columns for clock, year, month and day."""
    cells = {role: table.column(role) for role in table.roles}
    if "clock" in cells:
        day, clock = (cells[role].astype(TEXT).fillna("") for role in ("time", "clock"))
        cells["time"] = day.mask(day != "", day.str.removesuffix(" 00:00:00") + " " + clock)
    if not (roles := [role for role in ("time", "end") if role in cells]):
        return {}
    # As one column, so that either can settle the order of day and month.
    typed = pd.concat([cells[role] for role in roles]).rename(table.roles[roles[0]])
    found = dict(zip(roles, np.split(to_years(typed, form), len(roles)), strict=True))
    if "time" in found:
        record.add_bad_times(
            owners.filter(["id", "source", "target"]), cells["time"], found["time"]
        )
    if "year" in cells:
        found["time"] = np.where(np.isnan(found["time"]), to_years(cells["year"]), found["time"])
    elif "month" in cells:
        parts = pd.DataFrame({"year": found["time"], "month": month_numbers(cells["month"])})
        days = pd.to_numeric(cells.get("day", parts["year"] * 0), errors="coerce").astype(float)
        dates = to_years(pd.to_datetime(parts.assign(day=days.where(days > 0, 1)), errors="coerce"))
        found["time"] = np.where(np.floor(dates) == found["time"], dates, found["time"])
    return found


def _with_rest(main: pd.DataFrame, table: Table) -> pd.DataFrame:
    """Add the other columns: as numbers where they all are, and renamed if their name is taken."""
    kept = [*table.rest, *(table.roles.get(role) for role in _SHOWN_TOO)]
    for name, values in table.rows.items():
        is_index = name.startswith("unnamed") and list(values[:2]) in (["0", "1"], ["1", "2"])
        if name in kept and not is_index:  # pandas and R write their row numbers without a name
            main[f"{name}_" if name in main or name == "time" else name] = _typed(values)
    return main


def _typed(values: pd.Series) -> pd.Series:
    if not pd.api.types.is_string_dtype(values):
        return values
    text = values.astype(TEXT).str.strip()
    present = text.mask(text.isin(MISSING))
    if not present.str.fullmatch(r"-?(0|[1-9]\d{0,14})(\.\d+)?([eE][-+]?\d+)?").all():
        return text
    numbers = present.astype("float64[pyarrow]").astype(float)
    return numbers.astype("int64") if (numbers % 1 == 0).all() else numbers
