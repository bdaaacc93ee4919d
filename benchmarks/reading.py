"""Time `tn.read` against pandas.read_csv and igraph, on CSV files with DOIs as ids."""

import tempfile
from pathlib import Path

import igraph
import numpy as np
import pandas as pd

import tnull_lite as tn
from benchmarks.common import N_EDGES, N_NODES, row, seconds


def write_files(folder: Path, n_nodes: int, n_edges: int) -> tuple[Path, Path]:
    """Write a random network in the layout of the APS files: daily dates, and edges by source."""
    rng = np.random.default_rng(0)
    journals = rng.choice(["PhysRevLett", "PhysRevA", "PhysRevB", "PhysRevD", "PhysRevE"], n_nodes)
    dois = pd.Series([f"10.1103/{name}.{k // 4000 + 1}.{k:06}" for k, name in enumerate(journals)])
    days = np.sort(42_700 * rng.power(4, n_nodes)).astype(int).astype("timedelta64[D]")
    source = np.sort(rng.integers(1, n_nodes, n_edges))
    target = (source * rng.power(3, n_edges)).astype(int)

    edges, nodes = folder / "citations.csv", folder / "papers.csv"
    ends = {"citing_doi": source, "cited_doi": target}
    table = pd.DataFrame({name: pd.Categorical.from_codes(end, dois) for name, end in ends.items()})
    table.to_csv(edges, index=False)
    pd.DataFrame({"doi": dois, "date": np.datetime64("1893-01-01") + days}).to_csv(
        nodes, index=False
    )
    return edges, nodes


def read_with_peer(edges: Path, nodes: Path) -> igraph.Graph:
    """Read the files as one would without this package. It neither cleans nor parses dates."""
    return igraph.Graph.DataFrame(pd.read_csv(edges), vertices=pd.read_csv(nodes), use_vids=False)


def rows(quick):
    """Yield the best of three runs of each reader."""
    share = 10 if quick else 1
    with tempfile.TemporaryDirectory() as folder:
        files = write_files(Path(folder), N_NODES // share, N_EDGES // share)
        ours, theirs = (seconds(reader, *files) for reader in (tn.read, read_with_peer))
    yield row(
        "read CSV with DOIs", f"{N_EDGES // share:,} edges", ours, "pandas, igraph", theirs, "3x"
    )
