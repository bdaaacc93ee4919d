"""Delimited text or a spreadsheet's rows in, a table of text out."""

import csv
import re
from collections.abc import Iterator, Set
from itertools import takewhile

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv as arrow_csv

from tnull_lite.errors import InputError, check_size
from tnull_lite.io.files import File
from tnull_lite.io.formats import header
from tnull_lite.io.formats.header import COMMENT, N_ROWS, Row
from tnull_lite.io.tables import USUAL, Table, has_header, plain
from tnull_lite.network.ids import TEXT

MAX_ROW = 2**22  # bytes; larger blocks would slow the parser
# A quote that opens a cell and does not close it, as databases' tab-separated exports have.
_STRAY_QUOTE = re.compile(
    rb'(?:^|[\t\r\n])"(?:[^"\t]|"")*+(?:\t(?![^"\r\n]*"(?:[\t\r\n]|$))|"[^\t\r\n]|$)'
)


def read(file: File) -> Iterator[Table]:
    """Read a table, whatever its separator, and with or without titles, comments and a header."""
    is_ascii = file.content.isascii() and not (file.encoding or b"\0" in file.content[:4])
    content = file.content if is_ascii else file.text().encode()
    check_size(content.count(b"\n") - 1)
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW))
    head = content[:MAX_ROW].splitlines(keepends=True)
    n_comments = len(list(takewhile(lambda line: line.startswith((b"#", b"%")), head)))
    lines = [line.decode(errors="ignore") for line in head[: n_comments + 10 * N_ROWS]]
    separator = header.find_separator(lines, file.known)
    quoted = b'"' in content and not (separator == "\t" and _STRAY_QUOTE.search(content))
    rows = header.split(lines if quoted else [line.replace('"', "'") for line in lines], separator)
    names, start = header.find(list(rows.values()), file.known)
    if not names:
        yield Table(file.name, pd.DataFrame())
        return

    body = content[sum(map(len, head[: list(rows)[start]])) :]
    if separator == " ":
        body = _single_spaces(body)
    elif quoted and any(f'{separator} "' in line for line in lines):
        body = re.sub(rb'("(?:[^"]|"")*+")|(?<=[,;|\t]) +(?=")', rb"\1", body)
    # R quotes all text, so that its bare NA is a missing value, and elsewhere NA is an id.
    missing = ["NA"] if re.search(r'"\w+"', lines[list(rows)[max(start - 1, 0)]]) else []
    # A separator at the end of every row would send them all down the slow path for ragged rows.
    width = max(len(names), min(map(len, list(rows.values())[start:])))
    cells = _parse(body, width, separator, quoted, missing)
    may_be_marked = plain(names[0]) in USUAL["label"] or header.has_marked_ids(list(rows.values()))
    yield Table(file.name, _tidy(cells, names, COMMENT if may_be_marked else COMMENT + "|[#%]"))


def from_rows(cells: list[Row], known: Set[str]) -> pd.DataFrame:
    """Read the rows of a spreadsheet."""
    rows = [row for row in cells if any(row)]
    margin = min((next(k for k, cell in enumerate(row) if cell) for row in rows), default=0)
    rows = [row[margin:] for row in rows]
    names, start = header.find(rows[:N_ROWS], known)
    return _tidy(_padded(rows[start:], len(names)), names, COMMENT) if names else pd.DataFrame()


def konect(file: File) -> Iterator[Table]:
    """Read a file of KONECT. In a dynamic network, a weight of -1 ends the edge that +1 began."""
    kind, *weights = file.content[:200].decode(errors="ignore").partition("%")[2].split()[:2]
    if kind == "bip":
        raise InputError("it is bipartite, and its two kinds of node share the same numbers.")
    names = {"1": "source", "2": "target", "3": "weight", "4": "time"}
    rows = next(read(file)).rows.rename(columns=names)
    rows["direction"] = "directed" if kind == "asym" else "undirected"
    is_rated = any(re.fullmatch("(multi)?(signed|weighted)", word) for word in weights)
    if "time" in rows and not is_rated and (rows["weight"] == "-1").any():
        rows = rows.sort_values("time", key=pd.to_numeric, kind="stable")
        ends, removes = rows[["source", "target"]].to_numpy(int), rows.pop("weight") == "-1"
        pairs = list((np.sort(ends) if kind == "sym" else ends).T)
        rows["end"] = rows["time"].where(removes).groupby(pairs).bfill()
        unborn = (~removes).groupby(pairs).cumsum() == 0
        file.record.add("removals of edges that were never added", rows[unborn])
        rows = rows[~removes]
    yield Table(file.name, rows)


