"""What a result depends on: the helper's source, the libraries' versions and the data."""

import ast
import hashlib
import json
import os
import platform
import re
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement

import tnull_lite
from tnull_lite.engine.imports import imported
from tnull_lite.io.datasets import Description
from tnull_lite.io.files import walk
from tnull_lite.network.record import Record
from tnull_lite.publish.folders import sha256

PACKAGE = Path(tnull_lite.__file__).parent


def digest(*parts: Any) -> str:
    """Return one hash of any values that JSON can hold."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def versions() -> dict[str, str]:
    """Return the versions of Python and of the libraries that the chapters compute with."""
    required = [Requirement(line) for line in metadata.requires("tnull-lite") or ()]
    names = {need.name for need in required if not need.marker} | {"igraph", "leidenalg"}
    libraries = {name: metadata.version(name) for name in ["tnull-lite", *sorted(names)]}
    return {"python": platform.python_version(), **libraries}


def helper_digest(code: str | None = None) -> str:
    """Hash what this code can use of the helper, by default all of it, and the versions."""
    unused = {"commands", "publish", "_bundle", "__pycache__"}
    files = [path.relative_to(PACKAGE) for path in PACKAGE.rglob("*") if path.is_file()]
    files = [file for file in files if unused.isdisjoint(file.parts)]
    used = files if code is None else _within_reach(set(re.findall(r"\w+", code)), files)
    return digest({file.as_posix(): sha256(PACKAGE / file) for file in used}, versions())


def _within_reach(words: set[str], files: list[Path]) -> set[Path]:
    """Return the files that code with these words names, and all that those import.

    A word names a file by its stem or by something that the package exports from it. The package's
    own `__init__.py` imports everything, so it counts but leads nowhere. Of the files that are not
    code, only other chapters' wording is out of reach.
    """
    modules = {
        ".".join([PACKAGE.name, *file.with_suffix("").parts]).removesuffix(".__init__"): file
        for file in files
        if file.suffix == ".py"
    }
    top = modules.pop(PACKAGE.name)
    exported = {name for name in _imports(top) if name.rpartition(".")[2] in words}
    wanted = [*exported, *(name for name in modules if name.rpartition(".")[2] in words)]
    unnamed = {file for file in files if file.parent.name == "wording" and file.stem not in words}
    reached = {top, *(file for file in files if file.suffix != ".py")} - unnamed
    while wanted:
        name = wanted.pop()
        if "." in name:
            wanted.append(name.rpartition(".")[0])
        if name in modules and modules[name] not in reached:
            reached.add(modules[name])
            wanted += _imports(modules[name])
    return reached


def _imports(file: Path) -> set[str]:
    return _imported_by((PACKAGE / file).read_bytes())


@cache
def _imported_by(source: bytes) -> set[str]:
    return imported(ast.walk(ast.parse(source)))


def input_hashes(description: Description) -> list[tuple[str, str]]:
    """Return the name and hash of each file of a dataset, which downloads it if need be."""
    files = description.files()
    return list(zip(_short_names(files), map(_content_hash, files), strict=True))


def input_size(description: Description) -> int:
    """Return how many bytes a dataset's files take."""
    return sum(file.stat().st_size for path in description.files() for file in _inside(path))


def _inside(path: Path) -> list[Path]:
    """Return a file, or those files of a folder that the reader takes for input."""
    return [file for _, file in walk(path.name, path, Record())]


def _content_hash(path: Path) -> str:
    if not path.is_dir():
        return sha256(path)
    return digest([(file.relative_to(path).as_posix(), sha256(file)) for file in _inside(path)])


def _short_names(paths: list[Path]) -> list[str]:
    """Name each path by its last part, with as many folders as tell it from its namesakes."""
    every = [Path(os.path.abspath(path)).parts for path in paths]
    names = []
    for parts in every:
        namesakes = [other for other in every if other != parts and other[-1] == parts[-1]]
        depth = 1
        while any(other[-depth:] == parts[-depth:] for other in namesakes):
            depth += 1
        names.append("/".join(parts[-depth:]))
    return names
