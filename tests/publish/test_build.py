"""`tnull build` and `tnull report`, on a stand-in book."""

import json
import shutil
import socket
import subprocess
import sys
from functools import partial
from importlib.metadata import version
from pathlib import Path
from unittest.mock import Mock

import nbformat
import pytest
from built import executed, holding, page, words
from distributed import LocalCluster
from stand_in import (
    AWKWARD,
    assert_the_check_judges_the_blank,
    code,
    edit_chapter,
    write_book,
    write_chapter,
    write_dataset,
)

from tnull_lite.commands.cli import main
from tnull_lite.engine.cluster import connect
from tnull_lite.io import home
from tnull_lite.io.datasets import describe
from tnull_lite.publish import build, folders, survey
from tnull_lite.publish.extension.cells import arrange
from tnull_lite.publish.runs import Run
from tnull_lite.publish.sources import chapters

URL = "https://github.com/OWNER/NAME"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A book on three datasets, built where the user's python3 kernelspec is broken."""
    root = tmp_path_factory.mktemp("built")
    datasets = [
        write_dataset(root / "data", "alpha"),
        write_dataset(root / "data", "beta", title=AWKWARD),
        write_dataset(root / "data", "gamma", timed=True),
    ]
    with open(datasets[0], "a", encoding="utf-8") as description:
        description.write("republish: true\n")
    spec = root / "jupyter" / "kernels" / "python3" / "kernel.json"
    spec.parent.mkdir(parents=True)
    spec.write_text(
        json.dumps({"argv": ["no-such-python"], "display_name": "", "language": "python"})
    )
    (root / "out" / "html").mkdir(parents=True)
    for name in ("notes.txt", "html/CNAME"):
        (root / "out" / name).write_text("mine")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(home, "HOME", write_book(root / "home", URL))
        patch.setenv("JUPYTER_PATH", str(root / "jupyter"))
        assert main(["build", *datasets, "--out", str(root / "out"), "-p", "layers", "7"]) == 0
    return root, datasets


@pytest.fixture
def site(built):
    return built[0] / "out" / "html"


@pytest.fixture
def again(built, tmp_path, monkeypatch):
    """The command that rebuilds a copy of the built book."""
    root, datasets = built
    monkeypatch.setattr(home, "HOME", shutil.copytree(root / "home", tmp_path / "home"))
    out = shutil.copytree(root / "out", tmp_path / "out")
    return ["build", *datasets, "--out", str(out), "-p", "layers", "7"]


def test_the_lead_dataset_gives_the_chapters_in_full(site):
    first = page(site, "notebooks/first").article
    assert "Only for teaching." in words(first)
    assert words(first.blockquote) == "holds. Layers: 7."
    assert first.img["alt"] == "One dot"
    assert "a simulation" in words(page(site, "notebooks/third").article)
    assert not (site / "cases" / "alpha.html").exists()


def assert_solutions_are_worked_out(site):
    first = page(site, "notebooks/first").article
    coded, open_ended = first.select("details.solution")
    assert not coded.has_attr("open")
    assert [words(output) for output in coded.select(".cell_output")] == [
        "Worked out: 42",
        "Correct.",
    ]
    assert "Multiply. def answer(): return 6 * 7" in words(coded)
    assert words(coded).endswith("Correct. That is all.")
    assert [words(part) for part in open_ended.select("summary, p")] == ["Solution", "It depends."]
    assert "return None" in words(first)
    assert "return None" not in words(coded)
    assert words(first).count("Six sevens.") == 1  # in the code of the check, and never as a hint


def test_a_solution_is_executed_and_folded_away(site):
    assert_solutions_are_worked_out(site)


def test_in_a_download_the_check_judges_the_readers_answer(site):
    assert_the_check_judges_the_blank(site / "_sources" / "notebooks" / "first.ipynb")


def test_a_verdict_has_its_colour_and_its_anchor(site):
    assert page(site, "notebooks/second").select_one("#claim-ageing.claim.holds blockquote")
    assert page(site, "cases/beta").select_one("#claim-ageing.claim.reversed blockquote")
    assert words(page(site, "book/claims").select_one(".matrix .verdict.reversed")) == "✗"


