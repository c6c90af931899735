"""What reading a table produces, and how large a table may be."""

from dataclasses import dataclass, field
from typing import Literal

import pandas as pd

from featurelift.errors import FeatureliftError

MAX_ROWS = 2_000_000
MAX_COLUMNS = 5_000
MAX_BYTES = 2_000_000_000


@dataclass(frozen=True)
class Finding:
    """Something the user should know. It never holds a cell's value."""

    code: str
    column: str | None = None
    count: int | None = None


@dataclass(frozen=True)
class Source:
    """How the file was read. What does not apply to a format is None."""

    format: Literal["csv", "excel", "parquet", "frame"]
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    header_row: int | None = None


@dataclass(frozen=True)
class Column:
    """How a column's cells became values: the arguments for the functions in `cells`."""

    kind: Literal["number", "date", "text"]
    decimal: str = "."
    unit: str = ""
    formats: tuple[str, ...] = ()


@dataclass(frozen=True)
class Table:
    """A frame of numbers, dates and text under unique names, and how it came about."""

    frame: pd.DataFrame
    source: Source
    columns: dict[str, Column]
    findings: list[Finding] = field(default_factory=list)


def check_size(rows: int = 0, columns: int = 0) -> None:
    if rows > MAX_ROWS:
        raise FeatureliftError(
            f"The table has more than {MAX_ROWS:,} rows, which is the limit. Use a sample of it."
        )
    if columns > MAX_COLUMNS:
        raise FeatureliftError(
            f"The table has {columns:,} columns and the limit is {MAX_COLUMNS:,}. Keep fewer."
        )
