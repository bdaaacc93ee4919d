"""The picture of a test, chosen by the shape of its statistic."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from tnull_lite.inference.style import COLORS, PRINT, literal
from tnull_lite.inference.tally import Tally

if TYPE_CHECKING:
    from matplotlib.axes import Axes

COLUMN = 3.4  # inches
MOST_ROWS = 15


def plot_test(
    tally: Tally, table: pd.DataFrame, model: str, ax: "Axes | None", label: str | None
) -> "Axes":
    """Draw what `Significance.plot` describes. `table` has a row for each entry of the tally."""
    model, index = model or "null", table.index
    name = literal(label or tally.name or "statistic")
    is_curve = index.nlevels == 1 and index.name != "id" and _is_scale(index)
    if len(table) == 1:
        with canvas(ax, 2.2) as ax:
            histogram(ax, np.ravel(tally.samples()), table["real"].iloc[0], name, model)
    elif len(tally.shape) == 2 or index.nlevels == 2:
        if not tally.axes:
            table = table.set_axis(pd.MultiIndex.from_product(map(range, tally.shape)))
        with canvas(ax, 3.2) as ax:
            _two_way(ax, tally, table, name, model)
    elif is_curve and (tally.axes or len(table) > MOST_ROWS):
        with canvas(ax, 2.4) as ax:
            _curve(ax, table.sort_index(), name, model)
    else:
        with canvas(ax, 0.9 + 0.2 * min(len(table), MOST_ROWS)) as ax:
            by_name(ax, table, model)
    return ax


@contextmanager
def canvas(ax: "Axes | None", height: float) -> Iterator["Axes"]:
    """Give the axes, or new ones that fit a journal's column and are saved with embedded fonts."""
    if ax is not None:
        yield ax
        return
    import matplotlib.pyplot as plt

    with plt.rc_context(PRINT):
        figure, ax = plt.subplots(figsize=(COLUMN, height))
        # matplotlib settles how to embed fonts only when the figure is saved.
        figure.savefig = plt.rc_context(PRINT)(figure.savefig)  # type: ignore[method-assign, operator]
        yield ax


def color_of(model: str) -> str:
    """Return the colour of a null model."""
    return COLORS.get(model, COLORS["other null"])


def legend_above(ax: "Axes") -> None:
    """Put the legend where it hides nothing."""
    ax.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=4, borderaxespad=0, handlelength=1)


