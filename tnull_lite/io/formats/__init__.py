"""Step 1 of reading: files of any format in, one plain table out.

A format is a function from a `File` to its tables, and a row of `FORMATS`. An export, such as
that of Web of Science, may come in any format, so `EXPORTS` knows it by its fields instead.
"""

import csv
import json
import re
from collections.abc import Callable, Iterable
from typing import Any

import pandas as pd
import pyarrow as pa

from tnull_lite.errors import InputError, check_size
from tnull_lite.io.files import File, contents
from tnull_lite.io.formats import binary, delimited, graphs, imdb, indexes, pajek, records, wos
from tnull_lite.io.tables import KNOWN, Table, named, pick, plain
from tnull_lite.network.ids import TEXT
from tnull_lite.network.record import Record

_AS_CSV = "Save the edges as CSV, with one edge in each row."
# How a file starts, and the function that reads it or the reason to refuse it. The first row that
# fits decides. A function may give single records in place of tables, and those are pooled.
FORMATS: dict[str, Callable[[File], Iterable[Any]] | str] = {
    r"PAR1\x15": binary.parquet,
    r"PK\x03\x04|\ufffd+\x11": binary.workbook,
    r"<stata_dta>|[f-s][\x01\x02]\x01": binary.stata,
    r"(RD[AX]\d\n)?[AX]\n\0": f"it is in R's own format. {_AS_CSV}",
    r"(?=<).*<gexf": graphs.gexf,
    r"(?=<).*<graphml": graphs.graphml,
    r"((Creator|Version|#)[^\n]*\s+)*+graph\s*\[": graphs.gml,
    r'\{\s*["}]|\[\s*([\[\]{]|null)|.*\.(nd)?jsonl?$': records.read,
    r".*((movie-links|countries)\.list|\n(MOVIE LINKS|COUNTRIES) LIST\n=)": imdb.read,
    r"(?i)(.*\n)?[ \t]*\*vertices\s+\d": pajek.read,
    r"(FN[^\n]*\s+VR[^\n]*\s+)?PT [A-Z] *\n": wos.tagged,
    r"%\s*(sym|asym|bip)\b": delimited.konect,
    r"(.{0,500}\n)?(TY  - |@\w+\{|PMID- )": (
        "RIS, BibTeX and MEDLINE files have no references that can be matched. From Web of "
        f'Science, export "Plain text file" with cited references. {indexes.ROUTE}'
    ),
    r"%%MatrixMarket": f"it is a Matrix Market file. {_AS_CSV} A symmetric matrix is undirected.",
    r"(\d+\s+)?#(\*|index).*\n#@": f"it is one of AMiner's tagged lists. {_AS_CSV}",
    r"(?i)<(\?xml|!doctype|html)|(strict )?(di)?graph\b[^\n,]*\{": (
        f"its format is not one that can be read. {_AS_CSV}"
    ),
    r"([^\0-\x08]*+[\0-\x08]){20}": f"it is not text, nor in a format that can be read. {_AS_CSV}",
    r"": delimited.read,
}
EXPORTS = [wos.EXPORT, indexes.OPENCITATIONS, indexes.CROSSREF]
_FAULTS = (ValueError, SyntaxError, csv.Error, pa.ArrowException)


