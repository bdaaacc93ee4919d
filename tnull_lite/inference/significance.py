"""Testing a statistic against a null model."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from copy import deepcopy
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from tnull_lite.engine.parallel import Seed, over_seeds
from tnull_lite.errors import InputError
from tnull_lite.inference.margin import SAMPLES, margin
from tnull_lite.inference.moments import describe
from tnull_lite.inference.per_node import in_real_order, uncited_entries
from tnull_lite.inference.pvalues import ALTERNATIVES
from tnull_lite.inference.result import LEVEL, Significance
from tnull_lite.inference.tally import Collector, Tally
from tnull_lite.network.growing import GrowingNetwork
from tnull_lite.nulls.model import NullModel
from tnull_lite.settings import Settings

type Statistic = Callable[[GrowingNetwork], Any]
type Parts = Mapping[Hashable, Any]


def significance(
    statistic: Statistic,
    null: NullModel,
    n_resamples: int = 199,
    alternative: str = "two-sided",
    rng: Seed = 0,
    n_jobs: int = -1,
) -> Significance:
    """Compare a statistic of the real network with its values in samples from a null model.

    No layer is thin enough to keep all timing. So unless the layers were given as a number, the
    test also draws 20 samples with layers twice as thick. If that widens the gap between the real
    value and the samples' mean, twice the increase is set aside as the `margin`. A finding that
    needs it gets the `verdict` "may be timing". The p-value is not affected.

    Parameters
    ----------
    statistic : callable
        From a network to a number, an array, a dict, a Series, a DataFrame or a sparse matrix.
        Every label that any network has is tested. An absent one is 0 if all values are whole
        numbers, and otherwise missing, as NaN always is. An array as long as `net.nodes` holds one
        value for each node. If all nodes that are never cited share one score, as they do in
        PageRank, those nodes get no z and no p.
    null : NullModel
        Such as `DCM(net)`.
    n_resamples : int
        The number of samples. A two-sided test at 5% needs at least 39.
    alternative : {"two-sided", "greater", "less"}
        On which side of the samples the real value would be a surprise.
    rng : int or Generator, optional
        The seed. The k-th sample depends on it and on k alone, not on the workers.
    n_jobs : int
        The number of threads, or -1 for one on each core. `joblib.parallel_config` can choose
        processes or a Dask cluster instead.

    Examples
    --------
    >>> tn.significance(tn.feed_forward_loops, tn.DCM(tn.grow(1000, copying=0.5)), 99).pvalue
    0.02
    """
    options = n_resamples, alternative, rng, n_jobs
    return significance_each(lambda net: {"whole": statistic(net)}, null, *options)["whole"]


def significance_each(
    statistics: Callable[[GrowingNetwork], Parts],
    null: NullModel,
    n_resamples: int = 199,
    alternative: str = "two-sided",
    rng: Seed = 0,
    n_jobs: int = -1,
) -> dict[Hashable, Significance]:
    """Run several tests on one set of samples, and return them by name.

    `statistics` returns a dict, and each of its values is tested on its own, just as
    `significance` would test it. The other parameters are those of `significance`.

    Examples
    --------
    >>> def both(net):
    ...     return {"loops": tn.feed_forward_loops(net), "lags": tn.lag_distribution(net)}
    >>> list(tn.significance_each(both, tn.DCM(tn.grow(500)), 9))
    ['loops', 'lags']
    """
    n_resamples = Settings.checked(n_resamples=n_resamples).n_resamples
    if not isinstance(null, NullModel):
        raise InputError(f"A test needs a null model, such as tn.DCM(net), not {null!r:.60}.")
    net = null.net
    first = statistics(net)
    if not isinstance(first, Mapping):
        raise InputError(f"statistics must return a dict of named values, not {first!r:.60}.")
    real = deepcopy(dict(first))
    if arrays := [name for name in first if isinstance(first[name], np.ndarray)]:
        second = statistics(net)
        if any(np.may_share_memory(first[name], second[name]) for name in arrays):
            n_jobs = 1  # the statistic reuses an array, which threads would overwrite in turn

    def measure(sample: GrowingNetwork) -> Parts:
        return {name: in_real_order(part, sample, net) for name, part in statistics(sample).items()}

    tallies = _tallies(real, simulate(measure, null, n_resamples, rng, n_jobs))
    tests = {name: _test(real[name], tallies[name], alternative, null) for name in real}
    return with_margins(tests, measure, null, rng, n_jobs)


def simulate(
    statistic: Statistic, null: NullModel, n_resamples: int = 199, rng: Seed = 0, n_jobs: int = -1
) -> Iterator[Any]:
    """Yield the statistic of each sample in turn. It takes the parameters of `significance`.

    Examples
    --------
    >>> list(tn.simulate(lambda sample: sample.n_nodes, tn.DCM(tn.grow(500)), 3))
    [500, 500, 500]
    """
    return over_seeds(lambda seed: statistic(null.sample(seed)), n_resamples, rng, n_jobs)


def compare(
    real: Any,
    simulated: Iterable[Any],
    alternative: str = "two-sided",
    null: NullModel | None = None,
    *,
    margin: Any = 0.0,
) -> Significance:
    """Make the result of `significance` from a real value and simulated values of any origin.

    If the values come from a null model, give it as `null`. This draws no samples, so it cannot
    find a `margin`, but it takes one that is known: a number, or a Series by label.

    Examples
    --------
    >>> tn.compare(10, [1, 2, 3], "greater").pvalue
    0.25
    """
    real = deepcopy(real)
    tallies = _tallies({"whole": real}, ({"whole": value} for value in simulated))
    test = _test(real, tallies["whole"], alternative, null)
    return replace(test, _samples=test._samples.assign(margin=margin).fillna({"margin": 0}))


def with_margins(
    tests: dict[Hashable, Significance], measure: Statistic, null: NullModel, rng: Seed, n_jobs: int
) -> dict[Hashable, Significance]:
    """Add its margin to each test, unless none has the samples or the freedom for a finding."""
    can_find = any(test.testable and 1 / (test.n_resamples + 1) <= LEVEL for test in tests.values())
    if not (can_find and null.doubled):
        return tests
    drawn = chain(*(simulate(measure, model, SAMPLES, rng, n_jobs) for model in null.doubled))
    thick = _tallies({name: test.statistic for name, test in tests.items()}, drawn)
    result = {}
    for name, test in tests.items():
        margins = margin(test._samples, describe(thick[name]), null)
        result[name] = replace(test, _samples=test._samples.assign(margin=margins))
    return result


def _tallies(real: Parts, simulated: Iterable[Parts]) -> dict[Hashable, Tally]:
    collectors = {name: Collector(part) for name, part in real.items()}
    for parts in simulated:
        for name, collector in collectors.items():
            collector.add(parts[name])
    return {name: collector.tally() for name, collector in collectors.items()}


def _test(real: Any, tally: Tally, alternative: str, null: NullModel | None) -> Significance:
    if alternative not in ALTERNATIVES:
        raise InputError(f"alternative must be one of {[*ALTERNATIVES]}, not {alternative!r}.")
    statistic = tally.shaped(tally.real) if tally.axes else real
    table: pd.DataFrame = describe(tally).assign(margin=0.0, uncited=False)
    if null is None:
        return Significance(statistic, alternative, tally, table)
    table["uncited"] = uncited_entries(tally, table, null.net)
    about = type(null).__name__, null.words, null.testable
    return Significance(statistic, alternative, tally, table, *about)
