"""The chapter How much?, as a report runs it on a user's own columns."""

import nbformat
import numpy as np
import pytest
import yaml
from planted import contacts, papers, ties

import tnull_lite as tn
from tnull_lite.io.home import HOME

CELLS = nbformat.read(HOME / "notebooks" / "groups.ipynb", 4).cells


@pytest.fixture
def report(tmp_path, monkeypatch):
    """Run the cells of a report on a network with these columns, and return what they define."""
    monkeypatch.setenv("TNULL_RESULTS", str(tmp_path / "results"))

    def run(net, **columns):
        edges, nodes = net.edges, net.nodes[[] if net.inferred else ["time"]].assign(**columns)
        edges.to_csv(tmp_path / "edges.csv", index=False)
        nodes.to_csv(tmp_path / "nodes.csv")
        entries = {"format": 1, "edges": {"file": "edges.csv"}, "directed": net.directed}
        entries["nodes"] = {"file": "nodes.csv", "id": "id"} | {name: name for name in columns}
        (tmp_path / "own.yml").write_text(yaml.safe_dump(entries), "utf-8")
        names = {"dataset": str(tmp_path / "own.yml"), "n_resamples": 39}
        names |= {"group": None, "authors": None}
        for cell in CELLS:
            if "case" in cell.metadata.get("tags", ()):
                exec(cell.source, names)
        return names

    return run


def test_a_report_gives_the_planted_sizes(report):
    net = papers(0, 2000, own=4)
    nodes = net.nodes
    several = [f"author {shelf}; author x{k % 50}" for k, shelf in enumerate(nodes["shelf"])]
    results = report(net, group=nodes["field"], authors=several)["results"]
    assert results["own_group"]["odds_ratio"] == pytest.approx(4, rel=0.1)
    assert results["self_citation"]["verdict"] == "holds"
    for key in ("self_citation_beyond_groups", "own_group_trend", "cited_less"):
        assert results[key]["verdict"] == "undecided"


def test_a_report_names_the_group_that_is_cited_less(report):
    net = papers(0, 2000, neglect=0.5)
    group = np.where(net.nodes["marked"], "neglected", net.nodes["field"].astype(str))
    names = report(net, group=group)
    assert list(names["behind"]) == ["neglected"]
    assert names["results"]["cited_less"]["ratio"] == pytest.approx(0.5, abs=0.1)


@pytest.mark.parametrize("group", ["all alike", np.arange(300), np.arange(300).clip(1)])
def test_a_column_with_one_value_or_hardly_any_shared_gives_no_finding(report, group):
    results = report(papers(0, 300), group=group)["results"]
    assert results["own_group"]["verdict"] in ("cannot be tested", "undecided")


@pytest.mark.filterwarnings("ignore:Left out")
@pytest.mark.parametrize("grow", [contacts, ties])
def test_messages_and_ties_get_their_sizes_in_their_own_words(report, grow, capsys):
    net = grow(0, own=3)
    results = report(net, group=net.nodes["team"])["results"]
    assert results["own_group"]["odds_ratio"] == pytest.approx(3, rel=0.15)
    shown = capsys.readouterr().out
    assert "multiplies the odds" in shown
    assert "citation" not in shown.replace("self_citation", "")


def test_the_solution_of_the_exercise_says_what_happens():
    (solution,) = [cell.source for cell in CELLS if "```python\ndef neighbours" in cell.source]
    names = {}
    exec(solution.split("```")[1].removeprefix("python"), names)
    net, terms = papers(0, 2000, own=3), {"neighbours": names["neighbours"]}
    assert tn.preferences(net, terms=terms).table().loc["neighbours", "high"] < 1
    beside = tn.preferences(net, "field", terms=terms).table().loc["neighbours"]
    assert beside["low"] < 1 < beside["high"]
