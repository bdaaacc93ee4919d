"""The lecture's slides: the text of book/lecture.md, with what the chapters computed."""

import base64
import io
import re
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from markdown_it import MarkdownIt
from matplotlib.transforms import Bbox
from mdit_py_plugins.dollarmath import dollarmath_plugin
from myst_parser.mdit_to_docutils.base import default_slugify
from PIL import Image
from sphinx.application import Sphinx

from tnull_lite.chapter.showing import DPI
from tnull_lite.io.datasets import describe
from tnull_lite.publish import across
from tnull_lite.publish.pages import render
from tnull_lite.publish.runs import LEAD
from tnull_lite.publish.verdicts import MARKS, css_class

LECTURE = Path("book", "lecture.md")
INCH = 164 / 1280  # of the screen's width, so that a label of 9 points has 20.5 px of 1280
MISSING = '<p class="missing">The chapter has nothing to show here for this dataset.</p>'
# A line such as <!-- figure null_models toy -->. Markdown passes it on as it is.
PLACEHOLDER = re.compile(r"<!-- (figure|verdict|player|datasets|lead) (.*?)-->")


def _math(tex: str, options: dict[str, Any]) -> str:
    return rf"\[{escape(tex)}\]" if options["display_mode"] else rf"\({escape(tex)}\)"


MARKDOWN = MarkdownIt().enable("table").use(dollarmath_plugin, double_inline=True, renderer=_math)


@dataclass(frozen=True)
class Computed:
    """What a slide can show, as HTML: from the executed chapters, or from all datasets."""

    executed: Path  # the folder of the chapters
    findings: across.Findings | None

    def figure(self, chapter: str, name: str, *panels: str) -> str:
        """Show a figure, or only these panels of it, counted from 1."""
        if not (output := self._output(chapter, "figure", name)):
            return MISSING
        ours, saved = output.metadata["tnull"], io.BytesIO()
        picture: Image.Image = Image.open(io.BytesIO(base64.b64decode(output.data["image/png"])))
        if panels:
            boxes = [Bbox.from_extents(*ours["panels"][int(k) - 1]) for k in panels]
            box = Bbox.union(boxes).padded(4)
            picture = picture.crop(
                (box.x0, picture.height - box.y1, box.x1, picture.height - box.y0)
            )
        picture.save(saved, "png")
        about = {"alt": output.metadata["image/png"]["alt"], "narrow": ours.get("narrow")}
        wide, share = base64.b64encode(saved.getvalue()).decode(), picture.width / DPI * INCH
        return render("slide_figure.html", wide=wide, share=share, **about)

    def verdict(self, chapter: str, claim: str) -> str:
        if not (output := self._output(chapter, "claim", claim)):
            return MISSING
        box = MARKDOWN.render(output.data["text/markdown"])
        return f'<div class="claim {css_class(output.metadata["tnull"]["verdict"])}">{box}</div>'

    def player(self, chapter: str) -> str:
        output = self._output(chapter, "player", True)
        return output.data["text/html"] if output else MISSING

    def datasets(self, *keys: str) -> str:
        claims = {claim["key"]: claim for claim in (self.findings or {}).get("claims", ())}
        chosen = [claims[key] for key in keys if key in claims]
        return render("slide_table.html", findings=self.findings, claims=chosen, marks=MARKS)

    def lead(self) -> str:
        """Name the dataset that the chapters ran on."""
        titles = self.findings["datasets"].values() if self.findings else [describe(LEAD).title]
        return escape(next(iter(titles)))

    def _output(self, chapter: str, key: str, value: object) -> Any:
        cells = nbformat.read(self.executed / f"{chapter}.ipynb", as_version=4).cells
        outputs = [out for cell in cells for out in cell.get("outputs", ()) if "metadata" in out]
        return next((o for o in outputs if o.metadata.get("tnull", {}).get(key) == value), None)


def write_slides(app: Sphinx, error: Exception | None) -> None:
    """Write the deck at the root of the site. Each heading starts a slide."""
    lecture = Path(app.srcdir, LECTURE)
    if error or app.builder.name != "html" or not lecture.exists():
        return
    executed = Path(app.env.mystnb_config.output_folder, "notebooks")  # type: ignore[attr-defined]
    computed, slides = Computed(executed, across.read(Path(app.srcdir))), []
    for source in re.split(r"^(?=##? )", lecture.read_text(encoding="utf-8"), flags=re.M)[1:]:
        level, _, title = source.partition("\n")[0].partition(" ")
        html = MARKDOWN.render(source)
        html = PLACEHOLDER.sub(lambda call: getattr(computed, call[1])(*call[2].split()), html)
        slides.append({"id": default_slugify(title), "title": title, "level": level, "html": html})
    page = render("slides.html", slides=slides)
    Path(app.outdir, "slides.html").write_text(page, encoding="utf-8")
