"""`tnull build` and `tnull report`: run the chapters, stage the pages, render, deliver."""

import re
import shutil
from pathlib import Path
from typing import Any

from tnull_lite.errors import InputError
from tnull_lite.io import home
from tnull_lite.io.datasets import Description, describe
from tnull_lite.publish import across, folders, pages, rendering, sources
from tnull_lite.publish.case import case_study
from tnull_lite.publish.fingerprints import helper_digest
from tnull_lite.publish.provenance import records
from tnull_lite.publish.runs import Run
from tnull_lite.publish.schedule import run_all
from tnull_lite.publish.survey import survey

KEPT = "Every chapter is kept. No page was changed."


def book(
    references: list[str],
    out: Path,
    settings: dict[str, Any],
    scheduler: str | None = None,
    pdf: bool = False,
    all_tables: bool = False,
) -> Path:
    """Build the book, led by the first dataset, and return the path of its first page."""
    if pdf and not (shutil.which("latexmk") and shutil.which("xelatex")):
        raise InputError("A PDF needs the programs latexmk and xelatex, as in TeX Live or MiKTeX.")
    named = _named([describe(reference) for reference in references])
    with folders.claim(out), folders.scratch(out) as stage:
        studies = [
            _plan(name, data, out, settings, place == 0, not (all_tables or data.republish))
            for place, (name, data) in enumerate(named.items())
        ]
        run_all([run for runs in studies for run in runs], scheduler)
        with folders.if_interrupted(lambda: KEPT):
            _stage_book(stage, studies)
            site = _site(stage, studies)
        folders.deliver(site, out / "html")
        with folders.if_interrupted(lambda: f"{out / 'html'} is complete. There is no new PDF."):
            if pdf:
                folders.deliver(rendering.pdf(stage), out / "pdf")
    return out / ("pdf/book.pdf" if pdf else "html/index.html")


def report(
    description: Description, out: Path, settings: dict[str, Any], scheduler: str | None = None
) -> Path:
    """Build the case study of one network, and return the path of its page."""
    (name,) = _named([description])
    with folders.claim(out), folders.scratch(out) as stage:
        runs = _plan(name, description, out, settings, full=False, withholds=False)
        run_all(runs, scheduler)
        with folders.if_interrupted(lambda: KEPT):
            shutil.copytree(home.HOME / "book" / "_static", stage / "book" / "_static")
            pages.write(case_study(runs, alone=True), stage / "index.ipynb")
            rendering.configure(stage, {"format": "jb-article", "root": "index"}, alone=True)
            site = _site(stage, [runs])
        folders.deliver(site, out / "html")
    return out / "html" / "index.html"


def _named(descriptions: list[Description]) -> dict[str, Description]:
    """Give each dataset a name of its own that is safe in a path and in a link."""
    named: dict[str, Description] = {}
    for description in descriptions:
        name = re.sub(r"[^a-z0-9]+", "_", description.name.lower()).strip("_")[:40] or "network"
        if description not in named.values():
            named[f"{name}-{len(named) + 1}" if name in named else name] = description
    return named


def _plan(
    name: str, data: Description, out: Path, settings: dict[str, Any], full: bool, withholds: bool
) -> list[Run]:
    """Return a dataset's chapters: all of them in `full`, or those of its case study."""
    folders.check_free(out / "html", ["index.html"])  # before the wait, not after it
    cache = out.resolve() / folders.CACHE
    dataset = survey(name, data, cache, helper_digest())
    chosen = [each for each in sources.chapters() if full or each.has_case(dataset.facts["kinds"])]
    return [Run(chapter, dataset, full, settings, cache, withholds) for chapter in chosen]


def _stage_book(stage: Path, studies: list[list[Run]]) -> None:
    lead, *others = studies
    shutil.copytree(home.HOME / "book", stage / "book")
    found = across.stage(studies, stage)
    for run in lead:
        chapter = across.with_overview(pages.chapter(run), run.chapter.name, found)
        pages.write(chapter, stage / "notebooks" / f"{run.chapter.name}.ipynb")
    cases = [f"cases/{runs[0].dataset.name}" for runs in others]
    for name, runs in zip(cases, others, strict=True):
        pages.write(case_study(runs), stage / f"{name}.ipynb")

    toc = sources.read_yaml("_toc.yml")
    for part in toc["parts"]:
        if {"file": "book/claims"} in part["chapters"]:
            part["chapters"][:0] = [{"file": name} for name in cases]
    rendering.configure(stage, toc)


def _site(stage: Path, studies: list[list[Run]]) -> Path:
    """Render the staged pages, add each dataset's results, and return the folder of it all."""
    site = rendering.sphinx(stage, "html")
    for runs in studies:
        results = site / "results" / runs[0].dataset.name
        results.mkdir(parents=True)
        if not runs[0].withholds:
            shutil.copy(runs[0].dataset.left_out, results)
        for run in runs:
            for file in run.files:
                (results / run.chapter.name).mkdir(exist_ok=True)
                shutil.copy(file, results / run.chapter.name)
        for name, text in records(runs).items():
            (results / name).write_text(text, encoding="utf-8")
    return site
