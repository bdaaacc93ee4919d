"""The figure of one claim on many datasets."""

import pandas as pd

from tnull_lite.chapter.overview import overview
from tnull_lite.chapter.results import COLUMNS


def drawn(names, *rows, **same):
    blank = dict.fromkeys(COLUMNS, "") | {"general_measure": "the size"} | same
    rows = [
        blank | dict(zip(["title", "verdict", *names.split()], row, strict=True)) for row in rows
    ]
    (ax,) = overview(pd.DataFrame(rows)).axes
    return ax, [line for line in ax.lines if line.get_marker() in ("o", "X")]


def test_values_keep_their_unit_and_each_answer_has_its_own_mark():
    ax, marks = drawn(
        "real null_low null_high",
        ("$x$ and $y$", "holds", "0.5", "0.1", "0.2"),
        ("Lower", "reversed", "0.25", "0.3", "0.4"),
        ("Inside", "undecided", "0.125", "0.1", "0.2"),
        unit="share",
    )
    assert [mark.get_xdata()[0] for mark in marks] == [50, 25, 12.5]
    assert len({(mark.get_marker(), mark.get_markerfacecolor()) for mark in marks}) == 3
    assert ax.get_xlabel() == "the size (%)"
    assert ax.texts[0].get_text() == r"\$x\$ and \$y\$"


def test_counts_of_networks_of_different_sizes_are_multiples_of_the_null():
    ax, marks = drawn(
        "real null_mean null_low null_high",
        ("Large", "holds", "40000", "10000", "9000", "11000"),
        ("Small", "reversed", "10", "20", "15", "25"),
    )
    assert [mark.get_xdata()[0] for mark in marks] == [4, 0.5]
    assert "multiple" in ax.get_xlabel()


def test_an_odds_ratio_has_its_interval():
    ax, (mark,) = drawn("odds_ratio low high", ("One", "holds", "3", "2", "4"))
    assert (mark.get_xdata()[0], list(ax.lines[0].get_xdata())) == (3, [2, 4])
