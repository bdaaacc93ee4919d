"""Make a notebook work away from the repository: downloaded, on Colab, or handed to a class."""

import posixpath
import re
from collections.abc import Callable, Mapping
from copy import deepcopy
from importlib.metadata import version

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from tnull_lite.publish.pages import render
from tnull_lite.publish.sources import tagged, traits

# A Markdown link to a page or a notebook of the book: its text, its file, and an anchor.
LINK = re.compile(r"(?<![\\!])\[([^\[\]]*)(?<!\\)\]\(([\w./-]+\.(?:md|ipynb))(#[\w-]*)?\)")
IN_THE_BOOK = " (in the book)"  # where to look for a page that a copy cannot link to

type Address = Callable[[str], str | None]


def relinked(markdown: str, address: Address, folder: str, note: str = IN_THE_BOOK) -> str:
    """Point each link at `address(its file, from the book's root)`. None leaves text and `note`."""

    def replace(link: re.Match[str]) -> str:
        text, file, anchor = link.groups("")
        target = address(posixpath.normpath(f"{folder}/{file}"))
        return f"[{text}]({target}{anchor})" if target else text + note

    return LINK.sub(replace, markdown)


def relink(cells: list[NotebookNode], address: Address, note: str = "") -> None:
    """Change the links in a chapter's Markdown, be it written or computed."""
    for cell in cells:
        if cell.cell_type == "markdown":
            cell.source = relinked(cell.source, address, "notebooks", note)
        for data in (output.get("data", {}) for output in cell.get("outputs", ())):
            if "text/markdown" in data:
                data["text/markdown"] = relinked(data["text/markdown"], address, "notebooks", note)


def addresses(repository: dict[str, str], beside: Mapping[str, str]) -> Address:
    """Tell where a copy finds a file of the book: `beside` it, in the repository, or nowhere."""
    url, branch = repository["url"].rstrip("/"), repository["branch"]
    return lambda file: beside.get(file, f"{url}/blob/{branch}/{file}" if url else None)


def portable(
    notebook: NotebookNode, repository: dict[str, str], beside: Mapping[str, str] | None = None
) -> NotebookNode:
    """Return a copy that installs what it lacks, runs no solution, and has no dead link.

    `repository` is that of `_config.yml`. `beside` names the files copied to the same folder.
    """
    notebook, url = deepcopy(notebook), repository["url"].rstrip("/")
    relink(notebook.cells, addresses(repository, beside or {}), IN_THE_BOOK)
    notebook.cells = [cell for cell in notebook.cells if not tagged(cell, "worked", "overview")]
    for output in (output for cell in notebook.cells for output in cell.get("outputs", ())):
        output.get("metadata", {}).get("tnull", {}).pop("narrow", None)  # only pages can show it
    # The release's tag, for a branch moves on to a helper that this notebook may not run on.
    needs = {"tnull_lite": f"git+{url}@v{version('tnull-lite')}"} if url else {}
    needs |= {name: name for name in traits(notebook)["installs"]}
    if needs:
        notebook.cells.insert(1, new_code_cell(render("set_up.txt", needs=needs), id="set-up"))
    return notebook
