"""`load` of features.py: a later file, found by the column names that the first one had."""

import csv
import io
from collections.abc import Collection
from pathlib import Path

import pandas as pd

from featurelift.tables.layout import HEAD_ROWS, trim, with_row_names
from featurelift.tables.names import fold
from featurelift.tables.packing import is_workbook, unpacked
from featurelift.tables.sheets import sheet_rows, visible_sheets


def load_cells(
    path: str | Path, names: Collection[str], encoding: str, separator: str, sheet: str | None
) -> pd.DataFrame:
    """The table as text, without titles, units or totals."""
    wanted, data = set(map(fold, names)), unpacked(Path(path).read_bytes())

    def known(row: list[str]) -> int:
        return len(wanted.intersection(map(fold, row)))

    def best(rows: list[list[str]]) -> int:
        return max(map(known, rows[:HEAD_ROWS]), default=0)

    if is_workbook(data):
        from python_calamine import CalamineWorkbook

        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [sheet] if sheet in book.sheet_names else visible_sheets(book)
        rows = max((sheet_rows(book, name) for name in sheets), key=best)
    else:
        # Any bytes pass for cp1251, so a file that is now in UTF-8 would be garbled unnoticed.
        in_utf8 = data.decode(errors="ignore").encode() == data and b"\0" not in data
        text = data.decode("utf-8" if in_utf8 else encoding).removeprefix("\ufeff")
        head = text[:200_000].splitlines()[:HEAD_ROWS]
        mark = max(
            separator + "\t;,|", key=lambda mark: best(list(csv.reader(head, delimiter=mark)))
        )
        lines = io.StringIO(text, newline="")
        rows = list(csv.reader(lines, delimiter=mark, skipinitialspace=True))
    at = max(range(min(len(rows), HEAD_ROWS)), key=lambda index: known(rows[index]))
    body = pd.DataFrame(rows[at + 1 :]).fillna("").astype("str").apply(lambda c: c.str.strip())
    header = with_row_names(rows[at], body)
    if (
        body.shape[1] > len(header)
        and (wide := (body.iloc[:, len(header) :] != "").any(axis=1)).any()
    ):
        raise ValueError(f"Row {at + 2 + wide.idxmax()} has more cells than there are columns.")
    return trim(header, body.reindex(columns=range(len(header)), fill_value=""))[0]
