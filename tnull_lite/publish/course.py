"""`tnull course`: each chapter once for students, and once for their teacher."""

from pathlib import Path

import nbformat
from nbformat.v4 import new_markdown_cell, new_notebook

from tnull_lite.io import home
from tnull_lite.publish import folders, sources
from tnull_lite.publish.pages import CATALOGUE, catalogue, render
from tnull_lite.publish.portable import addresses, portable, relinked

# A teacher's copy keeps the blank, so that it shows what the students were given.
LEFT_OUT = {"student": ["solution"], "teacher": []}
START = "00_start_here.ipynb"  # a notebook, since JupyterLab opens Markdown as source
PAGES = ["bibliography", "datasets", "formats", "glossary", "reports"]  # which chapters refer to


def write_course(out: Path) -> None:
    """Write `out/student` and `out/teacher`."""
    chapters = {f"{each.number:02}_{each.name}.ipynb": each for each in sources.chapters()}
    beside = {f"notebooks/{chapter.name}.ipynb": name for name, chapter in chapters.items()}
    pages = [page for page in home.HOME.glob("book/*.md") if page.stem in PAGES]
    beside |= {f"book/{page.name}": page.name for page in pages}
    repository = sources.read_yaml("_config.yml")["repository"]
    for reader in LEFT_OUT:
        folders.check_free(out / reader, [START, *beside.values()])
    for reader, tags in LEFT_OUT.items():
        with folders.scratch(out) as work:
            for name, chapter in chapters.items():
                notebook = portable(chapter.notebook, repository, beside)
                notebook.cells = [c for c in notebook.cells if not sources.tagged(c, *tags)]
                nbformat.write(notebook, work / name)
            for page in pages:
                text = page.read_text(encoding="utf-8").replace(CATALOGUE, catalogue())
                text = relinked(text, addresses(repository, beside), "book")
                (work / page.name).write_text(text, encoding="utf-8")
            cell = new_markdown_cell(render("start.md", chapters=chapters, reader=reader), id="a")
            kernel = {"kernelspec": notebook.metadata.kernelspec}
            nbformat.write(new_notebook(cells=[cell], metadata=kernel), work / START)
            folders.deliver(work, out / reader)
