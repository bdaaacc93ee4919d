"""What the chapters of the first part must show, tested on the notebooks' own functions."""

import re
from collections import Counter

import nbformat
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from chapters import chapter
from enumeration import state, valid_networks
from matplotlib.figure import Figure
from scipy.stats import binomtest, chi2_contingency, chisquare

import tnull_lite as tn
from tnull_lite import chapter as ch
from tnull_lite.chapter.claims import claims_of
from tnull_lite.io.home import HOME
from tnull_lite.publish.slides import LECTURE, PLACEHOLDER
from tnull_lite.publish.sources import chapters

SETTINGS = tn.Settings(window=200)
TWO_YEARS = {2000: "a b c d e o", 2001: "v w x y z"}
ONE_A_YEAR = dict(enumerate("abcde", 2000))


@pytest.mark.parametrize(
    ("edges", "born", "layers", "n_networks", "sweeps"),
    [
        ("x>a x>b y>a y>c z>b", TWO_YEARS, 1, 5, 3),
        ("a>b b>c c>a a>o b>o c>o", TWO_YEARS, 1, 2, 20),  # only a trade among three gets there
        ("x>a x>b x>c y>a y>b z>a", TWO_YEARS, 1, 1, 1),
        ("v>a w>b x>c y>d z>e", TWO_YEARS, 1, 120, 1),  # nothing is refused, so one sweep will do
        ("b>a c>a d>b e>c", ONE_A_YEAR, 1, 4, 1),
        ("b>a b>e c>a c>b d>a e>c", ONE_A_YEAR, 2, 2, 3),  # b>e points forward, and stays
    ],
)
def test_the_engine_draws_what_the_chapters_sweep_draws(edges, born, layers, n_networks, sweeps):
    sweep, net = chapter("null_models")["sweep"], ch.toy(edges, born)
    null, rng = tn.DCM(net, layers), np.random.default_rng(0)
    valid = list(valid_networks(net, null.layer))
    assert len(valid) == n_networks
    draws, target, by_hand = max(200, 10 * n_networks), net.target, Counter()
    for _ in range(draws):
        for _ in range(sweeps):
            target = sweep(net, null.layer, target, rng)
        by_hand[state(net.rewired(net.source, target))] += 1
    by_engine = Counter(map(state, null.samples(draws, rng=0)))
    assert set(by_hand) == set(by_engine) == set(valid)
    if n_networks > 1:
        counts = [[seen[network] for network in valid] for seen in (by_hand, by_engine)]
        assert chisquare(counts[0]).pvalue > 0.001
        assert chi2_contingency(counts).pvalue > 0.001


def test_thick_layers_are_fooled_by_timing_and_the_default_is_not():
    grown = [tn.grow_timing_only(4000, rng=seed) for seed in (20, 21, 22, 23)]
    false_findings = chapter("choosing_layers", grown=grown)["false_findings"]
    assert false_findings(100) >= 3
    assert false_findings("auto") <= 1


def test_the_shortest_description_is_too_coarse_for_a_test():
    own_topic, net = chapter("choosing_layers")["own_topic"], tn.grow_timing_only(4000)
    layers = tn.choose_layers(net).layers
    shortest, paper = (tn.significance(own_topic, tn.DCM(net, n), 19) for n in (layers, 100))
    assert layers < 50
    assert shortest.null_mean < paper.null_mean < paper.statistic


def test_a_bin_of_a_few_nodes_is_not_drawn():
    net, ax = tn.grow(500, copying=0.5), Figure().subplots()
    labels = {"count": "citations", "w": ch.Words(node="paper"), "neighbours": {"citing": "citers"}}
    chapter("degree_correlations", **labels)["plot_curve"](ax, net, "citing", {})
    bins = Counter(2 ** (k.bit_length() - 1) for k in tn.indegree(net) if k)
    full = sorted(start for start, nodes in bins.items() if nodes >= 10)
    assert list(ax.lines[-1].get_xdata()) == full != sorted(bins)


