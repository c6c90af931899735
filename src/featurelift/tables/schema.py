"""How each column of a table was understood, as plain data that reads any later table alike.

A column's fields are the arguments of its `reader`. Exported code carries the readers' source,
so they use only pandas, numpy and the standard library.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, fields, replace
from typing import Any, ClassVar, Self

import pandas as pd

from featurelift.tables.dates import read_dates
from featurelift.tables.durations import read_durations
from featurelift.tables.frames import to_pandas
from featurelift.tables.levels import read_levels
from featurelift.tables.names import pick_columns
from featurelift.tables.numerals import read_numbers

VERSION = 1


@dataclass(frozen=True)
class Column:
    kind: ClassVar[str]
    reader: ClassVar[Callable[..., pd.Series]]

    def read(self, cells: pd.Series) -> pd.Series:
        return type(self).reader(cells, **self.options())

    def options(self) -> dict[str, Any]:
        """The fields that differ from their defaults."""
        values = {field: getattr(self, field.name) for field in fields(self)}
        return {field.name: value for field, value in values.items() if value != field.default}


@dataclass(frozen=True, kw_only=True)
class Parsed(Column):
    missing: tuple[str, ...] = ()  # this column's own words for "no value"
    garbled: bool = False  # whether some cells had digits and still could not be read


@dataclass(frozen=True)
class Number(Parsed):
    kind, reader = "number", read_numbers

    decimal: str = "."
    thousands: str = ""  # the mark, if cells such as 1,234 had one
    unit: str = ""
    whole: bool = False
    size: tuple[float, float] = (0, 1e300)  # powers of ten around all values but zero


@dataclass(frozen=True)
class Date(Parsed):
    kind, reader = "date", read_dates

    order: str = "dmy"
    marks: str = ""  # what stood between the day and the month where both were numbers
    last_year: int = 2050  # the latest that two digits can mean
    offset: float | None = None  # hours from UTC, if the times named one zone


@dataclass(frozen=True)
class Duration(Parsed):
    kind, reader = "duration", read_durations


@dataclass(frozen=True)
class Category(Column):
    kind, reader = "category", read_levels

    levels: tuple[str, ...] = ()  # the commonest first
    blank: str | None = None


_KINDS = {column.kind: column for column in (Number, Date, Duration, Category)}


@dataclass(frozen=True)
class Schema:
    """`trimmed` says that column names lost their stray spaces, as a file's do."""

    columns: dict[str, Column]
    trimmed: bool = False

    def apply(self, table: Any) -> pd.DataFrame:
        """These columns of a later table, or a ValueError that names the one at fault."""
        cells = pick_columns(to_pandas(table), list(self.columns), self.trimmed)
        values = {name: column.read(cells[name]).array for name, column in self.columns.items()}
        return pd.DataFrame(values, index=cells.index, copy=False)

    def only(self, names: Iterable[str]) -> Self:
        wanted = set(names)
        return replace(self, columns={n: c for n, c in self.columns.items() if n in wanted})

    def to_dict(self) -> dict[str, Any]:
        columns = [
            {"name": name, "kind": column.kind, **_with(asdict(column), tuple, list)}
            for name, column in self.columns.items()
        ]
        return {"version": VERSION, "trimmed": self.trimmed, "columns": columns}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        try:
            if data["version"] != VERSION:
                raise ValueError(
                    f"The schema has version {data['version']!r}, and this featurelift reads "
                    f"version {VERSION}. Upgrade featurelift."
                )
            columns: dict[str, Column] = {}
            for entry in data["columns"]:
                options = _with(entry, list, tuple)
                name, kind = options.pop("name"), options.pop("kind")
                columns[name] = _KINDS[kind](**options)
                _check_types(columns[name])
            return cls(columns, data["trimmed"])
        except (KeyError, TypeError, AttributeError) as error:
            raise ValueError(f"This is not a schema: {error!r}.") from None

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds the versioned data, which outlives any change to the classes."""
        return type(self).from_dict, (self.to_dict(),)


def _with(options: Mapping[str, Any], old: type, new: type) -> dict[str, Any]:
    return {key: new(value) if isinstance(value, old) else value for key, value in options.items()}


def _check_types(column: Column) -> None:
    for field in fields(column):
        value = getattr(column, field.name)
        allowed = (str, int, float, type(None)) if field.default is None else type(field.default)
        if not isinstance(value, allowed):
            raise TypeError(f"{field.name} cannot be {value!r}")
