"""Whether a DCM leaves a network room to move, and whether its sampler has mixed."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from tnull_lite.engine.parallel import Seed, over_seeds
from tnull_lite.errors import InputError
from tnull_lite.nulls.dcm import DCM
from tnull_lite.statistics.structure import edges_kept


@dataclass(frozen=True)
class Diagnosis:
    """The result of `diagnose`.

    Attributes
    ----------
    free : float
        The share of real edges seen to be free to move: at least one sample lacks them.
    real_left, real_left_long : float
        The mean share of real edges that a sample has, and the same after ten times the sweeps.
    testable : bool
        Whether a sample replaces at least a tenth of the edges. If not, the null model all but
        repeats the network, and every verdict is "cannot be tested".
    mixed : bool
        False if the longer runs keep fewer real edges, by a one-sided t-test at 0.1%.
    n_resamples : int
        The number of runs of each length.
    """

    free: float
    real_left: float
    real_left_long: float
    testable: bool
    mixed: bool
    n_resamples: int


def diagnose(null: DCM, rng: Seed = 0) -> Diagnosis:
    """Check a CM, DCM or NDCM on its network, before trusting a test against it.

    It compares ordinary samples with samples that get ten times the sweeps: 40 of each for a small
    network, down to 3 for a large one. Layers drawn by rejection sampling need no sweeps.

    Examples
    --------
    >>> net = tn.grow(500)
    >>> tn.diagnose(tn.DCM(net, layers=20)).mixed
    True
    >>> tn.diagnose(tn.DCM(net, layers=20, sweeps=1)).mixed
    False
    """
    from scipy.special import stdtrit

    if not isinstance(null, DCM):
        raise InputError(f"diagnose needs a CM, DCM or NDCM, not {null!r}.")
    net, random = null.net, np.random.default_rng(rng)
    n = int(np.clip(2_000_000 // net.n_edges, 3, 40))

    def measure(seed: Seed, effort: int) -> np.ndarray:
        return edges_kept(net, null.sample(seed, effort=effort))

    runs = (over_seeds(partial(measure, effort=effort), n, random, -1) for effort in (1, 10))
    kept = np.array([list(run) for run in runs])
    short, long = kept.sum(axis=2)
    margin = stdtrit(2 * n - 2, 0.999) * np.sqrt((short.var(ddof=1) + long.var(ddof=1)) / n)
    return Diagnosis(
        free=float(1 - kept.all(axis=(0, 1)).mean()),
        real_left=float(short.mean() / net.n_edges),
        real_left_long=float(long.mean() / net.n_edges),
        testable=null.testable,
        mixed=bool(null.method == "stubs" or short.mean() - long.mean() <= margin),
        n_resamples=n,
    )
