"""Step 2 of reading: decide which column plays which role, and hold each guess against the data.

`given` holds the options of `read`, among them the columns that the user named.
"""

import re
from typing import Any, NoReturn

import pandas as pd

from tnull_lite.errors import InputError
from tnull_lite.io import evidence
from tnull_lite.io.formats.indexes import ROUTE
from tnull_lite.io.tables import (
    TIME_HINT,
    USUAL,
    Table,
    has_header,
    is_two_mode,
    listing,
    named,
    pick,
    plain,
)
from tnull_lite.network.cells import split
from tnull_lite.network.ids import among, clean

type Given = dict[str, Any]
_COUNTS = ("cites", "citations", "citedby", *USUAL["references"])  # of lists, or of their lengths
_LATE = "^last|updat|modif|retriev|dissol|expir|death"  # in the name of a date that is no birth


def decide(edges: Table, nodes: Table | None, given: Given) -> None:
    """Fill in the roles of the edges' table, and of the tables of nodes."""
    _decide_ends(edges, given, alone=nodes is None)
    tables = [table for table in (nodes, edges.nodes, edges) if table]
    main = tables[0]  # the options for nodes are meant for this one
    for table in tables[:-1]:
        name = given["node"] if table is main else None
        if table is edges.nodes and "id" in table.rows and not name:
            table.roles.setdefault("id", "id")
        elif "id" not in table.roles and not table.by_position:
            ends = [evidence.sample(edges.column(end)) for end in ("source", "target")]
            table.assign(id=_id_column(table.rows, pd.concat(ends), name))

    holder = next((table for table in tables if given["time"] in table.rows), main)
    has_format = bool(given["time_format"] or given["edge_time_format"])
    for table in tables:
        own = given["edge_time"] if table is (edges.nodes if edges.works else edges) else None
        _decide_times(table, own or (given["time"] if table is holder else None), has_format)

    for role in ("label", "group", "authors"):
        if (name := given[role]) and main is edges:
            raise InputError(f"The option {role} names a column of nodes, so give their table.")
        if name:  # under the user's own spelling, by which it will be asked for
            main.rows[name] = main.rows[pick(main.rows, role, name)]
            main.roles[role] = name
    _guess_missing_times(tables, guess_births=not given["time"])

    for table in tables[:-1]:
        label = pick(table.rest, "label")
        # Beside people's names, a title that repeats is that of a job.
        is_job = plain(label) == "title" and named(table.rows, ["name"])
        if label and (not is_job or evidence.could_be_ids(table.rows[label])):
            table.roles.setdefault("label", label)


def _decide_ends(table: Table, given: Given, alone: bool) -> None:
    """Find the source and the target. In a table of works, one of them is the id column."""
    rows = table.rows
    dates = [pick(rows, "time", given[role]) for role in ("edge_time", "end") if given[role]]
    source, target = (
        pick(rows if given[end] else rows.drop(columns=dates), end, given[end])
        for end in ("source", "target")
    )
    references = given["references"] and pick(rows, "references", given["references"])
    if not (given["source"] or given["target"] or references or table.nodes):
        _refuse_export(rows)
        references = pick(rows, "references")
    if not (by_name := bool(source and target)):
        source, target = _ends_by_place(rows, source, target, given, alone)
    for name in filter(None, (source, target)):
        rows[name] = evidence.without_names(rows[name])
    hinted = [name for name in rows if plain(name).endswith(("references", "refs"))]
    if len(hinted) == 1 and not (references or source or target):  # such as InternalReferences
        references = hinted[0]

    sure = bool(given["references"] or (references and not by_name))
    node = given["node"] if alone else None
    lists = [("target", references, None), ("target", target, source), ("source", source, target)]
    is_edges = table.nodes or (is_two_mode(source, target) and not references)
    if is_edges or not any(_as_works(table, *choice, node, sure) for choice in lists):
        if not source or not target or source == target:
            _refuse(table, "Cannot tell which columns hold the two ends of an edge.")
        table.assign(source=source, target=target)
        for end, column, other in [] if table.nodes else lists[1:]:
            table.lists += [end] if evidence.holds_lists(rows[column], rows[other]) else []
        table.assign(count=given["count"] and pick(rows, "count", given["count"]))
        table.assign(end=pick(rows if given["end"] else table.rest, "end", given["end"]))
    if not (given["references"] or (given["source"] and given["target"])):
        _check_ends(table, by_name or bool(table.lists), alone)
    if kind := named(table.rest, ["direction", "type"]):
        kinds = evidence.sample(rows[kind]).str.lower()
        table.assign(direction=kind if kinds.str.fullmatch("(un)?directed|mutual").all() else None)