def _single_spaces(text: bytes) -> bytes:
    """Make every run of blanks one space, and drop those at the ends of lines."""
    text = text.replace(b"\r", b"\n").replace(b"\t", b" ").replace(b"\xc2\xa0", b" ")
    while b"  " in text:
        text = text.replace(b"  ", b" ")
    return text.replace(b" \n", b"\n").replace(b"\n ", b"\n").strip(b" ")


def _parse(body: bytes, width: int, mark: str, quoted: bool, missing: list[str]) -> pd.DataFrame:
    """Parse the rows of data. pyarrow takes those of the right width, and hands back the rest."""
    ragged: list[str] = []

    def set_aside(row: arrow_csv.InvalidRow) -> str:
        ragged.append(row.text)
        return "skip"

    names = list(map(str, range(width)))
    sizes = arrow_csv.ReadOptions(column_names=names, block_size=MAX_ROW)
    sizes.use_threads = len(body) > 4 * MAX_ROW
    marks = arrow_csv.ParseOptions(delimiter=mark, invalid_row_handler=set_aside)
    marks.quote_char, marks.newlines_in_values = quoted and '"', quoted
    text = arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string()))
    text.null_values, text.strings_can_be_null = missing, True
    text.quoted_strings_can_be_null = False
    try:
        table = arrow_csv.read_csv(pa.BufferReader(body), sizes, marks, text)
    except pa.ArrowInvalid as error:
        raise InputError(f"a row is past the limit of 4 MiB, or damaged ({error}).") from None

    # A quote that is never closed makes one cell of the rest of the file.
    last_line = body[-(2**19) :].rstrip().splitlines()[-1].decode(errors="ignore")
    for cell in [*ragged, *(cells[-1].as_py() or "" for cells in table.columns if cells)]:
        if cell.rstrip().splitlines()[1:][-1:] == [last_line] and '"' not in last_line:
            raise InputError(f"a quote is opened and never closed, near {cell[:100]!r}.")
    rows = list(csv.reader(sorted(ragged), delimiter=mark, quotechar='"' if quoted else None))
    _check_width(rows, width)
    even = table.to_pandas(types_mapper=lambda _: TEXT).rename(columns=int)
    return pd.concat([even, _padded(rows, width)], ignore_index=True) if rows else even


def _padded(rows: list[Row], width: int) -> pd.DataFrame:
    return pd.DataFrame([(row + [""] * width)[:width] for row in rows], dtype=TEXT)


def _check_width(rows: list[Row], width: int) -> None:
    """Refuse rows that have values beyond the last column."""
    for row in rows:
        if "".join(row[width:]).strip() and not row[0].lstrip().startswith(("#", "%")):
            raise InputError(
                f"the row {row!s:.200} has more than the table's {width} columns. "
                "Put quotes around a value that holds the separator."
            )


def _tidy(cells: pd.DataFrame, names: list[str], comment: str) -> pd.DataFrame:
    """Name the columns, and drop comments, empty rows, and the repeated headers of joined files."""
    width, cells = len(names), cells.fillna("")
    for spare in cells.columns[width:]:
        _check_width(cells[cells[spare] != ""].head().values.tolist(), width)
    table = cells.iloc[:, :width].set_axis(names, axis=1)
    # In a large file few rows pass this cheap test, and only they are looked at closely.
    if not (doubtful := (cells[0] < "0") | (cells[0] == names[0])).any():
        return table
    rows = table[doubtful].apply(lambda column: column.str.strip())
    drop = rows[names[0]].str.match(f"(?:{comment})") | (rows == "").all(axis=1)
    if has_header(table):
        drop |= (rows == names).sum(axis=1) >= min(width, 2)
    return table.drop(index=rows.index[drop])
