"""DataFrames of pandas or polars, and Parquet files."""

from typing import Any

import pandas as pd
import pyarrow as pa

from tnull_lite.errors import check_size
from tnull_lite.io.files import Content
from tnull_lite.network.cells import as_text
from tnull_lite.network.ids import TEXT


def is_frame(source: Any) -> bool:
    """Tell a DataFrame from a path or a list."""
    return hasattr(source, "columns")


def read_parquet(content: Content) -> pd.DataFrame:
    """Read a Parquet file, unless it has too many rows."""
    from pyarrow import parquet

    file = parquet.ParquetFile(pa.BufferReader(content))
    check_size(file.metadata.num_rows)
    return flatten(file.read())


def flatten(frame: Any) -> pd.DataFrame:
    """Give a DataFrame the form of a file's table: no index, text for names, no lists."""
    if not isinstance(frame, pd.DataFrame):
        text = dict.fromkeys([pa.string(), pa.large_string()], TEXT)
        frame = frame if isinstance(frame, pa.Table) else frame.to_arrow()
        frame = frame.to_pandas(types_mapper=text.get, integer_object_nulls=True)
    if list(frame.columns) == list(range(frame.shape[1])):
        frame = frame.rename(columns=lambda number: number + 1)
    is_ids = not pd.api.types.is_integer_dtype(frame.index) or frame.index.name is not None
    frame = frame.reset_index(drop=not is_ids or frame.index.name in frame).rename(columns=str)
    mixed = [name for name, kind in frame.dtypes.items() if kind == "object"]
    return frame.assign(**{name: frame[name].map(as_text).astype(TEXT) for name in mixed})
