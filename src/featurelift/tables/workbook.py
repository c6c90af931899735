"""Take a header and a grid of text from the right sheet of a workbook."""

import io
import re
import zipfile
from functools import reduce
from xml.etree import ElementTree

import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook

from featurelift.errors import FeatureliftError
from featurelift.tables.layout import HEAD_ROWS, find_header
from featurelift.tables.limits import check_size
from featurelift.tables.names import fold
from featurelift.tables.records import Source
from featurelift.tables.sheets import sheet_rows, visible_sheets

_EMPTY_CELLS = 2_000_000


def read_workbook(
    data: bytes, name: str, target: str | None, sheet: str | None, header_row: int | None
) -> tuple[list[str], pd.DataFrame, Source]:
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            names = _candidates(book, sheet)
            _refuse_far_cells(data, names)
            chosen = names[0] if len(names) == 1 else _sheet_with_table(book, names, target)
            rows = sheet_rows(book, chosen)
    except (CalamineError, ElementTree.ParseError, KeyError, zipfile.BadZipFile) as error:
        raise FeatureliftError(f"{name} is not a readable workbook: {error}") from None
    at = find_header(rows[: HEAD_ROWS + (header_row or 0)], target, header_row)
    check_size(columns=len(rows[at]))
    body = pd.DataFrame(rows[at + 1 :], columns=range(len(rows[at])), dtype="str")
    return rows[at], body, Source("excel", sheet=chosen, header_row=at + 1)


def _candidates(book: CalamineWorkbook, sheet: str | None) -> list[str]:
    """A hidden sheet is read only when it is asked for."""
    if sheet is None:
        matches = visible_sheets(book)
    else:
        matches = [name for name in book.sheet_names if fold(name) == fold(sheet)][:1]
    if not matches:
        wanted = "visible sheet" if sheet is None else f"sheet {sheet!r}"
        raise FeatureliftError(f"No {wanted} among {', '.join(map(repr, book.sheet_names))}.")
    return matches


def _sheet_with_table(book: CalamineWorkbook, names: list[str], target: str | None) -> str:
    heads = {
        name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(nrows=HEAD_ROWS)
        for name in names
    }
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


def _refuse_far_cells(data: bytes, names: list[str]) -> None:
    """The reader holds the whole rectangle in memory, however little of it is filled."""
    if (
        not data.startswith(b"PK")
        or "xl/workbook.xml" not in (archive := zipfile.ZipFile(io.BytesIO(data))).namelist()
    ):
        return
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    paths = {link.get("Id"): link.get("Target", "").split("xl/")[-1] for link in links}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        if sheet.get("name") not in names:
            continue
        path = "xl/" + paths[next(v for key, v in sheet.items() if key.endswith("}id"))]
        room = _EMPTY_CELLS + archive.getinfo(path).file_size  # a filled cell takes many bytes
        with archive.open(path) as xml:
            declared = re.findall(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', xml.read(4096))
        if declared and _area(declared) <= room:
            continue
        # The declared size also counts cells that are only formatted.
        filled = re.findall(rb'<c r="([A-Z]+)(\d+)"[^>/]*>', archive.read(path))
        if filled and _area(filled) > room:
            farthest = b"".join(max(filled, key=lambda cell: _area([cell]))).decode()
            raise FeatureliftError(
                f"In sheet {sheet.get('name')!r}, cell {farthest} lies far from the table. "
                "Delete it, or copy the table to a new sheet."
            )


def _area(cells: list[tuple[bytes, bytes]]) -> int:
    letters = max({column for column, _ in cells}, key=lambda column: (len(column), column))
    width = reduce(lambda number, letter: 26 * number + letter - 64, letters, 0)
    return width * max(int(row) for _, row in cells)
