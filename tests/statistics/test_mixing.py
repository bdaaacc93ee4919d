"""Mixing and self-citation against loops over sets, and against the closed form for stubs."""

from collections import Counter
from itertools import product

import numpy as np
import pandas as pd
import pytest
from labelled import KINDS, arcs, relatives, tagged

import tnull_lite as tn
from tnull_lite.network import memberships


def nonzero(table):
    cells = table.stack(future_stack=True)
    return cells[cells > 0].to_dict()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(3))
def test_mixing_agrees_with_a_loop(seed, kind):
    real, tags = tagged(seed, kind)
    for net in relatives(real):
        cells = [
            (time // 5 * 5, *pair) for u, v, time in arcs(net) for pair in product(tags[u], tags[v])
        ]
        whole = tn.mixing(net, "tags")
        assert nonzero(whole) == Counter(cell[1:] for cell in cells)
        assert nonzero(tn.mixing(net, "tags", period=5)) == Counter(cells)
        assert (whole.dtypes == np.int64).all()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(3))
def test_self_citations_agree_with_a_loop_over_sets(seed, kind):
    real, tags = tagged(seed, kind)
    for net in relatives(real):
        times = [time for u, v, time in arcs(net)[: net.n_edges] if tags[u] & tags[v]]
        by_period = tn.self_citations(net, "tags", period=2.5)
        assert tn.self_citations(net, "tags") == len(times)
        assert by_period[by_period > 0].to_dict() == Counter(t // 2.5 * 2.5 for t in times)
        assert by_period.dtype == np.int64


def test_the_mean_of_stub_matching_is_the_closed_form():
    # Each node has one edge, so that stub matching has no repeat to discard.
    rng, m = np.random.default_rng(0), 600
    time = np.sort(rng.uniform(2000, 2010, m))
    field = (rng.random(2 * m) * 2 + np.tile(time - 2000, 2) / 5).astype(int)
    nodes = pd.DataFrame({"id": range(2 * m), "time": [*time, *[1990] * m], "field": field})
    edges = pd.DataFrame({"source": range(m), "target": range(m, 2 * m)})
    null = tn.DCM(tn.GrowingNetwork.from_pandas(edges, nodes), 4, "stubs")
    expected = np.zeros((4, 4))
    for _, layer in null.net.edges.groupby(null.layer):
        out, in_ = (np.bincount(field[layer[end]], minlength=4) for end in ("source", "target"))
        expected += np.outer(out, in_) / len(layer)
    test = tn.significance(lambda net: tn.mixing(net, "field"), null, 200, n_jobs=1)
    assert (abs(test.null_mean - expected) <= 4 * test.null_std / np.sqrt(200) + 1e-9).all().all()


def test_every_spelling_of_a_column_gives_the_same_table():
    net, tags = tagged(0)
    text, expected = net.nodes["tags"], tn.mixing(net, "tags")
    lists = pd.Series({name: [*own, *own] for name, own in tags.items()})
    for column in (lists, lists.map(np.array), text.astype("category"), text.dropna()[::-1]):
        pd.testing.assert_frame_equal(tn.mixing(net, column), expected)


def test_missing_values_are_no_group_and_numbers_stay_numbers():
    net = tn.grow(200)
    number = pd.Series(np.resize([10, 2, np.nan], 200))
    assert list(tn.mixing(net, number)) == [2, 10]
    assert tn.mixing(net, number.rename(str)).equals(tn.mixing(net, number))


@pytest.mark.parametrize("nothing", [np.nan, None, "", "NA", []])
def test_a_column_that_is_all_missing_is_refused(nothing):
    with pytest.raises(tn.InputError, match="No node has a value in the column 'team'"):
        tn.self_citations(tn.grow(100), pd.Series([nothing] * 100, name="team"))


def family_first(name):
    initials, _, family = name.rpartition(" ")
    return f"{family}, {initials}"


@pytest.mark.parametrize(
    "write",
    [
        ", ".join,
        ",".join,
        " and ".join,
        lambda names: " and ".join(filter(None, [", ".join(names[:-1]), names[-1]])),
        lambda names: ", & ".join(filter(None, [", ".join(names[:-1]), names[-1]])),
        lambda names: "; ".join(map(family_first, names)),
        lambda names: " and ".join(map(family_first, names)),
        lambda names: ", ".join(map(family_first, names)),
    ],
)
def test_authors_give_one_count_however_they_are_joined(write):
    net, rng = tn.grow(300), np.random.default_rng(0)
    people = [f"{initials} Name{k}" for k in range(40) for initials in ("A.", "B. C.")]
    teams = [rng.choice(people, rng.integers(1, 5), replace=False).tolist() for _ in range(300)]
    expected = sum(bool({*teams[u]} & {*teams[v]}) for u, v, _ in arcs(net))
    assert tn.self_citations(net, pd.Series(map(write, teams))) == expected


@pytest.mark.parametrize(
    "names",
    [
        ["Law and Society", "Law", "Society"],
        ["Physics, Applied", "Physics, Nuclear", "Physics", "Law and Society", "Mind & Language"],
        [f"Family{k // 9}, Given{k % 9}" for k in range(300)],
        ["Oslo, Norway", "Bergen, Norway", "Cambridge, MA, USA", "Austin, TX, USA"],
    ],
)
def test_a_name_with_a_comma_or_an_and_stays_one_value(names):
    assert set(tn.mixing(tn.grow(300), pd.Series(np.resize(names, 300)))) == set(names)


def test_cells_that_could_be_lists_or_names_are_a_question():
    net = tn.grow(100)
    cells = pd.Series([f"Family{k}, Given{k}, Family{k + 1}, Given{k + 1}" for k in range(100)])
    with pytest.raises(tn.InputError, match="several split by commas"):
        tn.self_citations(net, cells)
    assert set(tn.mixing(net, cells + ";")) == set(cells)


def test_integers_stay_exact_where_some_nodes_have_none():
    large = [2**60, 2**60 + 1]
    assert list(map(str, tn.mixing(tn.grow(200), pd.Series(large)))) == list(map(str, large))


def test_the_rfcs_have_groups_and_authors():
    nodes = tn.load("rfc").nodes
    assert nodes.loc["RFC9000", ["group", "authors"]].tolist() == ["QUIC", "J. Iyengar; M. Thomson"]
    assert not any(nodes.loc[["RFC1", "RFC1149"], "group"].fillna(""))  # the index says Legacy
    assert nodes["group"].value_counts()["Multiparty Multimedia Session Control"] == 21 + 48


def test_a_table_may_have_250_000_cells():
    net = tn.grow(600, references=1)
    assert tn.mixing(net, "fitness", largest=500).size == 250_000
    with pytest.raises(tn.InputError, match="limit of 250,000"):
        tn.mixing(net, "fitness", largest=501)


def test_largest_goes_by_nodes():
    net, tags = tagged(1)
    sizes = Counter(sorted(tag for own in tags.values() for tag in own))
    kept = [tag for tag, _ in sizes.most_common(2)]
    assert tn.mixing(net, "tags", largest=2).equals(tn.mixing(net, "tags").loc[kept, kept])


@pytest.mark.parametrize("kind", KINDS)
def test_cells_are_split_once_for_all_samples(kind, monkeypatch):
    calls, split = [], memberships.split
    monkeypatch.setattr(memberships, "split", lambda cells: calls.append(1) or split(cells))
    net, _ = tagged(10 + KINDS.index(kind), kind)
    tn.significance(lambda sample: tn.self_citations(sample, "tags"), tn.CM(net, "stubs"), 9)
    assert len(calls) == 1


def test_a_series_that_was_edited_is_read_anew():
    net = tn.grow(200)
    field = pd.Series("a", net.ids)
    assert tn.self_citations(net, field) == net.n_edges
    field[:] = [f"f{name}" for name in net.ids]
    assert tn.self_citations(net, field) == 0
    lists = pd.Series([[name] for name in field], net.ids)
    assert tn.self_citations(net, lists) == 0
    for own in lists:
        own.append("a")
    assert tn.self_citations(net, lists) == net.n_edges


def test_authors_who_only_cite_their_field_do_not_cite_themselves_within_it():
    parts = [tn.grow(300, rng=seed) for seed in range(4)]
    edges = pd.concat(net.edges[["source", "target"]] + 300 * k for k, net in enumerate(parts))
    field = np.repeat(range(4), 300)
    author = 10 * field + np.random.default_rng(0).integers(10, size=1200)
    time = np.concatenate([net.nodes["time"].sort_index() for net in parts])
    nodes = pd.DataFrame({"id": range(1200), "time": time, "field": field, "author": author})
    net = tn.GrowingNetwork.from_pandas(edges, nodes)
    plain, strict = (
        tn.significance(lambda s: tn.self_citations(s, "author"), tn.DCM(net, 20, within=by), 19)
        for by in (None, "field")
    )
    assert plain.statistic / plain.null_mean == pytest.approx(4, rel=0.15)
    assert strict.statistic / strict.null_mean == pytest.approx(1, rel=0.1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"column": "feild"}, "fitness"),
        ({"column": np.zeros(2100)}, "Series by id"),
        ({"column": pd.Series({"x": 1})}, "ids"),
        ({"column": pd.Series([1, 2], [0, 0])}, "two rows"),
        ({"column": "fitness"}, "largest=50"),
        ({"column": "time", "period": 0}, "positive"),
        ({"column": "time", "largest": 0}, "1 or more"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(tn.InputError, match=message):
        tn.mixing(tn.grow(2100, references=1), **options)
