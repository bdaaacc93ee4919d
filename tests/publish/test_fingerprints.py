"""Which edits to the helper make a chapter run again."""

import shutil

import pytest

from tnull_lite.publish import fingerprints
from tnull_lite.publish.fingerprints import helper_digest
from tnull_lite.publish.sources import chapters

CODE = {
    chapter.name: "\n".join(c.source for c in chapter.notebook.cells if c.cell_type == "code")
    for chapter in chapters()
}


def test_the_helper_digest_follows_its_source_and_versions(tmp_path, monkeypatch):
    monkeypatch.setattr("tnull_lite.publish.fingerprints.PACKAGE", tmp_path)
    (tmp_path / "publish").mkdir()
    digests = [helper_digest()]
    (tmp_path / "publish" / "cli.py").write_text("a")
    assert helper_digest() == digests[0]
    (tmp_path / "metrics.py").write_text("a")
    digests.append(helper_digest())
    monkeypatch.setattr("importlib.metadata.version", lambda name: "99")
    assert len({*digests, helper_digest()}) == 3


@pytest.fixture
def edit(tmp_path, monkeypatch):
    """Edit a file in a copy of the helper, and return the names of the code that notices."""
    copy = tmp_path / "tnull_lite"
    shutil.copytree(fingerprints.PACKAGE, copy, ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr(fingerprints, "PACKAGE", copy)

    def noticing(file, code):
        before = {name: helper_digest(text) for name, text in code.items()}
        (copy / file).write_bytes((copy / file).read_bytes() + b"\n")
        return {name for name, text in code.items() if helper_digest(text) != before[name]}

    return noticing


@pytest.mark.parametrize(
    ("file", "rerun"),
    [
        ("engine/sweep.py", set(CODE)),
        ("io/formats/delimited.py", set(CODE)),
        ("__init__.py", set(CODE)),
        ("beyond/maxent_fit.py", {"maximum_entropy"}),
        ("chapter/wording/stricter_nulls.yml", {"stricter_nulls"}),
    ],
)
def test_an_edit_reruns_the_chapters_that_use_the_file(edit, file, rerun):
    assert edit(file, CODE) == rerun


def test_any_way_to_name_a_function_counts(edit):
    code = {
        "attribute": "import tnull_lite as t; t.triad_census(net)",
        "import": "from tnull_lite import triad_census as census",
        "text": "getattr(tn, 'triad_census')",
        "module": "from tnull_lite.beyond import triads",
        "another": "tn.grow()",
    }
    assert edit("beyond/triads.py", code) == set(code) - {"another"}
