"""Target values that look like slips, such as a lost decimal point or 99999 for "unknown"."""

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from featurelift.arrays import Floats

MIN_ROWS = 50
MOST = 3  # more than this may be a real group
CODES = [-99, *(sign * (10**digits - 1) for digits in range(3, 13) for sign in (1, -1))]
MOST_CODED = 0.2  # of the rows
GAP = 4  # times as far from the median as any other value
SHORT_TAIL = 8  # standard deviations, within which all the other values lie
DOMINANT = 0.25  # of the variance


def stray_rows(y: Floats, columns: pd.DataFrame) -> np.ndarray:
    """Those that would decide a fit, and that neither a long tail nor a column accounts for.

    A row whose `y` is NaN takes no part, so that no caller has to copy the table to leave it out.
    """
    stray, known = np.zeros(len(y), dtype=bool), ~np.isnan(y)
    if known.sum() < MIN_ROWS:
        return stray
    distances = np.abs(y - np.median(y[known]))
    distances /= distances[known].max() or 1
    coded = np.isin(y, CODES)
    if coded.sum() > MOST_CODED * known.sum():
        coded[:] = False
    # Rows that hold a code for "unknown" do not count towards the most.
    farthest = np.argsort(-distances)[: MOST + 1 + coded.sum()]
    is_few = np.cumsum(~coded[farthest[:-1]]) <= MOST
    gaps = np.flatnonzero(is_few & (distances[farthest[:-1]] > GAP * distances[farthest[1:]]))
    if not len(gaps):
        return stray
    stray[farthest[: gaps[-1] + 1]] = True
    squares, usual = np.square(distances), known & ~stray
    is_short = 0 < squares[usual].max() <= SHORT_TAIL**2 * squares[usual].mean()
    if not is_short or squares[stray].sum() < DOMINANT * squares[known].sum():
        return np.zeros_like(stray)
    return stray & (not any(_sets_apart(cells, stray, usual) for _, cells in columns.items()))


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
