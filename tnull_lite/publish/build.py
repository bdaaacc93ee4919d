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


def book(
    references: list[str],
    out: Path,
    settings: dict[str, Any],
    scheduler: str | None = None,
    pdf: bool = False,
) -> Path:
    """Build the book, led by the first dataset, and return the path of its first page."""
    if pdf and not (shutil.which("latexmk") and shutil.which("xelatex")):
        raise InputError("A PDF needs the programs latexmk and xelatex, as in TeX Live or MiKTeX.")
    named = _named([describe(reference) for reference in references])
    with folders.claim(out), folders.scratch(out) as work:
        studies = _run(named, out, settings, scheduler, lead=True)
        stage = work / "stage"
        with folders.if_interrupted(lambda: "Every chapter is kept. No page was changed."):
            _stage_book(stage, studies)
            site = _site(stage, studies)
        folders.deliver(site, out / "html")
        if not pdf:
            return out / "html" / "index.html"
        with folders.if_interrupted(lambda: f"{out / 'html'} is complete. No PDF was written."):
            printed = rendering.pdf(stage)
        folders.deliver(printed, out / "pdf")
        return out / "pdf" / "book.pdf"


def report(
    description: Description, out: Path, settings: dict[str, Any], scheduler: str | None = None
) -> Path:
    """Build the case study of one network, and return the path of its page."""
    with folders.claim(out), folders.scratch(out) as work:
        (runs,) = _run(_named([description]), out, settings, scheduler, lead=False)
        stage = work / "stage"
        with folders.if_interrupted(lambda: "Every chapter is kept. No page was changed."):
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


def _run(
    named: dict[str, Description],
    out: Path,
    settings: dict[str, Any],
    scheduler: str | None,
    lead: bool,
) -> list[list[Run]]:
    """Run what has changed, and return each dataset's chapters."""
    folders.check_free(out / "html", ["index.html"])  # before the wait, not after it
    cache = out.resolve() / folders.CACHE
    chapters, helper = sources.chapters(), helper_digest()
    studies = []
    for position, (name, description) in enumerate(named.items()):
        dataset = survey(name, description, cache, helper)
        full, kinds = lead and position == 0, dataset.facts["kinds"]
        chosen = [chapter for chapter in chapters if full or chapter.has_case(kinds)]
        studies.append([Run(chapter, dataset, full, settings, cache) for chapter in chosen])
    run_all([run for runs in studies for run in runs], scheduler)
    return studies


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
        shutil.copy(runs[0].dataset.left_out, results)
        for run in runs:
            for file in run.files:
                (results / run.chapter.name).mkdir(exist_ok=True)
                shutil.copy(file, results / run.chapter.name)
        for name, text in records(runs).items():
            (results / name).write_text(text, encoding="utf-8")
    return site
