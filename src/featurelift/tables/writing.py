"""Write a table as CSV or Parquet. No cell of a CSV file can become a spreadsheet formula."""

import codecs
import csv
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet

_FORMULA = r"[ \t\r\n]*[-=+@＝＋－＠]|[\t\r]"
_NUMBER = r"[-+]([0-9][0-9 .,]*|\.[0-9]+)([eE][-+]?[0-9]+)? ?%?|-"


def write_table(frame: pd.DataFrame, path: Path, byte_order_mark: bool = False) -> None:
    if path.suffix.lower() == ".parquet":
        frame.to_parquet(path, index=False)
        return
    names = _inert(pd.Series(frame.columns, dtype="str")).tolist()
    columns = [
        cells if cells.dtype.kind in "biufM" else _inert(cells.astype("str"))
        for _, cells in frame.items()
    ]
    with path.open("wb") as file:
        file.write(codecs.BOM_UTF8 * byte_order_mark)
        pyarrow.csv.write_csv(pa.table([pa.array(cells) for cells in columns], names=names), file)


def column_names(path: Path) -> list[str]:
    """Those of a file that `write_table` may have written; none if it cannot have."""
    try:
        if path.suffix.lower() == ".parquet":
            return list(pyarrow.parquet.read_schema(path).names)
        with path.open(encoding="utf-8-sig", newline="") as file:
            return next(csv.reader(file), [])
    except OSError, ValueError, csv.Error:
        return []


def _inert(text: pd.Series) -> pd.Series:
    """An apostrophe in front makes a spreadsheet show the cell as text."""
    risky = text.str.match(_FORMULA, na=False)
    if risky.any():
        risky &= ~text.str.fullmatch(_NUMBER, na=False)
    text = text.mask(risky, "'" + text) if risky.any() else text
    return text.mask(text == "")
