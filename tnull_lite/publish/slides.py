"""The lecture's slides: the text of book/lecture.md, with what the chapters computed."""

import re
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from sphinx.application import Sphinx

from tnull_lite.io.datasets import LEAD, describe
from tnull_lite.publish import across
from tnull_lite.publish.pages import TEMPLATES, render
from tnull_lite.publish.verdicts import MARKS, css_class

LECTURE = Path("book", "lecture.md")
# A line such as <!-- figure null_models toy --> calls that macro of slide_parts.html.
PLACEHOLDER = re.compile(r"<!-- (figure|verdict|player|datasets|lead) (.*?)-->")


def _math(tex: str, options: dict[str, Any]) -> str:
    return rf"\[{escape(tex)}\]" if options["display_mode"] else rf"\({escape(tex)}\)"


MARKDOWN = MarkdownIt().enable("table").use(dollarmath_plugin, double_inline=True, renderer=_math)
TEMPLATES.globals.update(marks=MARKS, css_class=css_class)


def write_slides(app: Sphinx, error: Exception | None) -> None:
    """Write the deck at the root of the site. Each heading starts a slide."""
    lecture = Path(app.srcdir, LECTURE)
    if error or app.builder.name != "html" or not lecture.exists():
        return
    executed = Path(app.env.mystnb_config.output_folder, "notebooks")  # type: ignore[attr-defined]
    known = {
        "output": partial(_marked, executed),
        "findings": across.read(Path(app.srcdir)),
        "default_title": describe(LEAD).title,
        "markdown": MARKDOWN.render,
    }
    parts = TEMPLATES.get_template("slide_parts.html").make_module(known)
    slides = []
    for source in re.split(r"^(?=##? )", lecture.read_text(encoding="utf-8"), flags=re.M)[1:]:
        level, _, title = source.partition("\n")[0].partition(" ")
        html = MARKDOWN.render(source)
        html = PLACEHOLDER.sub(lambda call: getattr(parts, call[1])(*call[2].split()), html)
        slides.append({"title": title, "level": level, "html": html})
    Path(app.outdir, "slides.html").write_text(render("slides.html", slides=slides), "utf-8")


def _marked(executed: Path, chapter: str, key: str, value: object) -> list[Any]:
    """Return, in a list, the chapter's first output that is marked with this value, if any."""
    cells = nbformat.read(executed / f"{chapter}.ipynb", as_version=4).cells
    outputs = [out for cell in cells for out in cell.get("outputs", ()) if "metadata" in out]
    return [out for out in outputs if out.metadata.get("tnull", {}).get(key) == value][:1]
