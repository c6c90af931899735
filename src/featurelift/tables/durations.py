"""Durations and times of day, as seconds."""

import re

import numpy as np
import pandas as pd

from featurelift.tables.cells import check_read, to_text

# As Excel, Python and pandas write them: 26:30:00; 1 day, 2:30:00; 1 days 02:30:00.
DURATION = re.compile(r"(?:(-?\d+) days?,? \+?)?(-?)(\d+):([0-5]\d)(?::([0-5]\d(?:[.,]\d+)?))?")


def parse_duration(text: str) -> float:
    if found := DURATION.fullmatch(text):
        days, minus, hours, minutes, seconds = found.groups("0")
        clock = 3600 * int(hours) + 60 * int(minutes) + float(seconds.replace(",", "."))
        return 86_400 * int(days) + (-clock if minus else clock)
    if re.fullmatch(r"-?\d+ days|P(\d+D)?T(\d+H)?(\d+M)?([\d.]+S)?", text):
        return float(pd.to_timedelta([text], errors="coerce").total_seconds()[0])
    return np.nan


def parse_durations(text: pd.Series) -> pd.Series:
    codes, distinct = text.factorize()
    seconds = np.array([parse_duration(cell) for cell in distinct], dtype=float)
    return pd.Series(seconds[codes], text.index, name=text.name)


def read_durations(
    cells: pd.Series, missing: tuple[str, ...] = (), garbled: bool = False
) -> pd.Series:
    """Seconds. Bare numbers are refused: they could be in any unit."""
    if cells.dtype.kind == "m":
        return cells.dt.total_seconds().astype("float64")
    text = to_text(cells)
    seconds = parse_durations(text)
    check_read(text, seconds, "durations", missing, garbled)
    return seconds
