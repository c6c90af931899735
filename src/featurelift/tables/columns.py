"""How a column is named and read.

Exported code carries the source of these functions, so they use only numpy and pandas.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd


def unique_names(given: list[str]) -> list[str]:
    """Repeats of "a" become "a.1", "a.2", as pandas.read_csv names them."""
    reserved = set(given)
    names: dict[str, None] = {}
    for name in given:
        unique, repeat = name, 0
        while unique in names or (repeat and unique in reserved):
            repeat += 1
            unique = f"{name}.{repeat}"
        names[unique] = None
    return list(names)


def named(df: pd.DataFrame) -> pd.DataFrame:
    """The table with every column name as text, and no two alike."""
    return df.set_axis(unique_names([str(name) for name in df.columns]), axis="columns")


def finite(values: np.ndarray, fill: float = np.nan) -> np.ndarray:
    """Floats, with `fill` in place of whatever is missing or infinite."""
    return np.where(np.isfinite(values), values, fill).astype(float, copy=False)


def numbers(column: pd.Series) -> np.ndarray:
    """A column as floats; anything but a finite number is NaN."""
    return finite(pd.to_numeric(column, errors="coerce").to_numpy(float, na_value=np.nan))


def labels(column: pd.Series) -> pd.Series:
    """A column as text; missing values stay missing."""
    textual = isinstance(column.dtype, pd.StringDtype)
    return (column if textual else column.astype(object)).astype("string")


def places_among(levels: Sequence[str], column: pd.Series) -> np.ndarray:
    """Each cell's position among the levels: -1 for any other level, -2 if it is missing."""
    places: np.ndarray = pd.Index(levels, dtype="string").get_indexer(labels(column))
    return np.where(column.isna(), -2, places)
