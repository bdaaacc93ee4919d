"""What reproduces a dataset's results on another machine. No path of this one is in it."""

import json
from pathlib import Path
from typing import Any

import yaml

from tnull_lite.io.files import find
from tnull_lite.publish.fingerprints import versions
from tnull_lite.publish.runs import Run
from tnull_lite.publish.survey import Dataset
from tnull_lite.settings import Settings

BESIDE_SITE = "../../.."  # from html/results/NAME, where the description is saved


def settings_used(runs: list[Run]) -> dict[str, Any]:
    """Return the settings in force: as the chapters that take them adapted them."""
    asked = Settings.resolve(runs[0].dataset.description.parameters, runs[0].settings)
    resolved = {name: value for run in runs for name, value in run.resolved().items()}
    return {name: resolved.get(name, value) for name, value in asked}


def records(runs: list[Run]) -> dict[str, str]:
    """Return the files that reproduce a dataset's results, by name."""
    dataset = runs[0].dataset
    provenance = {
        "parameters": runs[0].settings,
        "settings": settings_used(runs),
        "inputs": [{"file": name, "sha256": digest} for name, digest in dataset.hashes],
        "network": dataset.facts,
        "versions": versions(),
    }
    return {
        "description.yml": _travelling_description(dataset),
        "provenance.json": json.dumps(provenance, indent=2),
    }


def _travelling_description(dataset: Dataset) -> str:
    """Return the description, changed to look for its files beside the folder of the site."""
    files = dataset.description.files()
    names = {path: name for path, (name, _) in zip(files, dataset.hashes, strict=True)}
    entries = yaml.safe_load(dataset.description.to_yaml())

    def moved(file: str) -> list[str]:
        if not Path(file).is_absolute():  # the name of a download
            return [file]
        return [f"{BESIDE_SITE}/{names[path]}" for path in find(file)]

    for table in (entries.get(name, {}) for name in ("edges", "nodes", "milestones")):
        if given := table.get("file"):
            listed = [given] if isinstance(given, str) else given
            paths = [path for file in listed for path in moved(file)]
            table["file"] = paths if len(paths) > 1 else paths[0]
    return yaml.safe_dump(entries, sort_keys=False, allow_unicode=True, width=100)
