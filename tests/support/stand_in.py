"""A book of three tiny chapters, and tiny datasets, for the tests of the build."""

import shutil
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

import nbformat
import yaml
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tnull_lite.chapter.results import COLUMNS
from tnull_lite.settings import Settings

ROOT = Path(__file__).resolve().parents[2]
AWKWARD = "<b>$x$</b> {ref}`a` *b* [c](d.md) | -- 'e' {{ f }}"
PNG = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJ"
    "AAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
)

PARAMETERS = "\n".join(['dataset = "rfc"', *(f"{name} = None" for name in Settings.model_fields)])
# The verdict follows the dataset's name, so that a test can tell whose it is.
VERDICT = (
    f"\nrow = dict.fromkeys({['claim', *COLUMNS]}, '')"
    + """
import csv, json, os, pathlib
results = pathlib.Path(os.environ.get("TNULL_RESULTS", "."))
name = pathlib.Path(dataset).parent.name
row.update(claim=claim, statement=f"The claim {claim}.", general=f"Is it {claim}?", paper=paper,
           verdict="holds" if name == "alpha" else "reversed", evidence=f"Seen in {name}.",
           role=role, finding="" if role == "check" else f"Ageing is seen in {name}. It is 30.",
           size="It is 30", measure=f"the {claim}", general_measure="the size",
           real=30, null_mean=1, null_low=0, null_high=2,
           z=29, p=0.01, margin=0, entry=0, null="the DCM", family=2, alternative="two-sided")
row["n_resamples"] = n_resamples or 199
with open(results / "verdicts.csv", "w", newline="", encoding="utf-8") as file:
    csv.writer(file).writerows([row.keys(), row.values()])
with open(results / f"{claim}_null.csv", "w", newline="", encoding="utf-8") as file:
    csv.writer(file).writerows([["sample", "0"], *([k, k % 3] for k in range(39))])
null = dict(words="the DCM", layering="one layer a year", layer_rule="by year",
            sampling="by rejection sampling", replaced=0.8)
settings = {"null": null, "notes": ["The window was narrowed."]}
(results / "settings.json").write_text(json.dumps(settings))
display({"text/markdown": f"> **{row['verdict']}.** Layers: {layers}."}, raw=True,
        metadata={"tnull": {"claim": claim, "verdict": row["verdict"]}})
"""
)
FIGURE = f"""
import os, pathlib
pathlib.Path(os.environ.get("TNULL_RESULTS", "."), "nodes.csv").touch()
about = {{"image/png": {{"alt": "One dot", "width": 700}}}}
about["tnull"] = {{"figure": "dot", "size": [1, 1], "narrow": "{PNG}"}}
display({{"image/png": "{PNG}"}}, metadata=about, raw=True)
"""
PAGES = {
    "intro": "# Introduction\n\n```{tnull-findings} part1\n```\n",
    "glossary": "# Glossary\n\nLag distance\n: See [the first](../notebooks/first.ipynb).\n",
    "lecture": (
        "# A lecture\n\n## One $x^2$\n\n<!-- figure first dot -->\n\n"
        "## Judged\n\n<!-- verdict second ageing -->\n\n## Everywhere\n\n<!-- datasets ageing -->\n"
    ),
}
SOLUTION = """
<details><summary>Solution</summary>

Multiply.

```python
def answer():
    return 6 * 7


print("Worked out:", answer())
```

That is all.

</details>
"""
CHECK = """
from tnull_lite.chapter import check

check(answer, 42, "Six sevens.")
"""


def prose(text, *tags):
    return new_markdown_cell(text.strip(), metadata={"tags": list(tags)})


def code(text, *tags):
    return new_code_cell(text.strip(), metadata={"tags": list(tags)})


def notebook_of(cells, **traits):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    metadata = {"kernelspec": kernel, "language_info": {"name": "python"}, "tnull": traits}
    return new_notebook(cells=cells, metadata=metadata)


def write_chapter(home, name, cells, parameters=PARAMETERS, **traits):
    opening = [prose(f"# The {name} chapter"), code(parameters, "parameters")]
    nbformat.write(notebook_of([*opening, *cells], **traits), home / "notebooks" / f"{name}.ipynb")


