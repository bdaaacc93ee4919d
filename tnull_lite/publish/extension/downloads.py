"""The notebook behind a page: as a download, on Colab and on Binder."""

import json
from pathlib import Path
from typing import Any

import nbformat
from sphinx.application import Sphinx

from tnull_lite.publish.portable import portable

# Colab opens notebooks from GitHub only, and those in notebooks/ do not install the helper. So
# .github/workflows/pages.yml pushes the chapters' downloads, which do, to a branch of their own.
COLAB = "https://colab.research.google.com/github/{project}/blob/colab/{name}.ipynb"
BINDER = "https://mybinder.org/v2/gh/{project}/{branch}?urlpath=lab/tree/notebooks/{name}.ipynb"


def repository(app: Sphinx) -> dict[str, str]:
    options = app.config.html_theme_options
    return {"url": options["repository_url"].rstrip("/"), "branch": options["repository_branch"]}


def add_launch_buttons(app: Sphinx, page: str, _: str, context: dict[str, Any], tree: Any) -> None:
    """Add Colab and Binder buttons to a chapter's page, if the book is on GitHub."""
    url, branch = repository(app).values()
    project, name = url.partition("github.com/")[2], page.partition("notebooks/")[2]
    if project and name:
        buttons = [
            {"type": "link", "text": service, "tooltip": f"Run on {service}"}
            | {"url": link.format(project=project, branch=branch, name=name)}
            for service, link in {"Colab": COLAB, "Binder": BINDER}.items()
        ]
        group = {"type": "group", "tooltip": "Run this page", "icon": "fas fa-rocket"}
        context["header_buttons"].insert(0, group | {"buttons": buttons, "label": "launch-buttons"})


def make_portable(app: Sphinx, error: Exception | None) -> None:
    """Replace each notebook that the site offers by a copy that works away from the book."""
    for page in () if error or app.builder.name != "html" else app.env.found_docs:
        download = Path(app.outdir, "_sources", f"{page}.ipynb")
        if download.exists():
            notebook = portable(nbformat.read(app.env.doc2path(page), 4), repository(app))
            nbformat.write(notebook, download)
            script = f"saveNotebook({json.dumps(nbformat.writes(notebook))})"  # see book.js
            download.with_suffix(".ipynb.js").write_text(script, encoding="utf-8")
