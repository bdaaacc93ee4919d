"""`tn.preferences` against a test with 39 samples, and against pyfixest's Poisson regression.

pyfixest has no build for Python 3.15 yet. For its row, run this on 3.14.
"""

from importlib.util import find_spec

import numpy as np
import pandas as pd

import tnull_lite as tn
from benchmarks.common import in_turns, networks, row, seconds
from tests.support.planted import papers

TERMS = ["field", "shelf", "marked"]


def with_columns(net):
    """Give the nodes a field, a journal and two authors each, all at random."""
    rng, n = np.random.default_rng(0), net.n_nodes
    authors = [f"a{one}; a{other}" for one, other in rng.integers(n // 20, size=(n, 2))]
    columns = {"field": rng.integers(8, size=n), "journal": rng.integers(100, size=n)}
    return tn.GrowingNetwork.from_pandas(net.edges, net.nodes.assign(**columns, authors=authors))


def all_pairs(net):
    """A row for each pair that could be linked, with effects for each node in each year."""
    year = np.floor(net.birth).astype(int)
    source, target = np.nonzero(net.birth[:, None] > net.birth)
    table = pd.DataFrame({"source": source, "target_year": target * 10_000 + year[source]})
    table["linked"] = net.adjacency()[source, target]
    for term in TERMS:
        value = net.nodes[term].to_numpy()
        table[term] = 1.0 * (value[source] == value[target])
    return table


def against_a_test(name, net):
    ours, theirs = in_turns(
        lambda: tn.preferences(net, ["field", "journal", "authors"]),
        lambda: tn.significance(lambda net: net.lag.mean(), tn.DCM(net), 39),
        runs=2,
    )
    return row("preferences, three terms", name, ours, "a test with 39 samples", theirs, "1x")


def against_pyfixest(net):
    from pyfixest import fepois

    table, fits = all_pairs(net), []
    formula = f"linked ~ {' + '.join(TERMS)} | source + target_year"
    theirs = seconds(lambda: fits.append(fepois(formula, table)), runs=2)
    ours = seconds(lambda: fits.append(tn.preferences(net, TERMS, layers="year")))
    odds = np.exp(fits[0].coef()["field"]), fits[-1].table().loc["field", "odds_ratio"]
    note = "planted odds of 4: pyfixest finds {:.2f}, and we {:.2f}".format(*odds)
    name = f"{net.n_nodes:,} synthetic papers"
    return row("preferences, three terms", name, ours, "pyfixest", theirs, "20x", note)


def rows(quick):
    if find_spec("pyfixest"):
        yield against_pyfixest(papers(0, 1000 if quick else 3000, own=4))
    for name, net in networks(quick, ()):
        yield against_a_test(name, with_columns(net))
