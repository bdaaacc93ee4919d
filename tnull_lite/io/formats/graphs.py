"""Files that hold a whole graph: GraphML, GEXF, GML and node-link JSON."""

import re
from collections.abc import Iterable, Iterator
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import pandas as pd

from tnull_lite.errors import InputError
from tnull_lite.io.files import File
from tnull_lite.io.tables import Table
from tnull_lite.network.cells import as_text
from tnull_lite.network.ids import TEXT

type Rows = Iterable[dict[Any, Any]]
_DIRECTIONS = {"true": "directed", "false": "undirected"}
_LISTED = re.compile(r"[^<>\[\](),;\s]+")  # the times in <[2001, 2003]; [2005, 2009]>


def table(name: str, nodes: Rows, edges: Rows, ids_in: str | None = None) -> Table:
    """Make the two tables. If the column `ids_in` tells the nodes apart, it replaces their ids."""
    listed, links = (
        pd.DataFrame([{key: as_text(row[key]) for key in row} for row in rows], dtype=TEXT)
        .replace("", None)
        .dropna(axis="columns", how="all")
        for rows in (nodes, edges)
    )
    if ids_in in listed and listed[ids_in].nunique() == len(listed) and len(links):
        ids = dict(zip(listed["id"], listed.pop(ids_in), strict=True))
        listed["id"] = listed["id"].map(ids)
        links = links.assign(source=links["source"].map(ids), target=links["target"].map(ids))
    return Table(name, links, Table(name, listed) if len(listed) else None)


def node_link(name: str, graph: dict[str, Any]) -> Table:
    """Read the JSON of networkx and D3, in which a link's ends are ids or places in the list."""
    nodes, links = graph["nodes"], graph["links" if "links" in graph else "edges"]
    if not all(isinstance(rows, list) and {*map(type, rows)} <= {dict} for rows in (nodes, links)):
        raise InputError("its nodes and links must be lists of objects.")
    ends = [link.get(end) for link in links for end in ("source", "target")]
    ids = {as_text(node.get("id")) for node in nodes}
    is_places = all(isinstance(end, int) and 0 <= end < len(nodes) for end in ends)
    if by_place := is_places and not ids.issuperset(map(str, ends)):
        nodes = [{"name": node.get("id")} | node | {"id": k} for k, node in enumerate(nodes)]
    direction = {"direction": _DIRECTIONS.get(str(graph.get("directed")).lower())}
    return table(name, nodes, [direction | link for link in links], "name" if by_place else None)


def gml(file: File) -> Iterator[Table]:
    """Read GML. Its ids are numbers, so the labels take their place where they can."""
    import networkx as nx

    # networkx takes only ASCII, and refuses a repeated edge unless it is told to expect them.
    text = file.text().encode("ascii", "xmlcharrefreplace").decode()
    try:
        graph = nx.parse_gml(re.sub(r"\bgraph\s*\[", "graph [ multigraph 1 ", text, count=1), None)
    except (nx.NetworkXError, AttributeError, TypeError) as error:
        raise InputError(f"it is damaged GML ({error}).") from None
    nodes = [data | {"id": id} for id, data in graph.nodes(data=True)]
    direction = {"direction": "directed" if graph.is_directed() else "undirected"}
    edges = [data | direction | {"source": i, "target": j} for i, j, data in graph.edges(data=True)]
    yield table(file.name, nodes, edges, "label")


def graphml(file: File) -> Iterator[Table]:
    """Read GraphML. A node or an edge without a value for a key has the key's default."""
    root = ElementTree.fromstring(file.content)
    titles = {key.get("id"): key.get("attr.name") for key in root.iterfind("{*}key[@attr.name]")}

    def rows(kind: str) -> Iterator[dict[Any, Any]]:
        keys = [key for key in root.iterfind("{*}key") if key.get("for", "all") in (kind, "all")]
        defaults = {key.get("id"): key.findtext("{*}default") for key in keys}
        for element in root.iterfind(f".//{{*}}{kind}"):
            data = defaults | {item.get("key"): item.text for item in element.iterfind("{*}data")}
            yield {titles[key]: data[key] for key in data if key in titles} | element.attrib

    nodes, edges = list(rows("node")), list(rows("edge"))
    usual = "directed" if root.findall("{*}graph[@edgedefault='directed']") else "undirected"
    for edge in edges:
        edge |= {"direction": _DIRECTIONS.get(edge.pop("directed", ""), usual), "id": None}
    # igraph numbers its nodes n0, n1, ..., and keeps the user's ids as their names.
    from_igraph = all(re.fullmatch(r"n\d+", node.get("id", "")) for node in nodes)
    yield table(file.name, nodes, edges, "name" if from_igraph else None)


def gexf(file: File) -> Iterator[Table]:
    """Read GEXF of any version. Each node and edge gets the first and last time of its life."""
    graph = next(ElementTree.fromstring(file.content).iterfind("{*}graph"), Element("graph"))

    def rows(kind: str, *own: str) -> Iterator[dict[Any, Any]]:
        declared = graph.findall(f"{{*}}attributes[@class='{kind}']/{{*}}attribute")
        titles = {item.get("id"): item.get("title", item.get("id")) for item in declared}
        defaults = {item.get("id"): item.findtext("{*}default") for item in declared}
        for element in graph.iterfind(f".//{{*}}{kind}"):
            given = reversed(element.findall("{*}attvalues/{*}attvalue"))  # of several, the first
            data = defaults | {item.get("for", item.get("id")): item.get("value") for item in given}
            row = {key: element.attrib[key] for key in own if key in element.attrib}
            yield {titles.get(key, key): data[key] for key in data} | row | _life(element)

    nodes, edges = (
        list(rows("node", "id", "label")),
        list(rows("edge", "source", "target", "weight")),
    )
    for edge, element in zip(edges, graph.iterfind(".//{*}edge"), strict=True):
        edge["direction"] = element.get("type", graph.get("defaultedgetype", "undirected"))
    if any("start" in node for node in nodes):
        nodes = [{"start": graph.get("start")} | node for node in nodes]
    yield table(file.name, nodes, edges)


def _life(element: Element) -> dict[str, str | None]:
    """Return the `start` and `end` that an element's intervals, timestamps or spells give."""
    starts, ends = [], []
    for spell in element.findall("{*}spells/{*}spell") or [element]:
        listed = _LISTED.findall(spell.get("intervals", spell.get("timestamps", "")))
        starts += [spell.get(key) for key in ("start", "startopen", "timestamp")] + listed
        closed = listed[-1] if listed and "intervals" in spell.attrib else None
        ends.append(spell.get("end", spell.get("endopen", closed)))
    start = min(filter(None, starts), key=_order, default=None)
    end = max(filter(None, ends), key=_order) if all(ends) else None
    return {key: time for key, time in [("start", start), ("end", end)] if time}


def _order(time: str) -> tuple[float, str]:
    """Order numbers by their value, and ISO dates as text."""
    return (float(time), "") if re.fullmatch(r"-?[\d.]+([eE]-?\d+)?", time) else (0, time)
