"""Step 1 of reading: files of any format in, one plain table out."""

import csv
import mmap
from collections.abc import Set
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from tnull_lite.errors import InputError, check_size
from tnull_lite.io.files import Content, contents, decode, suffix
from tnull_lite.io.formats import (
    delimited,
    frames,
    gexf,
    graphml,
    imdb,
    konect,
    opencitations,
    pajek,
    records,
    unusable,
    workbook,
    wos,
)
from tnull_lite.network.columns import KNOWN, Table, pick, plain
from tnull_lite.network.record import Record


@dataclass
class Reader:
    """Reads the tables of one network, and records which files gave them."""

    encoding: str | None = None
    time_format: str | None = None
    record: Record = field(default_factory=Record)
    known: Set[str] = KNOWN | wos.NAMES  # the plain names of the columns that may be needed

    def table(self, source: Any, role: str) -> Table:
        """Read the edges, nodes or milestones (the `role`) from a DataFrame, a file or many."""
        if frames.is_frame(source):
            parts = [Table(f"the table of {role}", frames.flatten(source))]
        else:
            parts = self.record.narrow(self._parts(source, role), _has_rows, "no rows")
        if not any(map(_has_rows, parts)):
            skipped = "".join(f" {name}: {why}." for name, why in self.record.skipped.items())
            raise InputError(f"Found no rows of {role}.{skipped:.500}")
        parts = self.record.narrow(parts, lambda part: _fits(part, role), f"no table of {role}")
        self.record.files[role] = [part.name for part in parts]
        if all(wos.is_export(part.rows) for part in parts):
            table = wos.read(parts, role, self.record)
        else:
            table = _join(parts)
        if opencitations.is_export(table.rows):
            table = opencitations.read(table, self.time_format)
        return table.nodes if table.nodes and role != "edges" else table

    def _parts(self, source: Any, role: str) -> list[Table]:
        parts: list[Table] = []
        pooled: dict[str, list[dict[str, str]]] = {}  # for there may be one JSON file a node
        n_rows = 0
        for name, content in contents(source, self.record):
            try:
                if suffix(name) in records.SUFFIXES or content[:2] in (b'{"', b"[{"):
                    pooled[name] = records.read(decode(content, self.encoding), self.known)
                    n_rows += len(pooled[name])
                else:
                    parts += (found := self._file(name, content, role))
                    n_rows += sum(len(part.rows) for part in found)
            except (ValueError, SyntaxError, csv.Error, pa.ArrowException) as error:
                raise InputError(f"Cannot read {name}: {error}") from None
            check_size(n_rows)
        return [*parts, records.pool(pooled)] if pooled else parts

    def _file(self, name: str, content: Content, role: str) -> list[Table]:
        """Read one file. A workbook may hold several tables."""
        if content[:4] == content[-4:] == b"PAR1":
            return [Table(name, frames.read_parquet(content))]
        if suffix(name) in workbook.SUFFIXES and content[:2] in (b"PK", b"\xd0\xcf"):
            return workbook.read(name, content[:], role, self.known, self.record)
        # These formats say their own encoding, and are known by words in ASCII.
        head = content[:10_000].replace(b"\0", b"").decode("ascii", "ignore")
        head = "\n".join(head.splitlines()).lstrip()
        for xml in (gexf, graphml):
            if head.startswith("<") and xml.START in head:
                return [xml.read(name, content[:])]
        if imdb.is_list(name, head):
            return [imdb.read(name, decode(content, "latin-1"), self.record)]

        unusable.refuse_file(head, content[:1000])
        if pajek.is_file(head):
            return [pajek.read(name, decode(content, self.encoding).splitlines())]
        if wos.is_tagged(head):
            return [Table(name, wos.read_tagged(decode(content, self.encoding)))]
        # A large file of ASCII is parsed where it lies, without a copy.
        if not isinstance(content, mmap.mmap) or np.frombuffer(content, np.uint8).max() > 127:
            content = decode(content, self.encoding).encode("utf-8")
        rows = delimited.from_text(content, self.known)
        return [Table(name, konect.read(head, rows, self.record) if konect.is_file(head) else rows)]


def _has_rows(part: Table) -> bool:
    return len(part.rows) > 0


def _essentials(part: Table) -> dict[str, str]:
    """Return the columns that have the usual name of an essential role."""
    roles = ("source", "target", "references", "id", "time")
    return {role: plain(name) for role in roles if (name := pick(part.rows, role))}


def _fits(part: Table, role: str) -> bool:
    """Say no to a table that is plainly meant for another role."""
    found = _essentials(part).keys()
    has_edges = {"source", "target"} <= found or "references" in found
    if wos.is_export(part.rows):
        return role != "milestones"
    if role == "edges":
        return has_edges or ("id" not in found and part.rows.shape[1] > 1 and not part.by_position)
    return not has_edges and (role == "milestones" or found != {"id"})


def _join(parts: list[Table]) -> Table:
    """Join the parts of a table."""
    first, *others = parts
    spelling = {plain(name): name for name in first.rows}
    for part in others:
        part.rows = part.rows.rename(columns=lambda name: spelling.get(plain(name), name))
        if part.nodes or first.nodes:
            raise InputError(f"{first.name} and {part.name} cannot be joined: name one of them.")
        if _essentials(part) != _essentials(first) or set(part.rows).isdisjoint(first.rows):
            raise InputError(
                f"{first.name} and {part.name} have different columns, so they are not parts "
                "of one table. Give them the same header, or name only the files to read."
            )
    first.rows = pd.concat([part.rows for part in parts], ignore_index=True)
    return first
