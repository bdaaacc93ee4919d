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
from tnull_lite.inference.preferences_logit import Fit, bound, fit_lines, fit_logit
from tnull_lite.inference.preferences_trades import Pairs, Term
from tnull_lite.inference.style import COLORS, literal
from tnull_lite.network.growing import GrowingNetwork
from tnull_lite.network.memberships import Column, memberships
from tnull_lite.network.periods import cut_periods
from tnull_lite.nulls.layers import cut

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_PARTS = 300
FEWEST_EDGES = 50  # of a part; with fewer, its variance cannot be estimated


@dataclass(frozen=True, repr=False, eq=False)
class Preferences:
    """The result of `preferences`. Its 95% intervals and its p-values allow for the margin."""

    _table: pd.DataFrame
    _trend: pd.DataFrame | None
    _fit: Fit

    def __repr__(self) -> str:
        return repr(self.table())

    def table(self) -> pd.DataFrame:
        """Return `odds_ratio`, `low`, `high` and `p` for each term, or each term in each part."""
        return self._table.copy()

    def trend(self) -> pd.DataFrame:
        """After `period=`: the yearly factor by which each odds ratio grows, as in `table`."""
        if self._trend is None:
            raise InputError("A trend needs a fit with period=, such as period=10.")
        return self._trend.copy()

    def difference(self) -> pd.Series:
        """After `by=` or `period=`: for each term, Wald's p that all parts share one odds ratio."""
        if self._table.index.nlevels == 1:
            raise InputError("A difference needs a fit with by= or period=.")
        (theta, covariance, shift), terms = self._fit, self._table.index.get_level_values("term")
        error = covariance + np.outer(shift, shift)
        p = pd.Series(np.nan, terms.unique(), name="p")
        for term in p.index:
            steps = np.diff(np.eye(len(theta))[(terms == term) & np.isfinite(theta)], axis=0)
            gaps = steps @ np.nan_to_num(theta)
            wald = gaps @ np.linalg.solve(steps @ error @ steps.T, gaps)
            p[term] = scipy.special.chdtrc(len(gaps), wald) if len(gaps) else np.nan
        return p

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
    by: Column | None = None,
    layers: int | str = "auto",
    rng: Seed = 0,
) -> Preferences:
    """Estimate by what factor each term multiplies the odds of an edge, given the other terms.

    The DCM lets two edges of a layer trade their targets. Each such trade is a small experiment:
    did the network choose the wiring that the terms favour? A logistic regression over the trades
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
        pair. The odds ratio is that of one unit more. In an undirected network the source is the
        newer end, or in a two-mode one the node from the first column.
    history : str or list of str
        What earlier layers hold. "repeat": an edge from the source to the target. "reply": one from
        the target to the source. "closure": edges, in any direction, that link both to one node.
        What happens inside a layer is unseen, so rough dates understate these terms.
    period, by : float and str, optional
        Give an odds ratio for each period of this many years, or for each value that sources have
        in this column. An undirected edge goes by whichever end has a value, the source first. A
        period or value with fewer than 50 edges gets no estimate.
    layers, rng
        As in `DCM`, and the seed that picks the trades. Layers given as a number have no margin.

    Examples
    --------
    >>> net = tn.grow_timing_only(2000)  # its nodes have no preference for their own topic
    >>> tn.preferences(net, same="topic").table().round(1)["odds_ratio"].to_dict()
    {'topic': 1.0}
    """
    if terms and not (isinstance(terms, Mapping) and all(map(callable, terms.values()))):
        raise InputError('terms must give each function a name, as in {"distance": far}.')
    named = [(getattr(each, "name", each), trading.shared(net, each)) for each in _listed(same)]
    named += [(name, trading.own(net, function)) for name, function in (terms or {}).items()]
    named += [(name, trading.past(net, name)) for name in _listed(history)]
    model = {str(name): term for name, term in named}
    if not named or len(model) < len(named):
        raise InputError("Name one term or more in same=, terms= or history=, and each only once.")
    layering, rng = cut(net, layers), np.random.default_rng(rng)
    index, part_of = _parts(net, pd.Index(list(model), name="term"), period, by)

    trades = trading.draw(net, layering, rng)
    x, clusters = trading.gains(trades, model, part_of, len(index)), trading.clusters(net, trades)
    doubled = layering.doubled() if isinstance(layers, str) else []
    others = (trading.draw(net, each, rng) for each in doubled)
    wide = [trading.gains(each, model, part_of, len(index)) for each in others]

    fit = fit_logit(x, wide, clusters)
    table = fit.odds_ratios().set_axis(index)
    for column in np.flatnonzero(np.isnan(fit.theta)).tolist():
        table.iloc[column] = bound(x, column, fit.theta, max(1, 2 * x.shape[0] / net.n_edges))
    _refuse_failures(table["odds_ratio"].isna(), varies=abs(x).sum(axis=0) > 0)
    if index.nlevels == 1:
        return Preferences(table, None, fit)

    part = part_of(trading.real(net))
    small = np.tile(np.bincount(part, minlength=index.levshape[1]) < FEWEST_EDGES, len(model))
    table[small], fit = np.nan, fit._replace(theta=np.where(small, np.nan, fit.theta))
    if len(failed := index[table["odds_ratio"].isna()]):
        parts = ", ".join(map(str, failed[:5]))
        warn(f"Too few trades to estimate {len(failed)} of the odds ratios, such as {parts}.")
    if period is None:
        return Preferences(table, None, fit)
    # The data may cover only a part of a period, so each stands at the mean time of its edges.
    years = np.bincount(part, net.time - np.median(net.time)) / np.bincount(part)
    slopes = fit_lines(x, fit, clusters, years).odds_ratios()[1::2]
    return Preferences(table, slopes.set_axis(index.unique("term")), fit)


