"""What the kinds share: a sample to judge by, and an account of the cells that gave no value."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from featurelift.tables.cells import strays
from featurelift.tables.limits import MIN_CELL

_SAMPLE = 2_000
_OWN_MARKS = 3


@dataclass(frozen=True)
class Habits:
    """What the user said, and what the table as a whole shows, about how it was written."""

    decimal: str | None = None
    dates: str | None = None
    proven_marks: frozenset[str] = frozenset()
    semicolons: bool = False
    writes_na: bool = False  # as R does for a missing number


def sample_of(cells: pd.Series) -> pd.Series:
    """Filled cells from all over the column."""
    spread = cells.iloc[:: len(cells) // _SAMPLE + 1]
    if len(filled := spread[spread != ""]) >= len(spread) / 4:
        return filled
    filled = cells[cells != ""]
    return filled.iloc[:: len(filled) // _SAMPLE + 1]


def leftovers(text: pd.Series, values: pd.Series) -> dict[str, Any] | None:
    """The fields of a `Parsed` column; None if too many cells are of some other kind."""
    unread = strays(text, values)
    has_digits = unread.str.contains("[0-9]")
    counts = unread[~has_digits].value_counts()
    own = counts.index[counts >= MIN_CELL][:_OWN_MARKS]
    few_values = not unread.empty and values.nunique() <= 10
    others = len(unread) if few_values else int((~unread.isin(own)).sum())
    # 2, 3, 4 and "5more" are categories.
    allowed = values.count() // (49 if few_values and has_digits.any() else 9)
    if values.count() < 2 or others > max(1, allowed):
        return None
    return {"missing": tuple(sorted(own)), "garbled": bool(has_digits.any())}