def histogram(ax: "Axes", values: np.ndarray, real: float, label: str, model: str) -> None:
    """Draw the samples' values, and a line at the real one."""
    values = values[np.isfinite(values)]
    if len(values):
        # Bars stay wide enough to see when the real value is far away, and never split a count.
        span = np.ptp([*values, real] if np.isfinite(real) else values)
        width = max(np.ptp(values) / 20, span / 70, 1e-9 * abs(values[0])) or 1e-3
        width = np.ceil(width) if (values % 1 == 0).all() else width
        edges = values.min() + width * (np.arange(np.ptp(values) // width + 3) - 0.5)
        ax.hist(values, list(edges), color=color_of(model), label=model)
    if "real" not in ax.get_legend_handles_labels()[1]:
        ax.axvline(real, color=COLORS["real"], linewidth=2, label="real")
    ax.set(xlabel=label, ylabel="samples")
    ax.locator_params(nbins=4)
    ax.locator_params(axis="y", integer=True)
    legend_above(ax)


def intervals(ax: "Axes", table: pd.DataFrame, model: str) -> None:
    """Draw a row for each entry: a bar for the middle 95% of the samples, and the real value."""
    rows, color = np.arange(len(table)), color_of(model)
    ax.hlines(rows, table["null_low"], table["null_high"], color, linewidth=9, alpha=0.35)
    ax.plot(table["null_mean"], rows, "|", color=color, markersize=11, mew=1.5, label=model)
    ax.plot(table["real"], rows, "o", color=COLORS["real"], label="real")
    ax.set_yticks(rows, _names(table.index))
    ax.set_ylim(len(rows) - 0.5, -0.5)
    ax.locator_params(axis="x", nbins=4)
    legend_above(ax)


def _curve(ax: "Axes", table: pd.DataFrame, label: str, model: str) -> None:
    x, color = table.index.to_numpy(), color_of(model)
    ax.fill_between(x, table["null_low"], table["null_high"], color=color, alpha=0.22, linewidth=0)
    ax.plot(x, table["null_mean"], color=color, label=model)
    ax.plot(x, table["real"], "o-" if len(x) <= 30 else "-", color=COLORS["real"], label="real")
    if x.dtype.kind in "iuf" and x.min() >= 0 and x.max() > 8 * np.median(x) > 0:
        ax.set_xscale("symlog", linthresh=x[x > 0].min(), linscale=0.4)
    ax.set(xlabel=literal(table.index.name or ""), ylabel=label)
    legend_above(ax)


def by_name(ax: "Axes", table: pd.DataFrame, model: str) -> None:
    """Draw `intervals` for entries of any units, each in its own standard deviations."""
    label = "distance from the null mean (s.d.)"
    if len(table) > MOST_ROWS:
        label += f"\nthe {MOST_ROWS} farthest of {len(table):,}"
        table = table.iloc[np.argsort(-table["z"].abs().fillna(0).to_numpy())[:MOST_ROWS]]
    values = table[["real", "null_mean", "null_low", "null_high"]].sub(table["null_mean"], axis=0)
    intervals(ax, values.div(table["null_std"].replace(0, np.nan), axis=0), model)
    ax.set_xlabel(label)


def _two_way(ax: "Axes", tally: Tally, table: pd.DataFrame, label: str, model: str) -> None:
    """Draw a heat map: of ratios for counts, and else of z. A dot marks a finding."""
    from matplotlib import colormaps
    from matplotlib.colors import LogNorm, Normalize

    split = tally.axes[0].nlevels if len(tally.axes) == 2 else 1
    sides = [table.index.droplevel(list(range(split, table.index.nlevels)))]
    sides.append(table.index.droplevel(list(range(split))))
    weight = table["real"].abs() if tally.counts else table["z"].abs()
    kept = [_heaviest(side, weight.fillna(0).to_numpy()) for side in sides]
    row, column = (labels.get_indexer(side) for labels, side in zip(kept, sides, strict=True))
    shown = (row >= 0) & (column >= 0)
    row, column, table = row[shown], column[shown], table[shown]

    values = table["ratio" if tally.counts else "z"].to_numpy()
    with np.errstate(divide="ignore", invalid="ignore"):
        size = np.abs(np.log(values) if tally.counts else values)
    reach = size[np.isfinite(size)].max(initial=np.log(2) if tally.counts else 2)
    norm = LogNorm(*np.exp([-reach, reach])) if tally.counts else Normalize(-reach, reach)
    grid = np.full([len(labels) for labels in kept], np.nan)
    grid[row, column] = values.clip(norm.vmin, norm.vmax)
    colors = colormaps["PuOr_r"].with_extremes(bad="#d9d9d9")
    image = ax.imshow(grid, colors, norm, aspect="auto")
    marked = table["stands"].to_numpy()
    ax.plot(column[marked], row[marked], "o", color="white", mec="black", mew=0.6, markersize=3)

    ax.set_yticks(range(len(kept[0])), _names(kept[0]))
    ax.set_xticks(range(len(kept[1])), _names(kept[1]), rotation=90)
    cut = any(len(labels) < side.nunique() for labels, side in zip(kept, sides, strict=True))
    ax.set_title("• significant" + f"; the {MOST_ROWS} largest" * cut)
    ax.set(ylabel=literal(sides[0].name or ""), xlabel=literal(sides[1].name or ""))
    measure = f"real / {model}" if tally.counts else f"z of the {label} against the {model}"
    bar = ax.figure.colorbar(image, ax=ax, label=measure, format="{x:g}")
    if tally.counts:
        end = float(f"{np.exp(0.8 * reach):.1g}")
        bar.set_ticks([1 / end, 1, end], labels=[f"1/{end:g}", "1", f"{end:g}"])
        bar.minorticks_off()


def _heaviest(labels: pd.Index, weight: np.ndarray) -> pd.Index:
    """Return the distinct labels with the most weight, in their own order."""
    codes, distinct = labels.factorize(use_na_sentinel=False)
    return distinct[np.sort(np.argsort(-np.bincount(codes, weight), kind="stable")[:MOST_ROWS])]


def _is_scale(index: pd.Index) -> bool:
    return index.dtype.kind in "iufM"


def _names(labels: Any) -> list[str]:
    texts = (", ".join(map(str, name)) if isinstance(name, tuple) else str(name) for name in labels)
    return [literal(text if len(text) <= 24 else text[:23] + "…") for text in texts]
