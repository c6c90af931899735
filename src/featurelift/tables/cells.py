"""Turn cells into values.

A report copies these functions into its features.py, so they use only pandas and numpy.
"""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from featurelift.tables.columns import unique_names


def to_names(header: Iterable[object]) -> list[str]:
    """Trim column names. Blank and repeated ones are named as pandas.read_csv names them."""
    given = pd.Series([str(name) for name in header], dtype=object).str.normalize("NFC")
    given = given.str.replace(r"^\s+|\s+(?=(\.\d+)?$)", "", regex=True)
    return unique_names([name or f"Unnamed: {place}" for place, name in enumerate(given)])


def to_number(cells: pd.Series, decimal: str = ".", unit: str = "") -> pd.Series:
    """Read numbers. Words and infinities become missing."""
    if not pd.api.types.is_numeric_dtype(cells):
        text = cells.astype("string").str.replace(unit, "") if unit else cells.astype("string")
        text = text.str.replace("\u2212", "-").str.strip()
        marks = "[ '\u2019\u00a0\u2009\u202f" + ("." if decimal == "," else ",") + "]"
        grouped = text.str.fullmatch(rf"[-+]?[1-9]\d?\d?({marks}\d\d\d)+([{decimal}]\d*)?")
        if grouped.any():
            text = text.mask(grouped.fillna(False), text.str.replace(marks, "", regex=True))
        text = text.str.replace(decimal, ".")
        valid = text.str.fullmatch(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")
        cells = text.where(valid.fillna(False), "nan").astype(object)
    numbers = cells.astype("float64")
    return numbers.where(np.isfinite(numbers))


def to_date(cells: pd.Series, formats: Iterable[str] = ("ISO8601",)) -> pd.Series:
    """Read dates as the clock on the wall showed them, trying each format in turn."""
    if pd.api.types.is_datetime64_any_dtype(cells):
        return cells.dt.tz_localize(None)
    zone = r"(:\d\d(?:\.\d+)?) ?(?:Z|UTC|[-+]\d\d(?::?\d\d)?)$"
    text = cells.astype("string").str.strip().str.replace(zone, r"\1", regex=True)
    dates = np.full(len(text), np.datetime64("NaT", "us"))
    for spelling in formats:
        unread = np.isnat(dates)
        dates[unread] = pd.to_datetime(text[unread], format=spelling, errors="coerce").to_numpy()
    return pd.Series(dates, index=cells.index)


def to_key(cells: pd.Series) -> pd.Series:
    """Give the same key to spellings that differ only by case or spaces. Missing is NA."""
    words = cells.astype("string").str.normalize("NFC").str.casefold()
    keys = words.str.replace("[\\s\x00\u00a0\u202f]+", " ", regex=True).str.strip()
    blank = r"|n/?a|n\.a\.|nan|null|<na>|\?|н/д|#n/a|#н/д|#[^ ]+[!?]"
    return keys.mask(keys.str.fullmatch(blank).fillna(True))
