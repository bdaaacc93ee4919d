"""Time and memory as networks grow."""

import pickle
import sys
import tempfile
from pathlib import Path

import tnull_lite as tn
from benchmarks.common import command, row, seconds, synthetic

# A fresh process, so that its memory is that of sampling and not of growing the network.
SAMPLING = """
import pathlib, pickle, sys, timeit, tnull_lite as tn
null = tn.DCM(pickle.loads(pathlib.Path(sys.argv[1]).read_bytes()))
print(min(timeit.repeat(null.sample, number=1, repeat=3)))
tn.significance(lambda sample: sample.n_edges, null, int(sys.argv[2]))
"""


def rows(quick):
    share = 0.1 if quick else 1
    net = synthetic(share)
    per_edge = seconds(tn.DCM(net).sample, runs=5) / net.n_edges
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "net.pickle")
        for size, samples in ((1, 10), (1, 100), (10, 4)):
            net = synthetic(share * size)
            path.write_bytes(pickle.dumps(net))
            _, output, peak = command(sys.executable, "-c", SAMPLING, path, samples)
            note = f"{samples} samples on 2 cores peak at {peak:.2f} GiB"
            target = "0.67x, 8 GiB" if size > 1 else ""
            yield row(
                "exact sample",
                f"{net.n_edges:,} edges",
                float(output),
                "the first size, per edge",
                per_edge * net.n_edges,
                target,
                note,
            )
    synthetic.cache_clear()
