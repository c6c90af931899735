"""Whether a column holds dates or durations, and how they are written."""

from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd

from featurelift.errors import FeatureliftError
from featurelift.tables.dates import Dates, parse_dates, wall_clock
from featurelift.tables.durations import parse_durations
from featurelift.tables.kinds.evidence import Habits, leftovers
from featurelift.tables.schema import Date, Duration

_YEARS_AHEAD = 15


def typed_dates(column: pd.Series) -> tuple[pd.Series, Date]:
    dates, offsets = wall_clock(column)
    return dates, _described(dates, offsets)


def spells_days(numbers: pd.Series) -> bool:
    """Whether these numbers may be dates such as 20240131."""
    return bool(
        19_000_101 <= numbers.min() < numbers.max() < 21_000_000 and (numbers % 100).max() < 32
    )


def written_dates(
    cells: pd.Series, sample: pd.Series, habits: Habits
) -> tuple[pd.Series, Date] | None:
    sample = sample[sample.str.contains("[0-9]")]
    tried = parse_dates(sample.iloc[:: len(sample) // 50 + 1]) if len(sample) else None
    if (
        tried is None
        or tried.days["year"].notna()[tried.codes].mean() < 0.5
        or _are_versions(sample)
    ):
        return None
    parsed = parse_dates(cells)
    # Dates written with points put the day first everywhere.
    order = habits.dates or parsed.proven_order() or ("dmy" if parsed.marks() == "." else None)
    dates = pd.Series(parsed.read(order or "dmy", _last_year(parsed)))
    if (rest := leftovers(cells, dates)) is None:
        return None
    if order is None:
        differs = dates.notna() & (dates != parsed.read("mdy", _last_year(parsed)))
        raise FeatureliftError(
            f"In column {cells.name!r}, {cells[differs].iloc[0]} may put the day or the month "
            "first. Give --dates dmy or --dates mdy."
        )
    described = _described(dates, parsed.offsets)
    return dates, replace(described, order=order, marks=parsed.marks(), **rest)


def written_durations(
    cells: pd.Series, sample: pd.Series, habits: Habits
) -> tuple[pd.Series, Duration] | None:
    if parse_durations(sample.iloc[:200]).count() < 2:
        return None
    seconds = parse_durations(cells)
    rest = leftovers(cells, seconds)
    return None if rest is None else (seconds, Duration(**rest))


def _are_versions(sample: pd.Series) -> bool:
    """1.10.15 is a date only if its first part runs through the days of a month."""
    if not sample.str.fullmatch(r"[0-9]+\.[0-9]+\.[0-9]{1,2}").all():
        return False
    padded = sample.str.contains(r"(?:^|\.)0[0-9]\.").any() or (sample.str.len() == 8).all()
    return not padded and sample.str.replace(r"\..*", "", regex=True).nunique() <= 12


def _last_year(parsed: Dates) -> int:
    """Two-digit years lie as close together as they can, and end about now at the latest."""
    short = np.unique(parsed.days["year"][parsed.days["year"] < 100])
    horizon = date.today().year + _YEARS_AHEAD
    if not len(short):
        return horizon
    latest = short[np.argmax(np.diff(short, append=short[0] + 100))]
    last = horizon - (horizon - latest) % 100
    # Years that go all the way round, such as those of birth, end now.
    return int(last) if len(short) < 95 and last > horizon - 85 else date.today().year


def _described(dates: pd.Series, offsets: np.ndarray) -> Date:
    if dates.isna().all():
        return Date()
    first, last = dates.min().year, dates.max().year
    one_zone = len(offsets) and np.ptp(offsets) <= 1
    return Date(
        last_year=last + max(0, 99 - (last - first)) * 2 // 3,
        offset=float(offsets.min()) if one_zone else None,
    )
