"""This code against the last release, which is taken from git. Each runs in its own process."""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.common import N_NODES, command, row
from tnull_lite.io.datasets import describe

RELEASE = "4402b5c"  # 0.2.0
CHECKOUT = Path(__file__).parents[1]

# Each script prints its CPU seconds, and a result that must be the same in both versions.
START = """
import hashlib, sys, time, timeit, warnings, numpy as np, pandas as pd, tnull_lite as tn
warnings.simplefilter("ignore")
def report(job, runs):
    result = hashlib.sha256(np.asarray(job(), float).tobytes()).hexdigest()
    print(min(timeit.repeat(job, timer=time.process_time, number=1, repeat=runs)), result)
def network(name):
    return tn.grow(int(name), references=10.39) if name.isdigit() else tn.load(name)
"""
RATES = """
net = network(sys.argv[1])
net = net.with_milestones(np.random.default_rng(0).choice(net.ids, 87, replace=False))
report(lambda: tn.identification_rate(net, tn.centralities, [1, 2, 3, 5, 10, 15, 20]), 2)
"""
SAMPLE = """
null = tn.DCM(network(sys.argv[1]), 100)
report(lambda: np.bincount(null.sample(0).target), 5)
"""
LOOPS = """
net = network(sys.argv[1])
report(lambda: tn.feed_forward_loops(net), 9)
"""
HUB = """
k = int(sys.argv[1])
old, hub = np.arange(k), np.full(k, k)
edges = pd.DataFrame({"source": np.r_[hub, old + k + 1], "target": np.r_[old, hub], "time": 2000})
net = tn.GrowingNetwork.from_pandas(edges)
report(lambda: tn.feed_forward_loops(net), 1)
"""
FIRST_USE = """
test = tn.significance(tn.assortativity, tn.DCM(tn.load("rfc")))
test.table(), test.plot()
print(time.process_time(), round(test.statistic, 9))
"""


def clone(commit, folder):
    subprocess.check_call(["git", "clone", "--quiet", "--no-checkout", CHECKOUT, folder])
    subprocess.check_call(["git", "-C", folder, "checkout", "--quiet", "--detach", commit])
    return folder


def rows(quick):
    real = {name: name for name in ("hepth", "scotus", "rfc") if describe(name).available}
    large = "a tenth of the paper's size" if quick else "paper's size"
    networks = {large: N_NODES // 10 if quick else N_NODES} | real
    with tempfile.TemporaryDirectory() as folder:
        versions = {"now": CHECKOUT, "then": clone(RELEASE, Path(folder, "release"))}

        def run(version, *words):
            """Each version starts with an empty folder of compiled code."""
            places = {"PYTHONPATH": versions[version], "NUMBA_CACHE_DIR": Path(folder, version)}
            return command(sys.executable, "-P", "-c", *words, variables=places)

        def compare(task, name, script, argument="", target=""):
            (ours, result), (theirs, expected) = (
                run(version, START + script, argument)[1].split() for version in versions
            )
            if result != expected:
                raise AssertionError(f"{task} on {name}: the two versions differ.")
            return row(task, name, float(ours), RELEASE, float(theirs), target)

        yield compare("README's example, with compiling", "rfc", FIRST_USE, target="2x")
        for name, argument in networks.items():
            yield compare("identification rates, 87 milestones", name, RATES, argument, "1x")
            yield compare("exact sample, L = 100", name, SAMPLE, argument, "1x")
            yield compare("feed-forward loops", name, LOOPS, argument, "1x")
        for k in (5000, 50_000):
            yield compare("feed-forward loops", f"a node with {k:,} edges each way", HUB, k)
