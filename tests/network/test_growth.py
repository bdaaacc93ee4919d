"""The rules of growth do what they say, and the bundled networks stay as they were released."""

import numpy as np
import pytest

import tnull_lite as tn


@pytest.mark.parametrize(
    ("name", "checksum"), [("trend", 4_906_867_337_347), ("copying", 3_737_468_238_591)]
)
def test_released_networks_do_not_change(name, checksum):
    net = tn.load(name)
    assert net.target @ np.arange(net.n_edges) == checksum
    assert list(net.nodes) == ["time", "fitness"]


def share_inside(net):
    field = net.nodes["field"].to_numpy()
    return np.mean(field[net.source] == field[net.target])


def test_milestones_are_the_founders_of_the_largest_fields():
    net = tn.grow(3000, founding=0.05)
    nodes = net.nodes
    size = nodes["field"].value_counts()
    assert len(size) == pytest.approx(150, abs=36)  # three standard deviations
    assert (nodes["field"][size.index] == size.index).all()
    assert (nodes["time"][nodes["field"]].to_numpy() <= net.birth).all()
    assert len(net.milestones) == 30
    assert size[net.milestones].min() >= size.drop(net.milestones).max()


def test_loyalty_is_the_share_of_references_that_stay_in_the_field():
    shares = [share_inside(tn.grow(2000, founding=0.03, loyalty=x)) for x in (0, 0.5, 0.8, 1)]
    assert shares[0] < 0.15  # by chance
    assert shares[1:] == pytest.approx([0.5, 0.8, 1], abs=0.06)
    assert shares[-1] == 1


@pytest.mark.filterwarnings("error")  # a repeated pair would be left out with a warning
@pytest.mark.parametrize("founding", [0.03, 1])
def test_fields_grow_on_the_births_of_another_network(founding):
    model = tn.grow(1000, rng=5)
    net = tn.grow(like=model, founding=founding, copying=0.3)
    assert np.array_equal(net.birth, model.birth)
    assert (net.lag > 0).all()
    assert (tn.outdegree(net).sort_index() <= tn.outdegree(model).to_numpy()).all()
    assert net.n_edges > 0


@pytest.mark.parametrize("option", ["copying", "founding", "loyalty"])
def test_a_chance_above_one_is_refused(option):
    with pytest.raises(tn.InputError, match=f"{option} must be"):
        tn.grow(100, **{option: 80})


@pytest.mark.parametrize("seed", range(3))
def test_pagerank_finds_the_founders_and_loses_its_lead_in_the_dcm(seed):
    def rates(net):
        return tn.identification_rate(net, tn.Centralities(200), [2, 3, 5, 10, 15]).mean()

    net = tn.load("founders", rng=seed)
    real, sample = rates(net), rates(tn.DCM(net).sample(0))
    assert real["rescaled PageRank"] > 1.5 * real["rescaled indegree"]
    assert real["rescaled PageRank"] > 1.5 * sample["rescaled PageRank"]
