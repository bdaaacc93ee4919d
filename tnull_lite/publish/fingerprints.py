"""What a result depends on: the helper's source, the libraries' versions and the data."""

import hashlib
import json
import os
import platform
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement

import tnull_lite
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


@cache
def helper_digest() -> str:
    """Hash the libraries' versions and the package, less the parts that no chapter runs."""
    unused = {"commands", "publish", "_bundle", "__pycache__"}
    files = [path.relative_to(PACKAGE) for path in PACKAGE.rglob("*") if path.is_file()]
    used = [file for file in files if unused.isdisjoint(file.parts)]
    return digest({file.as_posix(): sha256(PACKAGE / file) for file in used}, versions())


def input_hashes(description: Description) -> list[tuple[str, str]]:
    """Return the name and hash of each file of a dataset, which downloads it if need be."""
    paths = [Path(os.path.abspath(file)) for file in description.files()]
    return [(_short_name(path, paths), _content_hash(path)) for path in paths]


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


def _short_name(path: Path, paths: list[Path]) -> str:
    """Name a path by its last part, with the folders that tell it from its namesakes."""
    folders = [other.parent for other in paths if other.name == path.name]
    return path.relative_to(os.path.commonpath(folders)).as_posix()
