"""The samples that the chapters of one build share."""

import pytest

import tnull_lite as tn
from tnull_lite.chapter import Study
from tnull_lite.engine import shelf, sweep


def samples(dataset="copying", **settings):
    null = Study(dataset, settings).null
    return [sample.edges for sample in [*null.samples(2, rng=0), null.sample(0, effort=2)]]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TNULL_SHELF", str(tmp_path))
    monkeypatch.setattr(shelf, "SPARE", 0)
    return tmp_path


def test_shared_samples_are_the_usual_ones_and_each_null_has_its_own(folder):
    for dataset, layers in [("copying", "auto"), ("copying", 100), ("trend", 100)] * 2:
        null = tn.DCM(tn.load(dataset), layers)
        usual = [*null.samples(2, rng=0), null.sample(0, effort=2)]
        for shared, sample in zip(samples(dataset, layers=layers), usual, strict=True):
            assert shared.equals(sample.edges)
    assert len(list(folder.glob("*/*"))) == 9


def test_a_second_study_draws_nothing(folder, monkeypatch):
    first, null = samples(), Study("copying", {}).null
    monkeypatch.delattr(sweep, "mix")
    assert next(null.samples(1, rng=0)).edges.equals(first[0])


@pytest.mark.parametrize(("limit", "size", "kept"), [("MOST", 300_000, 2), ("SPARE", 2**70, 0)])
def test_the_shelf_keeps_within_its_room(folder, monkeypatch, limit, size, kept):
    monkeypatch.setattr(shelf, limit, size)
    assert len(samples()) == 3
    assert len(list(folder.glob("*/*"))) == kept