class Reader:
    """Reads the tables of one network, given the options of `read`, and records their files."""

    def __init__(self, given: dict[str, Any], columns: Iterable[str | None] = ()) -> None:
        self.given, self.record = given, Record()
        names = [name for name in columns if name and not str(name).isdecimal()]
        names += " ".join(name for export in EXPORTS for name in export.fields.values()).split()
        self.known = KNOWN | set(map(plain, names))

    def table(self, source: Any, role: str) -> Table:
        """Read the edges, nodes or milestones (the `role`) from a DataFrame, a file or many."""
        is_frame = hasattr(source, "columns")
        parts = [binary.frame(f"the table of {role}", source)] if is_frame else self._parts(source)
        self.record.skipped |= {part.name: "no rows" for part in parts if not len(part.rows)}
        if not (parts := [part for part in parts if len(part.rows)]):
            skipped = "".join(f" {name}: {why}." for name, why in self.record.skipped.items())
            raise InputError(f"Found no rows of {role}.{skipped:.500}")
        fit = {part: _fit(part, role, self.known) for part in parts}
        best = max(fit.values())
        self.record.skipped |= {
            part.name: f"no table of {role}" for part in fit if fit[part] < best
        }
        parts = [part for part in fit if fit[part] == best]
        self.record.files[role] = [part.name for part in parts]
        table = self._export(parts, role) or _join(parts)
        return table.nodes if table.nodes and role != "edges" else table

    def files(self, paths: Any) -> Iterable[tuple[File, Any]]:
        """Yield each file with its entry in `FORMATS`."""
        for name, content in contents(paths, self.record):
            head = content[:10_000].decode(json.detect_encoding(content[:4]), "replace")
            head = re.sub(r"\r+\n?", "\n", head).lstrip() + "\n" + name
            start = next(start for start in FORMATS if re.match(start, head, re.DOTALL))
            file = File(name, content, self.record, self.given.get("encoding"), self.known)
            yield file, FORMATS[start]

    def _parts(self, paths: Any) -> list[Table]:
        parts, pooled, names, n_rows = [], [], [], 0  # there may be one JSON file for each node
        for file, read in self.files(paths):
            try:
                if isinstance(read, str):
                    raise InputError(read)
                found = list(read(file))
            except (*_FAULTS, RecursionError) as error:
                cause = "it is nested too deeply." if isinstance(error, RecursionError) else error
                raise InputError(f"Cannot read {file.name}: {cause}") from None
            parts += (tables := [part for part in found if isinstance(part, Table)])
            pooled += (single := [part for part in found if isinstance(part, dict)])
            names += [] if tables else [file.name]
            check_size(n_rows := n_rows + len(single) + sum(len(part.rows) for part in tables))
        more = f" and {len(names) - 1:,} more in JSON" if len(names) > 1 else ""
        return (
            [*parts, Table(names[0] + more, pd.DataFrame(pooled, dtype=TEXT))] if names else parts
        )

    def _export(self, parts: list[Table], role: str) -> Table | None:
        """Convert the parts of a known export, unless the user named their references."""
        for export in EXPORTS:
            if all(map(export.fits, parts)) and not self.given.get("references"):
                rows = pd.concat(map(export.select, parts), ignore_index=True)
                return export.convert(Table(parts[0].name, rows), role, self)
        return None


def _essentials(part: Table) -> dict[str, str]:
    """Return the columns that have the usual name of an essential role."""
    roles = ("source", "target", "references", "id", "time")
    return {role: plain(name) for role in roles if (name := pick(part.rows, role))}


def _fit(part: Table, role: str, known: set[str]) -> tuple[bool, ...]:
    """Score a table for a role, since a folder or a workbook may hold those of other roles too."""
    found = _essentials(part).keys()
    has_edges = {"source", "target"} <= found or "references" in found
    is_named = part.name.lower().endswith(f", sheet {role}")
    is_notes = ", sheet " in part.name and not named(part.rows, known)
    if any(export.fits(part) for export in EXPORTS):
        return is_named, True, role != "milestones", True
    if role == "edges":
        may_be = "id" not in found and part.rows.shape[1] > 1 and not part.by_position
        return is_named, not is_notes, has_edges or may_be, True
    return is_named, not is_notes, not has_edges, role == "milestones" or found != {"id"}


def _join(parts: list[Table]) -> Table:
    """Join the parts of a table."""
    first, *others = parts
    spelling = {plain(name): name for name in first.rows}
    for part in others:
        part.rows = part.rows.rename(columns=lambda name: spelling.get(plain(name), name))
        differ = _essentials(part) != _essentials(first) or set(part.rows).isdisjoint(first.rows)
        if differ or part.nodes or first.nodes:
            raise InputError(
                f"{first.name} and {part.name} have different columns or nodes, so they are not "
                "parts of one table. Give them the same header, or name only the files to read."
            )
    first.rows = pd.concat([part.rows for part in parts], ignore_index=True)
    return first
