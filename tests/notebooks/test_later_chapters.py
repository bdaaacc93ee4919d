"""What the later chapters must show, tested on the notebooks' own functions and cells."""

import json
from collections import Counter
from itertools import combinations

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from chapters import chapter
from scipy.stats import chisquare

import tnull_lite as tn
from tnull_lite.io.home import HOME


def run_cells(name, tag=None, **parameters):
    """Run a chapter's code, or the cells with this tag, and return its variables."""
    notebook = json.loads((HOME / "notebooks" / f"{name}.ipynb").read_bytes())
    names = {}
    for cell in notebook["cells"]:
        tags = cell["metadata"].get("tags", [])
        if cell["cell_type"] == "code" and (tag is None or tag in tags or "parameters" in tags):
            exec("".join(cell["source"]), names)
            names |= parameters if "parameters" in tags else {}
    return names


@pytest.fixture
def saved(tmp_path, monkeypatch):
    """Save a network as a user would, and return the path of its description."""
    monkeypatch.setenv("TNULL_RESULTS", str(tmp_path / "results"))

    def save(net):
        net.edges[["source", "target"]].to_csv(tmp_path / "edges.csv", index=False)
        net.nodes.to_csv(tmp_path / "nodes.csv")
        text = "format: 1\ntitle: Mine\nedges: {file: edges.csv}\nnodes: {file: nodes.csv}\n"
        (tmp_path / "mine.yml").write_text(text, encoding="utf-8")
        return str(tmp_path / "mine.yml")

    return save


def test_the_trend_of_the_rfcs_leaves_out_nodes_without_references():
    book, net = chapter("disruption"), tn.load("rfc")
    every = book["scored"](net, 5)
    assert book["trend"](net)["slope"] == pytest.approx(-0.0003, abs=0.00005)
    assert np.polyfit(every["birth"], every["CD"], 1)[0] == pytest.approx(-0.0079, abs=0.00005)


def test_an_index_that_rises_is_not_said_to_decline(saved):
    """Copying at a constant rate puts the slope below the null's, although the index rises."""
    book = run_cells("disruption", "case", dataset=saved(tn.grow(600, copying=0.3)), n_resamples=39)
    assert book["tests"]["slope"].statistic > 0
    assert tn.verdict(book["tests"]["slope"], "less") == "holds"
    assert book["results"]["disruption_declines"]["verdict"] == "not applicable"
    assert book["results"]["consolidating"]["verdict"] == "holds"


@pytest.mark.parametrize("name", ["disruption", "motifs", "stricter_nulls"])
def test_a_section_with_nothing_to_show_shows_nothing(name, saved, capsys):
    edges = pd.DataFrame({"source": list("xxyz"), "target": list("abac")})
    nodes = pd.DataFrame({"id": list("abcxyz"), "time": [2000] * 3 + [2001] * 3})
    run_cells(name, "case", dataset=saved(tn.GrowingNetwork.from_pandas(edges, nodes)))
    assert capsys.readouterr().out == ""


def test_degrees_and_loops_fix_the_triads_of_an_acyclic_network():
    net = tn.grow(150, references=5, copying=0.4)
    census = nx.triadic_census(net.to_networkx())
    assert chapter("motifs")["from_degrees"](net).to_dict() == {
        name: census[name] for name in ("021D", "021U", "021C")
    }


def test_a_stricter_null_keeps_the_mix_of_each_reference_list():
    net = tn.grow(800, copying=0.4)
    values = np.random.default_rng(0).integers(4, size=net.n_nodes)

    def mixes(each):
        return Counter(zip(each.source, values[each.target], strict=True))

    sample = chapter("stricter_nulls")["keeping"](net, values).sample(0)
    assert mixes(sample) == mixes(net) != mixes(tn.DCM(net).sample(0))
    assert (sample.target != net.target).mean() > 0.3


@pytest.mark.parametrize(("copying", "low", "high"), [(0, 0.9, 1.1), (0.3, 0.5, 0.8)])
def test_planted_fields_reproduce_all_loops_unless_there_is_copying(copying, low, high):
    book = chapter("stricter_nulls")
    net = book["four_fields"](copying, 1)
    field, real = net.nodes["field"].to_numpy(), tn.feed_forward_loops(net)
    placebo = np.random.default_rng(0).permutation(field)
    assert low < book["mean_loops"](book["keeping"](net, field)) / real < high
    assert book["mean_loops"](book["keeping"](net, placebo)) / real < 0.35


def loops_beyond_communities(net):
    book = chapter("stricter_nulls")
    null = book["held_out_null"](net, book["communities"](net))
    return tn.significance(book["held_out_loops"], null, 39)


def test_hubs_raise_no_alarm_beyond_communities():
    """If held-out edges could land on the pairs of the other half, z would be far below 0."""
    shuffled = tn.DCM(tn.load("rfc").until(2008)).samples(3, rng=0)
    assert abs(np.mean([loops_beyond_communities(each).zscore for each in shuffled])) < 2


