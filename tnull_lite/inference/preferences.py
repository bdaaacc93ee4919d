"""How much likelier an edge is if its two ends are alike, or have met before."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
import scipy

from tnull_lite.engine.parallel import Seed
from tnull_lite.errors import InputError, warn
from tnull_lite.inference import preferences_trades as trading
from tnull_lite.inference.plots import canvas
from tnull_lite.inference.preferences_logit import bound, regress, sandwich
from tnull_lite.inference.preferences_trades import Pairs, Term
from tnull_lite.inference.style import COLORS, literal
from tnull_lite.network.growing import GrowingNetwork
from tnull_lite.network.memberships import Column, memberships
from tnull_lite.network.periods import cut_periods
from tnull_lite.nulls.layers import cut

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_PARTS = 300


@dataclass(frozen=True, repr=False, eq=False)
class Preferences:
    """The result of `preferences`. Its 95% intervals and its p-values allow for the margin."""

    _table: pd.DataFrame
    _theta: pd.Series  # the log of each odds ratio, if it is finite
    _covariance: np.ndarray
    _shift: np.ndarray  # twice what doubling the layers adds to each

    def __repr__(self) -> str:
        return repr(self.table())

    def table(self) -> pd.DataFrame:
        """Return `odds_ratio`, `low`, `high` and `p` for each term, or each term in each part."""
        return self._table.copy()

    def trend(self) -> pd.DataFrame:
        """After `period=`: a like table of the factor by which each odds ratio grows in a year."""
        if self._theta.index.names[-1] != "period":
            raise InputError("A trend needs a fit with period=, such as period=10.")
        slopes = {}
        for term, theta, covariance, shift in self._by_term():
            year, weight = theta.index.get_level_values(1).to_numpy(), 1 / np.diag(covariance)
            year = year - np.average(year, weights=weight)
            line = weight * year / (weight @ year**2)  # weighted least squares
            slopes[term] = line @ theta, line @ covariance @ line, line @ shift
        table = pd.DataFrame(slopes, range(3), dtype=float).T.reindex(
            self._theta.index.unique("term")
        )
        return _odds(table[0], table[1], table[2])

    def difference(self) -> pd.Series:
        """After `by=` or `period=`: for each term, Wald's p that all parts share one odds ratio."""
        if self._theta.index.nlevels == 1:
            raise InputError("A difference needs a fit with by= or period=.")
        p = pd.Series(np.nan, self._theta.index.unique("term"), name="p")
        for term, theta, covariance, shift in self._by_term():
            steps = np.diff(np.eye(len(theta)), axis=0)
            error = steps @ (covariance + np.outer(shift, shift)) @ steps.T
            wald = steps @ theta @ np.linalg.solve(error, steps @ theta)
            p[term] = scipy.special.chdtrc(len(steps), wald)
        return p

    def _by_term(self) -> Any:
        """Yield what is known of each term that has finite estimates in two parts or more."""
        terms = self._theta.index.get_level_values("term")
        for term in terms.unique():
            at = np.flatnonzero((terms == term) & np.isfinite(self._theta))
            if len(at) > 1:
                yield term, self._theta.iloc[at], self._covariance[np.ix_(at, at)], self._shift[at]

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw a forest plot, or after `period=` a curve for each term, with the intervals."""
        from matplotlib.ticker import LogLocator

        table = self.table()
        over_time = table.index.names[-1] == "period"
        with canvas(ax, 2.4 if over_time else 0.9 + 0.2 * len(table)) as ax:
            (_curves if over_time else _forest)(ax, table)
            axis = ax.yaxis if over_time else ax.xaxis
            axis.set(major_locator=LogLocator(subs=(1, 3)), major_formatter="{x:g}")
            axis.set(minor_formatter="", label_text="odds ratio, with 95% interval")
        return ax


def preferences(
    net: GrowingNetwork,
    same: Column | Sequence[Column] = (),
    *,
    terms: Mapping[str, Callable[..., Any]] | None = None,
    history: str | Sequence[str] = (),
    period: float | None = None,
    by: str | None = None,
    layers: int | str = "auto",
    rng: Seed = 0,
) -> Preferences:
    """Estimate by what factor each term multiplies the odds of an edge, given the other terms.

    Any two edges of a layer that the DCM could make trade their targets are a small experiment:
    did the network choose the wiring that the terms favour? A logistic regression over such trades
    gives odds ratios, from which each node's activity and popularity in that layer cancel. In a
    network of events, every event counts. A term that decides every trade gets a one-sided bound.

    Parameters
    ----------
    net : GrowingNetwork
        Any network.
    same : str, Series or list
        Columns, as in `mixing`. Each term says whether the two ends have a value in common.
    terms : dict, optional
        Functions `f(net, source, target)` by name, from arrays of positions to a number for each
        pair. The odds ratio is that of one unit more.
    history : str or list of str
        What earlier layers hold. "repeat": an edge from the source to the target. "reply": one from
        the target to the source. "closure": edges, in any direction, that link both to one node.
    period, by : float and str, optional
        Give an odds ratio for each period of this many years, or for each value that sources have
        in this column. An undirected edge goes by its newer end, or the one that has a value.
    layers, rng
        As in `DCM`, and the seed that picks the trades. Layers given as a number have no margin.

    Examples
    --------
    >>> net = tn.grow_timing_only(2000)  # its nodes have no preference for their own topic
    >>> tn.preferences(net, same="topic").table().round(1)["odds_ratio"].to_dict()
    {'topic': 1.0}
    """
    named = [(getattr(each, "name", each), trading.shared(net, each)) for each in _listed(same)]
    named += [(name, trading.own(net, function)) for name, function in (terms or {}).items()]
    named += [(name, trading.past(net, name)) for name in _listed(history)]
    model = {str(name): term for name, term in named}
    if not named or len(model) < len(named):
        raise InputError("Name one term or more in same=, terms= or history=, and each only once.")
    index, part_of = _parts(net, pd.Index(list(model), name="term"), period, by)
    layering, rng = cut(net, layers), np.random.default_rng(rng)

    trades = trading.draw(net, layering, rng)
    x = trading.gains(trades, model, part_of, len(index))
    estimate, information, loose = regress(x)
    covariance = sandwich(x, estimate, information, trading.clusters(net, *trades[:2]))
    theta = pd.Series(estimate, index).mask(loose)
    shift = np.zeros(len(index))
    for doubled in layering.doubled() if isinstance(layers, str) else []:
        trades = trading.draw(net, doubled, rng)
        wide, _, lost = regress(trading.gains(trades, model, part_of, len(index)))
        shift += np.where(loose | lost, 0, wide - estimate)  # the sum of two is twice their mean

    table = _odds(theta, np.diag(covariance), shift)
    for column in np.flatnonzero(loose):
        others, copies = np.where(loose, 0, estimate), max(1, 2 * x.shape[0] / net.n_edges)
        table.iloc[column] = bound(x, column, others, copies)
    _name_failures(table["odds_ratio"].isna(), varies=abs(x).sum(axis=0) > 0)
    return Preferences(table, theta, covariance, shift)


def _listed(names: Any) -> list[Any]:
    return list(names) if isinstance(names, list | tuple | pd.Index) else [names]


def _parts(
    net: GrowingNetwork, terms: pd.Index, period: float | None, by: str | None
) -> tuple[pd.Index, Term]:
    """Return the rows of the table, and a function that numbers the part of each pair."""
    if period is not None and by is not None:
        raise InputError("Give period= or by=, not both.")
    if by is None:
        parts, rows = cut_periods(net.time, period)
        kind = np.repeat(np.arange(len(rows)), [run.stop - run.start for run in rows])
    else:
        matrix, parts = memberships(net, by)
        if matrix.sum(axis=1).max() > 1:
            raise InputError(f"by= needs one value for each node, but some have several in {by!r}.")
        kind, unknown = np.full(net.n_nodes, len(parts)), len(parts)
        kind[matrix.nonzero()[0]] = matrix.indices
        parts = parts.astype(object).insert(unknown, "(none)")[: kind.max() + 1].rename(by)
    if len(parts) > MOST_PARTS:
        raise InputError(f"{len(parts):,} periods or values are past the limit of {MOST_PARTS}.")

    def part_of(pairs: Pairs) -> np.ndarray:
        if by is None:
            return kind[pairs.row]
        first = kind[pairs.source]
        return first if net.directed else np.where(first == unknown, kind[pairs.target], first)

    whole = period is None and by is None
    return terms if whole else pd.MultiIndex.from_product([terms, parts]), part_of


def _name_failures(failed: pd.Series, varies: np.ndarray) -> None:
    """Refuse a term that has no estimate at all, and warn of one that lacks it in some parts."""
    hopeless = failed.groupby("term").transform("all")
    names = ", ".join(map(repr, failed.index[hopeless].unique("term")))
    if (hopeless & varies).any():
        raise InputError(
            f"No odds ratio can be estimated for {names}, since the trades cannot tell one term or "
            "part from the others. Leave out a term that repeats another."
        )
    if hopeless.any():
        raise InputError(
            f"No odds ratio can be estimated for {names}, which no trade of targets changes. Too "
            "few pairs have it, or all do, or it belongs to one end alone. To ask whether a kind "
            "of node receives fewer edges, use tn.LabelShuffle."
        )
    if failed.any():
        parts = ", ".join(map(str, failed.index[failed][:5]))
        warn(f"Too few trades to estimate {failed.sum()} of the odds ratios, such as {parts}.")


@np.errstate(over="ignore")
def _odds(theta: pd.Series, variance: Any, shift: Any) -> pd.DataFrame:
    """Extend each interval by the margin, on the side to which thinner layers would move it."""
    error, low, high = np.sqrt(variance), theta - shift.clip(0), theta + (-shift).clip(0)
    logs = {"odds_ratio": theta, "low": low - 1.96 * error, "high": high + 1.96 * error}
    z = np.maximum(low, -high).clip(0) / error
    return np.exp(pd.DataFrame(logs)).assign(p=2 * scipy.special.ndtr(-z))


def _forest(ax: "Axes", table: pd.DataFrame) -> None:
    places, ends = np.arange(len(table)), table[["low", "high"]].to_numpy()
    finite = np.append(ends[(ends > 0) & (ends < np.inf)], 1)
    reach = finite.min() / 1.3, finite.max() * 1.3  # a one-sided bound runs to the edge
    ax.plot(table["odds_ratio"], places, "o", color=COLORS["real"])
    ax.hlines(places, *ends.clip(*reach).T, color=COLORS["real"])
    ax.axvline(1, color=COLORS["guide"], linewidth=0.8)
    ax.set_yticks(places, table.index.to_frame().map(literal).agg(": ".join, axis=1))
    ax.set(xscale="log", xlim=reach, ylim=(len(table) - 0.5, -0.5))


def _curves(ax: "Axes", table: pd.DataFrame) -> None:
    for term, rows in table.replace([0, np.inf], np.nan).groupby("term", sort=False):
        start = rows.index.get_level_values("period")
        (line,) = ax.plot(start, rows["odds_ratio"], "o-", label=literal(term))
        ax.fill_between(start, rows["low"], rows["high"], color=line.get_color(), alpha=0.2, lw=0)
    ax.axhline(1, color=COLORS["guide"], linewidth=0.8)
    ax.set(xlabel="start of the period", yscale="log")
    ax.legend()
