"""The parts of the printed book."""

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

# Sphinx would make a numbered chapter of each section of the first page.
INTRODUCTION = r"""\chapter*{Introduction}\addcontentsline{toc}{chapter}{Introduction}
\let\realchapter\chapter \def\chapter{\section*}"""
PART = r"\let\chapter\realchapter\part{%s}"


def mark_parts(app: Sphinx, doctree: nodes.document) -> None:
    """Print the first page as one chapter without a number, and give each part its title."""
    if app.builder.format == "latex" and app.env.docname == app.config.root_doc:
        doctree.next_node(nodes.section).insert(1, nodes.raw("", INTRODUCTION, format="latex"))
        for part in list(doctree.findall(addnodes.toctree)):
            part.parent.insert(0, nodes.raw("", PART % part["caption"], format="latex"))
