"""One chapter on one dataset: what it is given, which cells it has, and when it runs again."""

from dataclasses import replace

import pytest
from stand_in import code, prose, write_chapter, write_dataset

from tnull_lite.io import home
from tnull_lite.io.datasets import describe
from tnull_lite.publish import fingerprints, schedule
from tnull_lite.publish.runs import Run
from tnull_lite.publish.sources import chapters
from tnull_lite.publish.survey import survey

MEDDLE = """
import pandas as pd
from tnull_lite import chapter as ch

print(pd.options.display.max_rows, ch.COLORS["DCM"], "layers" in globals(), seed)
pd.options.display.max_rows = 3
ch.COLORS["DCM"] = "pink"
"""


@pytest.fixture
def alpha(fresh, tmp_path):
    return survey("alpha", describe(write_dataset(tmp_path, "alpha")), tmp_path / "cache", "")


def test_a_chapter_gets_its_own_parameters_and_nothing_from_another(alpha, tmp_path, monkeypatch):
    for name in ("first", "second"):
        write_chapter(home.HOME, name, [code(MEDDLE)], 'dataset = "rfc"\nseed = None')
    monkeypatch.setattr(schedule, "cpu_count", lambda: 1)  # one after the other
    settings = {"seed": 4, "layers": 7}
    runs = [Run(chapter, alpha, True, settings, tmp_path / "cache") for chapter in chapters()[:2]]
    schedule.run_all(runs, None)
    assert [run.cells()[-1].outputs[0].text for run in runs] == ["60 #0072b2 False 4\n"] * 2
    assert replace(runs[0], settings={"seed": 4, "top": 0.5}).is_done()
    assert not replace(runs[0], settings={"seed": 5}).is_done()


@pytest.mark.parametrize(
    ("dataset", "settings", "kept"),
    [
        ("rfc", {}, True),
        ("rfc", {"seed": 0}, True),
        ("rfc", {"layers": 7}, True),  # which this chapter does not take
        ("rfc", {"seed": 1}, False),
        ("trend", {}, False),
    ],
)
def test_lead_cells_are_for_the_default_run_only(alpha, tmp_path, dataset, settings, kept):
    cells = [prose("On the RFCs, yes.", "lead"), code("assert True", "lead", "hide-input")]
    write_chapter(home.HOME, "first", cells, 'dataset = "rfc"\nseed = None')
    named = replace(alpha, description=describe(dataset))
    assert len(Run(chapters()[0], named, True, settings, tmp_path).source) == (4 if kept else 2)


def test_one_hash_follows_the_package_and_the_versions(tmp_path, monkeypatch):
    monkeypatch.setattr(fingerprints, "PACKAGE", tmp_path)
    helper_digest = fingerprints.helper_digest.__wrapped__
    for part in ("publish", "nulls"):
        (tmp_path / part).mkdir()
    digests = [helper_digest()]
    (tmp_path / "publish" / "pages.py").write_text("a")
    assert helper_digest() == digests[0]
    (tmp_path / "nulls" / "dcm.py").write_text("a")
    digests.append(helper_digest())
    monkeypatch.setattr("importlib.metadata.version", lambda name: "99")
    assert len({*digests, helper_digest()}) == 3
