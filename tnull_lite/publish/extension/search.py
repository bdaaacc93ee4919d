"""What the site's search finds, and how it shows titles."""

from html import escape
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.domains import ObjType


def index_terms(app: Sphinx, doctree: nodes.document) -> None:
    """Give each term of the glossary an anchor, and the first place in a search for its words."""
    if app.env.docname == "book/glossary":
        domain: Any = app.env.get_domain("std")
        domain.object_types["term"] = ObjType("glossary term", "term", searchprio=0)
        for term in doctree.findall(nodes.term):
            term["ids"].append(nodes.make_id(term.astext()))
            domain.note_object("term", term.astext(), term["ids"][0])


def escape_titles(app: Sphinx, page: str, _: str, context: dict[str, Any], doctree: Any) -> None:
    """Keep a user's title text where the theme and the search would take it for HTML."""
    context["root_title"] = escape(context["root_title"])
    if doctree:
        context["pagetitle"] = escape(context["pagetitle"])
        headings = app.builder.indexer._all_titles  # type: ignore[attr-defined]
        headings[page] = [(escape(text), target) for text, target in headings[page]]
