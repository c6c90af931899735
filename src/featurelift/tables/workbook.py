"""Take a header and a grid of text from a sheet of an Excel workbook."""

import re
from pathlib import Path

import pandas as pd
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from featurelift.errors import FeatureliftError
from featurelift.tables.layout import HEAD_ROWS, find_header
from featurelift.tables.names import fold
from featurelift.tables.records import Source, check_size

_LOOKS_GROUPED = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def read_workbook(
    path: Path, target: str | None, sheet: str | None, header_row: int | None
) -> tuple[list[str], pd.DataFrame, Source]:
    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            page = _sheet(book, _choose_sheet(book, target, sheet))
            check_size(columns=page.width)
            rows = [list(map(_text, row)) for row in page.to_python(skip_empty_area=False)]
    except CalamineError as error:
        raise FeatureliftError(f"{path.name} is not a readable workbook: {error}") from None
    at = find_header(rows[: HEAD_ROWS + (header_row or 0)], target, header_row)
    body = pd.DataFrame(rows[at + 1 :], columns=range(len(rows[at])), dtype="str")
    return rows[at], body, Source("excel", sheet=page.name, header_row=at + 1)


def _sheet(book: CalamineWorkbook, name: str) -> CalamineSheet:
    return book.get_sheet_by_name(name, load_merged_cells=False)


def _choose_sheet(book: CalamineWorkbook, target: str | None, sheet: str | None) -> str:
    """The sheet asked for, or else the only one with a table that has the target."""
    names = book.sheet_names
    if sheet is not None:
        if matches := [name for name in names if fold(name) == fold(sheet)]:
            return matches[0]
        raise FeatureliftError(f"No sheet {sheet!r} among {', '.join(map(repr, names))}.")
    if len(names) == 1:
        return names[0]
    heads = {name: _sheet(book, name).to_python(nrows=HEAD_ROWS) for name in names}
    filled = sorted(names, key=lambda name: -len(heads[name]))
    matches = [
        name
        for name in filled
        if len(heads[name]) > len(heads[filled[0]]) / 2
        and (target is None or any(fold(target) in map(fold, row) for row in heads[name][:20]))
    ]
    if len(matches) > 1:
        listed = ", ".join(map(repr, matches))
        raise FeatureliftError(f"Several sheets hold such a table: {listed}. Give --sheet.")
    return (matches or filled)[0]


def _text(cell: object) -> str:
    if not isinstance(cell, float):
        return str(cell).strip()
    text = repr(cell).removesuffix(".0")
    # A true number 1.234 must not pass for a thousand among cells typed with decimal commas.
    return text + "0" if _LOOKS_GROUPED.fullmatch(text) else text
