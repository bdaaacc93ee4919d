"""p-values, z-scores, labels and verdicts."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy import sparse, stats

import tnull_lite as tn
from tnull_lite.chapter import toy


@pytest.mark.parametrize("alternative", ["two-sided", "greater", "less"])
@pytest.mark.parametrize("real", [0, 3, 5, 20])
def test_p_and_z_equal_scipy(alternative, real):
    values = np.random.default_rng(0).poisson(4, 99).astype(float)
    expected = stats.monte_carlo_test(
        [real], lambda size: values.reshape(size), np.mean, n_resamples=99, alternative=alternative
    )
    test = tn.compare(real, values, alternative)
    assert test.pvalue == test.pvalue_adjusted == pytest.approx(expected.pvalue)
    assert test.zscore == pytest.approx(stats.zmap([real], values, ddof=1)[0])


def test_the_only_possible_network():
    net = toy("x>a x>b x>c y>a y>b z>a", {2000: "a b c", 2001: "x y z"})
    test = tn.significance(tn.pagerank, tn.DCM(net), 39)
    assert (test.pvalue == 1).all()
    assert (test.pvalue_adjusted == 1).all()
    assert test.zscore.isna().all()
    assert tn.verdict(test, "greater", "a") == "cannot be tested"


def test_the_adjustment_holds_the_family_to_five_percent():
    rng = np.random.default_rng(0)
    tests = [tn.compare(draws[0], draws[1:]) for draws in rng.exponential(size=(400, 100, 12))]
    assert 5 <= sum(test.pvalue_adjusted.min() <= 0.05 for test in tests) <= 36
    assert sum(test.pvalue.min() <= 0.05 for test in tests) > 100


def test_labels_survive_and_are_matched():
    real = pd.DataFrame({"u": [1, 2], "v": [3, 40]}, ["a", "b"])
    test = tn.compare(real, [real.iloc[::-1, ::-1] + k for k in (-1, 0, 4)])
    pd.testing.assert_frame_equal(test.null_mean, real + 1.0)
    assert list(test.null_distribution["b", "v"]) == [39, 40, 44]
    assert test.table().loc[("b", "v"), "real"] == 40
    missing = tn.compare({"a": 5.5, "b": np.nan}, [{"a": 1, "b": 1}, {"b": 2}, {"a": 2}], "greater")
    assert missing.pvalue["a"] == pytest.approx(1 / 3)
    assert np.isnan(missing.pvalue["b"])
    assert tn.compare(np.ones((2, 3)), np.ones((5, 2, 3))).null_distribution.shape == (5, 2, 3)
    with pytest.raises(tn.InputError, match="same shape"):
        tn.compare([1, 2], [[1]])


@pytest.mark.parametrize(
    ("real", "n", "expected"),
    [(99, 39, "holds"), (-1, 39, "reversed"), (20, 39, "undecided"), (99, 38, "too few samples")],
)
def test_verdicts(real, n, expected):
    assert tn.verdict(tn.compare(real, range(n)), "greater") == expected


@pytest.mark.parametrize("outlier", [1e6, np.inf])
def test_one_outlier_does_not_turn_the_direction(outlier):
    test = tn.compare(1000, [outlier, *range(198)])
    assert (tn.verdict(test, "greater"), tn.verdict(test, "less")) == ("holds", "reversed")


@pytest.mark.parametrize("kind", [dict, pd.Series, lambda counts: pd.Series(counts, dtype=float)])
def test_an_absent_count_is_zero(kind):
    table = tn.compare(kind({"a": 3}), map(kind, [{"a": 1, "b": 2}, {"b": 3}] * 5)).table()
    assert table[["real", "null_mean", "n"]].to_dict("list") == {
        "real": [3, 0],
        "null_mean": [0.5, 2.5],
        "n": [10, 10],
    }


def test_an_absent_measurement_is_missing():
    table = tn.compare({"a": 0.3}, [{"a": 0.1, "b": 0.2}, {"b": 0.3}] * 5).table()
    assert table.loc["a", ["null_mean", "n"]].tolist() == pytest.approx([0.1, 5])
    assert table.loc["b", ["real", "p", "p_adjusted"]].isna().all()


@pytest.mark.parametrize(
    "count",
    [
        lambda pairs: pd.crosstab(pairs["u"], pairs["v"]),
        lambda pairs: pairs.groupby(["u", "v"]).size().unstack(fill_value=0),
        lambda pairs: pairs.value_counts(),
        lambda pairs: pairs.astype("category").value_counts(),
        lambda pairs: pairs.value_counts().to_dict(),
        lambda pairs: sparse.coo_array((np.ones(len(pairs)), pairs.to_numpy().T), (6, 6)),
    ],
)
@pytest.mark.parametrize("alternative", ["two-sided", "greater", "less"])
def test_any_spelling_of_a_table_of_counts_equals_the_full_table(count, alternative):
    drawn = np.random.default_rng(0).integers(6, size=(60, 5, 2))
    full = np.array([np.bincount(pairs @ [6, 1], minlength=36) for pairs in drawn])
    real, *samples = (count(pd.DataFrame(pairs, columns=["u", "v"])) for pairs in drawn)
    test = tn.compare(real, samples, alternative)
    table = test.table().sort_index()
    assert list(table.index) == [(u, v) for u in range(6) for v in range(6)]
    assert np.array_equal(test.null_distribution.sort_index(axis=1), full[1:])
    assert np.allclose(table, tn.compare(full[0], full[1:], alternative).table(), equal_nan=True)

    assert np.allclose(table["null_std"], full[1:].std(axis=0, ddof=1))
    others = [np.delete(full, row, axis=0) for row in range(len(full))]
    z = (full - np.mean(others, axis=1)) / np.std(others, axis=1, ddof=1)
    z = {"greater": np.positive, "less": np.negative}.get(alternative, np.abs)(z)
    by_largest = (z.max(axis=1)[:, None] >= z[0] - 1e-9).mean(axis=0)
    assert np.allclose(table["p_adjusted"], np.maximum(by_largest, table["p"]))


def sparse_table(seed):
    """Rows of 400 counts, most of which are 1 in a rare row and 0 in the rest."""
    return np.random.default_rng(seed).poisson(np.geomspace(30, 1e-4, 400), (100, 400))


@pytest.mark.parametrize("unit", [1, 0.001], ids=["counts", "shares"])
def test_rare_cells_do_not_hide_a_strong_one(unit):
    values = sparse_table(0)
    values[0] = [100, *np.median(values, axis=0)[1:]]
    test = tn.compare(unit * values[0], unit * values[1:])
    assert tn.verdict(test, "greater", 0) == "holds"
    assert (test.pvalue_adjusted <= 0.05).sum() == 1


def test_a_sparse_table_raises_few_false_alarms():
    tests = (tn.compare(values[0], values[1:]) for values in map(sparse_table, range(100)))
    assert sum(test.pvalue_adjusted.min() <= 0.05 for test in tests) <= 9


def test_a_real_value_stands_out_from_constant_samples_in_a_small_family():
    noise = np.random.default_rng(0).normal(size=99)
    test = tn.compare([0.2, 0.0], np.column_stack((0 * noise, noise)))
    assert tn.verdict(test, "greater", 0) == "holds"


def test_the_range_is_that_of_the_samples():
    rng = np.random.default_rng(0)
    samples = rng.integers(-3, 9, (199, 40)) * (rng.random((199, 40)) < np.linspace(0, 1, 40))
    for values in (samples, np.where(samples == 5, np.nan, samples / 7)):
        table = tn.compare(np.full(40, 20), values).table()
        ends = np.nanquantile(values, [0.025, 0.975], axis=0)
        assert np.allclose(table[["null_low", "null_high"]], ends.T)
        assert np.allclose(table["ratio"][5:] * np.nanmean(values, axis=0)[5:], 20)


def test_nan_in_a_table_of_whole_numbers_is_missing():
    test = tn.compare(pd.DataFrame({"y": [1999, np.nan]}), [pd.DataFrame({"y": [1999, 2001]})] * 3)
    assert test.table()["real"].isna().tolist() == [False, True]
    assert "no value" in test.reason((1, "y"))


@pytest.mark.parametrize("value", ["3", pd.NA, None, {"a": {"b": 1}}, pd.Series(["x"]), [[1], 2]])
def test_what_is_no_number_is_refused(value):
    with pytest.raises(tn.InputError, match="must return a number"):
        tn.significance(lambda net: value, tn.DCM(tn.grow(100), 2), 2)


def test_a_verdict_says_what_is_missing():
    test = tn.compare({"a": 1, "b": 2}, [{"a": 0, "b": 3}])
    for entry in (None, "c"):
        with pytest.raises(tn.InputError, match=r"entry=.*'a', 'b'"):
            tn.verdict(test, "greater", entry)
    with pytest.raises(tn.InputError, match="not 'more'"):
        tn.verdict(test, "more", "a")


def test_a_sparse_statistic_costs_memory_by_its_entries():
    def pairs(seed):
        keys = np.random.default_rng(seed).choice(10**10, 3000, replace=False)
        return pd.Series(1, pd.MultiIndex.from_arrays(np.divmod(keys, 10**5)))

    tn.compare(pairs(0), [pairs(1)])  # compile first
    tracemalloc.start()
    test = tn.compare(pairs(0), map(pairs, range(1, 200)))
    stored = test.null_distribution.nnz
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert stored == 199 * 3000
    assert peak < 400 * stored  # written out with its zeros, it would take 1,600 bytes each


def test_a_family_can_be_narrowed():
    values = pd.DataFrame(np.random.default_rng(0).normal(size=(100, 30)) + np.eye(100, 30) * 2)
    wide = tn.compare(values.iloc[0], [row for _, row in values[1:].iterrows()])
    narrow = tn.compare(values.iloc[0, :2], [row[:2] for _, row in values[1:].iterrows()])
    pd.testing.assert_frame_equal(wide.only([0, 1]).table(), narrow.table())
    assert wide.only(0).pvalue_adjusted == wide.pvalue[0] < wide.pvalue_adjusted[0]


@pytest.mark.parametrize(
    "scores",
    [
        tn.pagerank,
        lambda net: tn.pagerank(net).to_numpy(),
        lambda net: tn.pagerank(net).sort_values(),
        lambda net: net.n_nodes * tn.pagerank(net),
        lambda net: tn.centralities(net)[["PageRank", "indegree"]],
    ],
)
def test_no_node_stands_out_by_its_pagerank_that_is_never_cited(scores):
    net = tn.grow(600, references=2, copying=0.6)
    test = tn.significance(scores, tn.DCM(net, 10), 39)
    z = pd.DataFrame(test.zscore, getattr(test.zscore, "index", net.ids)).iloc[:, 0]
    cited = tn.indegree(net) > 0
    assert z[cited[~cited].index].isna().all()
    assert z[cited[cited].index].notna().mean() > 0.9
    assert np.array_equal(test.statistic, scores(net))


@pytest.mark.parametrize("scores", [tn.pagerank, lambda net: tn.h_index(net).rank()])
def test_the_null_distribution_is_what_the_statistic_returned(scores):
    null = tn.DCM(tn.grow(400, references=2, copying=0.6), 10)
    drawn = [scores(sample) for sample in null.samples(5, rng=0)]
    assert np.array_equal(tn.significance(scores, null, 5).null_distribution, drawn)


def test_what_the_null_fixes_cannot_be_tested():
    grown = tn.grow_timing_only(400)
    edges = grown.edges.assign(cited_topic=grown.nodes["topic"].to_numpy()[grown.target])
    net = tn.GrowingNetwork.from_pandas(edges, grown.nodes)

    def fixed(net):
        topic = net.nodes["topic"].to_numpy()
        return {
            "citations of a group": tn.indegree(net)[topic == 0].sum(),
            "largest indegree": tn.indegree(net).max(),
            "column of the cited end": np.mean(net.edges["cited_topic"] == topic[net.source]),
        }

    for test in tn.significance_each(fixed, tn.DCM(net), 39).values():
        assert tn.verdict(test, "greater") == "cannot be tested"
        assert "same value" in test.reason()
        assert repr(test).endswith(test.reason())


def test_a_null_that_moves_only_labels_can_be_tested():
    class Relabelled(tn.NullModel):
        net = tn.grow(300)

        def sample(self, rng=None):
            fitness = np.random.default_rng(rng).permutation(self.net.nodes["fitness"])
            nodes = self.net.nodes.assign(fitness=fitness)
            return tn.GrowingNetwork.from_pandas(self.net.edges, nodes)

    test = tn.significance(lambda net: tn.indegree(net) @ net.nodes["fitness"], Relabelled(), 39)
    assert tn.verdict(test, "greater") == "holds"


def test_several_tests_from_one_set_of_samples_equal_each_alone():
    null, statistics = tn.DCM(tn.grow(400)), {"r": tn.assortativity, "tilt": tn.tilt}
    tests = tn.significance_each(lambda net: {k: f(net) for k, f in statistics.items()}, null, 19)
    for name, statistic in statistics.items():
        alone = tn.significance(statistic, null, 19)
        pd.testing.assert_frame_equal(tests[name].table(), alone.table())


def test_a_bare_array_follows_the_nodes_when_births_are_inferred():
    net = tn.GrowingNetwork.from_pandas(tn.grow(300).edges)
    null = tn.DCM(net, 2)
    assert not null.sample(0).ids.equals(net.ids)
    test = tn.significance(lambda net: np.bincount(net.target, minlength=net.n_nodes), null, 9)
    assert (test.null_distribution == test.statistic).all()
    made = tn.significance(lambda net: sparse.diags_array(1.0 * tn.outdegree(net).values), null, 9)
    assert (made.null_std == 0).all()


def test_a_statistic_may_reuse_its_array():
    null, buffer = tn.DCM(tn.grow(300), 5), np.zeros(1)

    def reusing(net):
        buffer[0] = tn.assortativity(net)
        return buffer

    test, plain = (
        tn.significance(each, null, 20, n_jobs=2) for each in (reusing, tn.assortativity)
    )
    assert test.statistic[0] == plain.statistic
    assert list(test.null_distribution[:, 0]) == list(plain.null_distribution)


def test_a_frozen_null_gives_no_verdict():
    net = tn.grow(1000)
    nearly_own = np.minimum(np.arange(net.n_edges), net.n_edges - 100)
    test = tn.significance(tn.assortativity, tn.DCM(net, within=nearly_own), 39)
    assert test.null_std > 0
    assert tn.verdict(test, "greater") == "cannot be tested"
    assert "little room" in test.reason()
    assert np.isnan([test.zscore, test.pvalue]).all()


def test_labels_stay_text_in_a_notebook():
    assert "&lt;b&gt;" in tn.compare({"<b>": 1}, [{"<b>": 2}])._repr_html_()


def test_common_slips_get_a_message():
    net = tn.grow(200)
    null = tn.DCM(net)
    with pytest.raises(tn.InputError, match=r"tn\.DCM\(net\)"):
        tn.significance(tn.assortativity, net)
    with pytest.raises(tn.InputError, match="bins must be the same"):
        tn.significance(lambda net: pd.cut(net.lag, 4).value_counts(), tn.CM(net), 3)
    with pytest.raises(tn.InputError, match="no entry 'typo'"):
        tn.significance(tn.tilt, null, 3).only("typo")
    with pytest.raises(tn.InputError, match="no entries"):
        tn.significance(lambda net: {}, null, 3).plot()


def test_a_nullable_table_may_have_gaps():
    table = pd.DataFrame({"a": [0.5, None], "b": [1, 2]}).convert_dtypes()
    assert tn.compare(table, [table] * 3).table()["n"].tolist() == [3, 3, 0, 3]
