"""The exact sampler: which groups get rejection sampling, and how often to sweep the rest."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from tnull_lite.engine import adjacency, rejection, sweep
from tnull_lite.engine.adjacency import DIRECTED, EVENTS, UNDIRECTED
from tnull_lite.engine.groups import Groups
from tnull_lite.engine.intrinsics import aligned

# The pilot looks after these many sweeps: 1, 2, 3, 4, 6, 8, 12 and so on.
CHECKPOINTS = [1, *sorted(base << doublings for base in (2, 3) for doublings in range(12))]
STEPS_PER_SWAP = 4  # about so many steps of a shuffle take as long as one step of a sweep


class ExactSampler:
    """Rewires edges within their groups, with no loop and, unless `repeated`, no pair twice.

    `ends` has a row for each edge, in the order of the groups. `born_at` gives for each node the
    first row of the network that may link to it.
    """

    def __init__(
        self, ends: np.ndarray, born_at: np.ndarray, groups: Groups, directed: bool, repeated: bool
    ) -> None:
        self.groups, self.directed = groups, directed
        self.kind = EVENTS if repeated else DIRECTED if directed else UNDIRECTED
        self.real = np.column_stack((ends.ravel(), _earliest_rows(ends, born_at, groups)))
        self.ends, self.earliest = self.real.T.reshape(2, -1, 2)
        owners = {DIRECTED: ends[:, 0], UNDIRECTED: ends, EVENTS: ends[:0]}[self.kind]
        degree = np.bincount(owners.ravel(), minlength=len(born_at))
        self.address, self.list_length = adjacency.plan_lists(degree)
        self.blocks = self._independent_blocks()
        self.by_rejection = np.zeros_like(groups.free)
        self.both_ends = not groups.oneway.any()  # whether rejection sampling draws both

    def _independent_blocks(self) -> list[slice]:
        """Cut the groups into runs that cannot link the same pair. Short runs stay in the cache."""
        bounds, source = self.groups.bounds, self.ends[:, 0]
        newest = np.maximum.accumulate(np.maximum.reduceat(source, bounds[:-1]))
        oldest = np.minimum.accumulate(np.minimum.reduceat(source, bounds[:-1])[::-1])[::-1]
        is_apart = self.directed & (newest[:-1] < oldest[1:])
        cuts = 1 + np.flatnonzero(is_apart | (self.kind == EVENTS))
        cuts = cuts[np.diff(bounds[cuts] // 20_000, prepend=0) > 0]
        return [slice(*cut) for cut in pairwise([0, *cuts, len(bounds) - 1])]

    def _wirings(self, needed: np.ndarray) -> Iterator[tuple[slice, sweep.Wiring]]:
        """Lay out the real network afresh, in each block that holds a `needed` group."""
        lists, address = aligned(self.list_length, np.int32), self.address.copy()
        for block in (block for block in self.blocks if needed[block].any()):
            bounds = self.groups.bounds[block.start : block.stop + 1]
            stubs = aligned(2 * (bounds[-1] - bounds[0]), adjacency.STUB)
            adjacency.lay_out(stubs, self.real[2 * bounds[0] :], lists, address, self.kind)
            bounds, oneway = 2 * (bounds - bounds[0]), self.groups.oneway[block].astype(np.int64)
            work = np.empty((4, np.diff(bounds).max()), np.uint32)
            counts = np.zeros((2, len(oneway)), np.int64)
            yield block, sweep.Wiring(stubs, lists, bounds, oneway, self.kind, work, counts)

    def draw(self, sweeps: np.ndarray, rng: np.ndarray) -> np.ndarray:
        """Draw a sample with these sweeps. Return the targets, after the sources if undirected."""
        sides = slice(1 if self.directed else 0, 2)
        ends = self.ends.T[sides].astype(np.int64, order="F" if self.both_ends else "C")
        for block, wiring in self._wirings(sweeps):
            sweep.mix(wiring, np.flatnonzero(sweeps[block]), sweeps[block], rng)
            rows = slice(*self.groups.bounds[[block.start, block.stop]])
            ends[:, rows] = wiring.stubs["node"].reshape(-1, 2).T[sides]
        if self.by_rejection.any():
            budget, seen = rejection.UNLIMITED * self.by_rejection, np.zeros_like(self.address)
            drawn = ends.T.ravel() if self.both_ends else ends[-1]
            rejection.shuffle_until_valid(self._pool, budget, 1, drawn, seen, rng)
        return ends

    def pilot(self, labelled: bool) -> tuple[np.ndarray, np.ndarray]:
        """Return each group's sweeps, and whether they sufficed, from one run with a fixed seed.

        All is settled before any sample is drawn, because to stop on a sample's own state would
        bias it. Groups that are `labelled` are stiffer than whole layers, and get more sweeps.
        """
        groups, rng = self.groups, np.zeros(1, np.uint64)
        size = np.diff(groups.bounds)
        # Counts in a small group are too noisy to trust, so it gets some sweeps in any case.
        cheap = min(40_000 // len(self.ends), 1000)
        least = np.maximum(np.minimum(4000 // size, 20 if labelled else 6), cheap)
        if self.kind != UNDIRECTED:
            self._choose_rejection(STEPS_PER_SWAP * size * np.maximum(least, 5), rng)
        least = np.where(groups.oneway, least, (least + 1) // 2)  # a sweep moves both ends

        swept = groups.free & ~self.by_rejection
        sweeps, mixed = np.zeros_like(size), ~swept
        for block, wiring in self._wirings(swept):
            found = _sweeps_to_mix(wiring, swept[block], least[block], labelled, rng)
            sweeps[block], mixed[block] = found
        return np.maximum(sweeps, cheap) * swept, mixed

    def _choose_rejection(self, budget: np.ndarray, rng: np.ndarray) -> None:
        """Use rejection sampling where it gives three samples in a row, each within the budget."""
        n_moving, source = 1, self.ends[:, 0].copy()
        if self.both_ends:
            marks = np.array([rejection.FIRST_END, rejection.SECOND_END], np.int32)
            n_moving, source = 2, np.tile(marks, len(source))
        bounds = n_moving * self.groups.bounds
        budget *= n_moving * (self.groups.free & (self.groups.oneway | self.both_ends))
        if self.kind == DIRECTED:
            budget *= rejection.self_contained(self.ends, bounds)
        nodes, late = (array[:, -n_moving:].ravel() for array in (self.ends, self.earliest))
        earliest = np.repeat(bounds[:-1], np.diff(bounds)) + n_moving * late
        oldest_first = nodes[np.argsort(earliest, kind="stable")]
        n_born = np.cumsum(np.bincount(earliest, minlength=len(earliest)), dtype=np.int32)
        self._pool = source, oldest_first, n_born, bounds, self.kind == EVENTS
        drawn, seen = np.empty(len(nodes), np.int64), np.zeros_like(self.address)
        rejection.shuffle_until_valid(self._pool, budget, 3, drawn, seen, rng)
        self.by_rejection = budget > 0


def _earliest_rows(ends: np.ndarray, born_at: np.ndarray, groups: Groups) -> np.ndarray:
    """For each end that may move, count the edges of its group from before that node's birth."""
    n, size = len(ends), np.diff(groups.bounds)
    row, group = groups.sort(np.arange(n)), np.repeat(np.arange(len(size)), size)
    first_row = np.where(groups.free, row[groups.bounds[:-1]], n)  # n: no end of it counts as late
    n_old = born_at.searchsorted(first_row, "right")
    n_old = np.column_stack((np.where(groups.oneway, len(born_at), n_old), n_old))
    late = np.flatnonzero(ends >= np.repeat(n_old, size, axis=0))
    own, earliest = group[late // 2], np.zeros(ends.size, np.int32)
    found = np.searchsorted(group * n + row, own * n + born_at[ends.ravel()[late]])
    earliest[late] = found - groups.bounds[own]
    return earliest


def _sweeps_to_mix(
    wiring: sweep.Wiring, running: np.ndarray, least: np.ndarray, labelled: bool, rng: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Sweep the `running` groups until each has mixed or is given up. Return sweeps, and which.

    A group is mixed once the second half of its sweeps removed no more real edges than noise
    would, and its edges changed seven times for each real one that went.
    """
    size, real, mixed = np.diff(wiring.bounds) // 2, wiring.stubs.copy(), ~running
    sweeps, last_change, missing = np.zeros((3, len(size)), np.int64)
    (changes, refusals), missing_after = wiring.counts, {}
    for before, now in pairwise([0, *CHECKPOINTS]):
        changes_before = changes.copy()
        sweep.mix(wiring, np.flatnonzero(running), (now - before) * running, rng)
        last_change[changes > changes_before], sweeps[running] = now, now
        sweep.count_missing(wiring, real, np.flatnonzero(running), missing)
        missing_after[now] = missing.copy()
        if now / 2 not in missing_after:
            continue
        noise = np.sqrt(2 * np.minimum(missing, size - missing) + 1)
        level = (missing - missing_after[now // 2] <= noise) & (changes >= 7 * missing + 16)
        frozen = (changes == 0) & (now >= 64)
        sweeps[running & frozen] = 4
        # A few edges get locked in by the pairs of other groups. A stiff group may just be slow.
        locked = now >= last_change + (2048 if labelled else 96)
        mixed |= running & (level | frozen | locked)
        running = running & ~mixed & (now < np.maximum(256, 4e6 / size))
        if not running.any():
            break
    # Where many swaps change nothing, a few edges lag too little for one run to show, but enough
    # to shift a statistic. `benchmarks/mixing.py` checks this allowance.
    idle = 1 - changes / np.maximum(2 * (2 * size >> wiring.oneway) * sweeps, 1)
    sweeps = np.round(sweeps * np.where(size < 100, 1, (1 + 6 * idle).clip(1, 3)))
    # A single sweep in which nothing is refused is a perfect sample.
    is_easy = (refusals == 0) & (not labelled)
    return np.where(is_easy, 2 + wiring.oneway, np.maximum(sweeps, least)), mixed
