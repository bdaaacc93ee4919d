"""A logistic regression with no intercept, in which every row of a sparse matrix is a success."""

from typing import Any

import numpy as np
import pandas as pd
import scipy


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


def bound(x: Any, column: int, others: np.ndarray, copies: float) -> list[float]:
    """Return the odds ratio, low, high and p of a column whose entries all have one sign.

    The bound is the value at which that has a chance of 2.5%. One edge may decide all the trades
    that it is in, so that many `copies` count as one.
    """
    gain = x[:, [column]].tocoo()
    if len(np.unique(np.sign(gain.data))) != 1:
        return [np.nan] * 4
    offset, reach = x[gain.row] @ others, 1e4 / abs(gain.data).min()

    def chance(theta: float) -> float:
        return np.exp(scipy.special.log_expit(offset + theta * gain.data).sum() / copies)

    limit = np.exp(scipy.optimize.bisect(lambda theta: chance(theta) - 0.025, -reach, reach))
    p = min(1, 2 * chance(0))
    return [np.inf, limit, np.inf, p] if gain.data[0] > 0 else [0, 0, limit, p]
