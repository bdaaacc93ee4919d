"""Verdicts across datasets: the page of claims, a part's recap, and each chapter's overview."""

import json
from pathlib import Path
from typing import Any

import pandas as pd
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_output

from tnull_lite.chapter.overview import overview
from tnull_lite.chapter.showing import as_output
from tnull_lite.publish.pages import render
from tnull_lite.publish.runs import Run
from tnull_lite.publish.sources import tagged
from tnull_lite.publish.verdicts import MARKS, anchor

INCLUDES = Path("book", "includes")
FILE = INCLUDES / "findings.json"  # from `tnull build` to Sphinx

type Findings = dict[str, Any]


def _gather(studies: list[list[Run]]) -> Findings:
    """Return the `datasets` with their titles, and the `claims` with each dataset's verdict."""
    parts = list(dict.fromkeys(run.chapter.part for run in studies[0]))
    order = [run.chapter.name for run in studies[0]]
    verdicts = [(run, row) for runs in studies for run in runs for row in run.verdicts()]
    verdicts = [(run, row) for run, row in verdicts if row["verdict"] != "not applicable"]
    claims: dict[str, dict[str, Any]] = {}
    for run, row in sorted(verdicts, key=lambda pair: order.index(pair[0].chapter.name)):
        key, dataset = row["claim"], run.dataset
        claim: dict[str, Any] = {name: row[name] for name in ("statement", "paper", "role")}
        claim |= {"key": key, "question": row["general"], "chapter": run.chapter.name}
        claim |= {"part": f"part{1 + parts.index(run.chapter.part)}", "by": {}}
        claim["main"] = key == run.chapter.traits.get("main")
        is_beyond_timing = row["role"] == "finding" and row["headline"] != "False"
        claim["central"] = claim["main"] and is_beyond_timing and claim["part"] == "part1"
        page = f"notebooks/{run.chapter.name}" if run.full else f"cases/{dataset.name}"
        about = {"page": page, "anchor": anchor(key), "title": dataset.title}
        synthetic = {"synthetic": dataset.description.synthetic}
        claims.setdefault(key, claim)["by"][dataset.name] = row | about | synthetic
    titles = {runs[0].dataset.name: runs[0].dataset.title for runs in studies}
    return {"datasets": titles, "claims": list(claims.values())}


def stage(studies: list[list[Run]], folder: Path) -> Findings:
    """Write the tables of the page of claims, and the findings for Sphinx to `read`."""
    findings = _gather(studies)
    page = render(
        "claims.md",
        claims=findings["claims"],
        titles=findings["datasets"],
        datasets=[runs[0].dataset for runs in studies],
        lead=[run for run in studies[0] if not run.unmet],
        marks=MARKS,
    )
    (folder / INCLUDES / "claims.md").write_text(page, encoding="utf-8")
    (folder / FILE).write_text(json.dumps(findings), encoding="utf-8")
    return findings


def read(source: Path) -> Findings | None:
    """Return the findings that were staged. Plain `jupyter-book build` has none."""
    return json.loads((source / FILE).read_bytes()) if (source / FILE).exists() else None


def recap(findings: Findings | None, part: str) -> str:
    """Return the Markdown that says how each dataset answers the paper's questions in a part."""
    return render("recap.md", findings=findings, part=part, marks=MARKS)


def with_overview(notebook: NotebookNode, chapter: str, findings: Findings) -> NotebookNode:
    """Add, after a chapter's summary, a figure of its main effect on every dataset that has it."""
    summaries = [k for k, cell in enumerate(notebook.cells) if tagged(cell, "summary")]
    for claim in findings["claims"]:
        rows = pd.DataFrame(row for row in claim["by"].values() if row["p"])
        if summaries and claim["main"] and claim["chapter"] == chapter and len(rows) > 1:
            verdicts = "; ".join(rows["title"] + ": " + rows["verdict"])
            data, about = as_output(overview(rows), f"The verdict on each dataset. {verdicts}.", [])
            outputs = [
                new_output("display_data", {"text/markdown": render("overview.md", claim=claim)}),
                new_output("display_data", data, metadata=about),
            ]
            source = "# Drawn from each dataset's verdicts.csv."  # MyST-NB drops an empty cell
            tags = {"tags": ["remove-input", "overview"]}
            notebook.cells.insert(
                summaries[-1] + 1, new_code_cell(source, outputs=outputs, metadata=tags)
            )
    return notebook
