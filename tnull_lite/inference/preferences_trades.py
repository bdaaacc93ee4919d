"""The trades of targets that the DCM could make, and the terms that describe their pairs."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import scipy

from tnull_lite.engine.arrays import is_simple, newer_first
from tnull_lite.engine.closure import share_a_partner
from tnull_lite.engine.groups import Groups
from tnull_lite.engine.values import share_a_value
from tnull_lite.errors import InputError
from tnull_lite.network.growing import GrowingNetwork
from tnull_lite.network.memberships import Column, memberships
from tnull_lite.nulls.layers import STRAY, Layering
from tnull_lite.nulls.within import label_edges

PARTNERS = 10  # each edge is offered this many trades, or fewer if that would pass MOST_TRADES
MOST_TRADES = 1_600_000


class Pairs(NamedTuple):
    """Edges, real or possible: their ends, their rows, and how many edges precede their layer."""

    source: np.ndarray
    target: np.ndarray
    row: np.ndarray
    earlier: np.ndarray


type Term = Callable[[Pairs], Any]


def draw(net: GrowingNetwork, layering: Layering, rng: np.random.Generator) -> list[Pairs]:
    """Return the two real edges of each trade, and then the two that would replace them.

    A pair that is linked only in a later layer was still there to be chosen. To bar it, as the
    sampler must, would remove the favoured pairs from the comparison, and overstate their odds.
    """
    tail, head, oneway, labels = label_edges(net, None)
    if not oneway.all():  # either end may move
        tail, head = np.where(oneway, [tail, head], rng.permuted([tail, head], axis=0))
    fixed = (layering.layer == STRAY) | (net.forward & (not net.inferred))
    e, f = _partners(Groups.of(layering.layer, [*labels, layering.last], fixed, oneway), rng)
    starts = np.flatnonzero(np.diff(layering.layer, prepend=STRAY - 1))
    sizes = np.diff(starts, append=net.n_edges)
    first, stop = None if net.repeated else _first_links(net), np.repeat(starts + sizes, sizes)
    for _ in range(2):  # each edge in turn must be able to take the other's target
        allowed = tail[e] != head[f]
        if not net.inferred:
            allowed &= net.birth[head[f]] <= net.time[e]
        if first is not None and len(e):
            row = first[tail[e], head[f]]
            allowed &= (row == 0) | (row > stop[e])
        e, f = f[allowed], e[allowed]
    if not len(e):
        raise InputError("No two edges of one layer can trade their targets. Use fewer layers.")
    earlier = np.repeat(starts, sizes)[e]
    ends = [(tail[row], head[other]) for row, other in ((e, e), (f, f), (e, f), (f, e))]
    ends = ends if oneway.all() else [newer_first(*pair) for pair in ends]
    return [Pairs(*pair, row, earlier) for pair, row in zip(ends, (e, f, e, f), strict=True)]


def real(net: GrowingNetwork) -> Pairs:
    """Return the real edges, turned as those of the trades are."""
    tail, head, _, _ = label_edges(net, None)
    return Pairs(tail, head, np.arange(net.n_edges), np.arange(net.n_edges))


def _first_links(net: GrowingNetwork, either_way: bool = False) -> Any:
    """Return a sparse matrix with the row of each pair's first edge, counted from 1."""
    source, target = net.source, net.target
    if both := either_way or not net.directed:
        source, target = newer_first(source, target)
    rows = np.flatnonzero(is_simple(source, target, net.n_nodes))
    first = scipy.sparse.csr_array((rows + 1, (source[rows], target[rows])), (net.n_nodes,) * 2)
    return first + first.T if both else first


