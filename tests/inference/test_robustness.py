"""One test under several null models."""

import numpy as np
import pytest

import tnull_lite as tn

YEARLY = tn.grow_timing_only(1000, dates_a_year=1)


def test_identical_nulls_give_no_verdict():
    nulls = {f"L = {count}": tn.DCM(YEARLY, count) for count in (100, 1000)}
    found = tn.robustness(tn.assortativity, nulls, 39)
    assert found.table()["note"].to_dict() == {"L = 100": "", "L = 1000": "identical to L = 100"}
    assert found.verdict() == "cannot be tested"


def test_only_nulls_with_the_same_rules_are_identical():
    nulls = {
        "CM": tn.CM(YEARLY),
        "one layer": tn.DCM(YEARLY, 1),
        "CM by stubs": tn.CM(YEARLY, "stubs"),
        "one layer by stubs": tn.DCM(YEARLY, 1, "stubs"),
        "years": tn.DCM(YEARLY, "year"),
        "within years": tn.DCM(YEARLY, 1, within="time"),
    }
    found = tn.robustness(tn.assortativity, nulls, 3)
    assert found.same_as == {"one layer by stubs": "CM by stubs", "within years": "years"}


def test_a_subclass_gets_its_own_result():
    class Untimed(tn.DCM):
        def sample(self, rng=None):
            return tn.CM(self.net, "stubs").sample(rng)

    nulls = {"plain": tn.DCM(YEARLY), "own": Untimed(YEARLY)}
    found = tn.robustness(lambda net: net.forward.sum(), nulls, 3)
    assert found.tests["plain"].null_mean == 0 < found.tests["own"].null_mean


def test_a_frozen_null_is_flagged_and_does_not_count():
    net = tn.grow(1000, copying=0.5)
    frozen = tn.DCM(net, within=np.arange(net.n_edges))
    nulls = {"thin": tn.DCM(net), "frozen": frozen, "yearly": tn.DCM(net, "year")}
    found = tn.robustness(tn.feed_forward_loops, nulls, 39)
    assert list(found.table()["note"]) == ["", "frozen", ""]
    assert found.verdict() == "holds"
    alone = tn.significance(tn.feed_forward_loops, nulls["yearly"], 39)
    assert found.table().loc["yearly", "z"] == alone.zscore
    assert "frozen\n(frozen)" in [text.get_text() for text in found.plot().get_yticklabels()]


def test_a_finding_of_thick_layers_alone_is_not_robust():
    nulls = {"thick": tn.DCM(YEARLY, 3), "thin": tn.DCM(YEARLY)}
    found = tn.robustness(lambda net: tn.self_citations(net, "topic"), nulls, 39)
    assert found.verdict() == "undecided"
    with pytest.raises(tn.InputError, match="by name"):
        tn.robustness(tn.assortativity, [nulls["thin"]])


def test_an_identical_null_keeps_its_own_margin():
    def topics(net):
        return tn.mixing(net, "topic")

    nulls = {"paper": tn.DCM(YEARLY, 100), "default": tn.DCM(YEARLY), "CM": tn.CM(YEARLY)}
    forward, backward = (
        tn.robustness(topics, dict(order(nulls.items())), 39) for order in (list, reversed)
    )
    alone = tn.significance(topics, nulls["default"], 39).table()
    assert forward.tests["default"].table().equals(alone) and alone["margin"].any()
    assert not backward.tests["paper"].table()["margin"].any()
    assert forward.verdict((0, 0)) == backward.verdict((0, 0))
