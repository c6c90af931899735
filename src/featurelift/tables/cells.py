"""Cells as text, and the marks that mean "missing" in any column."""

import re

import pandas as pd

MISSING_WORDS = ("", "na", "n/a", "n.a.", "nan", "null", "<na>", "?", "н/д", "#n/a", "#н/д")
MISSING_MARKS = "|".join([*map(re.escape, MISSING_WORDS), r"\\n", "#[^ ]+[!?]"])
# Where a number or a date is due, these say no more than a blank does.
NO_VALUE = r"[-–—.]+|none|nat|нет данных|[-+]?(inf|infinity|∞)"
SPACES = "[\\s\x00\u00a0\u2009\u202f]+"


def cell_text(cell: object) -> str:
    if not isinstance(cell, float):
        return str(cell).strip()
    text = repr(float(cell)).removesuffix(".0")
    # A true number 1.234 must not pass for a thousand among cells typed with decimal commas.
    return text + "0" if re.fullmatch(r"-?[1-9]\d?\d?\.\d\d\d", text) else text


def to_text(cells: pd.Series) -> pd.Series:
    """Trimmed text, empty where the cell is missing."""
    if not isinstance(cells.dtype, pd.StringDtype):
        cells = cells.astype(object).map(cell_text, na_action="ignore").astype(object)
    return cells.fillna("").astype("str").str.strip()


def to_key(cells: pd.Series) -> pd.Series:
    """Give the same key to spellings that differ only by case or spaces. Missing is NA."""
    words = cells.astype("string").str.normalize("NFC").str.casefold()
    keys = words.str.replace(SPACES, " ", regex=True).str.strip()
    return keys.mask(keys.str.fullmatch(MISSING_MARKS).fillna(True))


def strays(text: pd.Series, values: pd.Series) -> pd.Series:
    """The keys of the cells that gave no value, though they hold more than a missing mark."""
    keys = to_key(text[values.isna().to_numpy() & (text != "").to_numpy()]).dropna()
    return keys[~keys.str.fullmatch(NO_VALUE)]


def check_read(
    text: pd.Series, values: pd.Series, kind: str, missing: tuple[str, ...], garbled: bool
) -> None:
    """A stray word here and there is missing. Anything more is a spelling we do not know."""
    unread = strays(text, values)
    unread = unread[~unread.isin(missing)]
    if len(unread) <= max(1, values.count() // 9) and values.count() and len(unread):
        unread = unread[unread.str.contains("[0-9]") & (not garbled)]
    if len(unread):
        raise ValueError(f"Column {text.name!r} held {kind}, and {unread.iloc[0]!r} is not one.")
