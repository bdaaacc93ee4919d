"""A direction, a time or an id that is not what it seems."""

import numpy as np
import pandas as pd
import pytest
from test_tables import BIRTHS, NODES, PAIRS, _in_a_scratch_folder, births, pairs, read_text, save  # noqa: F401

import tnull_lite as tn

pytestmark = pytest.mark.filterwarnings("ignore::tnull_lite.errors.DataWarning")


@pytest.fixture(scope="module")
def tables():
    """The citations of a synthetic network without their times, and its nodes with theirs."""
    net = tn.grow(300)
    return net.edges[["source", "target"]], net.nodes[["time"]].reset_index()


def turned(edges, share):
    turn = np.random.default_rng(0).random(len(edges)) < share
    return edges.mask(pd.Series(turn), edges[["target", "source"]].set_axis(edges.columns, axis=1))


@pytest.mark.parametrize("build", [tn.read, tn.GrowingNetwork.from_pandas])
def test_many_edges_into_the_future_are_a_question(tables, build):
    edges, nodes = tables
    assert build(turned(edges, 0.05), nodes).forward.mean() == pytest.approx(0.05, abs=0.02)
    with pytest.raises(tn.InputError, match=r"not yet born.*directed=False.*directed=True"):
        build(turned(edges, 0.4), nodes)
    assert build(turned(edges, 0.4), nodes, directed=True).forward.mean() > 0.3
    undirected = build(turned(edges, 0.4), nodes, directed=False)
    assert undirected.edges.equals(build(edges, nodes, directed=False).edges)


@pytest.mark.parametrize("name", ["date_argued", "decided"])
def test_dates_of_nodes_under_an_unusual_name_count_beside_those_of_edges(name):
    edges = "source,target,year\nb,a,2001\nc,a,2002\nc,b,2002\n"
    nodes = f"id,pages,{name}\na,1200,1950-01-01\nb,31,2001-01-01\nc,4400,2002-01-01\n"
    assert births(read_text(edges, nodes)) == BIRTHS | {"a": 1950}
    assert read_text(edges, nodes, time="year").inferred


def test_a_date_that_comes_after_a_nodes_edges_is_not_its_birth():
    nodes = "id,last_visit_date\na,2001-10-01\nb,2001-11-01\nc,2001-12-01\n"
    with pytest.warns(tn.DataWarning, match="'last_visit_date' come after"):
        net = read_text("from,to,date\nb,a,2001-01\nc,a,2001-07\n", nodes)
    assert (net.inferred, births(net)) == (True, {"a": 2001, "b": 2001, "c": 2001.5})
    assert "time" not in net.record.columns["nodes"]


def test_a_date_of_the_cited_node_is_not_the_edges(tables):
    edges, nodes = tables
    dated = edges.assign(date=nodes.set_index("id")["time"][edges["target"]].to_numpy())
    with pytest.warns(tn.DataWarning, match="'date' dates the cited"):
        net = tn.read(dated, nodes)
    assert list(net.time) == list(tn.read(edges, nodes).time)
    with pytest.raises(tn.InputError, match=r"'date' seems to date the cited.*edge_time"):
        tn.read(dated)
    assert tn.read(dated, directed=False).n_edges == len(edges)
    assert tn.read(dated, edge_time="date").n_edges == len(edges)
    with pytest.raises(tn.InputError, match="swapped"):
        tn.read(dated.assign(date=net.nodes["time"][edges["source"].astype(str)].to_numpy()),
                nodes, source="target", target="source")  # fmt: skip


def test_an_edge_from_an_author_rightly_has_the_date_of_the_paper():
    rows = [(f"author {(k + j) % 5}", f"paper {k}", 2000 + k) for k in range(9) for j in (0, 1)]
    assert tn.read(pd.DataFrame(rows, columns=["source", "target", "year"])).n_edges == 18


def test_words_in_references_are_no_ids():
    works = pd.DataFrame(
        {
            "ID": ["Nature", "Science", "Cell"],  # keywords, which journals are named after too
            "Year": [2000, 2001, 2002],
            "Code": ["10.1000/a", "10.1000/b", "10.1000/c"],
            "References": [
                "Roe R, 1950, Cell",
                "Doe J, 2000, Nature, doi:10.1000/A.",
                "Doe J, 2000, Nature, 10.1000/a; Poe P (2001), Science, https://doi.org/10.1000/b",
            ],
        }
    )
    assert pairs(tn.read(works)) == {(f"10.1000/{i}", f"10.1000/{j}") for i, j in PAIRS}
    with pytest.raises(tn.InputError, match=r"No reference.*DOI"):
        tn.read(works.drop(columns="Code"))


def test_ids_that_look_like_free_text_still_match():
    ids = ["The Old One (1942)", "The New One (1999)", "The Last One (2005)"]
    works = {"id": ids, "year": [1942, 1999, 2005], "refs": ["", ids[0], "; ".join(ids[:2])]}
    assert tn.read(pd.DataFrame(works)).n_edges == 3


def test_ends_may_be_named_after_any_kind_of_node():
    edges = "id,cited_ruling_id,citing_ruling_id,depth\n1,a,b,1\n2,a,c,1\n3,b,c,4\n"
    assert pairs(read_text(edges)) == PAIRS


def test_the_title_of_a_job_is_no_label():
    nodes = "{},title,year\na,Trader,2000\nb,Trader,2001\nc,Lawyer,2002\n"
    assert "label" not in read_text(nodes=nodes.format("name")).nodes
    nodes = "id,title,name,year\na,Trader,Ann,2000\nb,Clerk,Bo,2001\nc,Lawyer,Cy,2002\n"
    assert list(read_text(nodes=nodes).nodes["label"]) == ["Ann", "Bo", "Cy"]


