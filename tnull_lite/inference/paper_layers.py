"""Repeating a test with the numbers of layers of the paper's Appendix C."""

from collections.abc import Iterable

import numpy as np

from tnull_lite.engine.parallel import Seed
from tnull_lite.inference.robustness import Robustness, robustness
from tnull_lite.inference.significance import Significance, Statistic
from tnull_lite.nulls.dcm import DCM


def repeat_with_layers(
    statistic: Statistic,
    null: DCM,
    test: Significance,
    layers: Iterable[int] = (100, 1000, 10_000),
    rng: Seed = 0,
) -> Robustness:
    """Return the `robustness` of a test to the number of layers, under names such as "L = 100".

    `test` is that of `statistic` under `null`, a DCM without `within`, and gives the number of
    samples. Layers that make the same null again are not sampled, and get that very test.

    Examples
    --------
    >>> null = tn.DCM(tn.grow(1000), "month")
    >>> test = tn.significance(tn.assortativity, null, 9)
    >>> survey = repeat_with_layers(tn.assortativity, null, test)
    >>> survey.tests["L = 1,000"] is test, survey.same_as
    (True, {'L = 10,000': 'L = 1,000'})
    """
    nulls = {f"L = {count:,}": DCM(null.net, count, null.method) for count in layers}
    known = [name for name, other in nulls.items() if np.array_equal(other.group, null.group)]
    new = {name: other for name, other in nulls.items() if name not in known}
    survey = Robustness({}, {}, {})
    if new:
        survey = robustness(statistic, new, test.n_resamples, test.alternative, rng)
    return Robustness(
        tests={name: survey.tests.get(name, test) for name in nulls},
        same_as=survey.same_as | {name: known[0] for name in known[1:]},
        replaced={name: survey.replaced.get(name, null.replaced) for name in nulls},
    )
