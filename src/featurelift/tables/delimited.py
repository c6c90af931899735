"""Split a CSV or TSV file into a header and a grid of text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from featurelift.errors import FeatureliftError
from featurelift.tables.decoding import decode
from featurelift.tables.layout import HEAD_ROWS, find_header, with_row_names
from featurelift.tables.limits import check_size
from featurelift.tables.names import fold
from featurelift.tables.records import Source

SEPARATORS = "\t;,|"
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def read_delimited(
    data: bytes,
    target: str | None,
    encoding: str | None,
    separator: str | None,
    header_row: int | None,
) -> tuple[list[str], pd.DataFrame, Source]:
    text, encoding = decode(data, encoding)
    if declared := re.match(r'"?sep=(.)"?[,;\t]*[\r\n]', text, re.IGNORECASE):
        separator = separator or declared[1]
        text = text[declared.end() - 1 :]
    separator = "\t" if separator in ("tab", r"\t") else separator
    separator = separator or max(SEPARATORS, key=lambda mark: _fit(text, mark, target))
    if len(separator.encode()) != 1 or separator in '"\r\n':
        raise FeatureliftError(f"--separator takes one character or 'tab', not {separator!r}.")

    head = list(islice(_rows(text, separator), HEAD_ROWS + (header_row or 0)))
    at = find_header([row for row, _ in head], target, header_row)
    header, start = head[at]
    check_size(columns=len(header) - header.count(""))
    widths = Counter(len(row) for row, _ in head[at:] if len(row) >= len(header))
    width = widths.most_common(1)[0][0]
    data, text = text[start:].encode(), ""  # A large file is not held twice.
    if b' "' in data[:100_000]:
        # A quote opens a cell only right after the separator; `a, "b, c"` is meant as two cells.
        pattern = rb'("[^"]*")|(?<=%b) +(?=")' % re.escape(separator.encode())
        data = re.sub(pattern, rb"\1", data)
    body = _grid(data, separator, width, first_row=at + 2)
    _refuse_swallowed_rows(body, data, separator, first_row=at + 2)
    header = with_row_names(header, body)
    if any((body[column] != "").any() for column in range(len(header), width)):
        raise FeatureliftError(
            f"The rows have more cells than the header in row {at + 1} has names. Put cells that "
            f"hold {separator!r} in quotes, name every column, or give --header-row."
        )
    return header, body, Source("csv", encoding, separator, header_row=at + 1)


def _rows(text: str, separator: str) -> Iterator[tuple[list[str], int]]:
    """Each row, with the position in the text where it ends."""
    end = 0

    def lines() -> Iterator[str]:
        nonlocal end
        for line in _LINE.finditer(text):
            end = line.end()
            yield line[0]

    try:
        for row in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
            yield row, end
    except csv.Error:
        return  # A cell too long for this parser: the rows so far are enough to judge by.


def _fit(text: str, separator: str, target: str | None) -> tuple[bool, int]:
    """How well a separator explains the file: it isolates the target's name, and rows agree."""
    rows = [row for row, _ in islice(_rows(text, separator), HEAD_ROWS) if len(row) > 1]
    named = target is not None and any(fold(target) in map(fold, row) for row in rows[:20])
    return named, max(Counter(map(len, rows)).values(), default=-(separator != ","))


def _grid(data: bytes, separator: str, width: int, first_row: int) -> pd.DataFrame:
    """Stripped text in columns 0 to width - 1. Short rows are padded."""
    names = [str(column) for column in range(width)]
    ragged: dict[int, str] = {}

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        ragged[row.number - 1] = row.text
        return "skip"

    batches, count = [], 0
    try:
        for batch in pyarrow.csv.open_csv(
            pa.BufferReader(data or b"\n"),
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=1 << 23),
            pyarrow.csv.ParseOptions(
                delimiter=separator,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
        ):
            count += len(batch)
            check_size(rows=count - HEAD_ROWS)  # Some may yet prove empty.
            batches.append([pc.utf8_trim_whitespace(column) for column in batch.columns])
    except pa.ArrowInvalid:
        raise FeatureliftError("The file has a quote that is never closed.") from None
    grid = pd.DataFrame(
        {
            column: pa.chunked_array([b[column] for b in batches], pa.large_string()).to_pandas()
            for column in range(width)
        }
    )
    if data.count(b'"') % 2 and count and re.search("[\r\n]", grid.iat[-1, -1]):
        raise FeatureliftError("The file has a quote that is never closed.")
    if not ragged:
        return grid
    mended = [_mend(line, separator, width, first_row + at) for at, line in ragged.items()]
    grid.index = np.delete(np.arange(count + len(ragged)), list(ragged))
    grid = pd.concat([grid, pd.DataFrame(mended, index=list(ragged), dtype="str")])
    return grid.sort_index(ignore_index=True)


def _mend(line: str, separator: str, width: int, number: int) -> list[str]:
    try:
        row = next(csv.reader(io.StringIO(line, newline=""), delimiter=separator, strict=True), [])
    except csv.Error:
        raise FeatureliftError(f"Row {number} has a quote that is never closed.") from None
    cells = [cell.strip() for cell in row]
    if any(cells[width:]):
        raise FeatureliftError(
            f"Row {number} has {len(cells)} cells where the others have {width}. "
            f"Put cells that hold {separator!r} in quotes, or give --separator."
        )
    return (cells + [""] * width)[:width]


def _refuse_swallowed_rows(body: pd.DataFrame, data: bytes, separator: str, first_row: int) -> None:
    """Two stray quotes make one cell of all the rows between them."""
    if b'"' not in data or max(data.count(b"\n"), data.count(b"\r")) <= len(body):
        return
    in_a_row = max(body.shape[1] - 1, 1)
    for column in body:
        cells = body[column][body[column].str.contains("[\r\n]")]
        breaks = cells.str.count("\r\n?|\n")
        # In prose a space follows each comma.
        marks = cells.str.count(re.escape(separator) + "[^ \r\n]") + cells.str.count(
            re.escape(separator * 2)
        )
        least = np.maximum(0.7 * (breaks - 1) * in_a_row, max(in_a_row, 2))
        if (swallowed := marks.between(least, (breaks + 1) * in_a_row)).any():
            at = swallowed.idxmax()
            raise FeatureliftError(
                f"Row {first_row + at} has a quote that is not closed until row "
                f"{first_row + at + breaks[at]}. Remove it, or quote the cell and double it."
            )
