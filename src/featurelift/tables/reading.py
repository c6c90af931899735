"""From a file or a DataFrame to a table of typed columns."""

import difflib
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet

from featurelift.errors import FeatureliftError
from featurelift.tables import kinds
from featurelift.tables.cells import to_date, to_names, to_number
from featurelift.tables.delimited import read_delimited
from featurelift.tables.layout import trim
from featurelift.tables.names import find_column
from featurelift.tables.records import MAX_BYTES, Column, Finding, Source, Table, check_size
from featurelift.tables.workbook import read_workbook

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_table(
    path: str | os.PathLike[str],
    *,
    target: str | None = None,
    as_text: Sequence[str] = (),
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    dates: str | None = None,
    sheet: str | None = None,
    header_row: int | None = None,
) -> Table:
    """Read a CSV, TSV, Excel or Parquet file, or raise FeatureliftError saying what is wrong.

    `target` names a column that must be there, which helps to find the header. It and the
    columns in `as_text` hold labels: no word in them is taken for a broken number or date.
    The rest override what is otherwise worked out: `decimal` is "." or ",", `dates` is "dmy" or
    "mdy", and `header_row` counts from 1.
    """
    path = Path(path)
    labels = [*([] if target is None else [target]), *as_text]
    try:
        start = _first_bytes(path)
        if start == b"PAR1":
            return _typed(_read_parquet(path), Source("parquet"), labels, decimal, dates)
        if start in _WORKBOOK_STARTS:
            header, body, source = read_workbook(path, target, sheet, header_row)
        else:
            header, body, source = read_delimited(path, target, encoding, separator, header_row)
    except OSError as error:
        raise FeatureliftError(f"Cannot read {path}: {error.strerror or error}.") from None
    names, body, findings = trim(header, body)
    table = _typed(body.set_axis(names, axis=1), source, labels, decimal, dates)
    table.findings[:0] = findings
    return table


def clean_frame(
    frame: pd.DataFrame,
    *,
    as_text: Sequence[str] = (),
    decimal: str | None = None,
    dates: str | None = None,
) -> Table:
    """Give a DataFrame the treatment that `read_table` gives a file. The frame is not changed."""
    return _typed(frame, Source("frame"), as_text, decimal, dates)


def _first_bytes(path: Path) -> bytes:
    if not path.exists():
        siblings = [file.name for file in path.parent.glob("*")]
        nearest = difflib.get_close_matches(path.name, siblings, n=1)
        hint = f" Did you mean {path.with_name(nearest[0])}?" if nearest else ""
        raise FeatureliftError(f"No file {path}.{hint}")
    if not path.is_file():
        raise FeatureliftError(f"{path} is not a file.")
    if path.stat().st_size > MAX_BYTES:
        raise FeatureliftError(
            f"{path.name} is larger than {MAX_BYTES / 1e9:g} GB, which is the limit. "
            "Use a sample of it."
        )
    with path.open("rb") as file:
        return file.read(4)


def _read_parquet(path: Path) -> pd.DataFrame:
    try:
        with pyarrow.parquet.ParquetFile(path) as file:
            check_size(file.metadata.num_rows, len(file.schema_arrow))
            frame = file.read().to_pandas()
    except (pa.ArrowException, ValueError) as error:
        raise FeatureliftError(f"{path.name} is not a readable Parquet file: {error}") from None
    named = [name for name in frame.index.names if name is not None and name not in frame]
    return frame.reset_index(named) if named else frame


def _typed(
    frame: pd.DataFrame,
    source: Source,
    labels: Sequence[str],
    decimal: str | None,
    dates: str | None,
) -> Table:
    if decimal not in (None, ".", ",") or dates not in (None, "dmy", "mdy"):
        raise FeatureliftError("decimal must be '.' or ',', and dates must be 'dmy' or 'mdy'.")
    check_size(*frame.shape)
    if frame.empty:
        raise FeatureliftError("The table has no rows of data.")
    names = to_names(frame.columns)
    labels = [find_column(label, names) for label in labels]
    frame = frame.set_axis(names, axis=1).reset_index(drop=True)
    text = {name: _as_cells(column) for name, column in frame.items() if _is_text(column)}
    marks = kinds.decimal_marks(text.values())

    values, columns, findings = {}, {}, []
    for name in names:
        if name not in text:
            read = _native(name, frame[name])
        elif (
            decimal != ","
            and marks != {","}
            and (plain := kinds.plain_numbers(text[name])) is not None
        ):
            read = _native(name, plain, filled=text[name] != "")
        elif name in labels:
            read = kinds.as_text(name, text[name])
        else:
            read = (
                kinds.as_numbers(name, text[name], marks, decimal)
                or kinds.as_dates(name, text[name], dates)
                or kinds.as_text(name, text[name])
            )
        values[name], columns[name] = _whole_if_possible(read[0]), read[1]
        findings += read[2]
    return Table(pd.DataFrame(values, copy=False), source, columns, findings)


def _is_text(column: pd.Series) -> bool:
    return column.dtype.kind not in "iufmM"


def _as_cells(column: pd.Series) -> pd.Series:
    if column.dtype != "str":
        column = column.astype(object).map(str, na_action="ignore").astype("str")
    return column.fillna("").str.strip()


def _native(
    name: str, column: pd.Series, filled: pd.Series | None = None
) -> tuple[pd.Series, Column, list[Finding]]:
    """A column that needs no parsing."""
    if column.dtype.kind == "M":
        return to_date(column).astype("datetime64[us]"), Column("date", formats=("ISO8601",)), []
    if column.dtype.kind in "iu" and not column.hasnans:
        return column.astype("int64"), Column("number"), []
    numbers = to_number(column.dt.total_seconds() if column.dtype.kind == "m" else column)
    lost = int((numbers.isna() & (column.notna() if filled is None else filled)).sum())
    return numbers, Column("number"), [Finding("unreadable-values", name, lost)] if lost else []


def _whole_if_possible(column: pd.Series) -> pd.Series:
    """So that 12 and 12.0 give the same table."""
    if column.dtype.kind != "f":
        return column
    numbers = column.to_numpy()
    whole = (numbers == np.round(numbers)).all() and np.abs(numbers).max() < 2**53
    return column.astype("int64") if whole else column
