"""Correcting the tests of several chapters together, as one family."""

from collections.abc import Hashable, Mapping

import numpy as np
import pandas as pd

from tnull_lite.inference.significance import compare

FEWEST = 39  # samples with which a two-sided test can reach 5%


def stand_together(table: pd.DataFrame, samples: Mapping[Hashable, np.ndarray]) -> pd.Series:
    """Mark the claims that stand out even among all of them, at 5% for the whole family.

    The correction is by the largest z, as within one test. Chapters draw the same samples from one
    seed, so near twins cost little more than one test. Holm's method would have no power here,
    because no p-value is below 2 / (n + 1).

    Parameters
    ----------
    table : DataFrame
        A row for each claim that was tested, whatever came of it, with `real`, `margin` and `p`.
    samples : mapping
        The null distribution of each claim that has one, by its label in `table`. Any other claim
        is an estimate, which takes part as the standard normal score that has its p-value.
    """
    from scipy.special import ndtri

    n = min((len(values) for values in samples.values() if len(values) >= FEWEST), default=999)
    drawn = pd.DataFrame(np.random.default_rng(0).normal(size=(n, len(table))), None, table.index)
    real, margin = -ndtri(table["p"].astype(float) / 2), pd.Series(0.0, table.index)
    for claim, values in samples.items():
        drawn[claim] = np.asarray(values, float)[:n] if len(values) >= n else np.nan
        real[claim], margin[claim] = table.loc[claim, ["real", "margin"]].astype(float)
    test = compare(real, (row for _, row in drawn.iterrows()), margin=margin)
    return test.table("verdict")["verdict"].isin(["holds", "reversed"])
