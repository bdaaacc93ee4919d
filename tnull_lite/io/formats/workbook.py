"""Excel and OpenDocument workbooks."""

import io
import zipfile
from collections.abc import Iterable, Iterator, Set
from typing import Any

from tnull_lite.errors import InputError
from tnull_lite.io.files import check_unpacked, suffix
from tnull_lite.io.formats import delimited
from tnull_lite.network.cells import as_text
from tnull_lite.network.columns import Table, plain
from tnull_lite.network.record import Record

SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")


def read(name: str, content: bytes, role: str, known: Set[str], record: Record) -> list[Table]:
    """Read the sheet that is called by the role, or else those with known columns."""
    from python_calamine import CalamineError

    tables = []
    try:
        if content.startswith(b"PK"):
            members = zipfile.ZipFile(io.BytesIO(content)).infolist()
            check_unpacked(sum(member.file_size for member in members), len(content))
        for sheet, rows in _sheets(name, io.BytesIO(content)):
            cells = [[*map(as_text, row)] for row in rows if row]
            tables.append(Table(f"{name}, sheet {sheet}", delimited.from_rows(cells, known)))
    except (CalamineError, zipfile.BadZipFile, KeyError, TypeError, OSError) as error:
        raise InputError(f"it is no sound workbook ({error}).") from None
    reason = f"no table of {role}"
    tables = record.narrow(tables, lambda table: table.name.lower().endswith(f" {role}"), reason)
    return record.narrow(tables, lambda table: any(plain(c) in known for c in table.rows), reason)


def _sheets(name: str, file: io.BytesIO) -> Iterator[tuple[str, Iterable[Any]]]:
    from openpyxl import load_workbook
    from python_calamine import CalamineWorkbook

    if suffix(name) in (".xlsx", ".xlsm"):
        # Row by row, for calamine would fill the whole rectangle up to a stray cell.
        for sheet in load_workbook(file, read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()
            yield sheet.title, sheet.values
    else:
        book = CalamineWorkbook.from_filelike(file)
        for title in book.sheet_names:
            yield title, book.get_sheet_by_name(title).to_python()