def edit_chapter(home, name, old, new):
    path = home / "notebooks" / f"{name}.ipynb"
    notebook = nbformat.read(path, as_version=4)
    (cell,) = [cell for cell in notebook.cells if old in cell.source]
    cell.source = cell.source.replace(old, new)
    nbformat.write(notebook, path)


def assert_the_check_judges_the_blank(path):
    """Fill in the first chapter's blank, and run a copy from there on, as a student would."""
    cells = nbformat.read(path, as_version=4).cells
    start = next(i for i, cell in enumerate(cells) if "blank" in cell.metadata.get("tags", ()))
    script = "\n".join(cell.source for cell in cells[start:] if cell.cell_type == "code")
    said = {}
    for answer in ["None", "12345", "42"]:
        with redirect_stdout(StringIO()) as printed:
            exec(script.replace("return None", f"return {answer}"), {})
        said[answer] = printed.getvalue()
    assert "no answer" in said["None"]
    assert said["12345"].startswith("Not yet")
    assert "Correct" not in said["None"] + said["12345"]
    assert said["42"] == "Correct.\n"
    assert not any(cell.get("outputs") for cell in cells[start:])


def write_book(home, url=""):
    """Write the sources, with the real book's configuration and styles."""
    (home / "notebooks").mkdir(parents=True)
    shutil.copytree(ROOT / "book" / "_static", home / "book" / "_static")
    shutil.copytree(ROOT / "book" / "includes", home / "book" / "includes")
    shutil.copy(ROOT / "book" / "claims.md", home / "book")
    for name, text in PAGES.items():
        (home / "book" / f"{name}.md").write_text(text, encoding="utf-8")
    config = yaml.safe_load((ROOT / "_config.yml").read_text(encoding="utf-8"))
    config["repository"]["url"] = url
    config["sphinx"]["config"]["extensions"].remove("sphinx-mathjax-offline")  # 24 MB to copy
    pages = ["notebooks/first", "notebooks/second", "notebooks/third", "book/claims"]
    pages.append("book/glossary")
    parts = [{"caption": "All", "chapters": [{"file": page} for page in pages]}]
    toc = {"format": "jb-book", "root": "book/intro", "parts": parts}
    for name, content in {"_config.yml": config, "_toc.yml": toc}.items():
        (home / name).write_text(yaml.safe_dump(content), encoding="utf-8")

    first = [
        prose("## A toy\n\nOnly for teaching."),
        prose("### Deep\n\n$x^2$: see [next](second.ipynb), [start](../book/intro.md).", "case"),
        code(FIGURE, "case", "hide-input"),
        code(f'claim, role, paper = "testable", "check", ""{VERDICT}', "case", "remove-input"),
        prose("### Exercise 1 (in code)", "exercise"),
        code("def answer():\n    return None", "blank"),
        code(CHECK, "check"),
        prose(SOLUTION, "solution"),
        prose("### Exercise 2 (open)", "exercise"),
        prose("<details><summary>Solution</summary>\n\nIt depends.\n\n</details>", "solution"),
    ]
    write_chapter(home, "first", first)
    second = f'claim, role, paper = "ageing", "finding", "r = 0.5 in physics"{VERDICT}'
    cells = [code(second, "case", "summary")]
    write_chapter(home, "second", cells, needs=["citation"], main="ageing")
    write_chapter(home, "third", [code('print("a simulation")')])
    return home


def write_dataset(folder, name, title=None, timed=False):
    """Write a description and its files. With `timed`, it is not a citation network."""
    folder.mkdir(parents=True, exist_ok=True)
    rows = [(f"n{i}", f"n{j}", 2000 + i) for i in range(1, 9) for j in range(i) if (i + j) % 3]
    lines = [
        f"{i},{j},{year}" if timed else f"{i},{j}" for i, j, year in [*rows, ("n1", "n1", 2001)]
    ]
    tables = {"edges": ["source,target,time" if timed else "source,target", *lines]}
    if not timed:
        tables["nodes"] = ["id,time", *(f"n{i},{2000 + i}" for i in range(9))]
    description = {"format": 1, "title": title or name.title()}
    for kind, lines in tables.items():
        (folder / f"{name}_{kind}.csv").write_text("\n".join(lines) + "\n", encoding="utf-8")
        description[kind] = {"file": f"{name}_{kind}.csv"}
    (folder / f"{name}.yml").write_text(yaml.safe_dump(description), encoding="utf-8")
    return str(folder / f"{name}.yml")
