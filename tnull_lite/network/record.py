"""What went into a network, and what was left out of it."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from tnull_lite.errors import warn


@dataclass
class Record:
    """The files and columns that were read, the files that were not, and the rows left out."""

    left_out: Counter[str] = field(default_factory=Counter)
    rows: dict[str, pd.DataFrame] = field(default_factory=dict)  # those counted, by reason
    files: dict[str, list[str]] = field(default_factory=dict)  # for edges, nodes and milestones
    columns: dict[str, dict[str, str]] = field(default_factory=dict)  # for edges and nodes, by role
    skipped: dict[str, str] = field(default_factory=dict)  # each file's reason

    def add(self, reason: str, rows: pd.DataFrame) -> None:
        """Count some rows as left out, and keep them."""
        if len(rows):
            # A few rows should not keep alive the ids of all the others.
            coded = rows.select_dtypes("category").items()
            rows = rows.assign(**{name: ids.cat.remove_unused_categories() for name, ids in coded})
            self.rows[reason] = pd.concat([self.rows.get(reason), rows], ignore_index=True)
            self.left_out[reason] += len(rows)

    def add_bad_times(self, owners: pd.DataFrame, typed: pd.Series, years: np.ndarray) -> None:
        """Count the nodes or edges whose time is typed in digits, and is still missing."""
        rows = owners[np.isnan(years)].assign(typed=typed[np.isnan(years)].astype("string").array)
        has_digits = rows["typed"].str.contains(r"\d", na=False)
        self.add("times that are impossible or placeholders", rows[has_digits])

    def drop(self, reason: str, table: pd.DataFrame, mask: Any) -> pd.DataFrame:
        """Return a table without the rows that a mask marks, and count those."""
        self.add(reason, table[mask])
        return table[~mask] if mask.any() else table

    def table(self) -> pd.DataFrame:
        """Return all the rows left out, each with its reason."""
        parts = [rows.assign(reason=reason) for reason, rows in self.rows.items()]
        return pd.concat([pd.DataFrame({"reason": []}, dtype=str), *parts], ignore_index=True)

    def warn(self) -> None:
        """Say in one warning what was left out."""
        if losses := +(self.left_out + Counter(files=len(self.skipped))):
            counts = "; ".join(f"{reason}: {count:,}" for reason, count in losses.items())
            warn(f"Left out {counts}.")
