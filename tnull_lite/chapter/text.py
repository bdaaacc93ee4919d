"""Computed prose and tables, in which a user's text stays text."""

import re
from collections.abc import Iterable
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

HEADINGS = {"null_std": "null s.d.", "p_adjusted": "corrected p"}
_FORMULA = r"^(?=\s*[=+\-@])(?![+-]?[\d.]+(?:[eE][+-]?\d+)?$)"


def escape(text: object) -> str:
    r"""Make Markdown show the text as typed.

    Examples
    --------
    >>> print(ch.escape("<b>$x$</b>"))
    \<b\>\$x\$\</b\>
    """
    one_line = " ".join(str(text).split())
    escaped = re.sub(r"([\\`*_{}\[\]<>$|&#~!]|^[-+:%=(])", r"\\\1", one_line)
    return re.sub(r"^(\d+)([.)] )", r"\1\\\2", escaped)


def number(value: float, digits: int = 3) -> str:
    """Write a number for reading: whole if large, and else to a few significant digits.

    Examples
    --------
    >>> ch.number(389001), ch.number(-0.016756), ch.number(float("nan"))
    ('389,001', '−0.0168', 'n/a')
    """
    if not np.isfinite(value):
        return "n/a"
    text = f"{value:,.0f}" if abs(value) >= 10 ** (digits - 1) else f"{value + 0.0:.{digits}g}"
    return text.replace("-", "−")


def listed(items: Iterable[object], last: str = "and") -> str:
    """Join items as a sentence does.

    Examples
    --------
    >>> ch.listed(["a", "b", "c"]), ch.listed(["a"]), ch.listed([])
    ('a, b and c', 'a', 'none')
    """
    *first, final = list(map(str, items)) or ["none"]
    return f"{', '.join(first)} {last} {final}" if first else final


def counted(count: int, singular: str, plural: str = "") -> str:
    """Write a count with its noun.

    Examples
    --------
    >>> ch.counted(1, "edge"), ch.counted(1200, "edge"), ch.counted(0, "community", "communities")
    ('1 edge', '1,200 edges', 'no communities')
    """
    noun = singular if count == 1 else plural or f"{singular}s"
    return f"{count:,} {noun}" if count else f"no {noun}"


def say(markdown: str) -> None:
    """Show a computed paragraph as part of the chapter's prose."""
    from IPython.display import Markdown, display

    display(Markdown(markdown))


def show_table(table: pd.DataFrame, digits: int = 3) -> None:
    """Show a table with its index as the first columns."""

    def cell(value: Any) -> str:
        return number(float(value), digits) if isinstance(value, Real) else escape(value)

    def heading(name: Any) -> str:
        is_pandas_own = re.fullmatch(r"level_\d+|index", str(name))
        return "" if is_pandas_own else escape(HEADINGS.get(name, str(name).replace("_", " ")))

    flat = table.reset_index(allow_duplicates=True)
    rule = ["--:" if pd.api.types.is_numeric_dtype(kind) else ":--" for kind in flat.dtypes]
    rows = [map(heading, flat.columns), rule, *(map(cell, row) for row in flat.itertuples(False))]
    say("\n".join(f"| {' | '.join(row)} |" for row in rows))


def write_csv(table: pd.DataFrame, path: Path) -> None:
    """Write the columns of a table so that no spreadsheet runs a cell as a formula."""

    def as_text(values: pd.Series) -> pd.Series:
        if pd.api.types.is_numeric_dtype(values):
            return values
        text = values.astype(object).where(values.notna(), "").astype(str).astype(object)
        return text.str.replace(_FORMULA, "'", regex=True)

    safe = pd.DataFrame({i: as_text(table.iloc[:, i]) for i in range(table.shape[1])})
    header = list(as_text(pd.Series(list(map(str, table.columns)))))
    safe.to_csv(path, header=header, index=False, encoding="utf-8", float_format="%.12g")
