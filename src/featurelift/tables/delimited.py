"""Split a CSV or TSV file into a header and a grid of text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import charset_normalizer
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from featurelift.errors import FeatureliftError
from featurelift.tables.layout import HEAD_ROWS, find_header
from featurelift.tables.names import fold
from featurelift.tables.records import Source, check_size

# In order of trust: nearly any bytes pass for cp1251, UTF-8 with emoji among them.
ENCODINGS = ["utf_8", "utf_16", "cp1251"]
SEPARATORS = "\t;,|"
_NOT_TEXT = "The file is not text in UTF-8, UTF-16 or cp1251. If it is text, give --encoding."
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def read_delimited(
    path: Path,
    target: str | None,
    encoding: str | None,
    separator: str | None,
    header_row: int | None,
) -> tuple[list[str], pd.DataFrame, Source]:
    text, encoding = _decode(path.read_bytes(), encoding)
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
    if any((body[column] != "").any() for column in range(len(header), width)):
        raise FeatureliftError(
            f"The rows have more cells than the header in row {at + 1} has names. Put cells that "
            f"hold {separator!r} in quotes, name every column, or give --header-row."
        )
    return header, body, Source("csv", encoding, separator, header_row=at + 1)


def _decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    if encoding is None:
        matches = charset_normalizer.from_bytes(
            data, cp_isolation=ENCODINGS, threshold=1000, preemptive_behaviour=False
        )
        fitting = [name for match in matches for name in match.could_be_from_charset]
        if not fitting:
            raise FeatureliftError(_NOT_TEXT)
        encoding = min(fitting, key=ENCODINGS.index)
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise FeatureliftError(f"--encoding {encoding}: no such encoding.") from None
    except UnicodeError:
        raise FeatureliftError(f"The file is not in {encoding}. Try another --encoding.") from None
    if "\0" in text[:40]:
        raise FeatureliftError(_NOT_TEXT)
    return text, encoding.lower().replace("_", "-")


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
