"""Paths in, file contents out: patterns, folders, archives and compression."""

import bz2
import glob
import gzip
import io
import json
import lzma
import mmap
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path, PurePath
from typing import Any

import numpy as np
import pyarrow as pa

from tnull_lite.errors import InputError, check_size
from tnull_lite.network.record import Record

Paths = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]
Content = bytes | mmap.mmap  # a large file is mapped into memory, not copied

MAX_BYTES = 4 * 2**30
LARGE = 2**24
MANIFEST = ".tnull-files.json"  # lists what a command wrote into a folder

# Known by their first bytes, for a browser may decompress a file and keep its name.
_DECOMPRESS: dict[bytes, Callable[[Any], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
    b"\x28\xb5\x2f\xfd": lambda stream: io.BufferedReader(pa.CompressedInputStream(stream, "zstd")),
}
_DAMAGED = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError)
# What people, systems, Office, Spark, KONECT and OpenAlex put beside the data.
_NOT_DATA = re.compile(
    r"(?i)(^|/)(\.[^./]|~\$|__MACOSX|_SUCCESS|(readme|licen[cs]e|manifest)(\.[^/]*)?$)"
    r"|(^|/)(meta|ent|rel)\.(?!csv|tsv|txt|xls|json|parquet)[^/]*$"
    r"|\.(db|ini|md|pdf|docx?|png|jpe?g|svg|html|py|r|ipynb|ya?ml|log)$"
)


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


def contents(paths: Paths, record: Record) -> Iterator[tuple[str, Content]]:
    """Yield the name and the decompressed content of each file, and record those skipped."""
    for path in find(paths):
        for name, file in walk(path.absolute().name, path, record):
            try:
                with file.open("rb") as stream:
                    yield from _read(name, stream, file.stat().st_size, record)
            except (*_DAMAGED, RuntimeError, InputError) as error:  # RuntimeError: a password
                raise InputError(f"Cannot read {name}: {error}") from None


def decode(content: Content, encoding: str | None = None) -> str:
    """Return a file's text: UTF-8, unless it is marked as UTF-16 or another encoding is named."""
    try:
        return str(content, encoding or json.detect_encoding(content[:4])).removeprefix("\ufeff")
    except LookupError:
        raise InputError(f"there is no encoding {encoding!r}.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"line {line:,} is not {error.encoding} text. Correct it, or give the option encoding: "
            "windows-1252 is what Excel's plain CSV has in Western Europe and the Americas."
        ) from None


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


def _read(name: str, stream: Any, size: int, record: Record) -> Iterator[tuple[str, Content]]:
    """Yield what a file holds, and stop as soon as that is past a limit."""
    check_unpacked(size, size)
    total = 0
    for part, member in _unpack(name, stream, record):
        if member is stream and size > LARGE:
            content = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
            _count_lines(content)
            yield part, content
            continue
        blocks, n_lines = [], 0
        while block := member.read(LARGE):
            blocks.append(block)
            check_unpacked(total := total + len(block), size)
            n_lines = _count_lines(block, n_lines)
        yield part, b"".join(blocks)


def _unpack(name: str, stream: Any, record: Record) -> Iterator[tuple[str, Any]]:
    """Yield a buffered stream, decompressed, or those of the members of an archive."""
    if magic := next(filter(stream.peek(8).startswith, _DECOMPRESS), None):
        yield from _unpack(name, _DECOMPRESS[magic](stream), record)
    elif suffix(name) == ".zip":
        with zipfile.ZipFile(stream) as zipped:
            for info in zipped.infolist():
                if not info.is_dir() and _is_data(name, info.filename, record):
                    yield from _unpack(f"{name}/{info.filename}", zipped.open(info), record)
    elif suffix(name) in (".tar", ".tgz"):
        with tarfile.open(fileobj=stream, mode="r|*") as tarred:
            for member in tarred:
                if member.isfile() and _is_data(name, member.name, record):
                    yield from _unpack(f"{name}/{member.name}", tarred.extractfile(member), record)
    else:
        yield name, stream


def suffix(name: str) -> str:
    """Return a file's ending, apart from that of its compression."""
    return PurePath(re.sub(r"\.(gz|bz2|xz|zst)$", "", name.lower())).suffix


def _count_lines(content: Content, n_lines: int = 0) -> int:
    """Add to a count of lines, and refuse as soon as the rows below a header are too many."""
    codes = np.frombuffer(content, np.uint8)
    for start in range(0, len(codes), 2**16):
        n_lines += int(np.count_nonzero(codes[start : start + 2**16] == ord("\n")))
        check_size(n_lines - 1)
    return n_lines
