"""Frames of other libraries, and Parquet files, as pandas frames of ordinary types."""

import re
from typing import Any

import narwhals.stable.v2 as nw
import pandas as pd
import pyarrow as pa

from featurelift.errors import FeatureliftError
from featurelift.tables.limits import check_size


def is_frame(table: Any) -> bool:
    return isinstance(table, pd.DataFrame) or nw.dependencies.is_into_dataframe(table)


def to_pandas(table: Any) -> pd.DataFrame:
    if not isinstance(table, pd.DataFrame):
        return _from_arrow(nw.from_native(table, eager_only=True).to_arrow())
    backed = [place for place, kind in enumerate(table.dtypes) if isinstance(kind, pd.ArrowDtype)]
    if backed:
        table = table.copy(deep=False)
    for place in backed:
        cells = pa.table({"cells": pa.array(table.iloc[:, place])})
        table.isetitem(place, _from_arrow(cells)["cells"].array)
    return table


def read_parquet(data: bytes, name: str) -> pd.DataFrame:
    import pyarrow.parquet

    try:
        # In nanoseconds, Spark's INT96 timestamps wrap round outside the years 1677 to 2262.
        with pyarrow.parquet.ParquetFile(
            pa.BufferReader(data), coerce_int96_timestamp_unit="us"
        ) as file:
            check_size(file.metadata.num_rows, len(file.schema_arrow))
            table = file.read()
        frame = _from_arrow(table)
    except (pa.ArrowException, ValueError) as error:
        raise FeatureliftError(f"{name} is not a readable Parquet file: {error}") from None
    # Parquet itself keeps only categories of text.
    for column in (table.schema.pandas_metadata or {}).get("columns", []):
        if column["pandas_type"] == "categorical" and (field := column["field_name"]) in frame:
            frame[field] = frame[field].astype("category")
    return frame.loc[:, [not re.fullmatch(r"__index_level_\d+__", name) for name in frame]]


def _from_arrow(table: pa.Table) -> pd.DataFrame:
    for place, field in enumerate(table.schema):
        if pa.types.is_decimal(field.type):
            # A direct cast is off in the last digit.
            numbers = table[place].cast(pa.string()).cast(pa.float64())
            table = table.set_column(place, field.name, numbers)
    # The metadata may name types, such as BigQuery's dbdate, of a package that is not installed.
    return table.replace_schema_metadata().to_pandas(date_as_object=False)
