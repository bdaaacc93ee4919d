"""Run every student notebook, and then its solutions, on Colab's Python and libraries.

It needs `python3.13` on the PATH. Give a folder as the argument to keep the environment there for
the next time.
"""

import os
import subprocess
import sys
import sysconfig
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

import nbformat
from papermill import PapermillExecutionError

from tnull_lite.publish.course import write_course
from tnull_lite.publish.exercises import with_workings
from tnull_lite.publish.kernel import execute
from tnull_lite.publish.sources import Chapter, chapters, tagged

ROOT = Path(__file__).resolve().parents[1]
STRICT = 'import os; os.environ["TNULL_STRICT"] = "1"'
ENVIRONMENT = {
    **os.environ,
    "PIP_CONSTRAINT": (ROOT / ".ci" / "colab.txt").as_uri(),  # also for a notebook's own %pip
    "PYTHONPATH": "",
    "TNULL_DATA_DIR": "",
}


def install(folder: Path) -> Path:
    """Install the helper without its extras, and return the environment's Python."""
    subprocess.run(["python3.13", "-m", "venv", folder], check=True)
    python = Path(sysconfig.get_path("scripts", "venv", {"base": folder})) / "python"
    command = [python, "-m", "pip", "install", "--quiet", "ipykernel", ROOT]
    subprocess.run(command, env=ENVIRONMENT, check=True)
    return python


def fault(chapter: Chapter, notebook: nbformat.NotebookNode, python: Path, cwd: Path) -> str:
    """Run a notebook, and return what went wrong, if anything."""
    try:
        taken = {"n_resamples": 39} if "n_resamples" in chapter.parameters else {}
        executed = execute(notebook, taken, cwd, ENVIRONMENT, Event(), str(python))
    except PapermillExecutionError as error:
        return f"{error.ename}: {error.evalue}\n{error.source}"
    outputs = [output for cell in executed.cells for output in cell.get("outputs", ())]
    sentences = [output.get("data", {}).get("text/markdown", "") for output in outputs]
    return "\n".join(f"A Series stands in: {text}" for text in sentences if "dtype:" in text)


def check(work: Path, environment: Path) -> list[str]:
    """Return the names of the chapters that fail."""
    python = install(environment)
    write_course(work)
    failed = []
    for chapter in chapters():
        (path,) = (work / "student").glob(f"*{chapter.name}.ipynb")
        notebook = nbformat.read(path, as_version=4)
        worked = [cell for cell in with_workings(chapter.notebook.cells) if tagged(cell, "worked")]
        notebook.cells += [nbformat.v4.new_code_cell(STRICT), *worked]
        start = time.perf_counter()
        found = fault(chapter, notebook, python, work / "student")
        print(f"{time.perf_counter() - start:7.1f} s  {chapter.name}: {found or 'ok'}", flush=True)
        if found:
            failed.append(chapter.name)
    return failed


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        kept = Path(sys.argv[1]) if sys.argv[1:] else Path(name, "venv")
        if failures := check(Path(name), kept.resolve()):
            sys.exit(f"On Colab's versions, these fail: {', '.join(failures)}")
    print("The notebooks run on Colab's versions.")
