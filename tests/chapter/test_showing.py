"""A chapter's figure: its files, and its version for phones."""

import base64
import io

import numpy as np
import pytest
from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.image import imread

from tnull_lite.chapter.showing import show_figure
from tnull_lite.inference.style import STYLE

LONG = "a label that runs on and on, over the whole width of a wide figure"


def three_panels(figure):
    for ax in figure.subplots(1, 3):
        ax.plot([1, 2], [10, 30])
        ax.twinx()


def long_title(figure):
    figure.subplots().set(title=LONG)


def heat_map(figure):
    left, right = figure.subplots(1, 2)
    figure.colorbar(left.imshow(np.eye(8), aspect="auto"), ax=left, label="ratio")
    right.plot([1, 2])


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
    figure, data, metadata = show(three_panels)
    assert pixels_across(data["image/png"]) == 1400
    assert pixels_across(metadata["tnull"]["narrow"]) <= 800
    assert 'width="504pt"' in (tmp_path / "curves.svg").read_text(encoding="utf-8")
    assert b"/MediaBox [ 0 0 504 216 ]" in (tmp_path / "curves.pdf").read_bytes()
    assert [ax.get_subplotspec().rowspan.start for ax in figure.axes] == [0, 1, 2] * 2


@pytest.mark.parametrize("draw", [long_title, heat_map])
def test_on_a_phone_nothing_is_cut_off(show, draw):
    narrow = imread(io.BytesIO(base64.b64decode(show(draw)[2]["tnull"]["narrow"])))
    assert narrow.min() == 0
    assert (narrow[[0, -1]] == 1).all()
    assert (narrow[:, [0, -1]] == 1).all()


def test_a_colour_bar_stays_beside_its_panel(show):
    upper, lower, bar = (ax.get_position() for ax in show(heat_map)[0].axes)
    assert lower.y1 < upper.y0
    assert upper.x1 < bar.x0
    assert (bar.y0, bar.y1) == pytest.approx((upper.y0, upper.y1), abs=0.05)


def test_a_figure_that_fits_a_phone_is_made_once(show):
    assert show(three_panels, width=4)[2]["tnull"].keys() == {"figure", "size", "panels"}
