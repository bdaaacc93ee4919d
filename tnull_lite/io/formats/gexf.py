"""GEXF, as Gephi writes it, under the namespace of any version."""

import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import pandas as pd

from tnull_lite.network.columns import Table

START = "<gexf"
_LISTED = re.compile(r"[^<>\[\](),;\s]+")  # the times in <[2001, 2003]; [2005, 2009]>


def read(name: str, content: bytes) -> Table:
    """Return the edges and their nodes, each with the first and last time of its life."""
    graph = next(ElementTree.fromstring(content).iterfind("{*}graph"), Element("graph"))
    nodes = _table(graph, "node", {"id": "id", "label": "label"})
    own = {"source": "source", "target": "target", "weight": "weight", "type": "direction"}
    edges = _table(graph, "edge", own)
    edges["direction"] = edges["direction"].fillna(graph.get("defaultedgetype", "undirected"))
    if "start" in graph.attrib and nodes["start"].notna().any():
        nodes["start"] = nodes["start"].fillna(graph.attrib["start"])
    edges, nodes = (table.dropna(axis="columns", how="all") for table in (edges, nodes))
    return Table(name, edges, Table(name, nodes) if len(nodes) else None)


def _table(graph: Element, kind: str, own: dict[str, str]) -> pd.DataFrame:
    declared = graph.findall(f"{{*}}attributes[@class='{kind}']/{{*}}attribute")
    titles = {item.get("id"): item.get("title", item.get("id")) for item in declared}
    defaults = {item.get("id"): item.findtext("{*}default") for item in declared}
    rows = []
    for element in graph.iterfind(f".//{{*}}{kind}"):
        given = reversed(element.findall("{*}attvalues/{*}attvalue"))  # of several, the first
        data = defaults | {item.get("for", item.get("id")): item.get("value") for item in given}
        row = {titles.get(key, key): value for key, value in data.items()}
        row |= {column: element.get(key) for key, column in own.items() if key in element.attrib}
        rows.append(row | _life(element))
    table = pd.DataFrame(rows, dtype="string")
    columns = dict.fromkeys([*own.values(), "start", *table])
    return table.reindex(columns=list(columns)).astype("string")


def _life(element: Element) -> dict[str, str | None]:
    """Return the `start` and `end` that an element's intervals, timestamps or spells give."""
    starts, ends = [], []
    for spell in element.findall("{*}spells/{*}spell") or [element]:
        listed = _LISTED.findall(spell.get("intervals", spell.get("timestamps", "")))
        starts += [spell.get(key) for key in ("start", "startopen", "timestamp")] + listed
        closed = listed[-1] if listed and "intervals" in spell.attrib else None
        ends.append(spell.get("end", spell.get("endopen", closed)))
    life = {
        "start": min(filter(None, starts), key=_order, default=None),
        "end": max(filter(None, ends), key=_order) if all(ends) else None,
    }
    return {key: time for key, time in life.items() if time}


def _order(time: str) -> tuple[float, str]:
    """Order numbers by their value, and ISO dates as text."""
    return (float(time), "") if re.fullmatch(r"-?[\d.]+([eE]-?\d+)?", time) else (0, time)
