"""Running one function on many seeds, on this machine's cores or on a Dask cluster."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any

import numpy as np

from tnull_lite.engine import cluster

type Seed = int | np.random.Generator | np.random.SeedSequence | None


def seeds(n: int, rng: Seed) -> Iterator[np.random.SeedSequence]:
    """Yield a seed for each sample. The k-th depends on `rng` and k alone."""
    root = int(np.random.default_rng(rng).integers(2**63))
    return (np.random.SeedSequence(root, spawn_key=(k,)) for k in range(n))


def over_seeds(function: Callable[[Seed], Any], n: int, rng: Seed, n_jobs: int) -> Iterator[Any]:
    """Yield the function's value for each of n seeds in order, with a progress bar if it is slow.

    The work goes to joblib's backend, unless TNULL_SCHEDULER names a Dask scheduler.
    """
    from joblib import Parallel, delayed
    from tqdm import tqdm

    with ExitStack() as stack:
        client = cluster.active_client()
        if not client and (address := os.environ.get("TNULL_SCHEDULER")):
            client = stack.enter_context(cluster.connect(address, timeout=30))
        if client:
            values = cluster.spread(client, function, list(seeds(n, rng)))
        else:
            # The inner loops release the GIL, so threads run side by side and share the network.
            parallel = Parallel(n_jobs, prefer="threads", return_as="generator")
            values = parallel(delayed(function)(seed) for seed in seeds(n, rng))
        yield from tqdm(values, total=n, unit="sample", delay=5, mininterval=1)
