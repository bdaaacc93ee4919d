"""Are planted preferences found at their true size? Run `python -m benchmarks.planted_odds`.

All networks are synthetic, and each trial has its own seed.
"""

import warnings

import numpy as np
import pandas as pd

import tnull_lite as tn
from tests.support.planted import contacts, papers, ties

HISTORY = {"team": 2, "repeat": 6, "reply": 3, "closure": 1.5}


def sizes(grow, column):
    """Planted odds, in small and large networks and in three kinds of layer."""
    for n, trials in ((800, 20), (20_000, 2)):
        for own in (1, 1.5, 4, 10):
            nets = [grow(seed, n, own=own) for seed in range(trials)]
            found = [
                f"{name} {fitted(nets, column, layers=name)['odds_ratio'].mean():.2f}"
                for name in ("auto", "month", "year")
            ]
            yield f"odds of {own}, {n:,} nodes", trials, ", ".join(found)


def fitted(nets, *terms, **options):
    return pd.concat(tn.preferences(net, *terms, **options).table() for net in nets)


def coverage(table, truth=None):
    """Where nodes differ there is no one planted value, so the truth is the mean of all trials."""
    mean = np.exp(np.log(table["odds_ratio"]).mean())
    truth = truth or mean
    covered = (table["low"] <= truth) & (truth <= table["high"])
    return len(table), f"mean {mean:.2f}; intervals cover {truth:.3g} in {covered.mean():.0%}"


def share(p):
    return len(p), f"found in {np.mean(np.array(p) <= 0.05):.0%}"


def intervals():
    def nets(grow=papers, n=1000, **options):
        return (grow(seed, n, **options) for seed in range(100))

    yield "odds of 1", *coverage(fitted(nets(), "field"), 1)
    yield "odds of 4, with hubs", *coverage(fitted(nets(own=4, spread=1.8), "field"), 4)
    yield "odds that differ among nodes", *coverage(fitted(nets(own=3, taste=1), "field"))
    yield "undirected, odds of 3", *coverage(fitted(nets(ties, 300, own=3), "team"), 3)
    two_mode = nets(ties, 300, own=3, two_mode=True)
    yield "two-mode, odds of 3", *coverage(fitted(two_mode, "team"), 3)
    both = fitted(nets(own=4), ["field", "shelf"])
    yield "odds of 4, beside a proxy", *coverage(both.loc["field"], 4)
    yield "the proxy", *coverage(both.loc["shelf"], 1)
    yield "the proxy alone", 1, f"{fitted([papers(0, own=4)], 'shelf')['odds_ratio'].item():.2f}"


def changes():
    planted = {
        "constant odds of 3": (3, 100),
        "odds that grow by 4% a year": (lambda time, field: 1.04 ** (time - 1980), 20),
        "one field at 6, the others at 3": (lambda time, field: np.where(field, 3, 6), 20),
    }
    for name, (own, trials) in planted.items():
        nets = [papers(seed, 1500, own=own) for seed in range(trials)]
        trends = [tn.preferences(net, "field", period=5).trend()["p"].item() for net in nets]
        yield f"a trend, with {name}", *share(trends)
        gaps = [tn.preferences(net, "field", by="field").difference().item() for net in nets]
        yield f"a difference by field, with {name}", *share(gaps)
    small = (papers(seed, 600, own=3) for seed in range(100))
    trends = [tn.preferences(net, "field", period=1).trend()["p"].item() for net in small]
    yield "a trend by single years, with constant odds and 600 nodes", *share(trends)


def history():
    nets = (contacts(seed, own=2, repeat=6, reply=3, closure=1.5) for seed in range(20))
    table = fitted(nets, "team", history=list(HISTORY)[1:])
    for term, truth in HISTORY.items():
        yield f"messages, {term} at {truth}", *coverage(table.loc[term], truth)


def neglect(nets, marked):
    def odds(net):
        cited = marked(net)[net.target]
        return cited.sum() / (~cited).sum()

    tests = [tn.significance(odds, tn.LabelShuffle(*net), 39, n_jobs=1) for net in nets]
    held = np.mean([tn.verdict(test, "less") == "holds" for test in tests])
    ratio = np.mean([test.table()["ratio"] for test in tests])
    return len(tests), f"mean {ratio:.2f}; cited less in {held:.0%}"


def labels():
    planted = {"at half the odds": {"neglect": 0.5}, "that is merely young": {"young": True}}
    for name, options in planted.items():
        nets = ((papers(seed, **options), "marked") for seed in range(40))
        yield f"a group {name}", *neglect(nets, lambda net: net.nodes["marked"].to_numpy())


def show(*studies):
    warnings.simplefilter("ignore", tn.DataWarning)
    print("| planted | trials | result |\n| --- | --: | --- |")
    for study in studies:
        for row in study:
            print("| {} | {} | {} |".format(*row), flush=True)


if __name__ == "__main__":
    show(intervals(), changes(), history(), labels(), sizes(papers, "field"))
