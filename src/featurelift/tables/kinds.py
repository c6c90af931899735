"""Decide whether a column of text holds numbers, dates or words, and convert it."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import product

import numpy as np
import pandas as pd
import pyarrow as pa

from featurelift.errors import FeatureliftError
from featurelift.tables.cells import to_date, to_key, to_number
from featurelift.tables.records import Column, Finding

_SAMPLE = 2_000
_SPACES = " \u00a0\u2009\u202f"
_NO_NUMBER = r"|[-–—.]+|none|нет данных|[-+]?(inf|infinity|∞)"
_UNIT = re.compile(
    r"-?([$€£¥₽])\s?[-\d][\d\s.,]*"
    r"|[-+]?[\d\s.,]*\d(\s?[%$€£¥₽°]\D{0,2}|\s[^\d\s]\D{0,7})"
)
_DATE = (
    r"(\d{1,4}[-./ ]\w{1,9}[-./ ]\d{1,4}|\w{3,9} \d\d?,? \d{4})([ T]\d.*)?"
    r"|(19|20)\d\d-[01]\d"
)
_TIMES = ["", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p"]
_NAMED_MONTHS = ["%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%d-%b-%y", "%b %d, %Y", "%B %d, %Y"]


def sample_of(cells: pd.Series) -> pd.Series:
    """Filled cells from all over the column."""
    filled = cells[cells.fillna("") != ""]
    return filled.iloc[:: len(filled) // _SAMPLE + 1]


def decimal_marks(samples: Iterable[pd.Series]) -> set[str]:
    """The marks that some column uses in a way that only a decimal mark can be used."""
    cells = pd.concat([sample.iloc[:200] for sample in samples] or [pd.Series(dtype="str")])
    return {mark for mark in ".," if _count_decimals(cells, mark)}


def _count_decimals(cells: pd.Series, mark: str) -> int:
    other = "." if mark == "," else ","
    decimal = cells.str.fullmatch(rf"[-+−]?[\d{_SPACES}{other}]*[{mark}]\d+([eE][-+]?\d+)?")
    return int((decimal & ~_may_be_thousands(cells, mark)).sum())


def _may_be_thousands(cells: pd.Series, mark: str) -> pd.Series:
    return cells.str.fullmatch(rf"[-+−]?[1-9]\d?\d?[{mark}]\d\d\d")


def plain_numbers(cells: pd.Series) -> pd.Series | None:
    """The column as numbers if it holds nothing else. This is the common case, and the fast one."""
    text = pa.array(cells.mask(cells == ""))
    for kind in (pa.int64(), pa.float64()):
        try:
            text[:50].cast(kind)  # A cast that fails is slow, so most are tried on a few cells.
            return pd.Series(text.cast(kind).to_numpy(zero_copy_only=False))
        except pa.ArrowInvalid:
            continue
    return None


def as_numbers(
    name: str, cells: pd.Series, marks: set[str], decimal: str | None
) -> tuple[pd.Series, Column, list[Finding]] | None:
    """`marks` are the decimal marks seen in the whole table; `decimal` is the user's word."""
    sample = sample_of(cells)
    if sample.str.contains(r"\d").sum() <= 0.02 * len(sample):
        return None
    units = Counter(m[1] or m[2] for cell in sample.iloc[:200] if (m := _UNIT.fullmatch(cell)))
    unit, uses = units.most_common(1)[0] if units else ("", 0)
    unit = unit.strip() if uses > min(len(sample), 200) / 2 else ""
    bare = sample.str.replace(unit, "").str.strip() if unit else sample
    mark = decimal or _decimal_mark(bare, marks)
    if not _mostly_numbers(sample, to_number(sample, mark or ".", unit)):
        return None
    if mark is None:
        example = bare[_may_be_thousands(bare, ",")].iloc[0]
        raise FeatureliftError(
            f"In column {name!r}, the comma in {example} may mark decimals or thousands. "
            "Give --decimal comma or --decimal point."
        )
    numbers = to_number(cells, mark, unit)
    if (unread := numbers.isna() & (cells != "")).any():
        numbers[unread] = to_number(cells[unread].str.normalize("NFKC"), mark, unit)
    return numbers, Column("number", mark, unit), _unread(name, cells, numbers)