def test_a_case_study_has_the_case_cells_and_no_code(site):
    case = page(site, "cases/beta").article
    headings = [(tag.name, words(tag).rstrip("#")) for tag in case.select("h2, h3, h4")]
    assert headings[:3] == [
        ("h2", "The first chapter"),
        ("h3", "Deep"),
        ("h2", "The second chapter"),
    ]
    assert "Only for teaching" not in words(case)
    assert "a simulation" not in words(case)
    assert not case.select(".cell_input")
    assert case.find("a", string="next")["href"] == "../notebooks/second.html"
    for link in case.select("a[href*='results/']"):
        assert (site / "cases" / link["href"]).is_file()
    assert case.select("a[href='../results/beta/second/verdicts.csv']")


def test_a_title_is_shown_as_typed(site):
    assert words(page(site, "cases/beta").article.h1) == AWKWARD + "#"
    assert AWKWARD in words(page(site, "book/claims").article)
    assert AWKWARD in words(page(site, "book/intro").select_one(".bd-docs-nav"))


def test_a_title_is_text_in_the_print_heading_and_the_search(site):
    assert words(page(site, "cases/beta").select_one("#jb-print-docs-body h1")) == AWKWARD
    assert "&lt;b&gt;$x$" in (site / "searchindex.js").read_text(encoding="utf-8")
    live = [path.name for path in holding(site, "<b>$x$") if path.suffix in (".html", ".js")]
    assert not live


def test_the_site_holds_no_path_of_this_machine(built, site):
    assert not holding(site, built[0].name)
    assert "html/results/alpha/description.yml" in words(page(site, "notebooks/first"))


def test_a_chapter_that_does_not_apply_is_skipped_and_named(site):
    text = words(page(site, "cases/gamma").article)
    assert "Not run: “The second chapter”, which needs another kind of network" in text
    assert not (site / "results" / "gamma" / "second").exists()


def test_a_case_may_be_for_other_networks_only(fresh):
    write_chapter(home.HOME, "third", [code("", "case")], case_needs=["other"])
    assert chapters()[2].has_case(["directed", "other"])
    assert not chapters()[2].has_case(["directed", "citation"])


def test_the_claims_page_has_each_verdict_of_each_dataset(site):
    claims = page(site, "book/claims").article
    rows = [[words(cell) for cell in row.select("th, td")] for row in claims.select(".matrix tr")]
    assert rows == [
        *(["Dataset", "1"], ["Alpha", "✓"], [AWKWARD, "✗"]),
        *(["Dataset", "1"], ["Alpha", "✓"], [AWKWARD, "✗"], ["Gamma", "✗"]),
    ]
    assert "The paper's findings carry over only in part." in words(claims)
    assert "1 agrees with what the paper reports" in words(claims)
    assert f"Is it ageing? Yes for Alpha. No for {AWKWARD}." in words(claims)
    assert "no table" not in words(claims)
    assert "In the paper: r = 0.5 in physics" in words(claims)
    assert f"{AWKWARD} reversed Seen in beta." in words(claims)


def test_launch_buttons_lead_to_notebooks_that_set_themselves_up(site):
    links = [a["href"] for a in page(site, "notebooks/first").select(".dropdown-launch-buttons a")]
    assert links == [
        "https://colab.research.google.com/github/OWNER/NAME/blob/colab/first.ipynb",
        "https://mybinder.org/v2/gh/OWNER/NAME/main?urlpath=lab/tree/notebooks/first.ipynb",
    ]
    download = nbformat.read(site / "_sources" / "notebooks" / "first.ipynb", as_version=4)
    assert f"%pip install --quiet git+{URL}@v{version('tnull-lite')}" in download.cells[1].source
    assert f"[start]({URL}/blob/main/book/intro.md)" in "".join(c.source for c in download.cells)
    for name in ("book/intro", "cases/beta"):
        assert not page(site, name).select(".dropdown-launch-buttons")


