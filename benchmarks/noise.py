"""How often a report on pure noise announces a finding: `python -m benchmarks.noise`.

It runs the chapters' own `case` cells, in this process and without drawing their figures, on
synthetic networks that have timing and nothing else. Authors and milestones are drawn at random.
"""

import argparse
import csv
import os
import tempfile
import warnings
from collections import Counter
from pathlib import Path
from unittest.mock import patch

import numpy as np

import tnull_lite as tn
from tnull_lite.io.datasets import describe
from tnull_lite.publish import findings
from tnull_lite.publish.sources import chapters, lacking, tagged
from tnull_lite.publish.survey import survey

DESCRIPTION = """
format: 1
edges: {file: edges.csv}
nodes: {file: nodes.csv, group: topic, authors: authors}
milestones: {column: prize, equals: 1}
"""


def write_noise(folder, n_nodes, dates_a_year, seed):
    """Write a network with nothing to find, and return the path of its description."""
    net = tn.grow_timing_only(n_nodes, dates_a_year=dates_a_year, rng=seed)
    random = np.random.default_rng(seed)
    authors = [f"a{i}; a{j}" for i, j in random.integers(n_nodes // 10, size=(n_nodes, 2))]
    prize = random.permutation(n_nodes) < 30
    nodes = net.nodes.assign(authors=authors, prize=prize.astype(int))
    nodes.to_csv(folder / "nodes.csv", index_label="id")
    net.edges[["source", "target"]].to_csv(folder / "edges.csv", index=False)
    (folder / "noise.yml").write_text(DESCRIPTION, encoding="utf-8")
    return folder / "noise.yml"


def run_case_cells(description, n_resamples, show=lambda *_, **__: None, draw=lambda *_: None):
    """Run what a report runs, and return the rows of all its tables of verdicts."""
    folder, rows = description.parent, []
    kinds = survey("noise", describe(str(description)), folder, "").facts["kinds"]
    for chapter in chapters():
        if not chapter.has_case(kinds) or lacking(chapter.traits["needs"], kinds):
            continue
        results, names = folder / chapter.name, {}
        with (
            patch.dict(os.environ, TNULL_RESULTS=str(results)),
            patch("tnull_lite.chapter.results.show_figure", draw),
            patch("IPython.display.display", show),
            warnings.catch_warnings(action="ignore"),
        ):
            for cell in chapter.notebook.cells:
                if cell.cell_type == "code" and tagged(cell, "case", "parameters"):
                    exec(cell.source, names)
                if tagged(cell, "parameters"):
                    names.update(dataset=str(description), n_resamples=n_resamples)
        for file in results.glob("verdicts.csv"):
            with file.open(encoding="utf-8", newline="") as table:
                rows += [row | {"folder": results} for row in csv.DictReader(table)]
    return rows


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.noise", description=__doc__)
    parser.add_argument("--networks", type=int, default=40)
    parser.add_argument("--nodes", type=int, default=600)
    parser.add_argument("--samples", type=int, default=199)
    args = parser.parse_args()
    announced, uncorrected, by_claim = 0, 0, Counter()
    print(
        "| seed | dates a year | tests | pass alone | announced |\n| --: | --: | --: | --- | --- |"
    )
    for seed in range(args.networks):
        dates_a_year = (12, 1)[seed % 2]
        with tempfile.TemporaryDirectory() as folder:
            description = write_noise(Path(folder), args.nodes, dates_a_year, seed)
            verdicts = run_case_cells(description, args.samples)
            family = findings.family(verdicts, is_events=False)
            stand = [row["claim"] for row in findings.standing(family)]
        alone = [row["claim"] for row in family if row["finding"]]
        announced += bool(stand)
        uncorrected += bool(alone)
        by_claim.update(row["claim"] for row in verdicts if row["finding"])
        cells = [seed, dates_a_year, len(family), ", ".join(alone), ", ".join(stand)]
        print(f"| {' | '.join(map(str, cells))} |", flush=True)
    print(f"\n{announced} of {args.networks} reports announce a finding.")
    print(f"Without the correction, {uncorrected} would.")
    print(f"Verdicts of yes or no anywhere on the page: {dict(by_claim.most_common())}")


if __name__ == "__main__":
    main()
