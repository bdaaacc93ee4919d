"""The few drawings that several chapters make."""

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

import numpy as np

from tnull_lite.inference.plots import color_of, histogram
from tnull_lite.inference.result import Significance
from tnull_lite.inference.style import COLORS, literal
from tnull_lite.network.growing import GrowingNetwork

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def null_histogram(
    ax: "Axes", test: Significance, xlabel: str, entry: Hashable | None = None, model: str = "DCM"
) -> None:
    """Draw `test.plot`'s histogram under another name, so that one chart can hold several."""
    test = test if entry is None else test.only(entry)
    histogram(ax, np.ravel(test.null_distribution), test.table()["real"].iloc[0], xlabel, model)


def band(ax: "Axes", samples: Any, model: str = "DCM", **line: Any) -> None:
    """Draw a curve's mean over the samples, which are rows, and the middle 95% as a band."""
    line = {"color": color_of(model), "label": model} | line
    x, (low, high) = samples.columns.to_numpy(float), samples.quantile([0.025, 0.975]).to_numpy()
    ax.fill_between(x, low, high, color=line["color"], alpha=0.22, linewidth=0)
    ax.plot(x, samples.mean().to_numpy(), **line)


def draw(ax: "Axes", net: GrowingNetwork, title: str = "", colors: Any = "white") -> None:
    """Draw a small network, with time from left to right and forward edges dashed."""
    place, times = np.empty((net.n_nodes, 2)), np.unique(net.birth)
    for column, time in enumerate(times):
        nodes = np.flatnonzero(net.birth == time)
        rows = (len(nodes) - 1) / 2 - net.ids[nodes].argsort().argsort()
        place[nodes, 0], place[nodes, 1] = time, rows + 0.3 * (column % 2)
    ax.scatter(place[:, 0], place[:, 1], s=300, facecolors=colors, edgecolors="black", zorder=2)
    for name, (x, y) in zip(net.ids, place, strict=True):
        ax.text(x, y, literal(name), ha="center", va="center", fontsize=9)
    ax.set_xticks(times, [f"{time:g}" for time in times])
    ax.spines["left"].set_visible(False)
    ax.set(title=title, xlabel="year of birth", yticks=[])
    ax.margins(0.16)
    ax.autoscale_view()
    points = ax.transData.transform(place) @ [1, 1j] * 72 / ax.figure.dpi
    for source, target, forward in zip(net.source, net.target, net.forward, strict=True):
        arrow = {
            "arrowstyle": "-|>" if net.directed else "-",
            "connectionstyle": f"arc3,rad={_bend(points, source, target)}",
            "color": COLORS["CM"] if forward else "#555555",
            "linestyle": "--" if forward else "-",
            "shrinkA": 9,
            "shrinkB": 9,
        }
        ax.annotate("", tuple(place[target]), tuple(place[source]), arrowprops=arrow, zorder=1)


def _bend(points: np.ndarray, source: int, target: int) -> float:
    """Find the gentlest bend that keeps an arrow clear of other nodes, given as complex numbers."""
    bends, t = np.array([0.06, -0.14, 0.2, -0.3, 0.35, -0.45, 0.5]), np.linspace(0, 1, 30)[:, None]
    start, step = points[source], points[target] - points[source]
    curves = start + step * (t - 2j * t * (1 - t) * bends)
    others = np.delete(points, [source, target])
    clearance = np.abs(curves[..., None] - others).min(axis=(0, 2), initial=15)
    return float(bends[clearance.argmax()])
