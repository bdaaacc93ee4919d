"""The picture of a test, by the shape of its statistic."""

import io

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text

import tnull_lite as tn

NULL = tn.DCM(tn.grow_timing_only(400), 10)
SHAPES = {
    "number": (tn.assortativity, "patches"),
    "curve": (lambda net: tn.neighbor_degree(net, "citing", "bin"), "collections"),
    "names": (tn.tilt, "collections"),
    "nodes": (tn.pagerank, "collections"),
    "counts": (lambda net: tn.mixing(net, "topic"), "images"),
    "pairs": (lambda net: tn.cocitations(net, "topic"), "images"),
    "table": (lambda net: tn.correlations(tn.centralities(net, 50)), "images"),
    "matrix": (lambda net: np.cov(net.lag, net.time), "images"),
}


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    plt.close("all")


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_is_legible_in_one_column_with_embedded_fonts(shape):
    statistic, marks = SHAPES[shape]
    before = dict(plt.rcParams.copy(), backend=None)
    ax = tn.significance(statistic, NULL, 9).plot()
    figure, pdf = ax.figure, io.BytesIO()
    figure.savefig(pdf, format="pdf")
    assert len(getattr(ax, marks))
    assert figure.get_figwidth() == 3.4
    assert figure.get_tightbbox().width <= 3.4
    assert min(text.get_fontsize() for text in figure.findobj(Text) if text.get_text()) >= 7
    assert b"/FontFile2" in pdf.getvalue()
    assert b"/Type3" not in pdf.getvalue()
    assert dict(plt.rcParams.copy(), backend=None) == before


def test_a_heat_map_puts_each_ratio_in_its_cell():
    real = pd.DataFrame([[8, 1, 2], [2, 4, 2]], ["a", "$b$"], ["x", "y", "z"])
    ax = tn.compare(real, [real * 0 + 2] * 3).plot()
    assert np.array_equal(ax.images[0].get_array(), real / 2)
    assert [text.get_text() for text in ax.get_yticklabels()] == ["a", r"\$b\$"]
