"""Dates as numbers that a model can use. features.py carries a copy of `date_part`."""

import pandas as pd

PARTS = ("year", "month", "day", "weekday", "hour")


def date_part(dates: pd.Series, part: str) -> pd.Series:
    """The year, month, day, weekday (Monday is 0) or hour."""
    return getattr(dates.dt, part.replace("weekday", "day_of_week")).astype("float64")
