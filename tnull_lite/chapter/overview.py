"""Many verdicts in one figure: how far each real value lies from its null model."""

from textwrap import shorten
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from tnull_lite.chapter.text import number
from tnull_lite.inference.style import COLORS, STYLE, literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

NUMBERS = ["real", "null_mean", "null_low", "null_high"]
WIDTH = 4.0  # inches: at a phone's width, the labels keep about their size
LABEL = 54  # the characters that fit


def overview(rows: pd.DataFrame) -> "Figure":
    """Draw each row's real value beside the middle 95% of its null samples, on one scale.

    Parameters
    ----------
    rows : DataFrame
        The columns label, real, null_mean, null_low, null_high and verdict, as a chapter's
        verdicts.csv has them. A dot is filled if the verdict is "holds" or "reversed". A row
        without numbers shows its verdict instead.
    """
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    rows = rows.assign(**{name: pd.to_numeric(rows[name]) for name in NUMBERS})
    distances = distance(rows)
    reach = 1.8 * np.abs(distances[np.isfinite(distances)]).max(initial=5)
    with rc_context(STYLE):
        figure = Figure(figsize=(WIDTH, 0.6 + 0.42 * len(rows)))
        ax = figure.subplots()
        ax.set_xscale("symlog", linthresh=1, linscale=0.4)
        for y, (row, x) in enumerate(zip(rows.itertuples(), distances, strict=True)):
            _draw_row(ax, y, row, np.clip(x, -reach, reach), is_cut=np.isinf(x))
        powers = 10 ** np.arange(int(np.log10(reach)) + 1)
        ticks = [*-powers[::-1], *powers]
        ax.set_xticks(ticks, [number(tick) for tick in ticks], fontsize=9)
        ax.set(xlim=(-reach, reach), ylim=(len(rows) - 0.6, -0.7), yticks=[])
        ax.set_xlabel("below or above the null, in half-widths of its band", fontsize=9)
        ax.spines["left"].set_visible(False)
    return figure


def distance(rows: pd.DataFrame) -> np.ndarray:
    """Return each real value on a scale that has the null's band from -1 to 1."""
    low, high = rows["null_low"], rows["null_high"]
    offset = rows["real"] - (low + high) / 2
    return (offset / ((high - low) / 2)).mask(offset == 0, 0).to_numpy(float)


def _draw_row(ax: "Axes", y: int, row: Any, x: float, is_cut: bool) -> None:
    """Draw the label, and under it the band and the dot, with the numbers on the free side."""
    text: dict[str, Any] = {
        "transform": ax.get_yaxis_transform(),
        "va": "center",
        "in_layout": False,
    }
    label = shorten(str(row.label), LABEL, placeholder="…")
    ax.text(0, y - 0.42, literal(label), fontsize=9, **text)
    if np.isnan(x):
        ax.text(0, y, row.verdict, fontsize=9, color=COLORS["guide"], **text)
        return
    ax.barh(y, 2, left=-1, height=0.3, color=COLORS["DCM"], alpha=0.45)
    ax.plot([0, x], [y, y], color=COLORS["real"], linewidth=0.8)
    marker = ("<" if x < 0 else ">") if is_cut else "o"
    fill = COLORS["real"] if row.verdict in ("holds", "reversed") else "white"
    ax.plot(x, y, marker, color=COLORS["real"], markerfacecolor=fill, markersize=6, clip_on=False)
    numbers = f"{number(row.real)} vs {number(row.null_mean)}"
    place, side = (0, "left") if x >= 0 else (1, "right")
    ax.text(place, y, numbers, ha=side, fontsize=9, color="#555555", **text)
