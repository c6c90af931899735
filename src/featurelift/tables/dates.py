"""Dates as people write them, and the parts of a date that a model can use."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd

from featurelift.tables.cells import SPACES, check_read, to_text

PARTS = ("year", "month", "day", "weekday", "hour")
MONTHS = [
    *("jan(uary)?|янв\\w*", "feb(ruary)?|фев\\w*", "mar(ch)?|мар(т|та)?", "apr(il)?|апр\\w*"),
    *("may|ма[йя]", "june?|июн[ья]?", "july?|июл[ья]?", "aug(ust)?|авг\\w*"),
    *("sep(t|tember)?|сен\\w*", "oct(ober)?|окт\\w*", "nov(ember)?|ноя\\w*", "dec(ember)?|дек\\w*"),
]
FILLER = (
    r"г|года?|в|at|of|t|st|nd|rd|th|(mon|tue|wed|thu|fri|sat|sun)(\w*day)?"
    r"|пн|вт|ср|чт|пт|сб|вс|понедельник|вторник|среда|четверг|пятница|суббота|воскресенье"
)
CLOCK = re.compile(
    r"(\d\d?):(\d\d)(?::(\d\d))? ?(?:([ap])\.?m\.?)? ?\(?([a-zа-я]{0,4})\)? ?"
    r"(?:([-+]\d\d?):?(\d\d)?)?"
)
ZONES = {"z": 0, "utc": 0, "gmt": 0, "msk": 3, "мск": 3}


class Dates(NamedTuple):
    """What the cells say by themselves. `days` has a row for each distinct day, `codes` a cell."""

    codes: np.ndarray
    days: pd.DataFrame  # year, first, second; mark is "" where `first` is known to be the day
    seconds: np.ndarray
    offsets: np.ndarray  # hours from UTC, of the times that name a zone

    def in_order(self, order: str, last_year: int) -> np.ndarray:
        """Each distinct day. A two-digit year is the latest such year up to `last_year`."""
        year, first, second, mark = (self.days[name] for name in self.days)
        swapped = (mark != "") & (order == "mdy")
        parts = {
            "year": year.mask(year < 100, last_year - (last_year - year) % 100),
            "month": second.mask(swapped, first),
            "day": first.mask(swapped, second),
        }
        text = (parts["year"] * 10_000 + parts["month"] * 100 + parts["day"]).map("{:.0f}".format)
        days = pd.to_datetime(text.astype(object), format="%Y%m%d", errors="coerce")
        return np.asarray(days, dtype="datetime64[us]")

    def proven_order(self) -> str | None:
        """The order that explains more cells; None if the two differ and explain as many."""
        day_first, month_first = (self.in_order(order, 2050) for order in ("dmy", "mdy"))
        lead = (np.isnat(month_first) * 1 - np.isnat(day_first))[self.codes].sum()
        if lead or np.array_equal(day_first, month_first, equal_nan=True):
            return "mdy" if lead < 0 else "dmy"
        return None

    def marks(self) -> str:
        return "".join(sorted(set(self.days["mark"])))

    def read(self, order: str, last_year: int) -> np.ndarray:
        since_midnight = np.round(self.seconds * 1e6).astype("timedelta64[us]")
        return np.asarray(self.in_order(order, last_year)[self.codes] + since_midnight)


def parse_day(text: str) -> tuple[float, float, float, str]:
    text = re.sub(r"^((?:19|20)\d\d)([01]\d)([0-3]\d)$", r"\1-\2-\3", text)
    numbers, months = re.findall(r"[0-9]+", text), []
    for word in re.findall(r"[^\W\d]+", text):
        if not re.fullmatch(FILLER, word):
            months += [n for n, name in enumerate(MONTHS, 1) if re.fullmatch(name, word)] or [0, 0]
    widths, values = "".join(str(min(len(n), 9)) for n in numbers), list(map(float, numbers))
    if len(months) == 1:
        if re.fullmatch("[12][24]|4[12]?", widths):
            day, year = values if widths[0] != "4" else [*values, 1][1::-1]
            return year, day, months[0], ""
    elif not months and (mark := re.search(r"\d([-./ ]) ?\d", text)):
        if re.fullmatch("4[12][12]", widths) or re.fullmatch(r"(19|20)\d\d-[01]\d", text):
            return values[0], [*values, 1][2], values[1], ""
        if re.fullmatch("[12][12][24]", widths) and values[0] < 32 > values[1]:
            return values[2], values[0], values[1], mark[1]
    return np.nan, np.nan, np.nan, ""


def parse_clock(text: str) -> tuple[float, float]:
    """Seconds since midnight, and the zone's hours from UTC."""
    if not (found := CLOCK.fullmatch(text or "0:00")):
        return np.nan, np.nan
    hour, minute, second = (int(part or 0) for part in found.groups()[:3])
    hour = hour % 12 + 12 * (found[4] == "p") if found[4] else hour
    offset = float(found[6]) if found[6] else ZONES.get(found[5], np.nan)
    return 3600 * hour + 60 * minute + second if hour < 25 and minute < 60 else np.nan, offset


