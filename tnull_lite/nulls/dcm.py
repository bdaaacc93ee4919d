"""The null models: the CM, the DCM and the NDCM."""

from collections.abc import Hashable
from copy import copy
from functools import cached_property
from numbers import Integral

import numpy as np

from tnull_lite.engine.adjacency import HUB
from tnull_lite.engine.arrays import is_simple, newer_first
from tnull_lite.engine.exact import ExactSampler
from tnull_lite.engine.groups import Groups, numbered
from tnull_lite.engine.parallel import Seed
from tnull_lite.engine.stubs import StubMatcher
from tnull_lite.errors import InputError, warn
from tnull_lite.network.growing import GrowingNetwork
from tnull_lite.nulls.layers import STRAY, Layering, cut
from tnull_lite.nulls.model import NullModel
from tnull_lite.nulls.within import Within, label_edges, within_in_words
from tnull_lite.settings import Settings


class DCM(NullModel):
    """The dynamic configuration model: each node keeps its degrees in each layer of time.

    Parameters
    ----------
    net : GrowingNetwork
        The real network. If its edges have an `end`, each node also keeps its losses in each layer.
        If it is undirected and its two columns share no id, as users and items, no side is mixed.
        Otherwise either end of an undirected edge may move, unless there are 100 edges or more and
        all date from the birth of their newer end. Then each newcomer keeps its edges.
        If it is `repeated`, every event is an edge, and samples may link a pair many times.
    layers : int, "auto", "year", "month", "week", "day" or "date"
        A number L of layers of equal duration, or one for each such period or distinct date. "auto"
        refines the paper's 100 layers as far as the dates allow while samples keep room to move.
    method : {"exact", "stubs"}
        "exact" draws uniformly from the networks with no loop, no repeated pair and no edge to a
        node not yet born. Forward edges of the real network stay. "stubs" is the procedure of Ren
        et al. (2018): match stubs at random in each layer, and discard loops and repeats.
    within : str, list of str, Series or array, optional
        Only edges with the same labels trade ends. Name columns of `net.edges`, or of `net.nodes`
        to label each edge by both its ends. Or give a label, or a row of labels, for each edge:
        a Series is aligned by its index, and an array is in the order of `net.edges`.
    sweeps : int, optional
        The exact sampler's sweeps of each layer. By default a pilot run finds how many each needs.

    Attributes
    ----------
    layers : int
        The number of layers.
    layering, layer_rule : str
        What the layers are, and a phrase for a methods section on how they were chosen.
    layer : ndarray
        The layer of each row of `net.edges`, from 0. A stray edge has -1, and never moves.
    respects_births : bool
        Whether no edge may move to a node that is not yet born.

    Examples
    --------
    >>> null = tn.DCM(tn.grow(2000), layers="year")
    >>> null.layers, tn.indegree(null.sample(rng=0)).equals(tn.indegree(null.net))
    (40, True)
    """

    _timed, _by_nodes = True, False

    def __init__(
        self,
        net: GrowingNetwork,
        layers: int | str = "auto",
        method: str = "exact",
        *,
        within: Within = None,
        sweeps: int | None = None,
    ) -> None:
        if sweeps is not None and not (isinstance(sweeps, Integral) and sweeps >= 0):
            raise InputError(f"sweeps must be a whole number, 0 or more, not {sweeps!r}.")
        self.net, self.method = net, Settings.checked(method=method).method
        self.respects_births = self._timed and self.method == "exact" and not net.inferred
        self._asked = Settings.checked(layers=layers).layers, within, sweeps
        if (slow := self._use(cut(net, layers, self._by_nodes))) > net.n_edges / 100:
            warn(
                f"{slow:,} edges have so few moves that they were still mixing at the end of a "
                "trial run. Use fewer layers, or set sweeps= higher."
            )

    def _use(self, layering: Layering) -> int:
        """Set up the sampler for these layers. Return how many edges the pilot could not mix."""
        net, (_, within, sweeps) = self.net, self._asked
        self._layering = layering
        self.layer, self.layers, self.layering = layering.layer, layering.count, layering.words
        self.layer_rule = layering.rule
        tail, head, oneway, labels = label_edges(net, within, self._timed)
        fixed = (self.layer == STRAY) | (self.respects_births and net.forward)
        groups = Groups.of(self.layer, [*labels, layering.last * self._timed], fixed, oneway)
        # An edge swaps with later ones, and a hub would refuse most of them, so its edges go first.
        at_hub = (np.bincount(tail) > HUB)[tail] & oneway & (not net.repeated)
        self._groups = groups = groups.leading_with(at_hub, net.time)
        self._matcher = StubMatcher(tail, head, groups, net.directed)
        self._sweeps, mixed = (sweeps or 0) * groups.free, np.ones_like(groups.free)
        if self.method == "exact":
            ends = groups.sort(np.stack((tail, head), axis=1, dtype=np.int32))
            born_at = net.time.searchsorted(net.birth) * self.respects_births
            self._sampler = ExactSampler(ends, born_at, groups, net.directed, net.repeated)
            if sweeps is None:
                labelled = within is not None or net.end is not None
                self._sweeps, mixed = self._sampler.pilot(labelled)
        return np.diff(groups.bounds)[~mixed].sum()

    @cached_property
    def doubled(self) -> list[NullModel]:
        """This model with neighbouring layers joined in pairs, in each of the two ways.

        A number of layers is the paper's null model, and is judged as the paper does: without them.
        """
        if isinstance(self._asked[0], int) or self.layers == 1:
            return []
        models: list[NullModel] = []
        for layering in self._layering.doubled():
            model = copy(self)
            vars(model).pop("replaced", None)
            model._use(layering)
            models.append(model)
        return models

    @property
    def testable(self) -> bool:
        """Whether a sample replaces a tenth of the edges. If not, it all but repeats the real."""
        moves_only_edges = type(self).sample is DCM.sample
        return self.replaced >= 0.1 if moves_only_edges else super().testable

    def same_as(self, other: NullModel) -> bool:
        if type(self) not in (DCM, NDCM, CM) or type(other) not in (DCM, NDCM, CM):
            return self is other  # a subclass may draw its samples in its own way
        assert isinstance(other, DCM)
        return (
            (self.method, self.respects_births) == (other.method, other.respects_births)
            and self.net.repeated == other.net.repeated
            and self.net.edges.equals(other.net.edges)
            and self.net.nodes.equals(other.net.nodes)
            and np.array_equal(self.group < 0, other.group < 0)
            and np.array_equal(numbered(self.group), numbered(other.group))
        )

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.layering}, {self.method}, of {self.net}>"

    @property
    def words(self) -> str:
        layers = f" with {self.layering}" if self._timed else ""
        how = "sampled exactly" if self.method == "exact" else "sampled by matching stubs"
        return f"{super().words}{layers}, {how}{within_in_words(self._asked[1])}"

    @property
    def sampling(self) -> str:
        """How the edges are drawn, as a phrase that completes "Samples were drawn ..."."""
        groups, net = self._groups, self.net
        size, fixed = np.diff(groups.bounds), ~groups.free
        if self.method == "stubs":
            discarded = "self-loops" if net.repeated else "self-loops and repeated edges"
            return f"by stub matching, discarding {discarded}"
        shuffled, swept = self._sampler.by_rejection, self._sweeps > 0
        # If no node is at both ends of events, then no shuffle can break a rule.
        never_fails = net.repeated and not np.isin(self._matcher.tail, self._matcher.head).any()
        ways = {"a direct shuffle" if never_fails else "rejection sampling": size[shuffled].sum()}
        ways["Markov chain Monte Carlo"] = size[swept].sum()
        used = [f"by {way} for {_share(n, net)} of the edges" for way, n in ways.items() if n]
        held = f", with {_share(size[fixed].sum(), net)} held fixed" if fixed.any() else ""
        return " and ".join(used) + held if used else "by copying the network, as no edge can move"

    @property
    def group(self) -> np.ndarray:
        """For each edge, a number that it shares with those it may trade with, or -1 if none."""
        free = self._groups.free
        return self._groups.spread(np.where(free, np.arange(len(free)), -1))

    @property
    def sweeps(self) -> np.ndarray:
        """How often each edge is swept: 0 if it is fixed, or drawn by rejection sampling."""
        return self._groups.spread(self._sweeps)

    def sample(self, rng: Seed = None, *, effort: float = 1) -> GrowingNetwork:
        """Draw one randomized network on the same nodes.

        The exact sampler starts from the real network, and lets the edges of each layer trade
        targets, refusing a trade that breaks a rule. `effort` multiplies these sweeps, to check
        that more would change nothing. Where rejection sampling is quicker, a layer is instead
        shuffled afresh until no rule is broken. Each edge keeps its row and its time.
        """
        net, exact = self.net, self.method == "exact"
        state = np.random.default_rng(rng).integers(2**64, size=1, dtype=np.uint64)
        sweeps = np.ceil(effort * self._sweeps).astype(np.int64)
        drawn = self._sampler.draw(sweeps, state) if exact else self._matcher.draw(state)
        ends = [self._groups.unsort(end) for end in drawn]
        ends = [net.source, *ends] if net.directed else ends
        if exact:
            return net.rewired(*ends)
        source, target = ends if net.directed else newer_first(*ends)
        keep = source != target if net.repeated else is_simple(source, target, net.n_nodes)
        return net.rewired(source, target, keep)

    def expected_edges(self, i: Hashable, j: Hashable, layer: int | None = None) -> float:
        """Return Eq. 1: how many edges from id i to id j stub matching makes, before it discards.

        In a layer, that is the stubs out of i times the stubs into j, over the number of edges.
        By default it is summed over all layers. It is no probability, and can exceed one.
        """
        groups = self._groups
        group_layer = groups.sort(self.layer)[groups.bounds[:-1]]
        u, v = self.net.positions([i, j])
        expected = self._matcher.expected(u, v, fixed=group_layer == STRAY)
        return float(expected.sum() if layer is None else expected[group_layer == layer].sum())

    def entropy(self, mean: bool = False) -> float:
        """Return Eq. 3, in nats: the sum over layers of the entropy of an edge's two ends.

        That sum gains a term with each layer, so it grows with L. With `mean=True` the layers
        are averaged instead, weighted by their edges: the freedom left to one edge, which falls.
        """
        net, inside = self.net, self.layer != STRAY
        # Eq. 1 is a product, so the entropies of the two ends add.
        sides = [net.source, net.target] if net.directed else [np.stack((net.source, net.target))]
        total = 0.0
        for ends in sides:
            stubs = (self.layer.astype(np.int64) * net.n_nodes + ends)[..., inside]
            keys, degree = np.unique(stubs, return_counts=True)
            layer = np.unique(keys // net.n_nodes, return_inverse=True)[1]
            share = degree / np.bincount(layer, degree)[layer]
            total -= float((degree / degree.sum() if mean else share) @ np.log(share))
        return total * 2 / len(sides)


def _share(n_edges: int, net: GrowingNetwork) -> str:
    """Write a share of the edges as a percentage, without rounding it to none or all."""
    share = n_edges / net.n_edges
    return "under 1%" if share < 0.01 else "over 99%" if 0.99 < share < 1 else f"{share:.0%}"


class NDCM(DCM):
    """The node-based DCM: its layers hold equal numbers of nodes, not equal times.

    It takes the parameters of `DCM`.

    Examples
    --------
    >>> np.unique(tn.NDCM(tn.grow(500), layers=4).layer)
    array([0, 1, 2, 3], dtype=int32)
    """

    _by_nodes = True


class CM(DCM):
    """The configuration model: each node keeps its final degrees, and time is ignored.

    It takes the parameters of `DCM`, but has one layer.

    Examples
    --------
    >>> bool(tn.CM(tn.grow(500)).sample(rng=0).forward.any())
    True
    """

    _timed, _by_nodes = False, True  # layers by nodes set no stray edges aside

    def __init__(
        self,
        net: GrowingNetwork,
        method: str = "exact",
        *,
        within: Within = None,
        sweeps: int | None = None,
    ) -> None:
        super().__init__(net, 1, method, within=within, sweeps=sweeps)
