"""A chapter's figure: its files, and its version for phones."""

import base64
import io
from itertools import combinations

import numpy as np
import pytest
from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.image import imread

from tnull_lite.chapter.showing import show_figure
from tnull_lite.inference.style import STYLE

LONG = "a label that runs on and on, over the whole width of a wide figure"


def shared_axis(figure):
    axes = figure.subplots(1, 3, sharey=True)
    for ax in axes:
        ax.plot([1, 2], [10, 30])
    axes[0].set_ylabel("share")


def long_texts(figure):
    ax = figure.subplots()
    for k in range(5):
        ax.plot([f"category {n}" for n in range(6)], np.arange(6) * k, label=f"null model {k}")
    ax.set(title=LONG, xlabel=LONG)
    ax.legend(ncols=5)


def titled_columns(figure):
    axes = figure.subplots(2, 4, sharex=True, sharey="row")
    for k, ax in enumerate(axes[0]):
        ax.plot([1, 2], label=f"the curve of column {k}")
        ax.set_title(f"column {k}")
    figure.legend(loc="outside upper center", ncols=3)


def heat_map(figure):
    ax = figure.subplots()
    figure.colorbar(ax.imshow(np.eye(8), aspect="auto"), ax=ax, label="ratio")
    ax.set_yticks(range(8), [f"Common Control and Measurement {k}" for k in range(8)])


def close_ticks(figure):
    figure.subplots().set(xlim=(0, 0.3), xticks=[0, 0.02, 0.05, 0.2, 0.3])


@pytest.fixture
def show(tmp_path, monkeypatch):
    """Draw and show a figure. Return it as it is left, with the data and metadata of its output."""
    outputs = []
    monkeypatch.setattr(
        "IPython.display.display", lambda data, metadata, raw: outputs.append((data, metadata))
    )

    def draw_and_show(draw, width=7):
        with rc_context(STYLE):
            figure = Figure(figsize=(width, 3))
            draw(figure)
            show_figure(figure, "Some curves", tmp_path, "curves")
        return figure, *outputs.pop()

    return draw_and_show


def pixels_across(png):
    return imread(io.BytesIO(base64.b64decode(png))).shape[1]


def test_the_files_and_the_notebook_get_the_wide_figure_and_phones_a_stack(show, tmp_path):
    figure, data, metadata = show(shared_axis)
    assert pixels_across(data["image/png"]) == 1400
    assert pixels_across(metadata["tnull"]["narrow"]) == 760
    assert 'width="504pt"' in (tmp_path / "curves.svg").read_text(encoding="utf-8")
    assert b"/MediaBox [ 0 0 504 216 ]" in (tmp_path / "curves.pdf").read_bytes()
    assert [ax.get_subplotspec().rowspan.start for ax in figure.axes] == [0, 1, 2]
    assert all(ax.get_ylabel() == "share" and ax.get_yticklabels() for ax in figure.axes)


@pytest.mark.parametrize("draw", [long_texts, titled_columns, heat_map, close_ticks])
def test_on_a_phone_nothing_is_cut_off_or_squeezed(show, draw):
    figure, *_ = show(draw)
    inked, (width, height) = figure.get_tightbbox(), figure.get_size_inches()
    assert 0 <= inked.x0 < inked.x1 <= width
    assert 0 <= inked.y0 < inked.y1 <= height
    panel = figure.axes[0]
    assert panel.bbox.width > 1.3 * figure.dpi
    ticks = [label.get_window_extent() for label in panel.get_xticklabels()]
    assert not any(one.overlaps(other) for one, other in combinations(ticks, 2))


def test_a_panel_without_a_title_stays_under_the_one_that_has_it(show):
    figure, *_ = show(titled_columns)
    specs = [ax.get_subplotspec() for ax in figure.axes]
    for upper, lower in zip(specs[:4], specs[4:], strict=True):
        assert (lower.rowspan.start, lower.colspan) == (upper.rowspan.stop, upper.colspan)


def test_a_figure_that_fits_a_phone_is_made_once(show):
    assert show(shared_axis, width=4)[2]["tnull"].keys() == {"figure", "panels"}
