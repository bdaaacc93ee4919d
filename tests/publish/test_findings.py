"""A report's first screen: few findings, distinct ones, and none by luck."""

import numpy as np
import pandas as pd

from tnull_lite.chapter.results import COLUMNS
from tnull_lite.publish.findings import family, headlines, standing


def finding(claim, **values):
    row = dict.fromkeys(COLUMNS, "") | {"claim": claim, "measure": claim, "role": "finding"}
    return row | {"verdict": "holds", "finding": "Yes.", "p": "0.01"} | values


def claims(rows):
    return [row["claim"] for row in rows]


def test_what_the_user_asked_about_comes_first_and_each_topic_once():
    rows = [
        finding("weak", z="2.5"),
        finding("loops", z="90", topic="triangles"),
        finding("triads", z="60", topic="triangles"),
        finding("lower", z="-20"),
        finding("never in the null"),
        finding("prizes", z="4", topic="milestones"),
        finding("own group", odds_ratio="3"),
    ]
    assert claims(headlines(rows)) == ["own group", "prizes", "never in the null", "loops", "lower"]


def test_the_family_holds_every_test_that_could_open_the_report():
    rows = [
        finding("found"),
        finding("not found", verdict="undecided", finding=""),
        finding("odds", odds_ratio="3"),
        finding("pure timing", headline="False"),
        finding("check", role="check"),
        finding("frozen", verdict="cannot be tested", p=""),
    ]
    assert claims(family(rows, is_events=False)) == ["found", "not found", "odds"]
    assert claims(family(rows, is_events=True)) == ["odds"]


def test_noise_seldom_opens_a_report_and_a_strong_effect_does(tmp_path):
    random = np.random.default_rng(0)
    samples = pd.DataFrame(random.normal(size=(199, 15))).rename_axis("sample")
    samples.to_csv(tmp_path / "noise_null.csv")

    def tests(reals):
        return [
            finding("noise", folder=tmp_path, entry=str(k), real=real, margin=0, n_resamples=199)
            | {"finding": "Yes." if abs(real) > 1.96 else ""}
            for k, real in enumerate(reals)
        ]

    reports = [tests(reals) for reals in random.normal(size=(40, 15))]
    assert sum(any(row["finding"] for row in report) for report in reports) >= 15
    assert sum(bool(standing(report)) for report in reports) <= 4
    assert [row["real"] for row in standing(tests([0, 6, 2.1, *[0] * 12]))] == [6]
