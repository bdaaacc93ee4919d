"""The maximum-entropy probabilities of one layer, fitted on classes of nodes of equal degrees."""

import numpy as np
import pandas as pd
import scipy

from tnull_lite.engine.arrays import group_by
from tnull_lite.errors import InputError
from tnull_lite.network.growing import GrowingNetwork

MAX_CLASS_PAIRS = 50_000_000  # in one layer; the fit holds a few dense matrices of this size


class Classes:
    """The sources, or the targets, of a layer. Node `nodes[n]` is in the class `kind[n]`."""

    def __init__(self, nodes: np.ndarray, degree: np.ndarray, other_degree: np.ndarray) -> None:
        # The other degree matters too, because a node that cites and is cited must skip itself.
        keys, self.kind = np.unique(degree << 32 | other_degree, return_inverse=True)
        self.nodes, self.degree, self.size = nodes, keys >> 32, np.bincount(self.kind)
        self._start, self._members = group_by(self.kind, np.arange(len(nodes)), len(keys))

    def of(self, nodes: np.ndarray) -> np.ndarray:
        """Return the classes of these nodes."""
        return self.kind[np.searchsorted(self.nodes, nodes)]

    def pick(self, classes: np.ndarray, random: np.random.Generator) -> np.ndarray:
        """Return a random member of each of these classes, as a place in `nodes`."""
        return self._members[random.integers(self._start[classes], self._start[classes + 1])]


class FittedLayer:
    """One layer of a `MaxEntropyDCM`.

    Attributes
    ----------
    rows : ndarray
        Its rows of `net.edges`.
    sources, targets : Classes
        Its nodes by class. Each class has a `degree` and a `size`.
    p : ndarray
        The probability that a source of class a cites another node, of class b, is `p[a, b]`.
    """

    def __init__(self, net: GrowingNetwork, rows: np.ndarray) -> None:
        (sources, i, k_out), (targets, j, k_in) = (
            np.unique(end[rows], return_inverse=True, return_counts=True)
            for end in (net.source, net.target)
        )
        _, *both = np.intersect1d(sources, targets, True, return_indices=True)
        also_in, also_out = np.zeros_like(k_out), np.zeros_like(k_in)
        also_in[both[0]], also_out[both[1]] = k_in[both[1]], k_out[both[0]]
        self.rows, self._rows_of = rows, group_by(i, rows, len(sources))
        self.sources = citing = Classes(sources, k_out, also_in)
        self.targets = cited = Classes(targets, k_in, also_out)
        if len(citing.size) * len(cited.size) > MAX_CLASS_PAIRS:
            raise InputError(
                f"A layer has {len(citing.size):,} by {len(cited.size):,} classes of degrees, and "
                f"the limit is {MAX_CLASS_PAIRS:,} pairs of classes. Use more layers."
            )
        self._loops = citing.kind[both[0]], cited.kind[both[1]]
        pairs = self.pairs()
        edges = np.zeros(pairs.shape, np.int32)
        np.add.at(edges, (citing.kind[i], cited.kind[j]), np.int32(1))
        free = _free_pairs(edges, pairs)
        forced = ~free & (edges > 0)
        edges *= free
        pairs *= free
        self.p = _newton(edges, pairs, np.r_[citing.size, cited.size]) * free + forced

    def pairs(self) -> np.ndarray:
        """Count the pairs of different nodes behind each entry of `p`."""
        pairs = np.outer(self.sources.size.astype(float), self.targets.size)
        np.subtract.at(pairs, self._loops, 1)
        return pairs

    def draw(self, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        """Draw edges, self-loops among them. Return a real row of each source, and the targets.

        A pair is linked if it gets any hit of a Poisson number with the mean -log(1 - p). So the
        hits can be drawn for whole classes, and no pair needs a turn of its own.
        """
        rate = -np.log1p(-self.p.clip(max=1 - 1e-16))
        hits = random.poisson(rate * np.outer(self.sources.size, self.targets.size))
        a, b = (classes.repeat(hits[hits > 0]) for classes in hits.nonzero())
        pairs = pd.unique(self.sources.pick(a, random) << 32 | self.targets.pick(b, random))
        source, target = np.divmod(pairs, 2**32)
        start, rows = self._rows_of
        return rows[random.integers(start[source], start[source + 1])], self.targets.nodes[target]

    def expected_forward(self, net: GrowingNetwork) -> float:
        """Return the expected number of edges that are older than one of their ends."""
        source, time = net.source[self.rows], net.time[self.rows]
        born = net.birth[source] <= time
        kind, forward = self.sources.of(source[born]), float(np.count_nonzero(~born))
        # Targets are in order of birth, so each has a longer run of edges before it than the last.
        before = np.searchsorted(time[born], net.birth[self.targets.nodes])
        stops, first = np.unique(before, return_index=True)
        stubs, start = np.zeros(len(self.p)), 0
        for stop, cohort in zip(stops, np.split(self.targets.kind, first[1:]), strict=True):
            stubs += np.bincount(kind[start:stop], minlength=len(stubs))
            classes, sizes = np.unique(cohort, return_counts=True)
            forward += (stubs / self.sources.degree) @ self.p[:, classes] @ sizes
            start = stop
        return forward


def _free_pairs(edges: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """Mark the pairs of classes whose probability the degrees do not force to be 0 or 1.

    A count can change only along a cycle that adds and removes edges in turn.
    """
    can_add, can_remove = map(scipy.sparse.csr_array, (edges < pairs, edges.T > 0))
    moves = scipy.sparse.block_array([[None, can_add], [can_remove, None]])
    part = scipy.sparse.csgraph.connected_components(moves, connection="strong")[1]
    return (part[: len(edges), None] == part[len(edges) :]) & (pairs > 0)


def _newton(edges: np.ndarray, pairs: np.ndarray, size: np.ndarray) -> np.ndarray:
    """Solve for log x and log y, until each node's expected degree is within 1e-9."""
    n, wanted = len(edges), _margins(edges)
    logs = np.log(np.maximum(wanted, 1) / size / np.sqrt(edges.sum() + 1))
    for _ in range(200):
        p = scipy.special.expit(logs[:n, None] + logs[n:])
        spread = pairs * p
        missing = wanted - _margins(spread)
        if np.abs(missing / size).max() < 1e-9:
            return p
        spread *= np.subtract(1, p, out=p)
        step = _newton_step(spread, missing)
        # For a logistic likelihood this damping always makes progress, so no line search is needed.
        reach = np.abs(step[:n]).max() + np.abs(step[n:]).max()
        logs += step * np.log1p(reach) / reach
    raise RuntimeError("The maximum-entropy fit did not converge.")


def _newton_step(spread: np.ndarray, missing: np.ndarray) -> np.ndarray:
    """Solve by conjugate gradients. The Hessian is `spread`, with its margins on the diagonal."""
    # Scaling x up and y down changes nothing, so the Hessian is singular without this excess.
    n, scale = len(spread), 1 / np.sqrt(_margins(spread) * (1 + 1e-7) + 1e-12)

    def times(vector: np.ndarray) -> np.ndarray:
        scaled = scale * vector
        return vector + scale * np.concatenate((spread @ scaled[n:], scaled[:n] @ spread))

    hessian = scipy.sparse.linalg.LinearOperator((len(scale),) * 2, times, dtype=float)
    return scale * scipy.sparse.linalg.cg(hessian, scale * missing, rtol=1e-4)[0]


def _margins(matrix: np.ndarray) -> np.ndarray:
    return np.concatenate((matrix.sum(axis=1), matrix.sum(axis=0)))
