"""`tnull describe` and `tnull randomize`, and what all commands share."""

import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import tnull_lite as tn
from tnull_lite.commands.arguments import COMMANDS, parsers
from tnull_lite.commands.cli import main

OLD = ["0001001", "1001", "0704.0010", "NA", 'say "x", é']
NEW = ["x", "y", "z", "w"]
FILES = ["edges.csv", "--nodes", "nodes.csv"]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [(new, OLD[(i + k) % 5]) for i, new in enumerate(NEW) for k in range(2)]
    edges = pd.DataFrame([*rows, ("x", "x"), ("y", "unknown")], columns=["citing", "cited"])
    edges.to_csv("edges.csv", index=False)
    dates = ["1998-03-15"] * len(OLD) + ["2001-07-20"] * len(NEW)
    pd.DataFrame({"id": OLD + NEW, "date": dates}).to_csv("nodes.csv", index=False)


def pairs(net):
    return set(zip(net.edges.source, net.edges.target, net.edges.time, strict=True))


def test_describe_says_what_was_read_and_left_out(capsys):
    assert main(["describe", *FILES]) == 0
    said = capsys.readouterr()
    text = " ".join(said.out.split())
    assert "9 nodes" in text
    assert "8 directed edges" in text
    assert "Left out: " in text
    assert "1 self-loops" in text
    assert not said.err


def test_a_title_survives_output_in_windows_1252(monkeypatch):
    Path("net.yml").write_text("title: Łódź\nedges: edges.csv\nnodes: nodes.csv", encoding="utf-8")
    with open("said.txt", "w", encoding="cp1252") as redirected:
        monkeypatch.setattr("sys.stdout", redirected)
        assert main(["describe", "net.yml"]) == 0
    assert Path("said.txt").read_text(encoding="cp1252").startswith("\\u0141ód\\u017a\n")


def test_reader_options_are_flags(capsys):
    Path("odd.csv").write_text("p,q,r\n03/04/1998,a,b\n03/04/1999,b,a\n03/04/2000,b,c\n")
    flags = (
        "--source q --target r --edge_time p --time-format dayfirst --undirected --years 1990 1999"
    )
    assert main(["describe", "odd.csv", *flags.split()]) == 0
    assert "1  undirected edges, from 1998-04-03 00:00 to" in capsys.readouterr().out


@pytest.mark.filterwarnings("ignore::tnull_lite.DataWarning")
def test_samples_keep_the_users_ids_and_read_back():
    assert main(["randomize", *FILES, "--samples", "3", "--seed", "5", "--out", "out"]) == 0
    net = tn.read("edges.csv", "nodes.csv")
    expected = [pairs(sample) for sample in tn.DCM(net).samples(3, rng=5)]
    written = [tn.read(path, "nodes.csv") for path in sorted(Path("out").glob("*.csv"))]
    assert [pairs(sample) for sample in written] == expected
    assert expected[0] != expected[1]
    assert set(written[0].edges.target) == set(OLD)
    assert not any(sample.left_out or sample.forward.any() for sample in written)


@pytest.mark.parametrize(
    ("layers", "step"), [([], 1), (["--layers", "month"], 1), (["--layers", "year"], 12)]
)
def test_samples_keep_the_timing_that_their_layers_keep(layers, step):
    # Each month's nodes cite five old ones, which no other month cites.
    rng = np.random.default_rng(0)
    months = np.repeat(np.arange(24), 40)
    targets = 5 * months + rng.integers(5, size=len(months))
    edges = pd.DataFrame({"source": 1000 + np.arange(len(months)), "target": targets})
    edges.assign(time=2000 + months / 12).to_csv("timed.csv", index=False)
    assert main(["randomize", "timed.csv", "--samples", "1", "--out", "out", *layers]) == 0
    sample = pd.read_csv("out/sample_001.csv").sort_values("source")
    cited = sample.target.to_numpy() // 5
    assert (cited // step == months // step).all()
    assert (cited == months).all() == (step == 1)
    assert (sample.target.to_numpy() != targets).mean() > 0.5


@pytest.mark.filterwarnings("default::tnull_lite.DataWarning")
def test_randomize_replaces_its_own_samples_and_no_other_file(capsys):
    command = ["randomize", *FILES, "--out", ".", "--samples"]
    assert main([*command, "3"]) == main([*command, "1"]) == 0
    assert "tnull: warning: Left out" in capsys.readouterr().err
    names = sorted(path.name for path in Path().glob("*.csv"))
    assert names == ["edges.csv", "nodes.csv", "sample_001.csv"]
    Path("sample_002.csv").write_text("mine")
    assert main([*command, "2"]) == 1
    assert Path("sample_002.csv").read_text() == "mine"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("describe missing.csv", "missing.csv"),
        ("describe edges.csv", "no times"),
        ("describe missing.yml", "no dataset"),
        ("describe rfc --nodes nodes.csv", "is a description"),
        ("randomize trend --samples 0 --out out", "1 or more"),
        ("randomize trend --samples 1 --method fast --out out", "exact or stubs"),
        ("randomize trend --samples 1 --out edges.csv", "edges.csv"),
        ("report trend --group journal --out out", "no column 'journal'"),
        ("report edges.csv --nodes nodes.csv --authors who --out out", "who"),
        ("randomize trend --samples 1 --layers hour --out out", "auto, year, month, week"),
        ("report edges.csv --out out -p window wide", "window must be"),
    ],
)
def test_an_error_is_one_message(capsys, command, cause):
    assert main(command.split()) == 1
    (message,) = capsys.readouterr().err.splitlines()
    assert message.startswith("tnull: ")
    assert cause in message


@pytest.mark.parametrize("name", COMMANDS)
def test_help_shows_examples_that_parse(name):
    examples = parsers()[name].format_help().partition("examples:\n")[2].splitlines()
    assert examples
    for example in examples:
        assert parsers()["tnull"].parse_args(shlex.split(example)[1:]).command == name
