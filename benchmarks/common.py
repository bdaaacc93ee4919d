"""The networks and the clocks that the benchmarks share."""

import os
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache, partial
from timeit import repeat, timeit

import numpy as np
import psutil

import tnull_lite as tn
from tnull_lite.io.datasets import describe

N_NODES, N_EDGES = 449_935, 4_672_812
TNULL = [sys.executable, "-c", "import sys, tnull_lite.commands.cli as c; sys.exit(c.main())"]


@cache
def synthetic(share):
    """A synthetic network of this share of the paper's size, with 87 milestones."""
    net = tn.grow(round(share * N_NODES), references=N_EDGES / N_NODES)
    return net.with_milestones(np.random.default_rng(0).choice(net.milestones, 87, replace=False))


def networks(quick, names=("hepth", "scotus")):
    """Yield the large synthetic network, and those of the real ones that are on this machine."""
    yield (
        ("a tenth of the paper's size", synthetic(0.1)) if quick else ("paper's size", synthetic(1))
    )
    yield from ((name, tn.load(name)) for name in names if describe(name).available)


def seconds(function, *args, runs=3, **options):
    """The best of a few runs, of which the first may have to compile."""
    return min(repeat(partial(function, *args, **options), number=1, repeat=runs))


def in_turns(*functions, runs, timer=time.process_time):
    """The best time of each, by default on the CPU. They take turns, to share any slow spell."""
    once = partial(timeit, number=1, timer=timer)
    return np.min([[once(each) for each in functions] for _ in range(runs)], axis=0)


def command(*words, variables=None):
    """Run a command. Return its seconds, its output, and its processes' peak memory in GiB."""
    start, peak = time.perf_counter(), 0
    environment = os.environ | {name: str(value) for name, value in (variables or {}).items()}
    with (
        tempfile.TemporaryFile("w+", encoding="utf-8") as output,  # a pipe could fill up
        psutil.Popen(list(map(str, words)), stdout=output, env=environment) as process,
    ):
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.05 if time.perf_counter() < start + 20 else 0.25)  # to look takes time too
        took = time.perf_counter() - start
        output.seek(0)
        if process.returncode:
            raise RuntimeError(f"{words} failed:\n{output.read()}")
        return took, output.read(), peak / 2**30


def row(task, network, ours, peer="", theirs=None, target="", note=""):
    return dict(
        task=task, network=network, ours=ours, peer=peer, theirs=theirs, target=target, note=note
    )
