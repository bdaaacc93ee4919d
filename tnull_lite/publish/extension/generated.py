"""The parts of written pages that are generated: recaps, the list of datasets, the reference."""

from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from tnull_lite.publish import across, pages


class FindingsTable(SphinxDirective):
    """`{tnull-findings} part1` shows the main claims of that part's chapters, by dataset."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        found = across.read(Path(self.env.srcdir))
        return self.parse_text_to_nodes(across.recap(found, self.arguments[0]))


def list_datasets(app: Sphinx, docname: str, source: list[str]) -> None:
    """Fill in the page of datasets from their descriptions."""
    if docname == "book/datasets":
        source[0] = source[0].replace(pages.CATALOGUE, pages.catalogue())


def keep_first_line(app: Sphinx, what: str, *about: Any) -> None:
    """Give a property an empty type, or Napoleon takes the words before a colon for one."""
    lines = about[-1]
    if what in ("attribute", "property") and lines:
        lines[0] = f": {lines[0]}"


def dash_parameters(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Set the reference's dashes. Smart quotes would, but they are off for users' titles."""
    for fields in doctree.findall(nodes.field_list):
        for text in [text for text in fields.findall(nodes.Text) if " -- " in text]:
            text.parent[text.parent.children.index(text)] = nodes.Text(text.replace(" -- ", " – "))
