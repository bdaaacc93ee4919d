"""How many layers the data support: the L with the shortest description of the network."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import scipy

from tnull_lite.network.growing import GrowingNetwork
from tnull_lite.nulls.layers import layer_of
from tnull_lite.nulls.strays import time_span

# The optimum is sharp, so the grid thins only past 128: four steps to each doubling.
CANDIDATES = [*range(1, 128), *(round(128 * 2 ** (step / 4)) for step in range(29))]


@dataclass(frozen=True, eq=False)
class LayerChoice:
    """The result of `choose_layers`.

    Attributes
    ----------
    layers : int
        The smallest L with the shortest description.
    curve : DataFrame
        For each L that was tried, the bits per edge spent on the degree `histories` and on the
        `wiring` given them, and their `total`.
    """

    layers: int
    curve: pd.DataFrame

    def __repr__(self) -> str:
        return f"<LayerChoice: {self.layers:,} layers, of {len(self.curve)} values tried>"


def choose_layers(net: GrowingNetwork) -> LayerChoice:
    """Find the number of equal layers that describes who is cited in the fewest bits.

    More layers make the degree histories dearer to state, and the wiring given them cheaper. The
    code assumes that in each layer each node has a new popularity, drawn from a Gamma distribution
    with a fitted shape, and is cited at that rate from its birth on. Every L up to 128 is tried,
    then a thinner grid up to 16,384, or until each date has a layer to itself.

    As in the DCM, forward and stray edges take no part, inferred births constrain nothing, and
    every event counts, as do both ends of an undirected edge. The result is the resolution at which
    popularity changes most. It is far too coarse for a test, which would take all finer timing for
    structure.

    Examples
    --------
    >>> choice = tn.choose_layers(tn.grow(2000))
    >>> choice.layers == int(choice.curve["total"].idxmin())
    True
    """
    span = time_span(net)
    inside = (net.time >= span[0]) & (net.time <= span[1]) & ~net.forward
    if not inside.any():
        return LayerChoice(1, pd.DataFrame(0.0, [1], ["histories", "wiring", "total"]))
    code, costs, seen = _Code(net, inside), {}, {}
    for layers in CANDIDATES:
        starts = np.flatnonzero(np.diff(layer_of(code.dates, span, layers), prepend=-1))
        if (cut := starts.tobytes()) not in seen:  # with few dates, many L cut them alike
            seen[cut] = code.length(starts)
        costs[layers] = seen[cut]
        if len(starts) == len(code.dates):
            break
    curve = pd.DataFrame.from_dict(costs, "index", columns=["histories", "wiring"])
    curve = curve.rename_axis("layers") / (np.log(2) * inside.sum())
    curve["total"] = curve.sum(axis=1)
    return LayerChoice(int(curve["total"].round(6).idxmin()), curve)


class _Code:
    """The Gamma-Poisson code for the stubs that a DCM moves, given their times.

    The stubs are sorted by node, and then by `date`.
    """

    def __init__(self, net: GrowingNetwork, inside: np.ndarray) -> None:
        targets = net.arcs()[1]
        node = targets[np.resize(inside, len(targets))]
        self.dates, date = np.unique(net.time[inside], return_inverse=True)
        node, self.date = np.divmod(np.sort(node << 32 | np.resize(date, len(node))), 2**32)
        self.new_node, stubs = np.diff(node, prepend=-1) > 0, np.bincount(self.date)
        birth = np.full(net.n_nodes, -np.inf) if net.inferred else net.birth
        self.entry, self.stubs = np.searchsorted(self.dates, birth)[node], stubs
        self.alive = np.searchsorted(birth, self.dates, "right")
        self.newborn = np.diff(self.alive, prepend=0)
        # A node's exposure is the number of stubs that it would get if all nodes were alike.
        self.exposure = np.r_[0, np.cumsum(stubs / self.alive)]
        self.uniform = stubs @ np.log(self.alive)

    def length(self, starts: np.ndarray) -> tuple[float, float]:
        """Return the nats for histories and for wiring, if layers begin at these dates."""
        cuts = np.r_[starts, len(self.dates)]
        start = starts.repeat(np.diff(cuts))[self.date]  # of each stub's layer
        runs = np.flatnonzero(self.new_node | (start != np.roll(start, 1)))
        degrees = np.diff(runs, append=len(start))  # of each node in each layer
        # For each k, the stubs whose node has had k others before them in the layer.
        repeats = np.bincount(degrees)[:0:-1].cumsum()[::-1]
        # A cohort is the nodes that a layer exposes from one date on: its start, or their birth.
        stubs = np.bincount(np.maximum(self.entry, start), minlength=len(self.dates))
        nodes = self.newborn.copy()
        nodes[starts] = self.alive[starts]
        date = np.flatnonzero(nodes)
        exposure = self.exposure[cuts[np.searchsorted(cuts, date, "right")]] - self.exposure[date]
        nodes, stubs, earlier = nodes[date], stubs[date], np.arange(len(repeats))

        def surprise(log_shape: float) -> float:
            shape = np.exp(log_shape)
            spread = (shape * nodes + stubs) @ np.log1p(exposure / shape)
            return spread - repeats @ np.log1p(earlier / shape)

        fitted = scipy.optimize.minimize_scalar(surprise, bounds=(-12, 12), options={"xatol": 1e-4})
        size = np.add.reduceat(self.stubs, starts)
        total = self.uniform + fitted.fun - size.sum()
        orders = scipy.special.gammaln(size + 1).sum() - repeats @ np.log1p(earlier)
        # Births inside a layer rule out some orders of its stubs.
        wiring = orders + self.uniform + stubs @ np.log(exposure) - size @ np.log(size)
        return total - wiring, wiring