def test_loops_beyond_communities_are_found_with_copying_and_not_with_timing_alone():
    tests = [loops_beyond_communities(tn.grow_timing_only(600, rng=seed)) for seed in range(8)]
    assert abs(np.mean([test.zscore for test in tests])) < 1
    assert tn.verdict(loops_beyond_communities(tn.grow(1500, copying=0.5)), "greater") == "holds"


@pytest.mark.parametrize("seed", range(2))
def test_layered_modularity_finds_fields_where_static_modularity_finds_eras(seed):
    book = chapter("communities")
    net = book["with_fields"](seed)
    static, layered = (
        book["find_communities"](net, book["layer_of"](net, count), seed) for count in (1, 29)
    )
    field, compare = list(net.nodes["field"]), book["igraph"].compare_communities
    assert compare(list(layered), field, "nmi") >= 0.9
    assert compare(list(static), field, "nmi") < 0.3
    assert book["era_share"](net, static) > 0.8
    assert book["era_share"](net, layered) < 0.1


def test_modularity_is_that_of_networkx_and_of_equation_1():
    modularity, net = chapter("communities")["modularity"], tn.grow(40, references=3)
    group, null = np.random.default_rng(0).integers(3, size=40), tn.DCM(net, 5)
    parts = [set(net.ids[group == k]) for k in range(3)]
    static = nx.community.modularity(net.to_networkx(), parts)
    assert modularity(net, group, 0 * null.layer) == pytest.approx(static)
    graph = net.to_networkx()
    surplus = [
        graph.has_edge(i, j) - null.expected_edges(i, j) for p in parts for i in p for j in p
    ]
    assert modularity(net, group, null.layer) == pytest.approx(sum(surplus) / net.n_edges)


def test_held_out_communities_raise_no_alarm_in_random_networks():
    # In networks this dense, a null that let held-out edges land on seen pairs would be far off.
    book = chapter("communities", settings=tn.Settings(layers=20, n_resamples=39))
    null = tn.DCM(tn.grow(400, references=20), 20)
    z = [book["held_out_tests"](each, 5)["communities"].zscore for each in null.samples(9, rng=0)]
    assert abs(np.mean(z)) < 1
    planted = book["held_out_tests"](book["with_fields"](0), 20)
    assert tn.verdict(planted["communities"], "greater") == "holds"
    assert abs(planted["random groups"].zscore) < 3.5


def test_held_out_communities_raise_few_alarms_on_timing_alone():
    held_out_tests = chapter("communities")["held_out_tests"]
    tests = [held_out_tests(tn.grow_timing_only(800, rng=seed), 5) for seed in range(4)]
    assert abs(np.mean([each["communities"].zscore for each in tests])) < 1.5


def test_the_contest_finds_a_planted_rule_of_growth():
    book = chapter("growth_models")
    net = tn.grow(1000, references=6, copying=0.5, ageing=3, rng=7)
    assert book["matched"](net, copying=0.5)["ageing"] == pytest.approx(3, rel=0.2)
    runs, goal = book["contest"](net), book["excess"](net)[["loops"]]
    assert book["missed"](runs, goal) == ["loops"]
    assert runs.loc["copying", "loops"].mean() == pytest.approx(goal["loops"], rel=0.3)


def test_the_lists_of_the_calibration_are_as_likely_as_their_weights_say():
    """A chance that is a product of weights makes all networks with the same degrees alike."""
    draw, rng = chapter("calibration")["three_references"], np.random.default_rng(0)
    weights = np.array([1.0, 2, 3, 4])
    drawn = Counter(tuple(sorted(draw(weights, rng))) for _ in range(1000))
    lists = list(combinations(range(4), 3))
    chance = np.array([weights[list(each)].prod() for each in lists])
    assert chisquare([drawn[each] for each in lists], 1000 * chance / chance.sum()).pvalue > 0.001


def test_varying_lists_and_not_forward_edges_give_soft_samples_too_many_loops():
    net, suspects = tn.load("trend"), chapter("maximum_entropy")["suspects"]
    thick, thin = (tn.MaxEntropyDCM(net, layers) for layers in (100, "auto"))
    assert thick.sample(0).forward.sum() > thin.sample(0).forward.sum() == 0
    for null in (thick, thin):
        test = tn.significance(suspects, null, 19)
        assert test.zscore["loops"] < -2.5
        assert abs(test.zscore["loops per pair"]) < 1.5
        assert test.null_mean["pairs"] / test.statistic["pairs"] == pytest.approx(1.1, abs=0.02)


def test_your_own_network_runs_on_two_files_and_leaves_them_alone(saved, tmp_path):
    net = tn.grow(300, founding=0.05)
    description = saved(net)
    files = {name: tmp_path / f"{name}.csv" for name in ("edges", "nodes")}
    before = [file.read_bytes() for file in files.values()]
    book = run_cells("your_own_network", **files, group="field", n_resamples=39)
    assert book["net"].n_edges == net.n_edges
    assert book["fit"].table().loc["field", "low"] > 1
    assert [file.read_bytes() for file in files.values()] == before
    with pytest.raises(tn.InputError, match="edges"):
        run_cells("your_own_network", **files, dataset=description)