def test_the_slides_show_what_the_chapters_computed(site):
    _, figure, verdict, table = page(site, "slides").select("section")
    assert words(figure.h2) == r"One \(x^2\)"
    assert figure.img["alt"] == "One dot"
    assert words(verdict.select_one(".claim.holds")) == "holds. Layers: 7."
    assert [(a["href"], a.text) for a in table.select("a")] == [
        ("notebooks/second.html#claim-ageing", "✓"),
        ("cases/beta.html#claim-ageing", "✗"),
    ]


def test_each_mark_leads_to_its_verdict_and_a_recap_has_the_main_claims(site):
    links = ["../notebooks/second.html#claim-ageing", "../cases/beta.html#claim-ageing"]
    for name in ("book/claims", "book/intro"):
        marks = page(site, name).select_one(".matrix").select("a:has(.verdict)")
        assert [mark["href"] for mark in marks] == links
    assert "Is it testable" not in words(page(site, "book/intro").article)
    assert page(site, "book/claims").select("a[href='../results/alpha/second/verdicts.csv']")


def test_a_summary_is_followed_by_the_main_effect_on_each_dataset(site):
    figure = page(site, "notebooks/second").select_one(".tag_summary + .tag_overview img")
    assert f"Alpha: holds; {AWKWARD}: reversed." in figure["alt"]
    assert not page(site, "cases/beta").select(".tag_overview")
    download = (site / "_sources" / "notebooks" / "second.ipynb").read_text(encoding="utf-8")
    assert "image/png" not in download


def test_a_phone_is_offered_the_narrow_figure(site):
    wide, narrow = page(site, "notebooks/first").select("img.wide, img.narrow")
    assert ("wide" in wide["class"], narrow["alt"]) == (True, "One dot")
    assert (site / "notebooks" / narrow["src"]).is_file()


def test_tables_of_nodes_are_published_only_under_a_known_licence(site):
    def published(name):
        return {path.name for path in (site / "results" / name).rglob("*.csv")}

    assert published("alpha") - published("beta") == {"nodes.csv", "left_out.csv"}
    assert {"verdicts.csv", "ageing_null.csv"} <= published("beta")


def test_on_paper_the_solutions_end_the_chapter(fresh):
    path = home.HOME / "notebooks" / "first.ipynb"
    app = Mock(**{"builder.format": "latex", "env.doc2path.return_value": path})
    source = [path.read_text(encoding="utf-8")]
    arrange(app, "notebooks/first", source)
    text = "\n".join(cell.source for cell in nbformat.reads(source[0], 4).cells)
    order = ["Exercise 2", "## Solutions", "to exercise 1", "6 * 7", "to exercise 2", "It depends"]
    assert sorted(order, key=text.index) == order


def test_other_files_in_out_are_left_alone(site):
    assert (site / "CNAME").read_text() == (site.parent / "notes.txt").read_text() == "mine"


def test_a_rebuild_runs_only_what_changed(again, tmp_path, capsys):
    edit_chapter(home.HOME, "first", "Only for teaching.", "New prose.")
    edit_chapter(home.HOME, "third", '"a simulation"', '__import__("os").getenv("TNULL_SCHEDULER")')
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster:
        address = cluster.scheduler_address
        assert main([*again[:3], *again[4:], "--scheduler", address]) == 0  # and without gamma
    assert executed(capsys.readouterr().out) == ["alpha: third"]
    site = tmp_path / "out" / "html"
    assert "New prose." in words(page(site, "notebooks/first"))
    assert address in words(page(site, "notebooks/third").select_one(".cell_output"))
    assert not (site / "cases" / "gamma.html").exists()


def test_the_key_follows_cells_settings_wording_data_and_helper(fresh, tmp_path, monkeypatch):
    path = write_dataset(tmp_path, "alpha")

    def key(helper="a", **settings):
        monkeypatch.setattr("tnull_lite.publish.runs.helper_digest", lambda: helper)
        dataset = survey.survey("alpha", describe(path), tmp_path / "cache", helper)
        return Run(chapters()[0], dataset, False, settings, tmp_path).key()

    keys = [key()]
    edit_chapter(home.HOME, "first", "6 * 7", "42")  # not a cell of the case study
    assert key() == keys[0]
    keys += [key(seed=1), key(helper="b")]
    edit_chapter(home.HOME, "first", "One dot", "A dot")
    keys.append(key())
    (home.HOME / "notebooks" / "second.yml").write_text("{}")
    assert key() == keys[-1]
    chapters()[0].wording.write_text("{}")
    keys.append(key())
    with open(tmp_path / "alpha_edges.csv", "a") as file:
        file.write("n2,n1\n")
    keys.append(key())
    assert len(set(keys)) == len(keys)


