"""Tables in which a pair is linked again and again."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import tnull_lite as tn
from tnull_lite.commands.describe import in_words
from tnull_lite.io.datasets import Description, describe
from tnull_lite.network.times import to_datetimes, to_years

from_pandas = tn.GrowingNetwork.from_pandas
pytestmark = pytest.mark.filterwarnings("ignore::tnull_lite.DataWarning")


def log(n_rows=300):
    rng = np.random.default_rng(0)
    source = rng.integers(6, size=n_rows)
    target = (source + rng.integers(1, 6, n_rows)) % 6
    time = 2004 + rng.integers(5, size=n_rows) / 12
    return pd.DataFrame({"source": source, "target": target, "time": time, "size": range(n_rows)})


@pytest.mark.parametrize("directed", [True, False])
def test_every_row_of_a_log_is_an_edge_whatever_the_order_of_rows(directed):
    rows = log()
    net = from_pandas(rows, directed=directed)
    assert (net.repeated, net.n_edges, net.left_out) == (True, 300, {})
    assert net.edges.equals(from_pandas(rows[::-1], directed=directed).edges)
    first = from_pandas(rows[::-1], directed=directed, repeats="first")
    assert (first.repeated, first.n_edges) == (False, 30 if directed else 15)
    assert first.edges.equals(net.simple().edges)
    assert first.simple() is first
    assert not net.simple().repeated


@pytest.mark.parametrize(("n_again", "delay", "repeated"), [(2, 1, 0), (3, 1, 1), (50, 0, 0)])
def test_stray_duplicates_make_no_events(n_again, delay, repeated):
    rows = pd.DataFrame({"source": range(1, 201), "target": 0, "time": 2000})
    rows = pd.concat([rows, rows[:n_again].assign(time=2000 + delay)])
    net = from_pandas(rows)
    assert (net.repeated, net.n_edges) == (repeated, 200 + n_again * repeated)
    assert from_pandas(rows, repeats="keep").n_edges == 200 + n_again


@pytest.mark.parametrize("directed", [True, False])
def test_parts_and_conversions_count_events(directed):
    rows = log()
    net = from_pandas(rows, directed=directed)
    assert net.until(2004.1).n_edges == (rows["time"] <= 2004.1).sum()
    assert net.subgraph([0, 1]).n_edges == (rows[["source", "target"]] < 2).all(axis=1).sum()
    assert net.rewired(net.target, net.source).repeated
    graph = net.to_networkx()
    assert (graph.is_multigraph(), graph.number_of_edges()) == (True, 300)
    assert (net.adjacency() != nx.to_scipy_sparse_array(graph, net.ids, weight=None)).nnz == 0
    assert tn.GrowingNetwork.from_networkx(graph).edges.equals(net.edges)


def test_a_tie_or_a_contact_that_both_ends_list_counts_once():
    rows = log().query("source < target")
    mirror = rows.rename(columns={"source": "target", "target": "source"})
    both = from_pandas(pd.concat([rows, mirror]), directed=False)
    assert both.edges.equals(from_pandas(rows, directed=False).edges)
    ties = pd.concat([rows.assign(time=2001), mirror.assign(time=2002)])
    assert from_pandas(ties.drop_duplicates(["source", "target"]), directed=False).n_edges == 15


def test_a_count_stands_for_that_many_events(tmp_path):
    (tmp_path / "calls.txt").write_text("a b 2004 3\nb c 2005 0\nc a 2005 1\n", encoding="utf-8")
    (tmp_path / "calls.yml").write_text("edges: {file: calls.txt, count: 4}", encoding="utf-8")
    net = tn.load(tmp_path / "calls.yml")
    assert net.edges.to_numpy().tolist() == [["a", "b", 2004]] * 3 + [["c", "a", 2005]]
    assert (net.repeated, net.left_out) == (True, {"rows with a count of 0": 1})
    for wrong in (1.5, -1, None, "many"):
        with pytest.raises(tn.InputError, match="whole numbers"):
            from_pandas(log().assign(n=wrong), count="n")
    with pytest.raises(tn.InputError, match="limit"):
        from_pandas(log().assign(n=10**9), count="n")
    with pytest.raises(tn.InputError, match="'keep' or 'first'"):
        from_pandas(log(), repeats="all")


def test_describe_gives_the_dates_of_a_short_log(tmp_path):
    text = "from,to,date\na,b,2004-04-15\na,b,2004-05-01\nb,a,2004-10-26\n"
    (tmp_path / "mail.csv").write_text(text, encoding="utf-8")
    said = in_words(Description.from_files(tmp_path / "mail.csv"))
    assert "3  directed events, from 2004-04-15 to 2004-10-26" in said
    assert "2  distinct pairs" in said


def test_years_turn_back_into_the_same_moments():
    moments = pd.Series(pd.date_range("1950-01-01", "2030-01-01", freq="100001s"))
    moments = pd.concat([moments, moments.dt.normalize()])
    assert (to_datetimes(to_years(moments)) == moments).all()


def test_a_description_gives_words_and_says_what_may_be_republished(tmp_path):
    assert describe("scotus").words["nodes"] == "opinions"
    assert [describe(name).republish for name in ("rfc", "trend", "scotus")] == [True, True, False]
    for words, cause in {"{nod: case}": "no entry 'nod'", "{kind: mail}": "messages"}.items():
        (tmp_path / "a.yml").write_text(f"edges: a.csv\nwords: {words}", encoding="utf-8")
        with pytest.raises(tn.InputError, match=cause):
            describe(tmp_path / "a.yml")


def test_a_log_can_be_cut_at_a_date():
    dates = ["2001-02-27", "2001-03-01", "2002-03-02"]
    log = tn.GrowingNetwork.from_pandas(pd.DataFrame({"source": "a", "target": "b", "time": dates}))
    assert log.until("2001-03-01").n_edges == 2
    assert repr(log).endswith("2001 to 2002>")
    with pytest.raises(tn.InputError, match="or a date"):
        log.until("soon")
