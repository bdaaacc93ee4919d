"""`tnull course`, on the real chapters."""

import os
import posixpath
import re
from threading import Event

import nbformat
import pytest
from jupyter_server.serverapp import ServerApp
from jupyter_server.services.contents.filemanager import FileContentsManager
from stand_in import assert_the_check_judges_the_blank, code, prose, write_book

from tnull_lite.commands.cli import main
from tnull_lite.io import home
from tnull_lite.publish.exercises import FOLD, with_workings
from tnull_lite.publish.kernel import execute
from tnull_lite.publish.portable import LINK, portable
from tnull_lite.publish.sources import chapters, tagged

CHAPTERS = {chapter.name: chapter for chapter in chapters()}
# Drawing would be much of a run on a small network, and `make book` draws every figure.
UNDRAWN = """
from tnull_lite.chapter import showing

showing.as_output = lambda figure, alt, files: ({"text/plain": alt}, {"tnull": {}})
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    out = tmp_path_factory.mktemp("course")
    assert main(["course", "--out", str(out)]) == 0
    (out / "small.yml").write_text("format: 1\ngenerator: {n_nodes: 400, copying: 0.3}\n")
    return out


def read(course, reader, name):
    (path,) = (course / reader).glob(f"[0-9][0-9]_{name}.ipynb")
    return nbformat.read(path, as_version=4)


def printed(cell):
    return "".join(out.text for out in cell.outputs if out.get("name") == "stdout").splitlines()


@pytest.mark.parametrize("name", CHAPTERS)
def test_each_exercise_has_its_parts_in_order(name):
    cells = CHAPTERS[name].notebook.cells
    letters = {"exercise": "e", "blank": "b", "solution": "s", "check": "c"}
    order = "".join(letters[tag] for cell in cells for tag in letters if tagged(cell, tag))
    assert re.fullmatch(r"(e(b+c+)?s)+", order)
    for solution in (cell for cell in cells if tagged(cell, "solution")):
        assert solution.cell_type == "markdown"
        assert len(FOLD.findall(solution.source)) == 2
        assert solution.source.count("```python") <= 1
    statements = "".join(cell.source for cell in cells if tagged(cell, "exercise"))
    kinds = re.findall(r"### Exercise \d+ \((.*?)\)", statements)
    assert set(kinds) == {"by hand", "in code", "open"}


@pytest.mark.parametrize("name", CHAPTERS)
def test_only_the_teacher_has_the_solutions(course, name):
    student, teacher = (
        "\n".join(cell.source for cell in read(course, reader, name).cells)
        for reader in ("student", "teacher")
    )
    solutions = [cell.source for cell in CHAPTERS[name].notebook.cells if tagged(cell, "solution")]
    assert solutions
    for solution in solutions:
        passage = max(LINK.sub("\0", solution).split("\0"), key=len)  # links are rewritten
        assert passage in teacher
        assert passage not in student


def links(path):
    """Return the files that a notebook or a page links to."""
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".ipynb":
        text = "\n".join(cell.source for cell in nbformat.reads(text, as_version=4).cells)
    return [file for _, file, _ in LINK.findall(text)]


@pytest.mark.parametrize("reader", ["student", "teacher"])
def test_a_course_starts_with_a_page_that_leads_to_everything(course, reader):
    start, *others = files = sorted((course / reader).glob("[!.]*"))
    assert start.name == "00_start_here.ipynb"
    notebooks = [path for path in others if path.suffix == ".ipynb"]
    assert links(start) == [*(path.name for path in notebooks), "glossary.md"]
    assert [path.stem[3:] for path in notebooks] == list(CHAPTERS)
    assert "glossary.md" in links(notebooks[0])
    assert any(path.name in links(course / reader / "glossary.md") for path in notebooks)
    assert "bibliography.md" in {file for path in notebooks for file in links(path)}
    assert "`rfc`" in (course / reader / "datasets.md").read_text(encoding="utf-8")
    assert {file for path in files for file in links(path)} <= {path.name for path in files}


def test_under_make_lab_every_link_of_a_notebook_is_served(monkeypatch):
    recipe = (home.HOME / "Makefile").read_text(encoding="utf-8")
    (options,) = re.findall(r"jupyter lab (.*) \$\(ARGS\)", recipe)
    monkeypatch.chdir(home.HOME)
    server = ServerApp()
    server.parse_command_line(options.split())
    contents = FileContentsManager(root_dir=server.root_dir)
    for notebook in (home.HOME / "notebooks").glob("*.ipynb"):
        folder = notebook.parent.relative_to(server.root_dir).as_posix()
        for file in links(notebook):
            assert contents.file_exists(posixpath.normpath(f"{folder}/{file}")), (notebook, file)


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_student_notebook_runs_and_its_checks_tell_blank_from_solution(course, name, tmp_path):
    # One run tries both: all of the student's cells, and then the worked solutions.
    notebook = read(course, "student", name)
    worked = with_workings(read(course, "teacher", name).cells)
    notebook.cells += [cell for cell in worked if tagged(cell, "worked")]
    notebook.cells.insert(0, code(UNDRAWN))
    parameters = {"dataset": str(course / "small.yml"), "n_resamples": 5, "layers": 10}
    env = {**os.environ, "LOKY_MAX_CPU_COUNT": "1", "TNULL_STRICT": "", "TNULL_DATA_DIR": ""}
    taken = {key: value for key, value in parameters.items() if key in CHAPTERS[name].parameters}
    executed = execute(notebook, taken, tmp_path, env, Event())

    ids = {cell.id for cell in notebook.cells if tagged(cell, "check")}
    on_blank = [printed(cell) for cell in executed.cells if cell.id in ids]
    on_solution = [printed(cell) for cell in executed.cells if cell.metadata.get("origin") in ids]
    assert len(on_blank) == len(on_solution) > 0
    assert all(on_blank + on_solution)
    assert all("no answer" in line for lines in on_blank for line in lines)
    assert all(line.startswith("Correct") for lines in on_solution for line in lines)


def test_no_copy_runs_a_solution_in_place_of_the_students_answer(tmp_path, monkeypatch):
    monkeypatch.setattr(home, "HOME", write_book(tmp_path / "home"))
    assert main(["course", "--out", str(tmp_path)]) == 0
    for folder in ["home/notebooks", "student", "teacher"]:
        (copy,) = (tmp_path / folder).glob("*first.ipynb")
        assert_the_check_judges_the_blank(copy)
        assert ("6 * 7" in copy.read_text(encoding="utf-8")) == (folder != "student")


def test_a_notebook_that_was_worked_in_is_not_overwritten(tmp_path):
    command = ["course", "--out", str(tmp_path)]
    assert main(command) == main(command) == 0
    worked = next((tmp_path / "student").glob("*.ipynb"))
    worked.write_text("my answers")
    assert main(command) == 1
    assert worked.read_text() == "my answers"


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("", "terms (in the book)"),
        ("https://git.example/a/", "[terms](https://git.example/a/blob/main/book/g.md#x)"),
    ],
)
def test_links_work_or_become_text(url, expected):
    text = (
        r"[next](b.ipynb), [terms](../book/g.md#x), [web](https://a.example/c.md), \[typed\](d.md)"
    )
    notebook = nbformat.v4.new_notebook(
        cells=[prose(text)], metadata={"tnull": {"installs": ["leidenalg"]}}
    )
    beside = {"notebooks/b.ipynb": "b.ipynb"}
    first, set_up = portable(notebook, {"url": url, "branch": "main"}, beside).cells
    assert first.source == text.replace("[terms](../book/g.md#x)", expected)
    assert "%pip install --quiet leidenalg" in set_up.source
    assert ("git+" in set_up.source) == bool(url)
