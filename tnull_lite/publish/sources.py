"""The book's sources: its table of contents, its configuration and its chapters."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
import yaml
from nbformat import NotebookNode

from tnull_lite.io import home

NEEDS = {
    "directed": "a directed network",
    "undirected": "an undirected network",
    "one-mode": "a network with only one kind of node",
    "citation": "a citation network: directed, with known births, each edge dated by its source",
    "other": "another kind of network than plain citations",
    "events": "a table of events, in which pairs are linked again and again",
    "pairs": "a network in which no pair is linked twice, and not a table of events",
    "milestones": "milestones (`--milestones`)",
    "group": "a column of groups (`--group`)",
    "authors": "a column of authors (`--authors`)",
}


def tagged(cell: NotebookNode, *tags: str) -> bool:
    """Tell whether a cell has any of the tags."""
    return not set(tags).isdisjoint(cell.metadata.get("tags", ()))


def traits(notebook: NotebookNode) -> dict[str, Any]:
    """Return what a notebook's metadata, under `tnull`, tells the build.

    `needs` lists keys of `NEEDS`: without them the chapter is not started, and the page says why.
    An inner list asks for any one of its keys, as in `["directed", ["group", "authors"]]`.
    `case_needs` is alike, but only keeps the chapter out of a case study, and in silence. `uses`
    lists the other datasets that it loads, `installs` the optional libraries that it imports,
    and `seconds` is about how long it takes.
    """
    defaults = {"needs": [], "case_needs": [], "uses": [], "installs": [], "seconds": 10}
    return defaults | notebook.metadata.get("tnull", {})


def lacking(needs: list[str | list[str]], kinds: list[str]) -> str:
    """Return, as Markdown, the first need that a dataset of these kinds does not meet, if any."""
    choices = ([need] if isinstance(need, str) else need for need in needs)
    unmet = next((any_of for any_of in choices if set(any_of).isdisjoint(kinds)), [])
    return " or ".join(NEEDS[need] for need in unmet)


@dataclass(frozen=True)
class Chapter:
    """One notebook of the book, as it is in the repository."""

    name: str
    notebook: NotebookNode
    part: str  # its caption in the table of contents
    number: int  # as in the book, where a page without code may take one too

    @property
    def title(self) -> str:
        return self.notebook.cells[0].source.partition("\n")[0].lstrip("# ")

    @property
    def traits(self) -> dict[str, Any]:
        return traits(self.notebook)

    @property
    def wording(self) -> Path:
        """The file beside the notebook that words its claims, if it has any."""
        return home.HOME / "notebooks" / f"{self.name}.yml"

    @property
    def parameters(self) -> list[str]:
        """The names that its cell of parameters assigns."""
        (cell,) = (cell for cell in self.notebook.cells if tagged(cell, "parameters"))
        return re.findall(r"^(\w+) *[:=]", cell.source, re.MULTILINE)

    def has_case(self, kinds: list[str]) -> bool:
        """Tell whether the chapter has anything for the case study of such a network."""
        suits = not lacking(self.traits["case_needs"], kinds)
        return suits and any(tagged(cell, "case") for cell in self.notebook.cells)


def read_yaml(name: str) -> dict[str, Any]:
    """Read `_config.yml` or `_toc.yml`."""
    return yaml.safe_load((home.HOME / name).read_text(encoding="utf-8"))


def chapters() -> list[Chapter]:
    """Return the notebooks in the order of the table of contents."""
    parts = read_yaml("_toc.yml")["parts"]
    pages = [
        (Path(entry["file"]), part["caption"])
        for part in parts
        for entry in part["chapters"]
        if part.get("numbered") or entry["file"].startswith("notebooks/")
    ]
    return [
        Chapter(page.name, nbformat.read(home.HOME / page.with_suffix(".ipynb"), 4), part, number)
        for number, (page, part) in enumerate(pages, 1)
        if page.parent.name == "notebooks"
    ]
