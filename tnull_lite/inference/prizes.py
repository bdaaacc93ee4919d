"""Whether prize winners differ from other nodes of their age."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from tnull_lite.engine.parallel import Seed
from tnull_lite.errors import InputError
from tnull_lite.inference.result import Significance
from tnull_lite.inference.significance import significance
from tnull_lite.network.alignment import by_node
from tnull_lite.network.growing import GrowingNetwork
from tnull_lite.nulls.label_shuffle import LabelShuffle
from tnull_lite.statistics.milestones import Metric


def compare_milestones(
    net: GrowingNetwork,
    scores: Metric | ArrayLike,
    *,
    summary: Callable[..., Any] = np.mean,
    peers: int = 10,
    n_resamples: int = 199,
    alternative: str = "two-sided",
    rng: Seed = 0,
) -> Significance:
    """Compare the milestones' mean score with that of random lists of nodes of the same ages.

    This is a `LabelShuffle` of the prizes. A difference does not say that the score foretold the
    prize, for a prize brings citations too. `identification_rate` looks at the scores of the time.

    Parameters
    ----------
    net : GrowingNetwork
        A network with milestones. `net.with_milestones(ids)` tests any other list.
    scores : Series, DataFrame, array or callable
        The nodes' scores, or a function such as `tn.pagerank` that gives them. A table tests each
        of its columns. A node that lacks any score takes no part, as a winner or as a peer.
    summary : callable
        What to compare in place of the mean, such as `np.median`. It must take `axis=0`.
    peers, n_resamples, alternative, rng
        As in `LabelShuffle` and `significance`.

    Examples
    --------
    >>> net = tn.grow(1000)  # its milestones are its fittest nodes
    >>> tn.compare_milestones(net, net.nodes["fitness"]).pvalue
    0.01
    """
    if net.milestones.empty:
        raise InputError("The network has no milestones. Give it some with net.with_milestones.")
    given = by_node(net, scores(net) if callable(scores) else scores)
    try:
        table = pd.DataFrame(given).astype(float)
    except ValueError as error:
        raise InputError(f"Scores must be numbers ({error}).") from None
    values, scored = table.to_numpy(), table.notna().all(axis=1)
    prize = pd.Series(net.ids.isin(net.milestones), net.ids, float, "milestone").where(scored)
    if not prize.any():
        raise InputError("No milestone has a score, so there is nothing to compare.")

    def measure(sample: GrowingNetwork) -> float | pd.Series:
        value = summary(values[sample.nodes["milestone"] == 1], axis=0)
        return pd.Series(value, table.columns) if given.ndim == 2 else float(value[0])

    null = LabelShuffle(net, prize, peers=peers)
    return significance(measure, null, n_resamples, alternative, rng, n_jobs=1)
