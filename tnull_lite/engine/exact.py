"""The exact sampler: which groups of edges to deal, how often to sweep the rest, and a sample."""

from itertools import pairwise

import numpy as np

from tnull_lite.engine import dealing, sweep
from tnull_lite.engine.compiling import kernel
from tnull_lite.engine.groups import Groups
from tnull_lite.engine.wiring import HEAD, TAIL, Wiring, lay_out

# The pilot looks after these many sweeps. Each is twice the last but one.
CHECKPOINTS = sorted(base << doublings for base in (2, 3) for doublings in range(12))
STEPS_PER_TRADE = 10  # about so many steps of a deal take as long as one step of a sweep


class ExactSampler:
    """Rewires edges within their groups, a block of groups at a time.

    Given `birth`, no edge moves to a node that is not yet born.
    """

    def __init__(
        self,
        source: np.ndarray,
        target: np.ndarray,
        time: np.ndarray,
        birth: np.ndarray | None,
        groups: Groups,
        directed: bool,
    ) -> None:
        self.groups, self.directed = groups, directed
        self.ends = np.empty((len(source), 2), np.int32)
        self.ends[:, 0], self.ends[:, 1] = groups.sort(source), groups.sort(target)
        self.n_nodes = self.ends.max() + 1
        self.entry = np.zeros(self.ends.shape, np.int32)
        if birth is not None:
            _find_entries(self.entry, self.ends, groups.sort(time), birth, groups.bounds, directed)
        self.blocks = self._independent_blocks()
        self.dealt = np.zeros_like(groups.free)

    def _independent_blocks(self) -> list[slice]:
        """Cut the groups into runs that share no source. A short run stays in the cache."""
        bounds, cuts = self.groups.bounds, [0]
        if self.directed:
            newest = np.maximum.accumulate(np.maximum.reduceat(self.ends[:, 0], bounds[:-1]))
            oldest = np.minimum.accumulate(np.minimum.reduceat(self.ends[:, 0], bounds[:-1])[::-1])
            clean = 1 + np.flatnonzero(newest[:-1] < oldest[::-1][1:])
            cuts += list(clean[np.diff(bounds[clean] // 20_000, prepend=0) > 0])
        return [slice(*cut) for cut in pairwise([*cuts, len(bounds) - 1])]

    def _wire(self, block: slice) -> tuple[Wiring, slice]:
        bounds = self.groups.bounds[block.start : block.stop + 1]
        rows = slice(bounds[0], bounds[-1])
        wiring = lay_out(self.ends[rows], self.entry[rows], bounds - bounds[0], self.directed)
        sweep.record_pairs(wiring)
        return wiring, rows

    def draw(self, sweeps: np.ndarray, rng: np.ndarray) -> np.ndarray:
        """Deal a group or sweep it so often. Return the heads, after the tails if undirected."""
        sides = [HEAD] if self.directed else [TAIL, HEAD]
        ends = np.empty((len(sides), len(self.ends)), np.int64)
        slot = np.empty(self.n_nodes, np.uint32)
        for block in self.blocks:
            wiring, rows = self._wire(block)
            if self.dealt[block].any():
                dealing.deal(wiring, dealing.ENDLESS * self.dealt[block], 1, slot, rng)
            sweep.mix(wiring, sweeps[block], self.groups.oneway[block], rng)
            for column, side in zip(ends, sides, strict=True):
                column[rows] = wiring.stubs["node"][side::2]
        return ends

    def pilot(self, deal: bool, thin: bool) -> tuple[np.ndarray, np.ndarray]:
        """Return each group's sweeps, and whether they sufficed, from one run with a fixed seed.

        All is settled before any sample is drawn, because to stop on a sample's own state would
        bias it. With `deal`, a group is dealt, and gets no sweeps, if that is quicker three times
        over. `thin` allows two savings of sweeps, which are safe unless labels stiffen the groups.
        """
        size, free = np.diff(self.groups.bounds), self.groups.free
        sweeps, mixed, rng = np.zeros_like(size), ~free, np.zeros(1, np.uint64)
        # Counts in a small group are too noisy to trust, so it gets some sweeps in any case.
        small = np.minimum(4000 // size, 6 if thin else 20)
        least = np.maximum(small, min(40_000 // len(self.ends), 1000))
        steps, slot = np.zeros_like(size), np.empty(self.n_nodes, np.uint32)
        if deal and self.directed:
            possible = free & dealing.self_contained(self.ends, self.groups.bounds, self.n_nodes)
            steps = possible * STEPS_PER_TRADE * size * np.maximum(least, 5)
        for block in self.blocks:
            wiring, _ = self._wire(block)
            if steps[block].any():
                self.dealt[block] = dealing.deal(wiring, steps[block], 3, slot, rng)
            swept, oneway = free[block] & ~self.dealt[block], self.groups.oneway[block]
            if swept.any():
                sweeps[block], mixed[block] = _sweeps_to_mix(wiring, swept, oneway, thin, rng)
        return np.maximum(sweeps, least) * (free & ~self.dealt), mixed | self.dealt


def _sweeps_to_mix(
    wiring: Wiring, running: np.ndarray, oneway: np.ndarray, thin: bool, rng: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Sweep the `running` groups until each has mixed or is given up. Return sweeps, and which.

    A group is mixed once the second half of its sweeps removed no more real edges than noise
    would, and its edges changed seven times for each real one that went.
    """
    size, real, mixed, missing = np.diff(wiring.bounds), wiring.stubs.copy(), ~running, []
    sweeps, changes, last_change = np.zeros((3, len(size)), np.int64)
    for before, now in pairwise([0, *CHECKPOINTS]):
        changed = sweep.mix(wiring, (now - before) * running, oneway, rng)
        changes += changed
        last_change[changed > 0] = now
        sweeps[running] = now
        missing.append(sweep.count_missing(wiring, real))
        if len(missing) < 3:
            continue
        noise = np.sqrt(2 * np.minimum(missing[-1], size - missing[-1]) + 1)
        level = (missing[-1] - missing[-3] <= noise) & (changes >= 7 * missing[-1] + 16)
        frozen = (changes == 0) & (now >= 64)
        sweeps[running & frozen] = 4
        # In thin layers, a few edges are soon locked in by the pairs of other groups.
        locked = thin & (now >= last_change + 96)
        mixed |= running & (level | frozen | locked)
        running = running & ~mixed & (now < np.maximum(256, 4e6 / size))
        if not running.any():
            break
    # Where many trades are refused, a few edges lag too little for one run to show, but enough to
    # shift a statistic. `benchmarks/mixing.py` checks this margin.
    refused = 1 - changes / np.maximum(2 * size * sweeps, 1)
    return np.round(sweeps * np.where(size < 100, 1, (1 + 6 * refused).clip(1, 3))), mixed


@kernel
def _find_entries(
    entry: np.ndarray,
    ends: np.ndarray,
    time: np.ndarray,
    birth: np.ndarray,
    bounds: np.ndarray,
    directed: bool,
) -> None:
    """For each stub that may move, count the edges of its group from before its node's birth."""
    for group in range(len(bounds) - 1):
        times = time[bounds[group] : bounds[group + 1]]
        n_old = np.searchsorted(birth, times[0], "right")
        for edge in range(bounds[group], bounds[group + 1]):
            for side in range(1 if directed else 0, 2):
                if ends[edge, side] >= n_old:
                    entry[edge, side] = np.searchsorted(times, birth[ends[edge, side]])
