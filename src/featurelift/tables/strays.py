"""Target values that look like slips, such as a lost decimal point or 99999 for "unknown"."""

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from featurelift.arrays import Floats

MIN_ROWS = 50
MOST = 3  # more than this may be a real group,
MOST_SHIFTED = 0.03  # unless they have the digits of the rest, in up to this share of the rows
CODES = [-99, *(sign * (10**digits - 1) for digits in range(3, 13) for sign in (1, -1))]
MOST_CODED = 0.2  # of the rows
GAP = 4  # times as far from the median as any other value
SHORT_TAIL = 8  # standard deviations, within which all the other values lie
DOMINANT = 0.25  # of the variance
TAIL_ROWS, FLUKE = 20, 1e-5  # those that show a tail's length, and the chance of such a gap in it
GLANCE, ENOUGH = 5_000, 50  # rows; a difference that takes more to show is too slight to matter
DIFFERENT, CLEARLY_DIFFERENT = 0.05, 0.002  # chances of a difference between two samples


def stray_rows(y: Floats, columns: pd.DataFrame) -> np.ndarray:
    """Those that would decide a fit, and that neither a long tail nor a column accounts for.

    A row whose `y` is NaN takes no part, so that no caller has to copy the table to leave it out.
    """
    known = ~np.isnan(y)
    if known.sum() < MIN_ROWS:
        return np.zeros_like(known)
    distances = np.abs(y - np.median(y[known]))
    distances /= distances[known].max() or 1
    coded = np.isin(y, CODES)
    if coded.sum() > MOST_CODED * known.sum():
        coded[:] = False
    # Rows that hold a code for "unknown" do not count towards the most.
    most = max(MOST, int(MOST_SHIFTED * known.sum()))
    farthest = np.argsort(-distances)[: most + 1 + coded.sum()]
    counts = np.cumsum(~coded[farthest[:-1]])
    gaps = (counts <= most) & (distances[farthest[:-1]] > GAP * distances[farthest[1:]])
    for last in np.flatnonzero(gaps)[::-1]:
        stray = np.zeros_like(known)
        stray[farthest[: last + 1]] = True
        usual = known & ~stray
        if counts[last] > MOST and not _are_shifted(y, columns, stray & ~coded, usual):
            continue
        if not _stand_out(distances[stray], distances[usual]):
            break
        return stray & (not any(_sets_apart(cells, stray, usual) for _, cells in columns.items()))
    return np.zeros_like(known)


def _stand_out(far: Floats, rest: Floats) -> bool:
    """Whether these distances would decide a fit, and are not the end of the others' tail."""
    squares, own = np.square(rest), np.square(far).sum()
    if not squares.any() or own < DOMINANT * (own + squares.sum()):
        return False
    if squares.max() <= SHORT_TAIL**2 * squares.mean():
        return True
    # In a Pareto tail, k times the logarithm of the gap below the k-th value is exponential.
    tail = np.log(np.unique(rest[rest > 0])[::-1][: TAIL_ROWS + 1])
    gap, others = len(np.unique(far)) * (np.log(far.min()) - tail[0]), (tail - tail[-1]).sum()
    return bool((others / (others + gap)) ** (len(tail) - 1) < FLUKE)


def _are_shifted(y: Floats, columns: pd.DataFrame, stray: np.ndarray, usual: np.ndarray) -> bool:
    """Whether the rows are like the others in all but the place of the target's decimal point."""
    with np.errstate(all="ignore"):
        digits = pd.Series(np.log10(np.abs(y)).round(9) % 1)
    return _chance(digits, stray, usual) > DIFFERENT and all(
        _chance(cells, stray, usual) > CLEARLY_DIFFERENT for _, cells in columns.items()
    )


def _chance(cells: pd.Series, few: np.ndarray, many: np.ndarray) -> float:
    """Massart's bound on that of so large a difference in a level's share, or below a number."""
    first, second = (cells[rows].iloc[:: rows.sum() // GLANCE + 1] for rows in (few, many))
    excess = first.value_counts(normalize=True).sub(
        second.value_counts(normalize=True), fill_value=0
    )
    if is_numeric_dtype(cells):
        excess = excess.sort_index().cumsum()
    return float(2 * np.exp(-2 * min(first.count(), ENOUGH) * max(excess.abs(), default=0) ** 2))


def _sets_apart(cells: pd.Series, stray: np.ndarray, usual: np.ndarray) -> bool:
    """A giant is large in some column too, and a kind of its own has a level of its own.

    A category and its one-hot columns answer alike, so the search and the final fit agree.
    """
    if is_numeric_dtype(cells) and cells.nunique() > 2:
        numbers = cells.astype(float)
        apart = (numbers - numbers[stray | usual].median()).abs()
        return bool(apart[stray].max() > 2 * apart[usual].max())
    # One row may have a level to itself by chance, as each has in a column of names.
    own = cells[stray].unique()
    return bool(stray.sum() > 1 and len(own) == 1 and not cells[usual].isin(own).any())
