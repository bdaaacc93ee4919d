"""What `tnull describe` and the pages say of a network, as values that JSON can hold."""

import warnings
from typing import Any

import pandas as pd

from tnull_lite.errors import DataWarning
from tnull_lite.io.datasets import Description
from tnull_lite.network.growing import GrowingNetwork

N_EXAMPLES = 3


def load_with_facts(description: Description) -> tuple[GrowingNetwork, dict[str, Any]]:
    """Load a network, and say what was read and what was left out."""
    with warnings.catch_warnings(record=True, action="always", category=DataWarning) as caught:
        net = description.load()
    said = [str(warning.message) for warning in caught if warning.category is DataWarning]
    ends = {"source": net.source[:N_EXAMPLES], "target": net.target[:N_EXAMPLES]}
    return net, {
        "n_nodes": net.n_nodes,
        "n_edges": net.n_edges,
        "n_milestones": len(net.milestones),
        "n_forward": int(net.forward.sum()),
        "first": float(net.time.min()),
        "last": float(net.time.max()),
        "directed": net.directed,
        "repeated": net.repeated,
        "n_pairs": net.simple().n_edges,
        "inferred": net.inferred,
        "files": net.record.files,
        "columns": net.record.columns,
        "skipped": net.record.skipped,
        "first_edges": _examples(pd.DataFrame({end: net.ids[at] for end, at in ends.items()})),
        "left_out": net.left_out,
        "examples": {reason: _examples(rows) for reason, rows in net.record.rows.items()},
        "warnings": [text for text in said if not text.startswith("Left out")],  # told above
    }


def _examples(rows: pd.DataFrame) -> list[str]:
    """Write the first edges or nodes as text, each with the value at fault if there is one."""
    cells = rows.head(N_EXAMPLES).astype("string").fillna("?")
    is_edges = "source" in rows and "target" in rows
    names = cells["source"] + " -> " + cells["target"] if is_edges else cells["id"]
    return list(names + ": " + cells["typed"] if "typed" in rows else names)
