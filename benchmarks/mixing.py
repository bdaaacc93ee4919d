"""Whether samples have mixed: beside those of far longer runs, with no rejection sampling."""

from functools import partial

import numpy as np
from joblib import Parallel, delayed
from scipy import stats

import tnull_lite as tn
from benchmarks.common import networks, row, seconds


def measure(null, effort, seed):
    sample = null.sample([effort, seed], effort=effort)
    r, tau = tn.pagerank_agreement(sample)
    kept = tn.edges_kept(null.net, sample).mean()
    return kept, r, tau, tn.assortativity(sample), tn.feed_forward_loops(sample)


def rows(quick):
    for name, net in networks(quick, ("hepth", "scotus", "rfc", "copying", "nberwp", "collegemsg")):
        n = 10 if net.n_edges > 10**6 or quick else 50
        for layers in ("auto", 100, 1):
            null = tn.DCM(net, layers)
            # Effort does not change rejection sampling, so the long runs sweep every layer.
            swept = tn.DCM(net, layers, sweeps=max(20, round(null.sweeps.mean())))
            short, long = (
                np.array(
                    Parallel(-1, prefer="threads")(
                        map(delayed(partial(measure, model, effort)), range(n))
                    )
                )
                for model, effort in ((null, 1), (swept, 10))
            )
            note = (
                f"real edges left {short[:, 0].mean():.3%} and {long[:, 0].mean():.3%}; "
                f"least p {stats.ttest_ind(short, long).pvalue.min():.3f}; {n} samples each"
            )
            yield row(f"exact sample, layers={layers!r}", name, seconds(null.sample), note=note)
