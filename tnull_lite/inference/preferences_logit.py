"""A logistic regression with no intercept, in which every row of a sparse matrix is a success."""

from typing import Any

import numpy as np
import pandas as pd
import scipy

from tnull_lite.inference.preferences_trades import PARTNERS


def regress(x: Any) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the coefficients, their information, and which of them the rows do not pin down."""
    kind = pd.factorize(x @ np.random.default_rng(0).normal(size=x.shape[1]))[0]
    count, example = np.bincount(kind), np.empty(kind.max() + 1, int)
    example[kind] = np.arange(len(kind))
    x = x[example]  # equal rows are taken together, and most terms leave only a few kinds
    size = count @ x**2
    ridge = 1e-12 * np.where(size > 0, size, 1)  # it only keeps undetermined coefficients finite
    theta = np.zeros(x.shape[1])
    for _ in range(100):  # Newton's method
        miss = scipy.special.expit(-(x @ theta))
        slope = (count * miss) @ x - ridge * theta
        information = (x.T * (count * miss * (1 - miss)) @ x).toarray() + np.diag(ridge)
        step = np.linalg.solve(information, slope)
        theta += step
        if slope @ step < 1e-12:
            break
    return theta, information, np.diag(np.linalg.inv(information)) * ridge > 1e-3


def sandwich(
    x: Any, theta: np.ndarray, information: np.ndarray, clusters: list[tuple[int, np.ndarray]]
) -> np.ndarray:
    """Return the covariance of the coefficients, given that rows of one cluster are dependent.

    Each way of clustering has a sign, and lists for each row the clusters that it belongs to.
    """
    scores = (x * scipy.special.expit(-(x @ theta))[:, None]).tocsr()
    excess = -information - (scores.T @ scores).toarray()  # the clusters count each row twice
    for sign, labels in clusters:
        starts = np.arange(0, labels.size + 1, labels.shape[1])
        members = scipy.sparse.csr_array((np.ones(labels.size), labels.ravel(), starts))
        sums = members.T @ scores
        excess += sign * (sums.T @ sums).toarray()
    size, axes = scipy.linalg.eigh(excess, information)
    return axes * (1 + size.clip(min=0)) @ axes.T  # never surer than with independent rows


def bound(gain: np.ndarray, offset: np.ndarray) -> float:
    """Return the least coefficient at which rows that all favour it have a chance of 2.5%.

    A row counts for little, since one edge may decide all the trades that it takes part in.
    """

    def surprise(theta: float) -> float:
        return scipy.special.log_expit(offset + theta * gain).sum() / (2 * PARTNERS) - np.log(0.025)

    reach = 1e4 / gain.min()
    return scipy.optimize.brentq(surprise, -reach, reach, maxiter=500)
