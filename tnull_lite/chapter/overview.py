"""One claim on many datasets, in one figure."""

from textwrap import fill
from typing import TYPE_CHECKING

import pandas as pd

from tnull_lite.chapter.text import number
from tnull_lite.inference.style import COLORS, STYLE, literal

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MARKS = {"holds": ("o", "#009e73", "#009e73"), "reversed": ("X", "#d55e00", "#d55e00")}
OPEN = ("o", COLORS["real"], "white")  # a marker, its edge and its face


def overview(rows: pd.DataFrame) -> "Figure":
    """Draw rows of `verdicts.csv`, each under its `title`: the real value beside the null's range.

    Counts are drawn as multiples of the null's mean, and odds ratios with their intervals.
    """
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    is_odds = rows["odds_ratio"].ne("").any()
    columns = ["odds_ratio", "low", "high"] if is_odds else ["real", "null_low", "null_high"]
    values = rows[columns].apply(pd.to_numeric)
    is_count = not is_odds and values["real"].dropna().mod(1).eq(0).all()
    label = rows["general_measure"].iloc[0]
    if is_count:
        label += ", as a multiple of its value after shuffling"
        values = values.div(pd.to_numeric(rows["null_mean"]), axis=0)
    elif rows["unit"].iloc[0] == "share":
        values, label = 100 * values, f"{label} (%)"
    with rc_context(STYLE):
        figure = Figure(figsize=(4, 0.8 + 0.4 * len(rows)))
        ax = figure.subplots()
        for y, row in enumerate(rows.itertuples()):
            x, low, high = values.iloc[y]
            marker, edge, face = MARKS.get(row.verdict, OPEN)
            color = COLORS["guide" if is_odds else "DCM"]
            ax.plot([low, high], [y, y], "|-", color=color, alpha=0.6, lw=7, solid_capstyle="butt")
            ax.plot(x, y, marker, color=edge, markerfacecolor=face, markersize=7)
            ax.text(0, y - 0.3, literal(row.title), size=9, transform=ax.get_yaxis_transform())
        if (is_odds or is_count) and values.max(axis=None) > 10:
            ax.set_xscale("log")
            ax.xaxis.set_major_formatter(lambda x, _: number(x))
        else:
            ax.locator_params(axis="x", nbins=4)
        if is_odds:
            ax.axvline(1, color=COLORS["guide"], linewidth=0.6, alpha=0.5)
        ax.set(xlabel=fill(literal(label), 50), ylim=(len(rows) - 0.5, -0.8), yticks=[])
        ax.spines["left"].set_visible(False)
    return figure
