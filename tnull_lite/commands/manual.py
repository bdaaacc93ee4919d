"""A Sphinx extension: `{tnull-help} build` shows what `tnull build --help` prints."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from tnull_lite.commands.arguments import parsers


class CommandHelp(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        text = parsers()[self.arguments[0]].format_help()
        return [nodes.literal_block(text, text, language="text")]


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_directive("tnull-help", CommandHelp)
    return {"parallel_read_safe": True}
