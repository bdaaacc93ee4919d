"""GraphML."""

from xml.etree import ElementTree

import pandas as pd

from tnull_lite.network.columns import Table

START = "<graphml"


def read(name: str, content: bytes) -> Table:
    """Return the edges and their nodes. One without a value for a key has the key's default."""
    root = ElementTree.fromstring(content)
    keys = [key for key in root.iterfind("{*}key") if key.get("attr.name")]
    titles = {key.get("id"): key.attrib["attr.name"] for key in keys}

    def table(kind: str, *own: str) -> pd.DataFrame:
        fitting = [key for key in keys if key.get("for", "all") in (kind, "all")]
        defaults = {key.get("id"): key.findtext("{*}default") for key in fitting}
        rows = []
        for element in root.iterfind(f".//{{*}}{kind}"):
            data = defaults | {item.get("key"): item.text for item in element.iterfind("{*}data")}
            values = {titles[key]: value for key, value in data.items() if key in titles}
            rows.append(values | {attribute: element.get(attribute) for attribute in own})
        return pd.DataFrame(rows, columns=None if rows else own, dtype="string")

    nodes, edges = table("node", "id"), table("edge", "source", "target", "directed")
    usual = "directed" if root.findall("{*}graph[@edgedefault='directed']") else "undirected"
    marked = edges.pop("directed").map({"true": "directed", "false": "undirected"})
    edges["direction"] = marked.astype("string").fillna(usual)
    # igraph numbers its nodes n0, n1, ..., and keeps the user's ids as their names.
    if "name" in nodes and nodes["name"].is_unique and nodes["id"].str.fullmatch(r"n\d+").all():
        names = dict(zip(nodes["id"], nodes.pop("name"), strict=True))
        nodes["id"] = nodes["id"].map(names)
        edges = edges.assign(source=edges["source"].map(names), target=edges["target"].map(names))
    return Table(name, edges, Table(name, nodes) if len(nodes) else None)