def _listed(names: Any) -> list[Any]:
    return list(names) if isinstance(names, list | tuple | pd.Index) else [names]


def _parts(
    net: GrowingNetwork, terms: pd.Index, period: float | None, by: Column | None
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
            raise InputError("by= needs one value for each node, but some nodes have several.")
        kind, unknown = np.full(net.n_nodes, len(parts)), len(parts)
        kind[matrix.nonzero()[0]] = matrix.indices
        parts = parts.astype(object).insert(unknown, "(none)")[: kind.max() + 1]
        name = getattr(by, "name", by)
        parts = parts.rename("by term" if name == "term" else name)  # as a court's sessions are
    if len(parts) > MOST_PARTS:
        raise InputError(f"{len(parts):,} periods or values are past the limit of {MOST_PARTS}.")

    def part_of(pairs: Pairs) -> np.ndarray:
        if by is None:
            return kind[pairs.row]
        first = kind[pairs.source]
        return first if net.directed else np.where(first == unknown, kind[pairs.target], first)

    whole = period is None and by is None
    return terms if whole else pd.MultiIndex.from_product([terms, parts]), part_of


def _refuse_failures(failed: pd.Series, varies: np.ndarray) -> None:
    """Refuse a term that has no estimate in any part."""
    hopeless = failed.groupby("term").transform("all")
    names = ", ".join(map(repr, failed.index[hopeless].unique("term")))
    if (hopeless & varies).any():
        raise InputError(
            f"No odds ratio can be estimated for {names}, since the trades cannot tell one term or "
            "part from the others. Leave out a term that repeats another. If by= and same= name "
            "one column, it needs at least three values."
        )
    if hopeless.any():
        raise InputError(
            f"No odds ratio can be estimated for {names}, which no trade of targets changes. Too "
            "few pairs have it, or all do, or it belongs to one end alone. To ask whether a kind "
            "of node receives fewer edges, use tn.LabelShuffle."
        )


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
