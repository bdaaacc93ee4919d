"""Pajek's networks (.net), partitions and vectors (.clu, .vec), and projects of both (.paj)."""

import re
from itertools import dropwhile
from pathlib import PureWindowsPath

import pandas as pd

from tnull_lite.errors import InputError
from tnull_lite.network.columns import Table

Line = list[str]
_SHAPES = ("ellipse", "box", "diamond", "triangle", "cross", "empty", "house", "man", "woman")
_NUMBER = re.compile(r"[-+]?[\d.]+([eE][-+]?\d+)?")


def is_file(head: str) -> bool:
    """Say whether a file comes from Pajek."""
    return bool(re.search(r"(?im)^\s*\*vertices\s+\d", head))


def read(name: str, lines: list[str]) -> Table:
    """Return the edges and their nodes, or the values of a lone partition or vector."""
    vertices: dict[str, dict[str, str]] = {}
    links, values, n_nodes, title = [], {}, 0, None
    for (kind, *words), body in _sections(lines):
        if kind in ("*network", "*partition", "*vector", "*permutation", "*cluster", "*hierarchy"):
            title = None if kind == "*network" else PureWindowsPath(" ".join(words) or kind).stem
        elif kind == "*vertices" and title:
            values[title] = pd.Series([line[0] for line in body], dtype="string")
        elif kind == "*vertices" and not n_nodes:
            n_nodes, listed = int(words[0]), body
            vertices = {line[0]: _attributes(line[2:]) | _label(line) for line in body}
        elif kind in ("*arcs", "*edges", "*arcslist", "*edgeslist", "*matrix"):
            direction = {"direction": "undirected" if "edges" in kind else "directed"}
            links += [link | direction for link in _links(kind, body, n_nodes)]
        else:
            raise InputError(f"it has a second network, or an unknown part, at {kind}.")
    if not links:
        lone = {"1": [line[0] for line in listed if len(line) == 1]} if n_nodes else {}
        return Table(name, pd.DataFrame(values or lone, dtype="string"), by_position=True)
    if n_nodes > len(vertices) + 2 * len(links) + 10**6:
        raise InputError(f"it declares {n_nodes:,} vertices, and lists far fewer.")

    numbers = [str(number + 1) for number in range(n_nodes)]
    nodes = pd.DataFrame([{"label": k} | vertices.get(k, {}) for k in numbers], dtype="string")
    nodes["id"] = nodes.pop("label") if nodes["label"].is_unique else numbers
    nodes = nodes.assign(**{title: row for title, row in values.items() if len(row) == n_nodes})
    edges, ids = pd.DataFrame(links, dtype="string"), dict(zip(numbers, nodes["id"], strict=True))
    edges = edges.assign(source=edges["source"].map(ids), target=edges["target"].map(ids))
    return Table(name, edges, Table(name, nodes))


def _sections(lines: list[str]) -> list[tuple[Line, list[Line]]]:
    """Return each heading, such as ``*Arcs``, with the lines below it, split into words."""
    sections: list[tuple[Line, list[Line]]] = []
    for line in map(str.strip, lines):
        words = [quoted or bare for quoted, bare in re.findall(r'"([^"]*)"|(\S+)', line)]
        if line.startswith("*"):
            sections.append(([words[0].lower(), *words[1:]], []))
        elif words and sections and not line.startswith("%"):
            sections[-1][1].append(words)
    return sections


def _links(kind: str, body: list[Line], n_nodes: int) -> list[dict[str, str]]:
    if kind == "*matrix":  # that of a two-mode network has columns for the last vertices only
        body = [
            [str(i), str(j)]
            for i, row in enumerate(body, 1)
            for j, value in enumerate(row, n_nodes - len(row) + 1)
            if float(value)
        ]
    elif kind.endswith("list"):
        body = [[source, target.lstrip("-")] for source, *targets in body for target in targets]
    body = [line[1:] if line[0].endswith(":") else line for line in body]  # a relation's number
    return [_attributes(rest) | {"source": i, "target": j} for i, j, *rest in body]


def _label(line: Line) -> dict[str, str]:
    return {"label": line[1]} if any(line[1:2]) else {}


def _attributes(words: Line) -> dict[str, str]:
    """Read pairs such as ``year 1998``, which follow any coordinates, shape or weight."""
    words = list(dropwhile(lambda word: _NUMBER.fullmatch(word) or word in _SHAPES, words))
    return dict(zip(words[::2], words[1::2], strict=False))
