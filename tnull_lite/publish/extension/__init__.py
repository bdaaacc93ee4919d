"""The book's Sphinx extension. `tnull build` and plain `jupyter-book build .` both load it."""

from pathlib import Path

from sphinx.application import Sphinx

from tnull_lite.publish import folders, slides
from tnull_lite.publish.extension import cells, downloads, generated, printing, search
from tnull_lite.publish.extension.outputs import Renderer
from tnull_lite.publish.verdicts import VerdictRole

__all__ = ["Renderer", "setup"]  # MyST-NB finds the renderer through pyproject.toml


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_directive("tnull-findings", generated.FindingsTable)
    app.add_role("verdict", VerdictRole())
    app.add_role("mark", VerdictRole())
    app.connect("builder-inited", cells.check_strictly)
    app.connect("builder-inited", track_files, priority=0)
    app.connect("source-read", cells.arrange)
    app.connect("source-read", generated.list_datasets)
    app.connect("autodoc-process-docstring", generated.keep_first_line, priority=0)
    app.connect("doctree-read", search.index_terms)
    app.connect("doctree-read", printing.mark_parts)
    app.connect("doctree-resolved", generated.dash_parameters)
    app.connect("html-page-context", search.escape_titles, priority=600)
    app.connect("html-page-context", downloads.add_launch_buttons, priority=600)
    app.connect("build-finished", downloads.make_portable)
    app.connect("build-finished", slides.write_slides)
    return {"parallel_read_safe": True}


def track_files(app: Sphinx) -> None:
    """List what Sphinx writes as ours, so that `tnull build` may replace a plain build."""
    site = Path(app.outdir)
    foreign = folders.listing(site) - folders.ours(site)
    app.connect(
        "build-finished", lambda *_: folders.record(site, folders.listing(site) - foreign), 900
    )
