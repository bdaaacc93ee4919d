"""What went into a network, and what was left out of it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from tnull_lite.errors import DataWarning, warn
from tnull_lite.network.columns import Table


class LeftOutWarning(DataWarning):
    """Rows or files were not used. The network's record holds them."""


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
        mask = np.asarray(mask, bool)
        self.add(reason, table[mask])
        return table[~mask] if mask.any() else table

    def drop_outside(self, edges: pd.DataFrame, inside: Any) -> pd.DataFrame:
        """Return the references that stay inside a table of works."""
        share = np.sum(inside) / max(len(edges), 1)
        reason = f"references to works outside the table ({share:.1%} matched)"
        return self.drop(reason, edges, ~inside)

    def narrow(self, parts: list[Table], test: Callable[[Table], bool], reason: str) -> list[Table]:
        """Keep the tables that pass a test, or all if none does, and name the others as skipped."""
        if passed := [part for part in parts if test(part)]:
            self.skipped |= {part.name: reason for part in parts if not test(part)}
        return passed or parts

    def unskip(self) -> None:
        """Forget that a file was no table of edges, if it gave the nodes or the milestones."""
        used = tuple(f"/{name}" for names in self.files.values() for name in names)
        self.skipped = {n: why for n, why in self.skipped.items() if not f"/{n}".endswith(used)}

    def table(self) -> pd.DataFrame:
        """Return all the rows left out, each with its reason."""
        parts = [rows.assign(reason=reason) for reason, rows in self.rows.items()]
        return pd.concat([pd.DataFrame({"reason": []}, dtype=str), *parts], ignore_index=True)

    def warn(self) -> None:
        """Say in one warning what was left out."""
        if losses := +(self.left_out + Counter(files=len(self.skipped))):
            counts = "; ".join(f"{reason}: {count:,}" for reason, count in losses.items())
            warn(f"Left out {counts}.", LeftOutWarning)