def _decimal_mark(cells: pd.Series, marks: set[str]) -> str | None:
    points, commas = (_count_decimals(cells, mark) for mark in ".,")
    if points or commas:
        return "," if commas > 0.02 * points else "."
    for grouping, mark in (",.", ".,"):
        if cells.str.fullmatch(rf"-?\d+([{grouping}]\d\d\d){{2,}}").any():
            return mark
    if len(marks) == 1:
        return next(iter(marks))
    return None if _may_be_thousands(cells, ",").any() else "."


def _mostly_numbers(cells: pd.Series, numbers: pd.Series) -> bool:
    """Stray words do not make numbers into categories, but 2, 3, 4, "5 or more" are categories."""
    words = to_key(cells[numbers.isna()]).dropna()
    words = words[~words.str.fullmatch(_NO_NUMBER)]
    share = len(words) / max(len(words) + numbers.count(), 1)
    if numbers.count() <= 1:
        return False
    if len(words) <= 1 or share <= 0.02:
        return True
    if numbers.nunique() > 10:
        return bool(share <= 0.1 or words.nunique() <= 3)
    return bool(share <= 0.1 and not words.str.contains(r"\d").any())


def as_dates(
    name: str, cells: pd.Series, order: str | None
) -> tuple[pd.Series, Column, list[Finding]] | None:
    sample = sample_of(cells)
    if not sample.str.fullmatch(_DATE).any():
        return None
    sample = sample[to_key(sample).notna()]
    allowed = max(1, len(sample) // 10)
    if (~sample.str.fullmatch(_DATE)).sum() > allowed:
        return None
    codes, distinct = cells.factorize()
    readings = {}
    for choice in [order] if order else ["dmy", "mdy"]:
        formats, unread = _date_formats(sample, choice)
        if formats and unread <= allowed and formats not in readings:
            readings[formats] = to_date(pd.Series(distinct), formats)
    if not readings:
        return None
    (formats, dates), *others = sorted(readings.items(), key=lambda item: -item[1].count())
    # Dates written with points put the day first everywhere.
    if others and not any("%d.%m" in spelling for spelling in formats):
        rival = others[0][1]
        if rival.count() == dates.count() and not rival.equals(dates):
            raise FeatureliftError(
                f"In column {name!r}, {distinct[(dates.notna() & (rival != dates)).argmax()]} may "
                "put the day or the month first. Give --dates dmy or --dates mdy."
            )
    dates = dates.iloc[codes].reset_index(drop=True)
    return dates, Column("date", formats=formats), _unread(name, cells, dates)


def _date_formats(cells: pd.Series, order: str) -> tuple[tuple[str, ...], int]:
    """The formats that the cells are written in, and how many cells fit none."""
    parts = ["%d", "%m"] if order == "dmy" else ["%m", "%d"]
    days = [mark.join([*parts, year]) for year in ("%Y", "%y") for mark in "./-"]
    formats = []
    for spelling in ["ISO8601", *map("".join, product(days + _NAMED_MONTHS, _TIMES))]:
        if cells.empty:
            break
        if (read := to_date(cells, [spelling]).notna()).any():
            formats.append(spelling)
            cells = cells[~read]
    return tuple(formats), len(cells)


def as_text(name: str, cells: pd.Series) -> tuple[pd.Series, Column, list[Finding]]:
    """Spellings that differ only by case or spaces all become the commonest of them."""
    codes, distinct = cells.factorize()
    spellings = pd.DataFrame({"text": distinct.str.normalize("NFC"), "rows": np.bincount(codes)})
    spellings["key"] = to_key(spellings["text"])
    ranked = spellings.sort_values("rows", ascending=False, kind="stable")
    usual = ranked.groupby("key")["text"].transform("first").sort_index().astype("str")
    text = usual.iloc[codes].reset_index(drop=True)
    findings = _unread(name, cells, text)
    if respelled := int(spellings["rows"][usual.notna() & (usual != spellings["text"])].sum()):
        findings.append(Finding("merged-spellings", name, respelled))
    return text, Column("text"), findings


def _unread(name: str, cells: pd.Series, values: pd.Series) -> list[Finding]:
    count = int((values.isna() & (cells != "")).sum())
    return [Finding("unreadable-values", name, count)] if count else []
