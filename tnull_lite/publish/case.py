"""The page of one dataset: a case study in the book, or a report that stands alone."""

from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from tnull_lite.chapter.text import escape, listed
from tnull_lite.publish import findings
from tnull_lite.publish.fingerprints import versions
from tnull_lite.publish.pages import TEMPLATES, render
from tnull_lite.publish.portable import relink
from tnull_lite.publish.provenance import settings_used
from tnull_lite.publish.runs import Run

TEMPLATES.filters["listed"] = listed


def case_study(runs: list[Run], alone: bool = False) -> NotebookNode:
    """Return one dataset's page, for the book or to stand `alone` as a report."""
    done = [run for run in runs if not run.unmet]
    if "events" in runs[0].dataset.facts["kinds"]:  # the chapter on them leads
        done.sort(key=lambda run: "other" not in run.chapter.traits["case_needs"])
    values = _values(runs, done) | {"root": "" if alone else "../"}
    sections = [cell for run in done for cell in _section(run, alone)]
    relink(sections, lambda file: None if alone else f"../{file}")
    opening, closing = render("summary.md", **values), render("closing.md", **values)
    cells = [new_markdown_cell(opening), *sections, new_markdown_cell(closing)]
    for number, cell in enumerate(cells):  # cells of several chapters may share an id
        cell.id = f"cell-{number}"
    installs = {name for run in done for name in run.chapter.traits["installs"]}
    metadata = {
        "kernelspec": runs[0].chapter.notebook.metadata.kernelspec,
        "mystnb": {"remove_code_source": True},
        "tnull": {"installs": sorted(installs)},
    }
    return new_notebook(cells=cells, metadata=metadata)


def _values(runs: list[Run], done: list[Run]) -> dict[str, Any]:
    """Return what the templates of the opening and the closing are filled with."""
    dataset = runs[0].dataset
    verdicts = [row | {"folder": run.results} for run in done for row in run.verdicts()]
    family = findings.family(verdicts, "events" in dataset.facts["kinds"])
    standing = findings.standing(family)
    return {
        "dataset": dataset,
        "facts": dataset.facts,
        "w": dataset.words,
        "runs": done,
        "skipped": [run for run in runs if run.unmet],
        "verdicts": verdicts,
        "family": family,
        "standing": standing,
        "headlines": findings.headlines(standing),
        "used": [run.resolved() for run in done],
        "methods": [f.read_text("utf-8") for run in done for f in run.results.glob("methods.md")],
        "settings": settings_used(runs),
        "given": runs[0].settings,
        "versions": versions(),
    }


def _section(run: Run, alone: bool) -> list[NotebookNode]:
    """Return a chapter's case cells under its heading, or nothing if they show nothing."""
    cells = run.cells()
    title = escape(run.dataset.description.title)
    for cell in cells:
        cell.metadata.tags = [tag for tag in cell.metadata.tags if tag.startswith("remove-")]
        if cell.cell_type == "code":
            cell.outputs = [each for each in cell.outputs if _verdict(each) != "not applicable"]
            for box in filter(_verdict, cell.outputs):  # here the data is known, and the paper not
                text = box.data["text/markdown"].replace(f"> *{title}:* ", "> ")
                box.data["text/markdown"] = text.replace("In the paper:", "In Ren et al. (2018):")
    if not any(cell.get("outputs") for cell in cells):
        return []
    return [new_markdown_cell(render("section.md", run=run, alone=alone)), *cells]


def _verdict(output: NotebookNode) -> str:
    return output.get("metadata", {}).get("tnull", {}).get("verdict", "")
