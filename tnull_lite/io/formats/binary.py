"""Tables that a library reads for us: DataFrames, Parquet, Stata and workbooks."""

import io
import struct
import zipfile
from collections.abc import Iterator
from typing import Any

import pandas as pd
import pyarrow as pa

from tnull_lite.errors import InputError, check_size
from tnull_lite.io.files import File, check_unpacked
from tnull_lite.io.formats import delimited
from tnull_lite.io.tables import Table
from tnull_lite.network.cells import as_text
from tnull_lite.network.ids import TEXT


def frame(name: str, rows: Any) -> Table:
    """Give a table of pandas, polars or Arrow a file's form: no index, named columns, no lists."""
    if not isinstance(rows, pd.DataFrame):
        text = dict.fromkeys([pa.string(), pa.large_string()], TEXT)
        rows = rows if isinstance(rows, pa.Table) else rows.to_arrow()
        rows = rows.to_pandas(types_mapper=text.get, integer_object_nulls=True)
    if list(rows.columns) == list(range(rows.shape[1])):
        rows = rows.rename(columns=lambda number: number + 1)
    is_ids = not pd.api.types.is_integer_dtype(rows.index) or rows.index.name is not None
    rows = rows.reset_index(drop=not is_ids or rows.index.name in rows).rename(columns=str)
    mixed = [column for column, kind in rows.dtypes.items() if kind == "object"]
    return Table(name, rows.assign(**{key: rows[key].map(as_text).astype(TEXT) for key in mixed}))


def parquet(file: File) -> Iterator[Table]:
    """Read a Parquet file, unless it has too many rows."""
    from pyarrow.parquet import ParquetFile

    stored = ParquetFile(pa.BufferReader(file.content))
    check_size(stored.metadata.num_rows)
    yield frame(file.name, stored.read())


def stata(file: File) -> Iterator[Table]:
    """Read a Stata dataset. Labels stand for their codes, which may differ between columns."""
    try:
        rows = pd.read_stata(io.BytesIO(file.content))
    except (struct.error, KeyError, IndexError) as error:
        raise InputError(f"it is a damaged Stata file ({error}).") from None
    yield frame(file.name, rows.astype(dict.fromkeys(rows.select_dtypes("category"), object)))


def workbook(file: File) -> Iterator[Table]:
    """Read each sheet of an Excel or OpenDocument workbook."""
    from openpyxl import load_workbook
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        stream = io.BytesIO(file.content)
        members = zipfile.ZipFile(stream).infolist() if file.content.startswith(b"PK") else []
        check_unpacked(sum(member.file_size for member in members), len(file.content))
        sheets: dict[str, Any] = {}
        if any(member.filename == "xl/workbook.xml" for member in members):
            # Row by row, for calamine would fill the whole rectangle up to a stray cell.
            for sheet in load_workbook(stream, read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()
                sheets[sheet.title] = sheet.values
        else:
            book = CalamineWorkbook.from_filelike(io.BytesIO(file.content))
            sheets = {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}
        for title, rows in sheets.items():
            cells = [[*map(as_text, row)] for row in rows if row]
            yield Table(f"{file.name}, sheet {title}", delimited.from_rows(cells, file.known))
    except (CalamineError, zipfile.BadZipFile, KeyError, TypeError, OSError) as error:
        raise InputError(
            f"it is a damaged workbook, or an archive not named .zip ({error})."
        ) from None
