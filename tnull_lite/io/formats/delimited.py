"""Delimited text or a spreadsheet's rows in, a table of text out."""

import csv
import re
from collections.abc import Set
from itertools import takewhile

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from tnull_lite.errors import InputError
from tnull_lite.io.files import LARGE, Content
from tnull_lite.io.formats import dialect
from tnull_lite.io.formats.dialect import Row
from tnull_lite.network.columns import USUAL, has_header, plain

MAX_ROW = 2**22  # bytes; larger blocks would slow the parser
# A quote that opens a cell and does not close it, as databases' tab-separated exports have.
_STRAY_QUOTE = re.compile(
    rb'(?:^|[\t\r\n])"(?:[^"\t]|"")*+(?:\t(?![^"\r\n]*"(?:[\t\r\n]|$))|"[^\t\r\n]|$)'
)


def from_text(content: Content, known: Set[str]) -> pd.DataFrame:
    """Read a table from UTF-8. `known` holds the plain names that a header is likely to use."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW))
    head = content[:MAX_ROW].splitlines(keepends=True)
    n_comments = sum(1 for _ in takewhile(lambda line: line.startswith((b"#", b"%")), head))
    head = head[: n_comments + 10 * dialect.N_ROWS]
    lines = [line.decode("utf-8", "ignore").rstrip("\r\n") for line in head]
    separator = dialect.find_separator(lines, known)
    quoted = content.find(b'"') >= 0 and not (separator == "\t" and _STRAY_QUOTE.search(content))
    lines = lines if quoted else [line.replace('"', "'") for line in lines]
    if separator == " ":  # so that the mark of a header such as "# from to" is no cell of its own
        lines = [re.sub(r"^\s*([#%]+)\s+(?=\w)", r"\1_", line) for line in lines]
    rows = dialect.split(lines, separator)
    names, start = dialect.find_header(list(rows.values()), known)
    if not names:
        return pd.DataFrame()

    body: bytes | memoryview = memoryview(content)[sum(map(len, head[: list(rows)[start]])) :]
    if separator == " ":
        body = _single_spaces(bytes(body))
    elif quoted and any(f'{separator} "' in line for line in lines):
        body = re.sub(rb'("(?:[^"]|"")*+")|(?<=[,;|\t]) +(?=")', rb"\1", bytes(body))
    may_be_marked = plain(names[0]) in USUAL["label"] or dialect.has_marked_ids(list(rows.values()))
    comment = dialect.COMMENT if may_be_marked else dialect.COMMENT + "|[#%]"
    # A separator at the end of every row would send them all down the slow path for ragged rows.
    width = min(map(len, list(rows.values())[start:]))
    spare = [f"unnamed {place + 1}" for place in range(len(names), width)]
    # R quotes all text, so that its bare NA is a missing value, and elsewhere NA is an id.
    missing = ["NA"] if re.search(r'"\w+"', lines[list(rows)[max(start - 1, 0)]]) else []
    try:
        table = _tidy(_parse(body, names + spare, separator, quoted, missing), comment)
    except pa.ArrowInvalid as error:
        raise InputError(f"a row is past the limit of 4 MiB, or damaged ({error}).") from None
    for name in spare:
        _check_width(table[table[name] != ""].head().values.tolist(), len(names))
    return table.drop(columns=spare)


def from_rows(cells: list[Row], known: Set[str]) -> pd.DataFrame:
    """Read the rows of a spreadsheet."""
    rows = [row for row in cells if any(row)]
    margin = min((next(k for k, cell in enumerate(row) if cell) for row in rows), default=0)
    rows = [row[margin:] for row in rows]
    names, start = dialect.find_header(rows[: dialect.N_ROWS], known)
    if not names:
        return pd.DataFrame()
    return _tidy(_from_ragged([row[: len(names)] for row in rows[start:]], names), dialect.COMMENT)


def _single_spaces(text: bytes) -> bytes:
    """Make every run of blanks one space, and drop those at the ends of lines."""
    text = text.replace(b"\r", b"\n").replace(b"\t", b" ").replace(b"\xc2\xa0", b" ")
    while b"  " in text:
        text = text.replace(b"  ", b" ")
    return text.replace(b" \n", b"\n").replace(b"\n ", b"\n").strip(b" ")


def _parse(
    body: bytes | memoryview, names: list[str], separator: str, quoted: bool, missing: list[str]
) -> pa.Table:
    """Parse the rows of data. pyarrow takes those of the right width, and hands back the rest."""
    ragged: list[str] = []

    def set_aside(row: arrow_csv.InvalidRow) -> str:
        ragged.append(row.text)
        return "skip"

    table = arrow_csv.read_csv(
        pa.BufferReader(body),
        arrow_csv.ReadOptions(
            column_names=names, block_size=MAX_ROW, use_threads=len(body) > LARGE
        ),
        arrow_csv.ParseOptions(
            delimiter=separator,
            quote_char='"' if quoted else False,
            newlines_in_values=quoted,
            invalid_row_handler=set_aside,
        ),
        arrow_csv.ConvertOptions(
            column_types=dict.fromkeys(names, pa.large_string()),
            check_utf8=False,
            null_values=missing,
            strings_can_be_null=True,
            quoted_strings_can_be_null=False,
        ),
    )
    table = pa.table([cells.fill_null("") for cells in table.columns], names) if missing else table
    if quoted:
        _check_quotes([*ragged, *(cells[-1].as_py() for cells in table.columns if cells)], body)
    rows = csv.reader(sorted(ragged), delimiter=separator, quotechar='"' if quoted else None)
    return pa.concat_tables([table, _from_ragged(list(rows), names)]) if ragged else table


def _check_quotes(texts: list[str], body: bytes | memoryview) -> None:
    """Refuse a quote that is never closed, for it makes one cell of the rest of the file."""
    last_line = bytes(body[-(2**19) :]).rstrip().splitlines()[-1].decode("utf-8", "ignore")
    for text in texts:
        if text.rstrip().splitlines()[1:][-1:] == [last_line] and '"' not in last_line:
            raise InputError(f"a quote is opened and never closed, near {text[:100]!r}.")


def _check_width(rows: list[Row], width: int) -> None:
    """Refuse rows that have values beyond the last column."""
    for row in rows:
        if any(cell.strip() for cell in row[width:]) and not row[0].lstrip().startswith(("#", "%")):
            raise InputError(
                f"the row {row!s:.200} has more than the table's {width} columns. "
                "Put quotes around a value that holds the separator."
            )


def _from_ragged(rows: list[Row], names: list[str]) -> pa.Table:
    """Make a table of rows whose last cells may be missing, or empty and surplus."""
    width = len(names)
    _check_width(rows, width)
    columns = [[row[place] if place < len(row) else "" for row in rows] for place in range(width)]
    return pa.table([pa.array(column, pa.large_string()) for column in columns], names)


def _tidy(table: pa.Table, comment: str) -> pd.DataFrame:
    """Drop comments, empty rows, and the repeated headers of joined files."""
    names, first = table.column_names, table.column(0)
    # In a large file few rows pass this cheap test, and only they are looked at closely.
    doubtful = pc.or_(pc.less(first, "0"), pc.equal(first, names[0]))
    places = np.flatnonzero(doubtful.to_numpy())
    frame = table.to_pandas(types_mapper=lambda _: pd.StringDtype("pyarrow"))
    if not len(places):
        return frame
    rows = table.filter(doubtful).to_pandas().apply(lambda column: column.str.strip())
    drop = rows[names[0]].str.match(f"(?:{comment})") | (rows == "").all(axis=1)
    if has_header(frame):
        drop |= (rows == names).sum(axis=1) >= min(len(names), 2)
    return frame.drop(index=places[drop]).reset_index(drop=True) if drop.any() else frame
