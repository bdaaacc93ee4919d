"""One chapter on one dataset: whether it applies, how it runs, and what it left behind."""

import csv
import json
import time
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from threading import Event
from typing import Any

import nbformat
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_notebook
from papermill import PapermillExecutionError

from tnull_lite.chapter.claims import wording
from tnull_lite.errors import BuildError
from tnull_lite.io.datasets import LEAD, describe
from tnull_lite.publish import folders, kernel
from tnull_lite.publish.exercises import for_students, with_workings
from tnull_lite.publish.fingerprints import digest, helper_digest, input_hashes
from tnull_lite.publish.sources import Chapter, lacking, tagged
from tnull_lite.publish.survey import Dataset
from tnull_lite.settings import Settings

CHANGED = "The files of {} changed while chapters were running on them. Run the command again."


@dataclass(frozen=True)
class Run:
    """A chapter on a dataset: all of it if `full`, or else its case study."""

    chapter: Chapter
    dataset: Dataset
    full: bool
    settings: dict[str, Any]
    cache: Path
    withholds: bool = False  # whether the site leaves out the tables that may list nodes

    @cached_property
    def parameters(self) -> dict[str, Any]:
        """The dataset and the user's settings, as far as the chapter takes them."""
        given = {"dataset": self.dataset.reference, **self.settings}
        return {name: value for name, value in given.items() if name in self.chapter.parameters}

    @cached_property
    def is_default(self) -> bool:
        """Whether this is the run that the chapter's written paragraphs interpret."""
        usual = dict(Settings.resolve(self.dataset.description.parameters), dataset=LEAD)
        return self.parameters.items() <= usual.items()

    @property
    def opening(self) -> dict[str, str]:
        """The `title` and the `intro` of the chapter, or of its section in a case study."""
        own = wording(self.chapter.name, self.chapter.wording.parent).get("report", {})
        texts = {} if self.full else {key: self.dataset.words.fill(own[key]) for key in own}
        return {"title": self.chapter.title, "intro": ""} | texts

    @property
    def unmet(self) -> str:
        """What the chapter needs and the dataset lacks, in words; empty if it applies."""
        return lacking(self.chapter.traits["needs"], self.dataset.facts["kinds"])

    @property
    def folder(self) -> Path:
        return self.cache / "runs" / self.dataset.name / self.chapter.name

    @property
    def results(self) -> Path:
        return self.folder / "results"

    @property
    def source(self) -> list[NotebookNode]:
        """The chapter's cells with its solutions worked out, or those that make a case study."""
        dropped = [] if self.is_default else ["lead"]
        cells = [cell for cell in self.chapter.notebook.cells if not tagged(cell, *dropped)]
        if self.full:
            return with_workings(cells)
        return [cell for cell in cells if tagged(cell, "case", "parameters")]

    @property
    def code(self) -> list[NotebookNode]:
        return [cell for cell in self.source if _is_run(cell)]

    def key(self) -> str:
        """Hash all that the outputs depend on. Prose is no part of it."""
        code = [cell.source for cell in self.code]
        words = self.chapter.wording.exists() and folders.sha256(self.chapter.wording)
        others = map(describe, self.chapter.traits["uses"])
        used = [(other.to_yaml(), input_hashes(other)) for other in others if other.available]
        return digest(code, words, self.parameters, self.dataset.key, used, helper_digest())

    def is_done(self) -> bool:
        stamp = self.folder / "key"
        return stamp.exists() and stamp.read_text(encoding="utf-8") == self.key()

    def execute(self, env: dict[str, str], stop: Event) -> float:
        """Run the code, and return its seconds. The folder appears only once it is complete."""
        key, start = self.key(), time.perf_counter()
        notebook = new_notebook(cells=self.code, metadata=self.chapter.notebook.metadata)
        with folders.scratch(self.cache) as work:
            draft = work / "run"
            (draft / "results").mkdir(parents=True)
            env = env | {"TNULL_RESULTS": str(draft / "results")}
            if not self.dataset.is_registered:  # so that no notebook learns an absolute path
                description = work / self.dataset.reference
                description.parent.mkdir(parents=True)
                description.write_text(self.dataset.description.to_yaml(), encoding="utf-8")
            try:
                executed = kernel.execute(notebook, self.parameters, work, env, stop)
            except (PapermillExecutionError, DeadKernelError) as error:
                raise BuildError(self._failure(error)) from None
            if input_hashes(self.dataset.description) != self.dataset.hashes:
                raise BuildError(CHANGED.format(self.dataset.name))
            (draft / "cells.json").write_text(json.dumps(executed.cells), encoding="utf-8")
            (draft / "key").write_text(key, encoding="utf-8")
            self.folder.parent.mkdir(parents=True, exist_ok=True)
            if self.folder.exists():
                self.folder.rename(work / "old")
            draft.rename(self.folder)
        return time.perf_counter() - start

    def _failure(self, error: Exception) -> str:
        where = f"Chapter {self.chapter.name} failed on dataset {self.dataset.name}"
        if not isinstance(error, PapermillExecutionError):
            return f"{where}: its kernel died, as it does when the machine runs out of memory."
        failed = next(cell for cell in self.code if cell.source == error.source)
        ids = [cell.id for cell in self.chapter.notebook.cells]
        number = ids.index(failed.metadata.get("origin", failed.id)) + 1
        code = "".join(f"    {line}\n" for line in error.source.splitlines())
        return f"{where}, in cell {number}:\n\n{code}\n{error.ename}: {error.evalue}"

    def cells(self) -> list[NotebookNode]:
        """Return the chapter's cells as they read today, with the outputs of this run."""
        saved = json.loads((self.folder / "cells.json").read_text(encoding="utf-8"))
        executed = iter(nbformat.from_dict(saved))
        cells = []
        for cell in deepcopy(self.source):
            cells.append(cell)
            if _is_run(cell):
                ran = next(executed)
                # No page shows warnings, and they name this machine's paths.
                outputs = [output for output in ran.outputs if output.get("name") != "stderr"]
                cell.update(outputs=outputs, execution_count=ran.execution_count)
            if tagged(cell, "parameters") and self.parameters:
                cells.append(next(executed))  # papermill's, with the values of this run
                cells[-1].metadata = {"tags": ["injected-parameters"]}
        return cells

    def verdicts(self) -> list[dict[str, str]]:
        path = self.results / "verdicts.csv"
        if self.unmet or not path.exists():
            return []
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def resolved(self) -> dict[str, Any]:
        """Return the settings as the chapter adapted them, with its `notes`."""
        path = self.results / "settings.json"
        return {} if self.unmet or not path.exists() else json.loads(path.read_bytes())

    @property
    def files(self) -> list[Path]:
        """The results that the site offers. If it withholds, its tables are those of the claims."""
        files = [] if self.unmet else sorted(self.results.iterdir())
        claims = [row["claim"] for row in self.verdicts()]
        general = {"verdicts", *claims, *(f"{claim}_null" for claim in claims)}
        return [f for f in files if not self.withholds or f.suffix != ".csv" or f.stem in general]


def _is_run(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and not for_students(cell)
