"""Which findings open a report. Its tests are judged together, as one family."""

from typing import Any

import numpy as np
import pandas as pd

from tnull_lite.inference.family import stand_together

MOST = 5
NUMBERS = ["real", "margin", "p"]
type Row = dict[str, Any]  # of verdicts.csv, with the `folder` that holds it


def family(verdicts: list[Row], is_events: bool) -> list[Row]:
    """Return the tests that may open a report.

    Among events, repeated pairs alone set every other statistic apart from the null model. So
    only the preferences count there, which are fitted together.
    """
    tests = [row for row in verdicts if row["role"] == "finding" and row["p"]]
    tests = [row for row in tests if row["verdict"] != "too few samples"]
    tests = [row for row in tests if row["odds_ratio"] or not is_events]
    return [row for row in tests if row["headline"] != "False"]


def standing(tests: list[Row]) -> list[Row]:
    """Return the findings that still stand when all these tests are corrected together."""
    if not tests:
        return []
    table = pd.DataFrame(tests, columns=NUMBERS).apply(pd.to_numeric)
    sampled = [(place, row) for place, row in enumerate(tests) if row["n_resamples"]]
    stands = stand_together(table, {place: _samples(row) for place, row in sampled})
    return [row for row, still in zip(tests, stands, strict=True) if still and row["finding"]]


def headlines(findings: list[Row]) -> list[Row]:
    """Pick one finding on each topic, and five at most.

    The preferences and the milestones, which the user asked about, come first. The rest follow
    by falling |z|, which only a null model whose samples all agree leaves undefined.
    """

    def rank(row: Row) -> tuple[bool, bool, float]:
        strength = 0 if row["odds_ratio"] else abs(float(row["z"] or "inf"))
        return not row["odds_ratio"], row["topic"] != "milestones", -strength

    by_topic: dict[str, Row] = {}
    for row in sorted(findings, key=rank):
        by_topic.setdefault(row["topic"] or row["measure"], row)
    return list(by_topic.values())[:MOST]


def _samples(row: Row) -> np.ndarray:
    saved = pd.read_csv(row["folder"] / f"{row['claim']}_null.csv", index_col="sample")
    return saved.iloc[:, int(float(row["entry"]))].to_numpy()