def parse_dates(text: pd.Series) -> Dates:
    """Days and clock times are parsed apart, because there are few distinct ones of each."""
    codes, days = text.str.replace(r"[0-9]?[0-9]:.*", "", n=1, regex=True).factorize()
    clocks, fractions = text.str.replace(r"^[^:]*([^0-9:]|$)", "", n=1, regex=True), 0.0
    if clocks.str.contains(r"[.,][0-9]").any():
        digits = clocks.str.replace(r"^[0-9:]+[.,]([0-9]+).*|^.*", r"\1", n=1, regex=True)
        fractions = ("0." + digits).to_numpy(dtype=object).astype(float)
        clocks = clocks.str.replace(r"[.,][0-9]+", "", regex=True)
    at, clocks = clocks.factorize()
    days, clocks = (
        part.str.lower().str.replace(SPACES, " ", regex=True).tolist() for part in (days, clocks)
    )
    seconds, offsets = np.array([parse_clock(clock) for clock in clocks]).reshape(-1, 2).T
    parsed = pd.DataFrame(map(parse_day, days), columns=["year", "first", "second", "mark"])
    return Dates(codes, parsed, seconds[at] + fractions, offsets[~np.isnan(offsets)])


def wall_clock(dates: pd.Series) -> tuple[pd.Series, np.ndarray]:
    """Typed dates as the clock on the wall showed them, and their zone's hours from UTC."""
    local, offsets = dates.dt.tz_localize(None), np.empty(0)
    if dates.dt.tz is not None:
        offsets = (local - dates.dt.tz_convert(None)).dropna().dt.total_seconds().to_numpy() / 3600
    return local.astype("datetime64[us]"), offsets


def read_dates(
    cells: pd.Series,
    order: str = "dmy",
    marks: str = "",
    last_year: int = 2050,
    offset: float | None = None,
    missing: tuple[str, ...] = (),
    garbled: bool = False,
) -> pd.Series:
    """Dates, however this table spells them. The arguments tell what the first table held."""
    if isinstance(cells.dtype, pd.DatetimeTZDtype) or cells.dtype.name.startswith("datetime64"):
        dates, offsets = wall_clock(cells)
    elif cells.empty:
        return cells.astype("datetime64[us]")
    else:
        text = to_text(cells)
        parsed = parse_dates(text)
        # Dates written with points put the day first everywhere.
        usual = order if parsed.marks() == marks else "dmy" if parsed.marks() == "." else None
        if not (chosen := parsed.proven_order() or usual):
            raise ValueError(
                f"In column {cells.name!r}, the dates may put the day or the month first. "
                "Write them as 2024-01-31, or give `featurelift predict` --dates."
            )
        dates = pd.Series(parsed.read(chosen, last_year), cells.index, name=cells.name)
        offsets = parsed.offsets
        check_read(text, dates, "dates", missing, garbled)
    if offset is not None and (np.abs(offsets - offset) > 1).any():
        raise ValueError(
            f"Column {cells.name!r} was in UTC{offset:+g}, and is in another zone now."
        )
    return dates


def date_part(dates: pd.Series, part: str) -> pd.Series:
    """The year, month, day, weekday (Monday is 0) or hour."""
    return getattr(dates.dt, part.replace("weekday", "day_of_week")).astype("float64")