def _ends_by_place(
    rows: pd.DataFrame, source: str | None, target: str | None, given: Given, alone: bool
) -> tuple[str | None, str | None]:
    """Take as ends the only two columns that have no other role, or the first without a header."""
    taken = [pick(rows, "time", given["edge_time"] or (given["time"] if alone else None))]
    taken += [pick(rows, "end", given["end"]), pick(rows, "weight", given["count"])]
    taken += [pick(rows, role) for role in ("weight", "source_time", "target_time")]
    free = [name for name in rows if name not in taken and not name.startswith("unnamed")]
    if [plain(name) for name in rows] == ["start", "end"]:
        free = list(rows)
    if len(free) < 2 or (len(free) > 2 and has_header(rows)):
        return source, target
    if len(free) > 2 and evidence.starts_with_time(*(rows[name] for name in free[:3])):
        free.pop(0)
    rest = [name for name in free if name not in (source, target)]
    return source or rest.pop(0), target or rest.pop(0)


def _as_works(
    table: Table, end: str, column: str | None, other: str | None, node: str | None, sure: bool
) -> bool:
    """Take the rows as works, if the cells of a column list the ids that another one holds."""
    if not column or table.rows.shape[1] < 2:
        return False
    cells, rest = evidence.sample(table.rows[column]), table.rows.drop(columns=column)
    if not (sure or cells.str.contains(r"[|;,\[]|^$").any()):
        return False
    listed = pd.concat([split(cells), evidence.split_ids(cells, cells[:0])])
    node = _id_column(rest, listed, node, other)
    if plain(node) == "doi":  # references may name a work by its DOI, and it keeps its own id
        node = pick(rest, "id") or node
    if not sure:
        is_end = plain(node) in USUAL["source"] + USUAL["target"]
        if is_end or not evidence.could_be_ids(rest[node]):
            return False
        has_roots = plain(node) in USUAL["id"] and (cells == "").any()
        if not (has_roots or evidence.holds_lists(table.rows[column], rest[node])):
            return False
    table.nodes = Table(table.name, rest, roles={"id": node})
    table.roles = {"source": node, "target": node, end: column}
    table.rows, table.lists, table.works = table.rows[[node, column]], [end], True
    return True


def _id_column(
    rows: pd.DataFrame, ids: pd.Series, given: str | None, usual: str | None = None
) -> str:
    """Return the column that holds these ids. In doubt, it has a usual name or comes first."""
    free = list(rows.columns.drop(pick(rows, "time"), errors="ignore"))
    first = [name for name in free if not name.startswith("unnamed")] or free or list(rows)
    usual = str(pick(rows, "id", given) if given else usual or pick(rows, "id") or first[0])
    if given or len(free) < 2:
        return usual
    ids = clean(ids).dropna().drop_duplicates()
    matches = {usual: among(ids, clean(rows[usual])).sum()}
    if matches[usual] < 0.99 * len(ids):
        rivals = [name for name in free if evidence.could_be_ids(rows[name])]
        matches |= {name: among(ids, clean(rows[name])).sum() for name in rivals}
    best = max(matches, key=matches.__getitem__)
    if matches[best] <= 1.1 * matches[usual]:
        return usual
    if matches[best] < 4 * matches[usual]:
        raise InputError(f"Are the ids in {usual!r} or in {best!r}? Say so with the option node.")
    return best


def _check_ends(table: Table, confirmed: bool, alone: bool) -> None:
    """Refuse ends that are really ids, titles or counts, or two kinds of node with the same ids."""
    ends = {plain(table.roles[end]): table.column(end) for end in ("source", "target")}
    both = " and ".join(repr(table.roles[end]) for end in ("source", "target"))
    if is_two_mode(*ends) and evidence.overlap(*ends.values()) > 0.01:
        raise InputError(
            f"Columns {both} seem to hold two kinds of node, but some ids occur in both. Put a "
            "letter before the ids of one kind. If an id does mean the same node in both columns, "
            "name them with the options source and target."
        )
    counts = any(evidence.share(ends[name], evidence.COUNT) == 1 for name in ends.keys() & _COUNTS)
    if (confirmed or is_two_mode(*ends)) and not counts:
        return
    sole = {name for name, ids in ends.items() if evidence.could_be_ids(ids) and ids.is_unique}
    apart = alone and not evidence.overlap(table.column("source"), table.column("target"))
    half_named = len(ends.keys() & {*USUAL["source"], *USUAL["target"]}) == 1  # a column is missing
    named_so = sole & {*USUAL["id"]} or ends.keys() & USUAL["label"] or counts or half_named
    if (apart and named_so) or (len(table.rows) > evidence.MANY and sole and (apart or counts)):
        _refuse(table, f"Columns {both} look like ids, titles or counts, and not two ends.")
    if not has_header(table.rows) and (table.rows.head(1000) != "").sum(axis=1).nunique() > 2:
        _refuse(table, "The rows have many lengths, as in an adjacency list. Give one edge a row.")


