"""Showing a finished figure in a notebook and on a phone, and keeping it as files."""

import base64
import io
from pathlib import Path
from typing import Any

import numpy as np
from IPython import display
from matplotlib import rc_context
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

DPI = 200
FITS_A_PHONE = 4.0  # inches: a screen of 390 px then shows 9 points as 11 px
NARROW = 3.8


def show_figure(figure: Figure, alt: str, folder: Path, name: str) -> None:
    """Display a figure with its alt text, and save it as PDF and SVG."""
    data, metadata = as_output(figure, alt, [folder / f"{name}.pdf", folder / f"{name}.svg"])
    metadata["tnull"]["figure"] = name
    display.display(data, metadata=metadata, raw=True)


def as_output(figure: Figure, alt: str, files: list[Path]) -> tuple[dict[str, str], dict[str, Any]]:
    """Return the data and the metadata of a figure as a cell's output, and save it to `files`.

    The metadata has a version for phones, and for the slides each panel's edges in pixels.
    """
    about = {"width": round(100 * figure.get_figwidth()), "alt": alt}
    data = {"image/png": _png(figure, files), "text/plain": alt}
    size = [round(length) for length in figure.bbox.size]
    boxes = [box.padded(4) for ax in figure.axes if (box := ax.get_tightbbox())]
    panels = [[box.x0, size[1] - box.y1, box.x1, size[1] - box.y0] for box in boxes]
    ours: dict[str, Any] = {"size": size, "panels": np.round(panels).tolist()}
    if figure.get_figwidth() > FITS_A_PHONE:
        _stack(figure)
        ours["narrow"] = _png(figure, [], bbox_inches="tight")  # a long title must stay whole
    return data, {"image/png": about, "tnull": ours}


def _stack(figure: Figure) -> None:
    """Put the panels under each other, in reading order, at the width of a phone."""
    places = {ax: place for ax in figure.axes if (place := ax.get_subplotspec())}
    order = sorted({place.num1 for place in places.values()})
    rows, *_ = next(iter(places.values())).get_geometry()
    grid = figure.add_gridspec(len(order))
    for ax, place in places.items():
        ax.set_subplotspec(grid[order.index(place.num1)])
    figure.set_size_inches(NARROW, len(order) * figure.get_figheight() / rows)
    ConstrainedLayoutEngine().execute(figure)  # a colour bar finds its place only the second time


def _png(figure: Figure, files: list[Path], **options: Any) -> str:
    """Return the figure as base64, and save it to `files` too, with one layout for them all."""
    figure.set_dpi(DPI)
    FigureCanvasAgg(figure)  # keeps one renderer, and with it the size of each text
    ConstrainedLayoutEngine().execute(figure)
    picture = io.BytesIO()
    # With any layout engine, even "none", savefig draws the figure twice.
    with rc_context({"figure.constrained_layout.use": False}):
        figure.set_layout_engine(None)
        for file in files:
            figure.savefig(file, dpi=DPI)
        figure.savefig(picture, format="png", dpi=DPI, **options)  # last: panels are in its pixels
    return base64.b64encode(picture.getvalue()).decode()
