"""Pajek's networks (.net), partitions and vectors (.clu, .vec), and projects of both (.paj)."""

import re
from collections.abc import Iterator
from itertools import dropwhile
from pathlib import PureWindowsPath

import pandas as pd

from tnull_lite.errors import InputError
from tnull_lite.io.files import File
from tnull_lite.io.formats import graphs
from tnull_lite.io.tables import Table

type Line = list[str]
_DRAWING = r"[-+]?[\d.]+([eE][-+]?\d+)?|ellipse|box|diamond|triangle|cross|empty|house|(wo)?man"


def read(file: File) -> Iterator[Table]:
    """Read the edges and their nodes, or the values of a lone partition or vector."""
    vertices, links, values, n_nodes, title = [], [], {}, 0, None
    for section in re.split(r"(?m)^[ \t]*\*", file.text().replace("\r", "\n"))[1:]:
        lines = [_words(line) for line in section.splitlines() if re.match(r"\s*[^\s%]", line)]
        (kind, *words), *body = lines or [[""]]
        if (kind := kind.lower()) in ("partition", "vector", "permutation", "cluster", "hierarchy"):
            title = PureWindowsPath(" ".join(words) or kind).stem
        elif kind == "network":
            title = None
        elif kind == "vertices" and title:
            values[title] = pd.Series([line[0] for line in body], dtype="string")
        elif kind == "vertices" and words and not n_nodes:
            n_nodes, vertices = int(words[0]), body
        elif kind in ("arcs", "edges", "arcslist", "edgeslist", "matrix"):
            direction = {"direction": "undirected" if "edges" in kind else "directed"}
            links += [link | direction for link in _links(kind, body, n_nodes)]
        else:
            raise InputError(f"it has a second network, or an unknown part, at *{kind}.")
    if not links:
        lone = {"1": [line[0] for line in vertices if len(line) == 1]}
        yield Table(file.name, pd.DataFrame(values or lone, dtype="string"), by_position=True)
        return
    if n_nodes > len(vertices) + 2 * len(links) + 10**6:
        raise InputError(f"it declares {n_nodes:,} vertices, and lists far fewer.")

    nodes = {str(k): {"id": str(k), "label": str(k)} for k in range(1, n_nodes + 1)}
    for id, label, *rest in (line for line in vertices if len(line) > 1):
        nodes[id] = _attributes(rest) | {"id": id, "label": label or id}
    for title, column in values.items():
        for node, value in zip(nodes.values(), column, strict=False):
            node |= {title: value} if len(column) == n_nodes else {}
    yield graphs.table(file.name, nodes.values(), links, "label")


def _words(line: str) -> Line:
    return [quoted or bare for quoted, bare in re.findall(r'"([^"]*)"|(\S+)', line)]


def _links(kind: str, body: list[Line], n_nodes: int) -> list[dict[str, str]]:
    if kind == "matrix":  # that of a two-mode network has columns for the last vertices only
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


def _attributes(words: Line) -> dict[str, str]:
    """Read pairs such as ``year 1998``, which follow any coordinates, shape or weight."""
    words = list(dropwhile(lambda word: re.fullmatch(_DRAWING, word), words))
    return dict(zip(words[::2], words[1::2], strict=False))
