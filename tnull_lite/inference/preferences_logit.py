"""A logistic regression with no intercept, in which every row of a sparse matrix is a success."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import scipy

type Clusters = list[np.ndarray]  # each row's clusters: by edge first, and then by node


class Fit(NamedTuple):
    """The coefficients, which are NaN if undetermined, their covariance and their signed margin."""

    theta: np.ndarray
    covariance: np.ndarray
    shift: np.ndarray

    @np.errstate(over="ignore")
    def odds_ratios(self) -> pd.DataFrame:
        """Extend each interval by the margin, on the side to which thinner layers would move it."""
        theta, error = self.theta, np.sqrt(np.diag(self.covariance))
        low, high = theta - self.shift.clip(min=0), theta - self.shift.clip(max=0)
        logs = {"odds_ratio": theta, "low": low - 1.96 * error, "high": high + 1.96 * error}
        z = np.maximum(low, -high).clip(min=0) / error
        return pd.DataFrame(logs).apply(np.exp).assign(p=2 * scipy.special.ndtr(-z))


def fit_logit(x: Any, wide: list[Any], clusters: Clusters) -> Fit:
    """Fit the rows of `x`, and take the margin from the rows of two doubled layerings, if any."""
    theta, information, loose = _maximise(x)
    shift = np.zeros(len(theta))
    for coarse, _, lost in map(_maximise, wide):
        shift += np.where(loose | lost, 0, coarse - theta)  # the sum of two is twice their mean
    return Fit(np.where(loose, np.nan, theta), _sandwich(x, theta, information, clusters), shift)


def fit_lines(x: Any, periods: Fit, clusters: Clusters, years: np.ndarray) -> Fit:
    """Fit a level and a slope for each term to the rows, since sparse periods' fits are biased.

    The margin is the line through the periods' margins. A refit to doubled layers would weigh the
    periods differently, and so mistake any bend in the curve for timing.
    """
    lines = np.kron(np.eye(x.shape[1] // len(years)), np.vander(years, 2, increasing=True))
    weight = np.diag(periods.covariance) ** -0.5
    shift = np.linalg.lstsq(lines * weight[:, None], periods.shift * weight, rcond=None)[0]
    return fit_logit(x @ scipy.sparse.csr_array(lines), [], clusters)._replace(shift=shift)


def _maximise(x: Any) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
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


def _sandwich(x: Any, theta: np.ndarray, information: np.ndarray, clusters: Clusters) -> np.ndarray:
    """Return the covariance of the coefficients, given that rows which share a node are dependent.

    The scores of a dominant node add up to nearly 0, which would make the fit seem very sure. So it
    is never taken to be surer than with independent edges, or with independent rows.
    """
    scores = (x * scipy.special.expit(-(x @ theta))[:, None]).tocsr()

    def products(labels: np.ndarray) -> np.ndarray:
        starts = np.arange(0, labels.size + 1, labels.shape[1])
        sums = scipy.sparse.csr_array((np.ones(labels.size), labels.ravel(), starts)).T @ scores
        return (sums.T @ sums).toarray()

    by_edge, *by_node = map(products, clusters)
    by_row = (scores.T @ scores).toarray()  # the clusters count each row once too often
    variance, axes = scipy.linalg.eigh(by_edge - by_row, information)
    error = np.sqrt(variance.clip(min=1))
    unit = axes / error  # along these, the variance with independent edges is 1
    variance, turn = np.linalg.eigh(unit.T @ (sum(by_node) - by_edge - by_row) @ unit)
    axes = axes * error @ turn
    return axes * variance.clip(min=1) @ axes.T


def bound(x: Any, column: int, theta: np.ndarray, copies: float) -> list[float]:
    """Return the odds ratio, low, high and p of a column whose entries all have one sign.

    The bound is the value at which that has a chance of 2.5%. Rows that another undetermined
    coefficient could explain are no evidence. One edge may decide all the trades that it is in, so
    that many `copies` count as one.
    """
    rows = x[np.flatnonzero((x != 0) @ np.isnan(theta).astype(int) == 1)]
    gain = rows[:, [column]].tocoo()
    if len(np.unique(np.sign(gain.data))) != 1:
        return [np.nan] * 4
    offset, reach = rows[gain.row] @ np.nan_to_num(theta), 1e4 / abs(gain.data).min()

    def chance(log: float) -> float:
        return np.exp(scipy.special.log_expit(offset + log * gain.data).sum() / copies)

    limit = np.exp(scipy.optimize.bisect(lambda log: chance(log) - 0.025, -reach, reach))
    p = min(1, 2 * chance(0))
    return [np.inf, limit, np.inf, p] if gain.data[0] > 0 else [0, 0, limit, p]
