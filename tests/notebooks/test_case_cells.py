"""What the chapters show in a report, on networks whose nodes cite nothing."""

import re

import pytest
from matplotlib.text import Text
from planted import contacts, ties

from benchmarks.noise import run_case_cells
from tnull_lite.publish import findings

NETWORKS = {
    "messages": lambda: contacts(0, n=80, events=1500, own=2, repeat=4),
    "ties": lambda: ties(0, n=200, own=3),
}


@pytest.fixture(scope="module", params=NETWORKS)
def report(request, tmp_path_factory):
    """The kind of network, the rows of the verdicts, and all the text that is shown."""
    folder, net = tmp_path_factory.mktemp("report"), NETWORKS[request.param]()
    net.edges.to_csv(folder / "edges.csv", index=False)
    net.nodes[["team"]].to_csv(folder / "nodes.csv", index_label="id")
    description = "edges: edges.csv\nnodes: {file: nodes.csv, group: team}\n"
    (folder / "net.yml").write_text(f"{description}directed: {net.directed}", encoding="utf-8")
    texts = []

    def show(shown, **_):
        texts.append(shown["text/markdown"] if isinstance(shown, dict) else shown.data)

    def draw(figure, alt, *_):
        texts.extend([alt, *(text.get_text() for text in figure.findobj(Text))])

    return request.param, run_case_cells(folder / "net.yml", 39, show, draw), "\n".join(texts)


def test_nothing_is_said_to_cite(report):
    _, verdicts, shown = report
    measures = "\n".join(row["measure"] for row in verdicts)
    assert "team" in shown
    assert re.findall(r"(?i).*\b(?:cit(?:e[sdr]?|ers|ing|ations?))\b.*", shown + measures) == []


def test_the_planted_preferences_open_the_report(report):
    kind, verdicts, _ = report
    family = findings.family(verdicts, is_events=kind == "messages")
    first, *others = findings.headlines(findings.standing(family))
    assert float(first["odds_ratio"]) > 1.5
    assert kind == "ties" or all(row["odds_ratio"] for row in others)


def test_the_preference_for_teams_has_its_planted_size(report):
    kind, verdicts, _ = report
    (row,) = (row for row in verdicts if row["claim"] == "own_group")
    assert float(row["odds_ratio"]) == pytest.approx({"messages": 2, "ties": 3}[kind], rel=0.15)
