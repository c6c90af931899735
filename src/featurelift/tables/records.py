"""What reading a table produces."""

from dataclasses import dataclass, field
from typing import Literal

import pandas as pd

from featurelift.tables.schema import Schema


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
class Table:
    """A frame of numbers, dates and text under unique names, and how it came about."""

    frame: pd.DataFrame
    source: Source
    schema: Schema
    findings: list[Finding] = field(default_factory=list)
