"""Paths in, file contents out: patterns, folders, archives and compression."""

import bz2
import glob
import gzip
import io
import json
import lzma
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence, Set
from pathlib import Path, PurePath
from typing import Any, NamedTuple

import pyarrow as pa

from tnull_lite.errors import InputError
from tnull_lite.network.record import Record

type Paths = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]

MAX_BYTES = 4 * 2**30
MANIFEST = ".tnull-files.json"  # lists what a command wrote into a folder
# Known by their first bytes, for a browser may decompress a file and keep its name.
_DECOMPRESS: dict[bytes, Callable[[Any], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
    b"\x28\xb5\x2f\xfd": lambda stream: io.BufferedReader(pa.CompressedInputStream(stream, "zstd")),
}
_DAMAGED = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError)
# What people, systems, Office, Spark, KONECT, Netzschleuder and OpenAlex put beside the data.
_NOT_DATA = re.compile(
    r"(?i)(^|/)(\.[^./]|~\$|__MACOSX|_SUCCESS|(readme|licen[cs]e|manifest|gprops)(\.[^/]*)?$)"
    r"|(^|/)(meta|ent|rel)\.(?!csv|tsv|txt|xls|json|parquet)[^/]*$"
    r"|\.(db|ini|md|pdf|docx?|png|jpe?g|svg|html|py|r|ipynb|ya?ml|log)$"
)


class File(NamedTuple):
    """An unpacked file, with all that a format needs to read it."""

    name: str
    content: bytes
    record: Record
    encoding: str | None = None
    known: Set[str] = frozenset()  # the plain names of the columns that may be needed

    def text(self) -> str:
        """Decode the file: as UTF-8, unless it is marked as UTF-16 or an encoding is named."""
        encoding = self.encoding or json.detect_encoding(self.content[:4])
        try:
            return self.content.decode(encoding).removeprefix("\ufeff")
        except LookupError:
            raise InputError(f"there is no encoding {encoding!r}.") from None
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise InputError(
                f"line {line:,} is not {error.encoding} text. Correct it, or give the option "
                "encoding: Excel's plain CSV has windows-1252 in Western Europe and the Americas."
            ) from None


def find(paths: Paths) -> list[Path]:
    """Return the files or folders that one or several paths or patterns name."""
    found = []
    for given in [paths] if isinstance(paths, str | os.PathLike) else paths:
        path = Path(given).expanduser()
        matches = [path] if os.path.exists(path) else sorted(map(Path, glob.glob(str(path))))
        if not matches:
            raise InputError(f"There is no file {given}.")
        found += matches
    return found


def contents(paths: Paths, record: Record) -> Iterator[tuple[str, bytes]]:
    """Yield the name and the unpacked content of each file, and record those skipped."""
    files = [file for path in find(paths) for file in walk(path.absolute().name, path, record)]
    for name, path in files:
        try:
            total, size = 0, path.stat().st_size
            check_unpacked(size, size)
            with path.open("rb") as stream:
                for part, member in _unpack(name, stream, record):
                    content = io.BytesIO()
                    while n_bytes := content.write(member.read(2**22)):
                        check_unpacked(total := total + n_bytes, size)
                    yield part, content.getvalue()
        except (*_DAMAGED, RuntimeError, InputError) as error:  # RuntimeError: a password
            raise InputError(f"Cannot read {name}: {error}") from None


def check_unpacked(n_bytes: int, size: int) -> None:
    """Refuse a file that is too large, or has grown too much from its size on disk."""
    if n_bytes > MAX_BYTES:
        raise InputError(f"it is past the limit of {MAX_BYTES / 2**30:g} GiB. Split it in parts.")
    if n_bytes > max(2**28, 50 * size):
        raise InputError("it unpacks past the limit of 50 times its size. Unpack it first.")


def walk(name: str, path: Path, record: Record) -> Iterator[tuple[str, Path]]:
    """Yield a file, or the data files in a folder at any depth."""
    if not path.is_dir():
        yield name, path
        return
    listed = json.loads((path / MANIFEST).read_bytes()) if (path / MANIFEST).exists() else []
    written = {PurePath(file).parts[0] for file, _ in listed}
    for child in sorted(set(path.iterdir()) - set(path.glob(".tnull*"))):  # a command's bookkeeping
        if child.name in written or os.path.exists(child / "verdicts.csv"):
            record.skipped[f"{name}/{child.name}"] = "written by tnull"
        elif _is_data(name, child.name, record):
            yield from walk(f"{name}/{child.name}", child, record)


def _is_data(holder: str, name: str, record: Record) -> bool:
    if found := _NOT_DATA.search(name):
        record.skipped[f"{holder}/{name}"] = "not data"
    return not found


def _unpack(name: str, stream: Any, record: Record) -> Iterator[tuple[str, Any]]:
    """Yield a buffered stream, decompressed, or those of the members of an archive."""
    if magic := next(filter(stream.peek(8).startswith, _DECOMPRESS), None):
        yield from _unpack(name, _DECOMPRESS[magic](stream), record)
    elif re.search(r"(?i)\.zip(\.\w{2,3})?$", name) and stream.peek(2).startswith(b"PK"):
        with zipfile.ZipFile(stream) as zipped:
            for info in zipped.infolist():
                if not info.is_dir() and _is_data(name, info.filename, record):
                    yield from _unpack(f"{name}/{info.filename}", zipped.open(info), record)
    elif re.search(r"(?i)\.(tgz|tar(\.(gz|bz2|xz|zst))?)$", name):
        with tarfile.open(fileobj=stream, mode="r|*") as tarred:
            for member in tarred:
                if member.isfile() and _is_data(name, member.name, record):
                    yield from _unpack(f"{name}/{member.name}", tarred.extractfile(member), record)
    else:
        yield name, stream
