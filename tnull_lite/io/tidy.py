"""Step 3 of reading: from tables with roles to those that `from_pandas` takes."""

from dataclasses import replace

import numpy as np
import pandas as pd

from tnull_lite.errors import InputError
from tnull_lite.network import ids
from tnull_lite.network.cells import MISSING, split_ids
from tnull_lite.network.columns import Table
from tnull_lite.network.record import Record
from tnull_lite.network.times import month_numbers, to_years

Formats = tuple[str | None, str | None]  # of the nodes' times, and of the edges'
_SHOWN_TOO = ("year", "month", "day", "clock", "group", "authors")  # these roles keep their column


def tables(
    edges: Table, nodes: Table | None, formats: Formats, record: Record
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the edges and the nodes. A node table says which count; the edges' may date them."""
    own = _nodes(edges.nodes, formats[edges.works], record) if edges.nodes else None
    if nodes and nodes.by_position:
        if own is None or len(own) != len(nodes.rows):
            raise InputError(f"{nodes.name} needs a Pajek network of {len(nodes.rows):,} vertices.")
        nodes.rows = nodes.rows.join(own.filter(["id", "label"]))
        nodes.assign(id="id", label="label" if "label" in own else None)
    listed = _nodes(nodes, formats[0], record) if nodes else own
    links = _edges(edges, listed, formats[1], record)
    if "source_time" in edges.roles:
        own = _births(edges, formats[0], record)
        listed = own if listed is None else listed
    if listed is None:
        return links, pd.DataFrame({"id": links["source"].cat.categories})
    if own is not None and "time" in own and "time" not in listed:
        listed["time"] = listed["id"].map(own.groupby("id")["time"].min())
    return links, listed


def is_directed(edges: Table) -> bool:
    """Say whether edges have a direction, as they do unless their file denies it."""
    words = edges.column("direction").unique() if "direction" in edges.roles else []
    kinds = {str(word).strip().lower() == "directed" for word in words}
    if len(kinds) > 1:
        raise InputError(f"{edges.name} mixes directed and undirected edges. Say directed=False.")
    return kinds != {False}


def _nodes(table: Table, time_format: str | None, record: Record) -> pd.DataFrame:
    nodes = pd.DataFrame({"id": ids.clean(table.column("id"))})
    nodes = nodes.assign(**_times(table, time_format, nodes, record))
    if "label" in table.roles:
        labels = table.column("label").astype(ids.TEXT).fillna("").str.strip()
        labels = labels.str.replace("[\t\n\xa0]", " ", regex=True)
        nodes["label"] = labels.mask(labels == "", nodes["id"])
    return _with_rest(nodes, table)


def _edges(
    table: Table, nodes: pd.DataFrame | None, form: str | None, record: Record
) -> pd.DataFrame:
    lookup = ids.aliases(nodes, "doi") if table.lists and nodes is not None else None
    for end in table.lists:
        other = table.column("source" if end == "target" else "target")
        known = ids.clean(other) if lookup is None else lookup.index.to_series()
        values = split_ids(table.column(end), known)
        if values.empty:
            raise InputError(f"Column {values.name!r} of {table.name} holds no reference.")
        rest = table.rows.drop(columns=values.name)
        table = replace(table, rows=rest.join(values, how="inner" if table.works else "left"))
    both, n_rows = ids.encode(table.column("source"), table.column("target")), len(table.rows)
    edges = pd.DataFrame({"source": both[:n_rows], "target": both[n_rows:]})
    if "count" in table.roles:
        edges["count"] = table.column("count")
    if table.works:
        return _inside(edges, table, lookup, record)
    return _with_rest(edges.assign(**_times(table, form, edges, record)), table)


def _inside(edges: pd.DataFrame, table: Table, lookup: pd.Series, record: Record) -> pd.DataFrame:
    """Keep the references that name a work of the table, by its id or its DOI."""
    (end,) = table.lists
    places = ids.locate(edges[end], lookup.index)
    if not (inside := places >= 0).any():
        raise InputError(
            f"No reference in column {table.roles[end]!r} names a work of the table. References: "
            f"{list(edges[end][:2])}. Ids: {list(lookup[:2])}. See the options references and node."
        )
    works = pd.Categorical(lookup)[places[inside]]
    return record.drop_outside(edges, inside).assign(**{end: works})


def _births(table: Table, time_format: str | None, record: Record) -> pd.DataFrame:
    """Make a node table of edges that date both their ends."""
    typed = pd.concat([table.column("source_time"), table.column("target_time")], ignore_index=True)
    names = ids.encode(table.column("source"), table.column("target"))
    rows = pd.DataFrame({"id": names, "time": typed}).drop_duplicates()
    nodes = _nodes(Table(table.name, rows, roles={"id": "id", "time": "time"}), time_format, record)
    return nodes[nodes["time"].notna() | ~nodes["id"].duplicated(keep=False)]


def _times(
    table: Table, form: str | None, owners: pd.DataFrame, record: Record
) -> dict[str, np.ndarray]:
    """Return `time` and `end` in years, helped by any columns for clock, year, month and day."""
    cells = {role: table.column(role) for role in table.roles}
    if "clock" in cells:
        day, clock = (cells[role].astype(ids.TEXT).fillna("") for role in ("time", "clock"))
        cells["time"] = day.mask(day != "", day.str.removesuffix(" 00:00:00") + " " + clock)
    if not (roles := [role for role in ("time", "end") if role in cells]):
        return {}
    # As one column, so that either can settle the order of day and month.
    typed = pd.concat([cells[role] for role in roles]).rename(table.roles[roles[0]])
    found = dict(zip(roles, np.split(to_years(typed, form), len(roles)), strict=True))
    if "time" in found:
        record.add_bad_times(owners, cells["time"], found["time"])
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
    text = values.astype(ids.TEXT).str.strip()
    present = text.mask(text.isin(MISSING))
    if not present.str.fullmatch(r"-?(0|[1-9]\d{0,14})(\.\d+)?([eE][-+]?\d+)?").all():
        return text
    numbers = present.astype("float64[pyarrow]").astype(float)
    return numbers.astype("int64") if (numbers % 1 == 0).all() else numbers
