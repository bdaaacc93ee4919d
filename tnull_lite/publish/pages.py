"""The pages that the build writes: the chapters and the datasets."""

from pathlib import Path
from typing import Any

import jinja2
import nbformat
from myst_parser.mdit_to_docutils.base import default_slugify
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from tnull_lite.chapter.text import counted, escape
from tnull_lite.io.datasets import describe, registered
from tnull_lite.publish.runs import Run
from tnull_lite.publish.sources import tagged
from tnull_lite.publish.verdicts import anchor
from tnull_lite.settings import Settings

CATALOGUE = "<!-- catalogue -->"  # where a page asks for the list of datasets
TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("tnull_lite.publish"),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
TEMPLATES.filters.update(
    text=escape, counted=counted, anchor=anchor, slug=default_slugify, count="{:,}".format
)


def render(template: str, **values: Any) -> str:
    return TEMPLATES.get_template(template).render(values)


def write(notebook: NotebookNode, path: Path) -> None:
    path.parent.mkdir(exist_ok=True)
    nbformat.write(notebook, path)


def chapter(run: Run) -> NotebookNode:
    """Return a chapter in full, or only its opening if it does not apply to the dataset."""
    metadata = run.chapter.notebook.metadata
    if run.unmet:
        note = new_markdown_cell(render("unsuited.md", run=run))
        return new_notebook(cells=[run.chapter.notebook.cells[0], note], metadata=metadata)
    cells = run.cells()
    if run.is_default:  # the chapter's own cell of parameters says it all
        cells = [cell for cell in cells if not tagged(cell, "injected-parameters")]
    return new_notebook(cells=cells, metadata=metadata)


def catalogue() -> str:
    described = [describe(name) for name in registered()]
    windows = [Settings.resolve(dataset.parameters).window for dataset in described]
    return render("datasets.md", datasets=zip(described, windows, strict=True))