@pytest.mark.parametrize(
    ("solution", "said"),
    [
        ("6 / 0", ["in cell 10", "return 6 / 0", "ZeroDivisionError"]),
        ("12345", ["in cell 9", "check(answer, 42", "AssertionError"]),
    ],
)
def test_a_failing_solution_is_named_and_the_last_book_stays(
    again, tmp_path, capsys, solution, said
):
    before = folders.listing(tmp_path / "out" / "html")
    edit_chapter(home.HOME, "first", "6 * 7", solution)
    assert main(again) == 1
    message = capsys.readouterr().err
    assert "Chapter first failed on dataset alpha" in message
    assert [part for part in said if part not in message] == []
    assert folders.listing(tmp_path / "out" / "html") == before


def test_a_sphinx_warning_fails_the_build_and_the_last_book_stays(again, tmp_path, capsys):
    before = folders.listing(tmp_path / "out" / "html")
    edit_chapter(home.HOME, "first", "Only for teaching.", "[Gone](nowhere.md)")
    assert main(again) == 1
    assert "nowhere" in capsys.readouterr().err
    assert folders.listing(tmp_path / "out" / "html") == before


@pytest.mark.parametrize(
    ("arguments", "listed"),
    [
        (["-p", "layer", "50"], "layers, method, n_resamples"),
        (["-p", "layers", "many"], "auto, year, month"),
        (["rfc", "no_such_dataset"], "trend"),
    ],
)
def test_bad_arguments_are_refused_before_anything_runs(fresh, tmp_path, capsys, arguments, listed):
    assert main(["build", *arguments, "--out", "out"]) == 1
    assert listed in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_scheduler_that_does_not_answer_is_refused_first(fresh, capsys, monkeypatch):
    monkeypatch.setattr("tnull_lite.engine.cluster.connect", partial(connect, timeout=0.2))
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        assert main(["report", "trend", "--out", "out", "--scheduler", address]) == 1
    assert address in capsys.readouterr().err
    assert not Path("out").exists()


def test_another_site_in_out_is_refused_before_anything_runs(fresh, tmp_path, capsys):
    (tmp_path / "html").mkdir()
    (tmp_path / "html" / "index.html").write_text("mine")
    assert main(["build", "trend", "--out", "."]) == 1
    assert "index.html" in capsys.readouterr().err
    assert (tmp_path / "html" / "index.html").read_text() == "mine"
    assert not (tmp_path / folders.CACHE / "runs").exists()


def test_two_descriptions_of_one_name_get_a_page_each(tmp_path):
    a, b = (describe(write_dataset(tmp_path / folder, "My data")) for folder in "ab")
    assert build._named([a, b, a]) == {"my_data": a, "my_data-2": b}


def test_plain_jupyter_book_works_and_tnull_may_build_over_it(fresh, tmp_path):
    start = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()"]
    subprocess.run([*start, "build", ".", "--warningiserror", "-q"], cwd=home.HOME, check=True)
    site = home.HOME / "_build" / "html"
    first = page(site, "notebooks/first")
    assert_solutions_are_worked_out(site)
    assert_the_check_judges_the_blank(site / "_sources" / "notebooks" / "first.ipynb")
    assert first.article.img["alt"] == "One dot"
    assert first.select("a[href='../_sources/notebooks/first.ipynb']")
    assert not first.select(".dropdown-launch-buttons")  # no address is given
    assert page(site, "slides").img["alt"] == "One dot"
    for name in ("slides", "book/intro"):
        assert "This copy of the book ran on one dataset" in words(page(site, name))

    lead = write_dataset(tmp_path, "gamma", timed=True)
    assert main(["build", lead, "--out", str(site.parent)]) == 0
    assert "This chapter needs a citation network" in words(page(site, "notebooks/second").article)
