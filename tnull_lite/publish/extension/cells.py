"""Arrange a notebook's cells for the reader, who should meet no solution before trying."""

import os
from itertools import groupby

import nbformat
from nbformat.v4 import new_markdown_cell
from sphinx.application import Sphinx

from tnull_lite.publish.exercises import for_students, with_workings
from tnull_lite.publish.sources import tagged

FOLD = '<details class="solution"><summary>Solution</summary>'


def arrange(app: Sphinx, docname: str, source: list[str]) -> None:
    """Fold each solution away. Paper does not unfold, so there they end the chapter."""
    if not str(app.env.doc2path(docname)).endswith(".ipynb"):
        return
    notebook, on_paper = nbformat.reads(source[0], as_version=4), app.builder.format != "html"
    shown = [cell for cell in with_workings(notebook.cells) if not for_students(cell)]
    notebook.cells, solutions = [], []
    for worked, cells in groupby(shown, lambda cell: tagged(cell, "worked")):
        if not worked:
            notebook.cells += cells
        elif on_paper:
            number = sum(tagged(cell, "exercise") for cell in notebook.cells)
            solutions += [new_markdown_cell(f"**Solution to exercise {number}**"), *cells]
        else:
            notebook.cells += [new_markdown_cell(FOLD), *cells, new_markdown_cell("</details>")]
    if solutions:
        notebook.cells += [new_markdown_cell("## Solutions"), *solutions]
    for cell in notebook.cells:
        if tagged(cell, "parameters"):
            cell.metadata.mystnb = {"code_prompt_show": "Show the parameters"}
        if tagged(cell, "hide-input") and on_paper:
            cell.metadata.tags = ["remove-input"]
    source[0] = nbformat.writes(notebook)


def check_strictly(app: Sphinx) -> None:
    """Where Sphinx runs the notebooks, let a solution that fails its check fail the build."""
    if app.config.nb_execution_mode != "off":
        os.environ["TNULL_STRICT"] = "1"
