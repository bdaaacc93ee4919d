"""Nothing vanishes: each file is read or named, and each row left out can be had."""

import json
from pathlib import Path

import pytest
from test_tables import EDGES, NODES, PAIRS, _in_a_scratch_folder, pairs, read_text, save  # noqa: F401

from tnull_lite.commands.cli import main
from tnull_lite.errors import DataWarning
from tnull_lite.io.datasets import Description
from tnull_lite.io.facts import load_with_facts
from tnull_lite.io.reading import read

pytestmark = pytest.mark.filterwarnings("ignore::tnull_lite.errors.DataWarning")


def test_the_rows_left_out_are_a_table():
    net = read_text(EDGES + "c,z\nc,c\nb,a\n", NODES + "a,2005\nu,\n", "a\nb\nq\n")
    table = net.record.table().astype("string").fillna("")
    assert table["reason"].value_counts().to_dict() == net.left_out
    assert dict(
        zip(table["reason"], table["source"] + table["target"] + table["id"], strict=True)
    ) == {
        "nodes without an id or a time": "u",
        "repeated rows of a node": "a",
        "edges with an unknown or undated end": "cz",
        "self-loops": "cc",
        "repeated edges": "ba",
        "milestones that are not in the network": "q",
    }
    assert read_text().record.table().empty


@pytest.mark.parametrize("typed", ["2003-02-30", "0", "9999", "0000-00-00"])
def test_a_bad_date_is_missing_and_shown_as_typed(typed, capsys):
    assert pairs(read_text(EDGES + "d,a\n", f"{NODES}d,{typed}\n")) == PAIRS
    assert main(["describe", "edges.csv", "--nodes", "nodes.csv"]) == 0
    said = " ".join(capsys.readouterr().out.split())
    assert f"1 times that are impossible or placeholders, such as d: {typed}" in said
    assert "undated end, such as d -> a" in said


def test_every_file_of_a_folder_is_read_or_named():
    Path("data").mkdir()
    parts = {"licences by year.csv": "b,a", "manifestos.csv": "c,a", "readme_links.csv": "c,b"}
    for name, row in parts.items():
        save(f"source,target\n{row}\n", f"data/{name}")
    others = {
        "LICENSE": "x",
        "empty.csv": "",
        "nodes.csv": NODES,
        "plot.png": b"\x89",
        "won.txt": "a",
    }
    for name, content in others.items():
        save(content, f"data/{name}")
    with pytest.warns(DataWarning, match="Left out files: 3"):
        net = read("data", "data/nodes.csv", "data/won.txt")
    assert pairs(net) == PAIRS
    assert net.record.files["edges"] == [f"data/{name}" for name in parts]
    assert net.record.skipped == {
        "data/LICENSE": "not data",
        "data/plot.png": "not data",
        "data/empty.csv": "no rows",
    }


@pytest.mark.parametrize("out", ["data/samples", "data"])
def test_what_tnull_wrote_is_no_input(out, capsys):
    Path("data/results/mine").mkdir(parents=True)
    save("claim,verdict\nx,holds\n", "data/results/mine/verdicts.csv")
    rows = (f"n{k},n{(7 * k + step) % k},{2000 + k // 10}" for k in range(3, 40) for step in (0, 1))
    save("\n".join(["source,target,time", *rows]), "data/edges.csv")
    before = read("data")
    assert main(["randomize", "data", "--samples", "2", "--layers", "1", "--out", out]) == 0
    after = read("data")
    assert after.edges.equals(before.edges)
    assert after.left_out == before.left_out
    assert main(["describe", "data"]) == 0
    (line,) = [line for line in capsys.readouterr().out.splitlines() if "written by tnull" in line]
    assert f"{out}/sample_002.csv" in line


def test_the_facts_name_files_columns_and_examples(capsys):
    save("cited,citing\na,b\nz,b\n", "e.csv"), save("code,date\na,25/04/98\nb,26/04/99\n", "n.csv")
    facts = json.loads(json.dumps(load_with_facts(Description.from_files("e.csv", "n.csv"))[1]))
    assert facts["files"] == {"edges": ["e.csv"], "nodes": ["n.csv"]}
    assert facts["columns"] == {
        "edges": {"source": "citing", "target": "cited"},
        "nodes": {"id": "code", "time": "date"},
    }
    assert facts["first_edges"] == ["b -> a"]
    assert facts["examples"] == {"edges with an unknown or undated end": ["b -> z"]}
    assert [text[:9] for text in facts["warnings"]] == ["Two-digit"]
    assert main(["describe", "e.csv", "--nodes", "n.csv"]) == 0
    assert "Columns of edges: source = 'citing', target = 'cited'" in capsys.readouterr().out
