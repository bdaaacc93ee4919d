"""The paper's numbers of layers, of which several may be one null."""

import pytest

import tnull_lite as tn


@pytest.mark.parametrize(("layers", "samples"), [(7, 2), (100, 1), ("month", 1)])
def test_each_distinct_null_is_sampled_once(layers, samples):
    net, seen = tn.grow(600), []

    def statistic(network):
        seen.append(network is not net)
        return tn.assortativity(network)

    null = tn.DCM(net, layers)
    survey = tn.repeat_with_layers(statistic, null, tn.significance(tn.assortativity, null, 5))
    assert sum(seen) == 5 * samples
    plain = tn.robustness(
        tn.assortativity, {f"L = {n:,}": tn.DCM(net, n) for n in (100, 1000, 10_000)}, 5
    )
    assert survey.same_as == plain.same_as == {"L = 10,000": "L = 1,000"}
    assert survey.tests["L = 100"].null_mean == plain.tests["L = 100"].null_mean
    assert survey.replaced == pytest.approx(plain.replaced, abs=0.03)


def test_yearly_dates_give_no_verdict_on_robustness():
    net = tn.grow(600, copying=0.5)
    nodes = net.nodes.assign(time=net.birth // 1)
    null = tn.DCM(tn.GrowingNetwork.from_pandas(net.edges[["source", "target"]], nodes), "year")
    test = tn.significance(tn.feed_forward_loops, null, 39)
    assert tn.verdict(test, "greater") == "holds"
    assert tn.repeat_with_layers(tn.feed_forward_loops, null, test).verdict() == "cannot be tested"