@pytest.mark.parametrize("directed", [True, False])
def test_points_are_what_a_node_gets_from_its_citers_plus_one(directed):
    born = {2000: "a", 2001: "b", 2002: "c", 2003: "d e"}
    net = ch.toy("b>a c>a c>b d>c e>c", born, directed=directed)
    points = chapter("centrality_correlations")["in_points"](net)["PageRank"]
    graph = nx.DiGraph(net.to_networkx())
    for node in graph:
        awarded = sum(points[citer] / graph.out_degree(citer) for citer in graph.pred[node])
        assert points[node] == pytest.approx(1 + awarded / 2)


@pytest.mark.parametrize("found", [0, 1, 11, 30])
def test_the_interval_of_a_rate_is_wilsons(found):
    low, high = chapter("milestones")["wilson"](found / 30, 30)
    assert (low, high) == pytest.approx(
        binomtest(found, 30).proportion_ci(method="wilson"), abs=1e-4
    )
    assert high - low > 0.1


def test_table_and_verdict_average_in_one_way():
    book, net = chapter("milestones"), tn.grow(1500, founding=0.03)
    credit = book["credits"](net, SETTINGS)
    assert credit.groupby("age").size().nunique() > 1  # else all ways of averaging agree
    means = book["test_rates"](tn.DCM(net), SETTINGS, 2)["mean"].statistic
    lead = book["sign_flips"](credit["rescaled PageRank"] - credit["indegree"]).statistic
    assert lead == pytest.approx(means["rescaled PageRank"] - means["indegree"])
    assert lead != 0


def test_a_milestone_flips_its_sign_at_all_ages_together():
    cases = pd.MultiIndex.from_product([range(7), ["a"]], names=["age", "id"])
    test = chapter("milestones")["sign_flips"](pd.Series(1.0, cases))
    assert set(np.round(test.null_distribution, 9)) == {-1, 1}
    assert tn.verdict(test, "greater") == "undecided"


@pytest.mark.parametrize("seed", [1, 2])
def test_pagerank_gains_from_the_wiring_only_if_references_stay_in_a_field(seed):
    rates = chapter("milestones")["test_rates"]
    free, loyal = (
        rates(tn.DCM(tn.grow(founding=0.03, loyalty=share, rng=seed)), SETTINGS, 3)["mean"]
        for share in (0, 0.8)
    )
    gain = [(test.statistic - test.null_mean)["rescaled PageRank"] for test in (free, loyal)]
    assert abs(gain[0]) < 0.03 < 0.08 < gain[1]


@pytest.mark.parametrize("seed", [1, 2])
def test_short_reference_lists_do_most_of_the_work_for_founders(seed):
    credits, net = chapter("milestones")["credits"], tn.grow(founding=0.03, rng=seed)
    # With a tiny alpha, a citer's own fame counts for nothing.
    full, one_step = (
        credits(net, tn.Settings(window=200, alpha=alpha)).groupby("age").mean().mean()
        for alpha in (0.5, 0.001)
    )
    lead = [rate["rescaled PageRank"] - rate["rescaled indegree"] for rate in (full, one_step)]
    assert lead[0] / 2 < lead[1] < lead[0]


def test_the_first_part_is_as_short_as_the_introduction_says():
    cells = [cell for each in chapters()[:6] for cell in each.notebook.cells]
    assert sum(len(cell.source.split()) for cell in cells if cell.cell_type == "markdown") <= 8000


def test_every_placeholder_of_the_slides_names_something():
    claims = {key for each in chapters() for key in claims_of(each.name)}
    for kind, rest in PLACEHOLDER.findall((HOME / LECTURE).read_text(encoding="utf-8")):
        names = rest.split()
        if kind == "datasets":
            assert set(names) <= claims
        elif kind == "verdict":
            assert names[1] in claims_of(names[0])
        elif kind != "lead":
            cells = nbformat.read(HOME / "notebooks" / f"{names[0]}.ipynb", 4).cells
            call = rf'\w\(\s*"{names[1]}", ' if kind == "figure" else r"ch\.play\("
            assert any(re.search(call, cell.source) for cell in cells), rest
