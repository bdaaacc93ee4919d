"""The book's sources are complete, and agree with the helper."""

import re

import pytest
from stand_in import ROOT

from tnull_lite.io.datasets import registered
from tnull_lite.publish.exercises import with_workings
from tnull_lite.publish.slides import LECTURE
from tnull_lite.publish.sources import NEEDS, chapters, lacking, read_yaml, tagged
from tnull_lite.settings import Settings


def text(page):
    return (ROOT / "book" / page).read_text(encoding="utf-8")


def test_every_page_is_in_the_table_of_contents():
    toc = read_yaml("_toc.yml")
    listed = {toc["root"]} | {entry["file"] for part in toc["parts"] for entry in part["chapters"]}
    pages = [*ROOT.glob("book/*.md"), *ROOT.glob("notebooks/*.ipynb")]
    pages.remove(ROOT / LECTURE)  # it becomes the slides
    assert listed == {f"{page.parent.name}/{page.stem}" for page in pages}


def test_a_need_may_be_met_in_several_ways():
    needs = ["directed", ["group", "authors"]]
    assert lacking(needs, ["directed", "authors"]) == ""
    assert lacking(needs, ["group"]) == "a directed network"
    assert lacking(needs, ["directed"]) == f"{NEEDS['group']} or {NEEDS['authors']}"


def test_a_report_on_plain_citations_starts_no_chapter_that_needs_more():
    plain = ["citation", "directed", "one-mode", "pairs"]
    started = {chapter.name for chapter in chapters() if chapter.has_case(plain)}
    assert "degree_correlations" in started
    assert started.isdisjoint({"milestones", "groups", "other_networks"})


def test_the_manual_gives_the_real_defaults():
    table = text("reports.md").partition("### Settings")[2]
    stated = dict(re.findall(r"^\| `(\w+)` \| `?([\w.]+)`? \|", table, re.MULTILINE))
    assert stated == {name: str(value) for name, value in Settings()}


@pytest.mark.parametrize("chapter", chapters(), ids=lambda chapter: chapter.name)
def test_a_chapter_has_a_title_known_parameters_and_no_outputs(chapter):
    cells = chapter.notebook.cells
    assert cells[0].source.startswith("# ")
    known = {"dataset", "edges", "nodes", "milestones", "group", "authors", *Settings.model_fields}
    assert "dataset" in chapter.parameters
    assert set(chapter.parameters) <= known
    assert not any(cell.get("outputs") for cell in cells)
    assert not lacking(chapter.traits["needs"] + chapter.traits["case_needs"], list(NEEDS))


@pytest.mark.parametrize("chapter", chapters(), ids=lambda chapter: chapter.name)
def test_a_chapter_declares_the_datasets_and_libraries_that_it_uses(chapter):
    cells = [cell for cell in with_workings(chapter.notebook.cells) if cell.cell_type == "code"]
    code = "\n".join(cell.source for cell in cells if not tagged(cell, "parameters"))
    loaded = set(re.findall(r'(?:load|Study|available)\("(\w+)"', code))
    assert loaded <= set(chapter.traits["uses"]) <= set(registered())
    imported = set(re.findall(r"(?:import|from) (igraph|leidenalg)\b", code))
    assert imported <= set(chapter.traits["installs"])
