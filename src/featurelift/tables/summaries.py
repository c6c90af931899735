"""What a column holds: numbers or categories, and which values are usual."""

import numpy as np
import pandas as pd

from featurelift.tables.columns import labels
from featurelift.tables.limits import COMMON_LEVELS, MAX_LEVELS

WILD_SPANS = 100
LARGEST = 1e100  # its square, summed over any table, is still a float
_NUMBERS = {"boolean", "decimal", "empty", "floating", "integer", "mixed-integer-float"}
_TIMES = {"date", "datetime", "datetime64", "period", "time", "timedelta", "timedelta64"}


def holds_numbers(column: pd.Series) -> bool:
    """Whether a column is read as numbers; any other is read as categories."""
    kind = pd.api.types.infer_dtype(column, skipna=True)
    if kind in _TIMES or kind == "complex":
        raise ValueError(
            f"Column {column.name!r} holds {kind} values. Turn it into numbers or categories "
            "(a year, a weekday, a duration in days), or drop it."
        )
    return kind in _NUMBERS


def median(values: np.ndarray) -> float:
    """The median of the values that are present; 0 if none is."""
    present = values[np.isfinite(values)]
    return float(np.median(present.clip(-LARGEST, LARGEST))) if len(present) else 0.0


def tame_range(values: np.ndarray) -> tuple[float, float]:
    """The range outside which a value is wild: so far out that it would flatten its column."""
    distinct = np.unique(values[np.isfinite(values)]).clip(-LARGEST, LARGEST)
    if len(distinct) < 4:
        return -LARGEST, LARGEST
    trimmed = 1 + len(distinct) // 50
    low, high = distinct[trimmed], distinct[-1 - trimmed]
    reach = WILD_SPANS * (high - low)
    low, high = low - reach, high + reach
    tame = distinct[(low <= distinct) & (distinct <= high)]
    return (
        float(tame[0] if distinct[0] < low else low),
        float(tame[-1] if distinct[-1] > high else high),
    )


def known_levels(column: pd.Series, fewest_rows: int = 1) -> list[str]:
    """The most frequent first, ties in alphabetical order. Past the common ones, each repeats."""
    counts = labels(column).value_counts(sort=False)
    counts = counts[counts >= fewest_rows].sort_index().sort_values(ascending=False, kind="stable")
    return list(counts.index[: np.clip((counts > 1).sum(), COMMON_LEVELS, MAX_LEVELS)])


def rare_numbers(codes: np.ndarray) -> np.ndarray:
    """From positions among the known levels to 1, 2, 3 for those past the common ones, else 0."""
    return np.asarray(np.maximum(codes - COMMON_LEVELS + 1, 0))
