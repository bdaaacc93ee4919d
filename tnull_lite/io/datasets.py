"""Datasets by name: each is a description file, in ``data/`` or of the user's own."""

import os
import re
from dataclasses import dataclass
from inspect import signature
from itertools import chain
from pathlib import Path
from typing import Any, Self

import yaml

from tnull_lite.errors import InputError
from tnull_lite.io import downloads, schema
from tnull_lite.io.files import Paths, find
from tnull_lite.io.home import HOME
from tnull_lite.io.reading import read
from tnull_lite.io.recipes import RECIPES
from tnull_lite.network.growing import GrowingNetwork
from tnull_lite.network.growth import grow

LEAD = "rfc"
_TABLES = ("edges", "nodes", "milestones")


@dataclass
class Description:
    """Where a dataset's files are, how to read them, and which settings suit it."""

    name: str  # short, and fit for a folder
    entries: dict[str, Any]  # what the description file says
    folder: Path  # from which its paths start

    def __post_init__(self) -> None:
        entries = self.entries
        self.title: str = entries.get("title", self.name)
        self.milestone_name: str = entries.get("milestones", {}).get("name", "milestones")
        self.group: str | None = entries.get("nodes", {}).get("group")  # a column of the nodes
        self.authors: str | None = entries.get("nodes", {}).get("authors")  # likewise
        self.parameters: dict[str, Any] = entries.get("parameters", {})  # for the chapters
        self.about: dict[str, str] = entries.get("about", {})  # source, credit, licence, limits
        self.words: dict[str, str] = entries.get("words", {})  # what the pages call things
        self.synthetic = "generator" in entries
        self.republish: bool = entries.get("republish", self.synthetic)  # tables of its nodes
        self.bundled = self.folder == HOME / "data" and "download" not in entries
        self._downloads: dict[str, dict[str, str]] = entries.get("download", {})

    @classmethod
    def from_files(
        cls,
        edges: Paths,
        nodes: Paths | None = None,
        milestones: Paths | None = None,
        **options: Any,
    ) -> Self:
        """Describe the network that `read` would make of the same arguments."""
        tables = zip(_TABLES, (edges, nodes, milestones), strict=True)
        options |= {table: _absolute(paths, Path.cwd()) for table, paths in tables if paths}
        title = find(edges)[0].resolve().name
        entries: dict[str, Any] = {"title": title}
        entries |= {key: options.pop(key, None) for key in schema.GENERAL}
        for section, keys in schema.OPTIONS.items():
            for key, option in keys.items():
                if (value := options.pop(option, None)) is not None and value is not False:
                    value = list(value) if isinstance(value, tuple) else value
                    entries.setdefault(section, {})[key] = value
        if options:
            raise InputError(f"There is no option {', '.join(options)}.")
        return cls(_slug(title.split(".")[0]), schema.check(entries), Path.cwd())

    @property
    def available(self) -> bool:
        """Whether all its files are on this machine."""
        try:
            find(self._local_paths())
        except InputError:
            return False
        return all(downloads.is_present(self.name, file) for file in self._downloads)

    def files(self) -> list[Path]:
        """Return its files and folders, after downloading those that are missing."""
        return list(dict.fromkeys([*self._fetch().values(), *find(self._local_paths())]))

    def load(self, **changes: Any) -> GrowingNetwork:
        """Return the network. The `changes` are the options of `tn.load`."""
        if self.synthetic:
            return grow(**self.entries["generator"] | changes)
        recipe = RECIPES.get(self.entries.get("recipe", ""))
        if unknown := changes.keys() - (signature(recipe).parameters if recipe else ()):
            raise InputError(f"{self.name} is not synthetic, so {[*unknown]} cannot be set.")
        fetched = self._fetch()
        options: dict[str, Any] = {key: self.entries.get(key) for key in schema.GENERAL} | {
            option: self.entries[section][key]
            for section, keys in schema.OPTIONS.items()
            for key, option in keys.items()
            if key in self.entries.get(section, {})
        }
        for table, paths in self._paths().items():
            options[table] = [fetched.get(path, Path(path)) for path in paths]
        if recipe:
            own = {str(path): path for path in options.get("edges", [])}
            options |= recipe(own or fetched, **changes)
        net = read(**options)
        if recipe:  # which hands tables on, and not the names of files
            net.record.files = {"edges": [Path(name).name for name in own or fetched]}
        return net

    def to_yaml(self) -> str:
        """Return the text of a description file that works from any folder."""
        entries: dict[str, Any] = {"format": schema.FORMAT, "name": self.name} | self.entries
        for table, paths in self._paths().items():
            entries[table] = entries[table] | {"file": paths[0] if len(paths) == 1 else paths}
        return yaml.safe_dump(entries, sort_keys=False, allow_unicode=True, width=100)

    def _paths(self) -> dict[str, list[str]]:
        """Return each table's paths. Those to be downloaded stay bare names."""
        return {
            table: _absolute(file, self.folder, *self._downloads)
            for table in _TABLES
            if (file := self.entries.get(table, {}).get("file"))
        }

    def _local_paths(self) -> list[str]:
        return [path for path in chain(*self._paths().values()) if path not in self._downloads]

    def _fetch(self) -> dict[str, Path]:
        origins = self._downloads.items()
        return {file: downloads.fetch(self.name, file, **origin) for file, origin in origins}


def registered() -> list[str]:
    """List the datasets that have a name: the lead one, the other bundled ones, then the rest.

    Examples
    --------
    >>> registered()[:4]
    ['rfc', 'copying', 'founders', 'trend']
    """
    return sorted(_registry(), key=lambda name: (name != LEAD, not describe(name).bundled, name))


def describe(dataset: str | os.PathLike[str]) -> Description:
    """Return the description of a dataset, given its name or the path of a description file.

    Examples
    --------
    >>> describe("rfc").milestone_name
    'Internet Standards'
    """
    path = _registry().get(str(dataset)) or Path(dataset).expanduser().absolute()
    if not path.is_file():
        raise InputError(
            f"There is no dataset {str(dataset)!r}. Give the path of a description file, "
            f"or one of: {', '.join(registered())}."
        )
    if path.suffix.lower() not in (".yml", ".yaml"):
        raise InputError(
            f"{path} is no description, whose name ends in .yml. "
            "Tables are read by tn.read, and by the command tnull report."
        )
    entries = schema.read_description(path)
    return Description(entries.get("name", _slug(path.stem)), entries, path.parent)


def load(dataset: str | os.PathLike[str] = LEAD, **changes: Any) -> GrowingNetwork:
    """Load a dataset. One that is not bundled is downloaded on first use.

    Parameters
    ----------
    dataset : str or path
        A name, such as "rfc", "trend" or "scotus", or the path of a description file.
    **changes
        For a synthetic dataset, options of `grow`, such as `n_nodes`. For "nberwp",
        `two_mode=True` gives an edge from each paper to each of its authors.

    Examples
    --------
    >>> len(tn.load("rfc").milestones)
    129
    >>> tn.load("trend", n_nodes=500).n_nodes
    500
    """
    return describe(dataset).load(**changes)


def _registry() -> dict[str, Path]:
    return {path.stem: path for path in (HOME / "data").glob("*.yml")}


def _absolute(paths: Paths, folder: Path, *except_for: str) -> list[str]:
    listed = [paths] if isinstance(paths, str | os.PathLike) else paths
    return [str(p if p in except_for else folder / Path(p).expanduser()) for p in listed]


def _slug(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9_]+", "-", text).strip("-") or "network"
