"""Verdicts on a page: their signs, their colours and their anchors."""

from docutils import nodes
from sphinx.util.docutils import SphinxRole

# For tables that have no room for the word.
MARKS = {
    "holds": "✓",
    "reversed": "✗",
    "undecided": "?",
    "may be timing": "≈",
    "too few samples": "…",
    "cannot be tested": "∅",
    "not applicable": "–",
}


def anchor(claim: str) -> str:
    """Return the anchor of a claim's verdict, on the page of a chapter or of a case study."""
    return f"claim-{claim}"


def css_class(verdict: str) -> str:
    return verdict.replace(" ", "-")


class VerdictRole(SphinxRole):
    """{verdict}`holds` shows the word in its colour, and {mark}`holds` shows its sign."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        shown = MARKS[self.text] if self.name == "mark" else self.text
        return [nodes.strong(shown, shown, classes=["verdict", css_class(self.text)])], []
