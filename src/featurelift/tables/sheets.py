"""The cells of a workbook's sheet, as text."""

from typing import Any

from featurelift.tables.cells import cell_text


def visible_sheets(book: Any) -> list[str]:
    return [
        sheet.name
        for sheet in book.sheets_metadata
        if str(sheet.visible).endswith(".Visible") and str(sheet.typ).endswith(".WorkSheet")
    ]


def sheet_rows(book: Any, name: str) -> list[list[str]]:
    """Every cell of a merged range holds its value, except beside a title or a note."""
    from python_calamine import MergedCellsNotSupported

    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merged = sheet.merged_cell_ranges
    except MergedCellsNotSupported:  # OpenDocument
        sheet, merged = book.get_sheet_by_name(name, load_merged_cells=False), []
    rows = [list(map(cell_text, row)) for row in sheet.to_python(skip_empty_area=False)]
    for (top, left), (bottom, right) in merged:
        if top < len(rows) and left < len(rows[top]) and sum(map(bool, rows[top])) > 1:
            for row in rows[top : bottom + 1]:
                row[left : right + 1] = [rows[top][left]] * len(row[left : right + 1])
    return rows
