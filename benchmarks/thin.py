"""A sample in the default, thin layers, against one in the paper's 100."""

import tnull_lite as tn
from benchmarks.common import in_turns, networks, row

NAMES = ("hepth", "scotus", "rfc", "arxiv", "trend", "films", "nberwp", "collegemsg")


def rows(quick):
    for name, net in networks(quick, NAMES):
        thin, paper = tn.DCM(net), tn.DCM(net, 100)
        ours, theirs = in_turns(thin.sample, paper.sample, runs=15)
        note = f"{thin.layers:,} layers; drawn {thin.sampling}"
        yield row("exact sample, default layers", name, ours, "L = 100", theirs, "0.67x", note)