def _decide_times(table: Table, given: str | None, has_format: bool) -> None:
    """Find the column of times, and unless the user named it, those that complete it."""
    rest = table.rest
    if given:
        return table.assign(time=pick(table.rows, "time", given))
    if not has_header(table.rows):
        only = list(rest) if has_format and rest.shape[1] == 1 else []
        dates = [name for name in rest if evidence.is_dates(rest[name])]
        return table.assign(time=_sole(table, dates or only))
    if "source" in table.roles and (citing := pick(rest, "source_time")):
        if not (cited := pick(rest, "target_time")):
            return table.assign(time=citing)
        table.assign(source_time=citing, target_time=cited)

    rank = {name: USUAL["time"].index(plain(name)) for name in rest if plain(name) in USUAL["time"]}
    clock = next((name for name in rank if evidence.share(rest[name], evidence.CLOCK) > 0.9), None)
    dates = [name for name in rank if name != clock and evidence.share(rest[name], r".*\d.*")]
    all_stamps = all(evidence.is_stamp(rest[name]) for name in dates)
    if not dates or (all_stamps and any(evidence.is_calendar(rest[name]) for name in rest)):
        return None
    time = min(dates, key=rank.__getitem__)
    rivals = [name for name in dates if rank[time] < rank[name] <= USUAL["time"].index("year")]
    _sole(table, [time, *(name for name in rivals if evidence.disagree(rest[time], rest[name]))])
    year = named(rest[dates], ["year", "publicationyear", "pubyear"])
    if year == time:
        return table.assign(time=time, month=named(rest, ["month"]), day=named(rest, ["day"]))
    return table.assign(time=time, year=year, clock=clock)


def _guess_missing_times(tables: list[Table], guess_births: bool) -> None:
    """Look for times under unusual names. The first table has the nodes, and the last the edges."""
    main, edges = tables[0], tables[-1]
    if "source_time" in edges.roles:
        return

    def is_dated(tables: list[Table]) -> bool:
        return any("time" in table.roles for table in tables)

    if main is not edges and guess_births and not is_dated(tables[:-1]):
        _guess_times(main)
    # If many pairs repeat, they are events, which the dates of their nodes cannot tell apart.
    repeats = edges.rows.head(100_000).duplicated([edges.roles["source"], edges.roles["target"]])
    if not is_dated([edges] if repeats.mean() > 0.2 else tables):
        _guess_times(edges)
    if not is_dated(tables):
        raise InputError(
            f"Found no times in {main.name}. {listing(main.rows)} Name their column with the "
            "option time, or give a table of nodes with dates or years."
        )


def _guess_times(table: Table) -> None:
    """Take the column that speaks of times or surely holds them. One of endings comes last."""
    rest = table.rest
    hinted = [name for name in rest if re.search(TIME_HINT, plain(name))]
    hinted = [name for name in hinted if evidence.is_dates(rest[name])]
    others = [name for name in rest if name not in hinted and evidence.is_calendar(rest[name])]
    late = [name for name in hinted if re.search(_LATE, plain(name))]
    late += [name for name in hinted if name not in late and evidence.is_stamp(rest[name])]
    dates = [name for name in hinted if name not in late] or others or late
    table.assign(time=_sole(table, dates))
    table.guessed = bool(dates)


def _sole(table: Table, times: list[str]) -> str | None:
    if len(times) > 1:
        raise InputError(
            f"Columns {' and '.join(map(repr, times))} of {table.name} could each hold the times. "
            "Name one with the option time (for nodes) or edge_time."
        )
    return times[0] if times else None


def _refuse_export(rows: pd.DataFrame) -> None:
    """Refuse an export from Scopus, or one from OpenAlex without references."""
    if named(rows, ["eid"]) and named(rows, ["sourcetitle", "authors", "link"]):
        raise InputError(f"This is a Scopus export, whose references are free text. {ROUTE}")
    cells = rows.head(1000).astype(str)
    works = [name for name in cells if cells[name].str.match(r"(\S*openalex.org/)?W\d+").any()]
    if works == [pick(rows, "id")] and not pick(rows, "references") and rows[works[0]].is_unique:
        raise InputError(
            "This OpenAlex export has no column referenced_works, so it holds no citations. The "
            f"website's CSV leaves them out, and the API's JSON has them. {ROUTE}"
        )


def _refuse(table: Table, cause: str) -> NoReturn:
    if table.rows.shape[1] < 2:
        raise InputError(f"Cannot find a table in {table.name}. Save the edges as CSV, one a row.")
    raise InputError(
        f"Cannot use {table.name}. {cause} {listing(table.rows)} The options source and target "
        "name the ends of edges, and references a column that lists what each row cites."
    )
