"""Find the table inside a grid of text: the header, and the rows that are not data."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from featurelift.errors import FeatureliftError
from featurelift.tables.cells import to_key
from featurelift.tables.names import fold, to_names

HEAD_ROWS = 100
_NUMBER = re.compile(r"[-+−]?[.,]?\d[\d\s.,]*([eE][-+]?\d+)?")
_TOTAL = re.compile(r"((grand )?totals?|sum|итого?|общий итог|всего|сумма):?")

Rows = Sequence[Sequence[str]]


def find_header(head: Rows, target: str | None, header_row: int | None) -> int:
    """Index of the row of column names among the first rows of a file."""
    rows = [[cell.strip() for cell in row] for row in head]
    if not any(map(any, rows)):
        raise FeatureliftError("The file is empty.")
    if header_row is not None:
        if not 1 <= header_row <= len(rows) or not any(rows[header_row - 1]):
            raise FeatureliftError(f"--header-row {header_row}: that row is empty.")
        return header_row - 1
    # pandas leaves the name of its index blank, so a blank first cell counts as filled.
    filled = [any(row) + sum(map(bool, row[1:])) for row in rows]
    wide = [index for index, count in enumerate(filled) if count > max(filled) / 2]
    for index, row in enumerate(rows[: wide[0] + 10]):
        if _holds(row, target) and filled[index] >= 0.7 * max(filled):
            return index
    numeric = _numeric_columns([rows[index] for index in wide[len(wide) // 2 :]])
    above_data = wide[:1]
    for index in wide[1:]:
        if filled[index] >= filled[wide[-1]] and _numbers(rows[index], numeric) >= len(numeric) / 2:
            break
        above_data.append(index)
    named = [index for index in range(wide[0] + 1) if _holds(rows[index], target)]
    if named and _numbers(rows[wide[0]], numeric):
        return named[-1]
    return max(above_data, key=lambda index: len(set(rows[index]) - {""}))


def _holds(row: Sequence[str], name: str | None) -> bool:
    return name is not None and fold(name) in map(fold, row)


def _numbers(row: Sequence[str], columns: Sequence[int]) -> int:
    return sum(column < len(row) and bool(_NUMBER.fullmatch(row[column])) for column in columns)


def _numeric_columns(rows: Rows) -> list[int]:
    columns = range(max(map(len, rows), default=0))
    return [c for c in columns if sum(_numbers(row, [c]) for row in rows) > 0.8 * len(rows)]


def trim(header: Sequence[str], body: pd.DataFrame) -> tuple[pd.DataFrame, list[str], int]:
    """The table proper, from the stripped text below a header.

    Also the names that were repeated, and how many rows held units, totals or notes.
    """
    header = [*map(str.strip, header), *[""] * (body.shape[1] - len(header))]
    present = (body != "").to_numpy(dtype=bool)
    kept = [i for i in range(body.shape[1]) if header[i] or present[:, i].any()]
    all_names = to_names(header)
    names, header, body = [all_names[i] for i in kept], [header[i] for i in kept], body[kept]

    filled = present.sum(axis=1)
    extra = _repeats_header(header, body)
    rows = np.flatnonzero((filled > 0) & ~extra)
    if len(rows) > 3:
        if _holds_units(body.iloc[rows[:20]].to_numpy().tolist()):
            extra[rows[0]] = True
        for row in rows[:-6:-1].tolist():
            if not ((filled[row] == 1 and _is_note(body, row)) or _is_total(body, row)):
                break
            extra[row] = True
    repeated = [
        name
        for name, given in zip(names, header, strict=True)
        if given and name.startswith(to_names([given])[0] + ".")
    ]
    if (unwanted := extra | (filled == 0)).any():
        body = body[~unwanted].reset_index(drop=True)
    return body.set_axis(names, axis=1), repeated, int(extra.sum())


def with_row_names(header: list[str], body: pd.DataFrame) -> list[str]:
    """R writes no name for its first column, which names the rows."""
    if body.shape[1] != len(header) + 1 or not (body.iloc[:, -1] != "").any():
        return header
    first = body.iloc[:, 0][body.iloc[:, 0] != ""]
    counted = (
        first.str.fullmatch("[0-9]+").all()
        and (first.iloc[:HEAD_ROWS].astype(float).diff() == 1).mean() > 0.3
    )
    named = not first.str.fullmatch(r"[-+0-9., ]+").any()
    return ["", *header] if first.is_unique and (counted or named) else header


def _repeats_header(header: Sequence[str], body: pd.DataFrame) -> np.ndarray:
    """Files joined end to end keep a header each."""
    same = np.full(len(body), len(header) > 1)
    for name, column in zip(header, body, strict=True):
        if same.any():
            same &= (body[column] == name).to_numpy(dtype=bool)
    return same


def _holds_units(rows: Rows) -> bool:
    """Whether the first row has words, and no number, where the others have numbers."""
    numeric = _numeric_columns(rows[1:])
    words = to_key(pd.Series([rows[0][column] for column in numeric])).count()
    # In a table's only numeric column, a word in a full row is more likely a stray.
    enough = len(numeric) > 1 or not all(rows[0])
    return bool(words and enough and not _numbers(rows[0], numeric))


def _is_note(body: pd.DataFrame, row: int) -> bool:
    """A row's only cell is a note if it is prose. A lone id or number is a row with blanks."""
    column, cell = next((column, cell) for column, cell in body.iloc[row].items() if cell)
    is_prose = bool(re.search(r"[^\W\d]{2}.*[ :]|^[*#]", cell)) and body.shape[1] > 2
    return cell == "```" or (is_prose and (body[column] == cell).sum() == 1)


def _is_total(body: pd.DataFrame, row: int) -> bool:
    return any(
        _TOTAL.fullmatch(fold(cell)) and (body[column] == cell).sum() == 1
        for column, cell in body.iloc[row].items()
    )
