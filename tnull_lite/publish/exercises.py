"""Exercises: how a solution, which a notebook holds as closed Markdown, is run and shown.

A notebook has the cells `exercise`, `blank`, `check` and `solution`, in that order. For the book,
each solution is followed by cells tagged `worked`: its prose, its code and the check again. The
page shows those in place of the check and the solution, and a download leaves them out.
"""

import re

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from tnull_lite.publish.sources import tagged

FOLD = re.compile(r"\A\s*<details>\s*<summary>.*?</summary>|</details>\s*\Z")


def for_students(cell: NotebookNode) -> bool:
    """Tell whether a cell is one that the book neither runs nor shows, but works out."""
    return tagged(cell, "check", "solution")


def with_workings(cells: list[NotebookNode]) -> list[NotebookNode]:
    """Return the cells, with each solution followed by its `worked` cells."""
    if any(tagged(cell, "worked") for cell in cells):
        return cells
    result, checks = [], []
    for cell in cells:
        result.append(cell)
        if tagged(cell, "check"):
            checks.append(cell)
        if tagged(cell, "solution"):
            result += _workings(cell, checks)
            checks = []
    return result


def _workings(solution: NotebookNode, checks: list[NotebookNode]) -> list[NotebookNode]:
    """Return a solution's prose and code as cells, with the checks right after the code."""
    before, _, rest = FOLD.sub("", solution.source).partition("```python\n")
    code, _, after = rest.partition("\n```")
    parts = [(new_markdown_cell, before, solution), (new_code_cell, code, solution)]
    parts += [(new_code_cell, check.source, check) for check in checks]
    parts += [(new_markdown_cell, after, solution)]
    return [
        new_cell(source.strip(), metadata={"tags": ["worked"], "origin": origin.id})
        for new_cell, source, origin in parts
        if source.strip()
    ]
