"""KONECT's ``out.*`` files, whose first line says what kind of network follows."""

import re

import numpy as np
import pandas as pd

from tnull_lite.errors import InputError
from tnull_lite.network.record import Record


def is_file(head: str) -> bool:
    """Say whether a file comes from KONECT."""
    return bool(re.match(r"%\s*(sym|asym|bip)\b", head))


def read(head: str, rows: pd.DataFrame, record: Record) -> pd.DataFrame:
    """Name the columns. In a dynamic network, a weight of -1 ends the edge that +1 began."""
    kind, *weights = head.partition("\n")[0].lstrip("%").split()
    if kind == "bip":
        raise InputError("it is bipartite, and the null models are for one kind of node.")
    rows = rows.rename(columns={"1": "source", "2": "target", "3": "weight", "4": "time"})
    rows["direction"] = "directed" if kind == "asym" else "undirected"
    is_rated = any(re.fullmatch("(multi)?(signed|weighted)", word) for word in weights)
    if "time" not in rows or is_rated or not (removes := rows["weight"] == "-1").any():
        return rows

    ends = rows[["source", "target"]].to_numpy(int)
    events = pd.DataFrame(np.sort(ends) if kind == "sym" else ends, columns=["i", "j"])
    events = events.assign(time=pd.to_numeric(rows["time"]), removes=removes, end=rows["time"])
    events = events.sort_values("time", kind="stable")
    pairs = [events["i"], events["j"]]
    rows["end"] = events["end"].where(events["removes"]).groupby(pairs).bfill()
    unborn = (~events["removes"]).groupby(pairs).cumsum().sort_index() == 0
    record.add("removals of edges that were never added", rows[unborn])
    return rows[~removes].drop(columns="weight")
