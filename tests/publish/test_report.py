"""`tnull report` on a stand-in book: its opening, its methods, and what reproduces it."""

import json
import shlex
import shutil
from pathlib import Path

import nbformat
import pandas as pd
import pytest
import yaml
from built import executed, holding, page, words
from stand_in import AWKWARD, code, write_book, write_chapter, write_dataset

from tnull_lite.commands.cli import main
from tnull_lite.io import home
from tnull_lite.io.datasets import Description, describe
from tnull_lite.publish import folders, provenance, survey

INPUTS = ["beta_edges.csv", "beta_nodes.csv"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A folder with a user's files, and in `out` the report on them."""
    root = tmp_path_factory.mktemp("private")
    folder = root / "it's {my} $data"
    write_dataset(folder, "beta")
    with open(folder / "beta_edges.csv", "a", encoding="utf-8") as edges:
        edges.write("n2,n4\nn3,<b>gone</b>\n")
    before = folders.listing(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(home, "HOME", write_book(root / "home"))
        loud = code('import warnings; warnings.warn(__import__("os").getcwd())', "case")
        write_chapter(home.HOME, "third", [loud])
        files = [str(folder / INPUTS[0]), "--nodes", str(folder / INPUTS[1])]
        assert (
            main(["report", *files, "--out", str(folder / "out"), "-p", "n_resamples", "39"]) == 0
        )
    assert before < folders.listing(folder)
    return folder


@pytest.fixture
def site(folder):
    return folder / "out" / "html"


def test_the_report_opens_with_what_was_read_its_warnings_and_its_findings(site):
    report = page(site, "index").article
    opening = report.select_one(".opening")
    assert "We read 9 documents and 25 citations among them, from 2000 to 2008." in words(opening)
    assert "citations with the same document at both ends (1)" in words(opening)
    assert "The dates are years alone" in words(opening)
    assert [words(item) for item in opening.select(".warnings li")] == [
        "A check of the test did not pass. Seen in beta_edges.",
        "The window was narrowed.",
    ]
    (finding,) = opening.select(".findings li a")
    assert words(finding) == "Ageing is seen in beta_edges."
    assert finding["href"] == "#claim-ageing"
    assert report.select_one("#the-second-chapter #claim-ageing")
    assert words(finding.parent) == "Ageing is seen in beta_edges. It is 30."
    assert not opening.select("h2")


def test_the_report_links_to_no_page_of_the_book_and_offers_its_notebook(site):
    report = page(site, "index").article
    assert "see next, start." in words(report)
    assert not report.find("a", string="next")
    notebook = nbformat.read(site / "_sources" / "index.ipynb", as_version=4)
    assert sum(bool(cell.get("outputs")) for cell in notebook.cells) == 3


def test_rows_that_were_left_out_are_shown_and_saved(site):
    read = page(site, "index").select_one("#what-was-read")
    assert "Left out: self-loops (1), such as n1 -> n1." in words(read)
    assert "n3 -> <b>gone</b>" in words(read)
    table = pd.read_csv(site / read.select_one("a[href$='.csv']")["href"])
    assert sorted(zip(table.source, table.target, strict=True)) == [
        ("n1", "n1"),
        ("n3", "<b>gone</b>"),
    ]


def test_the_methods_say_what_ran(site):
    methods = words(page(site, "index").select_one("#methods"))
    assert "we excluded" in methods and "at both ends (n = 1)" in methods
    assert "We used one layer a year, the finest division that the dates allow." in methods
    assert "They were drawn by rejection sampling." in methods
    assert "Markov" not in methods
    assert "point forward in time in the data (n = 1) were held fixed." in methods
    assert "with 39 randomized networks on the testable and the ageing." in methods
    assert "the margin of error due to timing at double the increase" in methods


def test_the_folder_holds_no_path_of_this_machine(folder, site):
    for part in [folder.parent.name, "$data", str(home.HOME)]:
        assert not holding(site, part)


def test_its_command_reproduces_it_beside_the_moved_folder(folder, site, fresh, capsys):
    shutil.copytree(site, "html")
    for name in INPUTS:
        shutil.copy(folder / name, ".")
    closing = page(site, "index").select_one("#reproducing-this-page")
    assert f"{folders.sha256(folder / INPUTS[0])} {INPUTS[0]}" in words(closing)
    hidden = folder.rename(folder.with_name("gone"))
    try:
        assert main(shlex.split(closing.pre.get_text())[1:]) == 0
    finally:
        hidden.rename(folder)
    assert executed(capsys.readouterr().out) == ["beta_edges: first", "beta_edges: second"]
    for name in ["provenance.json", "description.yml", "second/verdicts.csv", "left_out.csv"]:
        first, second = (Path(top, "results/beta_edges", name) for top in ("html", "again/html"))
        assert first.read_bytes() == second.read_bytes()


def test_inputs_of_one_name_keep_the_folders_that_tell_them_apart(tmp_path):
    for part in "ab":
        write_dataset(tmp_path / "parts" / part, "beta")
    description = Description.from_files(
        tmp_path / "parts" / "*" / INPUTS[0], tmp_path / "parts" / "a" / INPUTS[1]
    )
    dataset = survey.survey("beta", description, tmp_path / "cache", "")
    entries = yaml.safe_load(provenance._travelling_description(dataset))
    assert entries["edges"]["file"] == [f"../../../{part}/beta_edges.csv" for part in "ab"]
    assert entries["nodes"]["file"] == "../../../beta_nodes.csv"


def test_a_title_is_text_in_a_report(fresh, tmp_path):
    assert main(["report", write_dataset(tmp_path, "a", AWKWARD, timed=True), "--out", "."]) == 0
    assert words(page(Path("html"), "index").article.h1) == AWKWARD + "#"
    assert not [path for path in holding(Path("html"), "<b>$x$") if path.suffix in (".html", ".js")]


def test_a_chapter_starts_only_if_it_has_the_columns_that_it_needs(fresh, tmp_path, capsys):
    write_dataset(tmp_path, "beta")
    pd.read_csv(INPUTS[1]).assign(Field=[*"xyxyxyxyx"]).to_csv(INPUTS[1], index=False)
    write_chapter(home.HOME, "first", [code("", "case")], needs=[["group", "authors"]])
    write_chapter(home.HOME, "second", [code("", "case")], needs=["authors"])
    write_chapter(home.HOME, "third", [code("", "case")], needs=["milestones"])
    command = ["report", INPUTS[0], "--nodes", INPUTS[1], "--out", "out"]

    assert main([*command, "--group", "Field", "--authors", "Writers"]) == 1
    said = capsys.readouterr()
    assert "Writers" in said.err
    assert not said.out

    assert main([*command, "--group", "Field"]) == 0
    assert executed(capsys.readouterr().out) == ["beta_edges: first"]
    assert describe("out/html/results/beta_edges/description.yml").group == "Field"
    text = words(page(Path("out/html"), "index").article)
    assert "The column “Field” names 2 fields, and every document has one." in text
    assert "The first chapter" not in words(
        page(Path("out/html"), "index").select_one("article h2")
    )
    assert "“The second chapter”, which needs a column of authors (--authors)." in text
    assert "“The third chapter”, which needs milestones" in text


def test_a_folder_that_version_0_1_wrote_is_brought_up_to_date(fresh, tmp_path):
    old = {
        "html/index.html": "The old report.",
        "html/results/alpha/gone/verdicts.csv": "claim,statement,paper,verdict,evidence\n",
        ".tnull/descriptions/0123456789ab/alpha.yml": "format: 1\n",
        ".tnull/runs/alpha/0123.json": "{}",
        ".tnull/runs/alpha/second/key": "0123",
        ".tnull/runs/alpha/second/cells.json": "[]",
        ".tnull/runs/alpha/second/results/old.csv": "",
    }
    for name, text in old.items():
        Path("out", name).parent.mkdir(parents=True, exist_ok=True)
        Path("out", name).write_text(text, encoding="utf-8")
    site = Path("out/html")
    (site / ".tnull-files.json").write_text(json.dumps([*folders.listing(site)]), encoding="utf-8")
    assert main(["report", write_dataset(tmp_path, "alpha"), "--out", "out"]) == 0
    assert "Ageing is seen in alpha." in words(page(site, "index"))
    assert not (site / "results" / "alpha" / "gone").exists()
    assert not list(site.rglob("old.csv"))


def test_a_report_inside_its_folder_of_inputs_is_no_input(fresh, tmp_path, capsys):
    write_dataset(tmp_path / "data", "alpha", timed=True)
    command = ["report", "data", "--out", "data/report"]
    assert main(command) == 0
    assert executed(capsys.readouterr().out) == ["data: first"]
    assert main(command) == 0
    assert not executed(capsys.readouterr().out)
    site = Path("data/report/html")
    assert "data/alpha_edges.csv; source from" in words(
        page(site, "index").select_one("#what-was-read")
    )
    assert ".tnull" not in words(page(site, "index").article)
    assert not holding(site, tmp_path.name)


def test_large_files_are_read_in_another_process_to_the_same_effect(tmp_path, monkeypatch):
    description = describe(write_dataset(tmp_path, "beta"))
    with open(tmp_path / INPUTS[1], "a", encoding="utf-8") as nodes:
        nodes.write("early,1700\n")
    with open(tmp_path / INPUTS[0], "a", encoding="utf-8") as edges:
        edges.write("early,n0\n")
    here = survey.survey("beta", description, tmp_path / "here", "")
    monkeypatch.setattr(survey, "LARGE", 0)
    monkeypatch.setattr(survey, "load_with_facts", None)
    elsewhere = survey.survey("beta", description, tmp_path / "elsewhere", "")
    assert json.dumps(elsewhere.facts) == json.dumps(here.facts)
    assert here.facts["n_stray"] == 1
    assert elsewhere.left_out.read_bytes() == here.left_out.read_bytes()