def _partners(groups: Groups, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Shuffle each group of edges, and pair each with the next few: in a small group, with all."""
    n = groups.bounds[-1]
    rows, stop = groups.sort(np.arange(n)), np.repeat(groups.bounds[1:], np.diff(groups.bounds))
    for group in np.flatnonzero(groups.free):
        rng.shuffle(rows[groups.bounds[group] : groups.bounds[group + 1]])
    first = np.flatnonzero(np.repeat(groups.free, np.diff(groups.bounds)))[:: 1 + n // MOST_TRADES]
    second = first[:, None] + 1 + np.arange(np.clip(MOST_TRADES // n, 1, PARTNERS))
    inside = second < stop[first, None]
    return rows[np.repeat(first, inside.sum(axis=1))], rows[second[inside]]


def gains(trades: list[Pairs], terms: dict[str, Term], part_of: Term, width: int) -> Any:
    """Return a row for each trade: the terms of its real edges, less those of the other two."""
    n, parts, entries = len(trades[0].row), list(map(part_of, trades)), []
    noise = np.zeros(width)  # what rounding leaves of a term that cancels
    by_term = np.arange(width).reshape(len(terms), -1)
    for columns, (name, term) in zip(by_term, terms.items(), strict=True):
        for sign, pairs, part in zip((1.0, 1.0, -1.0, -1.0), trades, parts, strict=True):
            value = np.asarray(term(pairs))
            is_finite = value.dtype.kind in "biuf" and np.isfinite(value).all()
            if value.shape != (n,) or not is_finite:
                raise InputError(f"The term {name!r} must give one finite number for each pair.")
            rows = np.flatnonzero(value)
            entries.append((sign * value[rows], rows, columns[part[rows]]))
            noise[columns] = 1e-12 * abs(value).max()
    data, *cells = map(np.concatenate, zip(*entries, strict=True))
    x = scipy.sparse.csr_array((data, cells), (n, width))
    x.data[abs(x.data) < noise[x.indices]] = 0
    x.eliminate_zeros()
    return x


def clusters(net: GrowingNetwork, trades: list[Pairs]) -> list[np.ndarray]:
    """Return what trades may have in common: their edges, and then their sources and targets."""
    rows = np.column_stack((trades[0].row, trades[1].row))
    ends = [net.source[rows], net.target[rows]]
    return [rows, *ends] if net.directed else [rows, np.hstack(ends)]


def shared(net: GrowingNetwork, column: Column) -> Term:
    """Whether the two ends have a value of this column in common."""
    start, codes = memberships(net, column).lists
    if (np.diff(start) == 1).all():  # a short cut if each node has just one
        return lambda pairs: codes[pairs.source] == codes[pairs.target]
    return lambda pairs: share_a_value(pairs.source, pairs.target, start, codes)


def own(net: GrowingNetwork, function: Callable[..., Any]) -> Term:
    """A user's function of the two ends."""
    return lambda pairs: function(net, pairs.source, pairs.target)


def past(net: GrowingNetwork, name: str) -> Term:
    """Whether earlier layers link the two ends: in this way, the other way, or through a third."""
    if name not in ("repeat", "reply", "closure"):
        raise InputError(f"history takes 'repeat', 'reply' and 'closure', not {name!r}.")
    if name == "reply" and not net.directed:
        raise InputError("Without directions, a reply is a repeat. Leave 'reply' out of history.")
    if name == "repeat" and not net.repeated:
        raise InputError('No pair is linked twice. To keep every event, read with repeats="keep".')
    if net.dated_by_source:
        raise InputError("Each node makes all its edges at birth, so it has no history to go by.")
    first = _first_links(net, either_way=name == "closure")
    first = first.T.tocsr() if name == "reply" else first

    def linked(pairs: Pairs) -> np.ndarray:
        count = first[pairs.source, pairs.target]
        return (count > 0) & (count <= pairs.earlier)

    def closed(pairs: Pairs) -> np.ndarray:
        degree = np.diff(first.indptr)
        busy = np.where(degree[pairs.source] > degree[pairs.target], pairs.source, pairs.target)
        asked = (busy, pairs.source + pairs.target - busy, pairs.earlier)
        return share_a_partner(np.argsort(busy), asked, (first.indptr, first.indices, first.data))

    return closed if name == "closure" else linked