@pytest.mark.parametrize("spelling", ["%B %d, %Y", "%d %b %Y", "%Y%m%d", "%a, %d %b %Y 10:00:00"])
@pytest.mark.parametrize("stamp", ["last_updated", "timestamp"])
def test_births_are_found_in_any_spelling_and_beside_the_date_of_an_export(spelling, stamp):
    dates = pd.date_range("1950-01-13", periods=30, freq="365D")
    nodes = pd.DataFrame({"id": range(30), "decided": dates.strftime(spelling)})
    edges = pd.DataFrame({"source": range(1, 30), "target": range(29), "year": 2001})
    net = tn.read(edges, nodes.assign(**{stamp: "2024-03-01"}))
    assert list(net.birth // 1) == list(dates.year)


def test_a_name_that_speaks_of_years_does_not_beat_other_dates():
    edges = "source,target,formed,dissolution_year\nb,a,2001,2005\nc,a,2002,2009\n"
    assert list(read_text(edges, None).time) == [2001, 2002]


def test_a_room_number_is_no_birth_but_the_year_of_a_citing_case_is():
    edges = "from,to,date\nb,a,2001\nc,a,2002\nc,b,2002\n"
    with pytest.warns(tn.DataWarning, match="'room' are far from"):
        net = read_text(edges, "id,room\na,1504\nb,1950\nc,1711\n")
    assert (net.inferred, net.nodes["room"].to_dict()) == (True, {"a": 1504, "b": 1950, "c": 1711})
    assert births(read_text(edges, "id,decided\na,1950\nb,2001\nc,2002\n"))["a"] == 1950


def test_stray_duplicates_do_not_date_citations_by_when_they_were_added(tables):
    edges, nodes = tables
    twice = pd.concat([edges, edges.sample(frac=0.04, random_state=0)])
    twice["date_added"] = pd.date_range("2023", periods=len(twice), freq="h").astype(str)
    assert list(tn.read(twice, nodes).time) == list(tn.read(edges, nodes).time)


def test_a_year_of_study_is_no_birth():
    with pytest.warns(tn.DataWarning, match="not taken as births"):
        net = read_text("from,to,date\nb,a,2001\nc,a,2002\n", "id,year\na,1\nb,2\nc,4\n")
    assert (net.inferred, net.nodes["year"].to_dict()) == (True, {"a": 1, "b": 2, "c": 4})


@pytest.mark.parametrize("column", ["office", "born", "date_of_birth"])
def test_a_log_keeps_its_times_beside_a_table_of_people(column):
    edges = "sender,recipient,sent\nb,a,2021-03-01\nb,a,2021-04-01\na,b,2021-05-01\n"
    value = "north" if column == "office" else "1970-01-01"
    net = read_text(edges, f"id,{column}\na,{value}\nb,{value}\n")
    assert list(net.time) == list(read_text(edges, None).time)


def test_columns_named_as_times_are_no_ends():
    edges = "firm_a,firm_b,from,to\nb,a,2001,2005\nc,a,2002,2009\nc,b,2002,2003\n"
    assert pairs(read_text(edges, None, edge_time="from", end="to")) == PAIRS


def test_an_address_is_one_person_however_it_is_written():
    senders = ["B@Example.org", '"Roe, Cy" <c@example.org>', "Cy Roe <C@example.org>"]
    recipients = ["a@example.org", "Doe, Al <a@example.org>", "<b@example.org>; dee"]
    net = tn.read(pd.DataFrame({"from": senders, "to": recipients, "date": [2001, 2002, 2003]}))
    assert {(i[0], j[0]) for i, j in pairs(net)} == PAIRS | {("c", "d")}
    assert net.n_nodes == 4
    people = pd.DataFrame({"id": [*senders[:2], "Al <a@example.org>"], "team": [1, 2, 3]})
    mail = pd.DataFrame({"from": senders[:2], "to": recipients[:2], "date": 2001})
    assert tn.read(mail, people, milestones=[senders[2]]).milestones.item() == "c@example.org"


def test_users_and_films_with_the_same_numbers_are_a_question():
    ratings = pd.DataFrame({"userId": [1, 2, 2], "movieId": [2, 3, 4], "year": 2001})
    with pytest.raises(tn.InputError, match="two kinds of node"):
        tn.read(ratings)
    assert tn.read(ratings, source="userId", target="movieId").n_nodes == 4
    assert tn.read(ratings.assign(movieId=["m2", "m3", "m4"])).n_nodes == 5


def test_a_table_of_papers_and_their_authors_has_two_modes():
    net = read_text("paper,year,authors\np,2000,Al; Bo\nq,2001,Bo; Cy\n", None)
    assert pairs(net) == {("p", "Al"), ("p", "Bo"), ("q", "Bo"), ("q", "Cy")}


def test_ties_that_are_never_returned_are_a_question():
    first, second = np.triu_indices(8, 1)
    ties = pd.DataFrame({"author1": first, "author2": second, "year": 2000 + np.arange(28)})
    with pytest.raises(tn.InputError, match=r"both orders.*directed=False"):
        tn.read(ties)
    assert tn.read(ties, directed=False).n_edges == tn.read(ties, directed=True).n_edges == 28
    assert tn.read(ties.assign(year=2010 - first)).directed  # each source links on one date


@pytest.mark.parametrize(
    ("content", "advice"),
    [('{"source": {"0": "b"}, "target": {"0": "a"}}', "orient"), ('{"elements": {}}', "Cytoscape")],
)
def test_other_layouts_of_json_are_named(content, advice):
    with pytest.raises(tn.InputError, match=advice):
        tn.read(save(content, "edges.json"))
