"""Numbers as people write them: `1 234,5`, `(12.50)`, `$3,002`, `6kg`, `>20`."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd

from featurelift.tables.cells import SPACES, check_read, to_text

DIGITS = r"[.,]?[0-9]+(?:[ '’.,][0-9]+)*(?:e[-+]?[0-9]+)?"
CURRENCY = r"[a-z]{0,2}[$€£¥₽₹₴₸₩₺]|(?:usd|eur|gbp|rub|rur|chf|jpy|cny|inr|cad|aud|kzt|uah|rs)\.?"
ABOVE = r">|over|above|more than|более|больше|свыше|старше"
BELOW = r"<|under|below|less than|менее|меньше|младше"
DRESS = re.compile(
    rf"(?:(?P<above>{ABOVE})|(?P<below>{BELOW})|[<>]=|[≤≥]|от|до|up to)? ?"
    rf"(?P<before>[-+(]? ?(?P<currency>{CURRENCY})? ?[-+(]?) ?#(?P<after>[-+)]?) ?"
    r"(?P<unit>(?:[^\W\d]|[%$€£¥₽₹₴₸₩₺°./]){0,10}?[23]?) ?(?P<end>[-+)]?)"
    r"(?: ?(?:or|and|и|или) (?:more|less|over|above|более|больше|менее|меньше|старше))?"
)
SAME_UNIT = {
    **dict.fromkeys(["р", "руб", "рубль", "рубля", "рублей", "rub", "rur"], "₽"),
    **dict(zip(["usd", "us$", "eur", "gbp", "inr", "rs"], "$$€£₹₹", strict=True)),
    **dict.fromkeys(["дня", "дней"], "день"),
    "лет": "год",
}


class Numerals(NamedTuple):
    """What each cell says by itself. `1,234` is in doubt: either decimal mark explains it."""

    values: np.ndarray  # with a doubtful mark taken as the decimal one
    by_point: np.ndarray  # whether the cell makes sense with a decimal point
    by_comma: np.ndarray
    doubt: np.ndarray  # the doubtful mark, or ""
    units: np.ndarray
    beyond: np.ndarray  # 1 for ">20", -1 for "<20"

    def proven_mark(self) -> str | None:
        points, commas = (
            (self.by_point > self.by_comma).sum(),
            (self.by_comma > self.by_point).sum(),
        )
        return ("," if commas > 0.02 * points else ".") if points or commas else None

    def read(self, decimal: str, unit: str, whole: bool) -> np.ndarray:
        thousands = (self.doubt != "") & (self.doubt != decimal)
        values = self.values + self.beyond * whole
        values[thousands] = np.round(self.values[thousands] * 1000) + self.beyond[thousands] * whole
        return np.asarray(np.where((self.units == "") | (self.units == unit), values, np.nan))


def undress(shape: str) -> tuple[float, str, int]:
    """The sign, unit and bound that stand around a number, which `#` replaces in `shape`."""
    found = DRESS.fullmatch(shape)
    signs = re.sub(r"[^-()]", "", found["before"] + found["after"] + found["end"]) if found else "?"
    if not found or signs not in ("", "-", "()"):
        return np.nan, "", 0
    unit = (found["currency"] or found["unit"]).strip(".")
    unit = SAME_UNIT.get(unit, re.sub(r"(?<=\w\w)(s|а|ы|ов|ев)$", "", unit))
    return -1 if signs else 1, unit, bool(found["above"]) - bool(found["below"])


def parse_numerals(text: pd.Series) -> Numerals:
    signs, beyond = np.ones(len(text)), np.zeros(len(text))
    units = np.full(len(text), "", dtype=object)
    dressed = ~text.str.fullmatch(r"-?[0-9][0-9 .,]*[0-9]|[0-9]?").to_numpy(bool)
    if dressed.any():
        cells = text[dressed].str.lower().str.replace(SPACES, " ", regex=True)
        if cells.str.contains("[０-９]").any():
            cells = cells.str.normalize("NFKC")
        cells = cells.replace({"true": "1", "false": "0"}).str.replace("[−–]", "-", regex=True)
        cells = cells.str.replace(r"^'|([a-zа-я])\.([0-9])", r"\1 \2", regex=True).str.strip()
        # However many the cells, few shapes are left once the digits are out.
        codes, shapes = cells.str.replace(DIGITS, "#", n=1, regex=True).factorize()
        found = zip(*map(undress, shapes), strict=True)
        for array, by_shape in zip((signs, units, beyond), found, strict=True):
            array[dressed] = np.array(by_shape, dtype=array.dtype)[codes]
        text = text.copy()
        text[dressed] = cells.str.replace(f"^[^0-9]*?({DIGITS}).*", r"\1", regex=True).array

    def fits(decimal: str, other: str) -> np.ndarray:
        grouped = rf"[1-9][0-9]?[0-9]?([ '’{other}][0-9]{{2,3}})*[ '’{other}][0-9]{{3}}"
        number = rf"-?(([0-9]+|{grouped})([{decimal}][0-9]+)?|[{decimal}][0-9]+)(e[-+]?[0-9]+)?"
        return np.asarray(text.str.fullmatch(number) & ~np.isnan(signs), dtype=bool)

    by_point, by_comma = fits(".", ","), fits(",", ".")
    doubt = np.full(len(text), "", dtype="U1")
    if (both := by_point & by_comma).any():
        for mark in ".,":
            doubt[both & text.str.contains(mark, regex=False).to_numpy(bool)] = mark
    comma = by_comma & (~by_point | (doubt == ","))
    values = np.full(len(text), np.nan)
    for rows, grouping in ((comma, "."), (by_point & ~comma, ",")):
        bare = text[rows].str.replace(f"[ '’{grouping}]", "", regex=True).str.replace(",", ".")
        values[rows] = bare.to_numpy(dtype=object).astype(float)
    values = np.where(np.isfinite(values), values * signs, np.nan)
    return Numerals(values, by_point, by_comma, doubt, units, beyond)


def read_numbers(
    cells: pd.Series,
    decimal: str = ".",
    thousands: str = "",
    unit: str = "",
    whole: bool = False,
    size: tuple[float, float] = (0, 1e300),
    missing: tuple[str, ...] = (),
    garbled: bool = False,
) -> pd.Series:
    """Floats, however this table spells them. The arguments tell what the first table held."""
    name, cells = cells.name, cells.infer_objects()
    if cells.dtype.kind in "mM":
        raise ValueError(f"Column {name!r} held numbers, and now holds dates or durations.")
    if cells.dtype.kind in "biuf":
        values, found = cells.to_numpy(float, na_value=np.nan), ""
        values = np.where(np.isfinite(values), values, np.nan)
        if whole and size[1] > 1000 and were_thousands(values):
            raise ValueError(
                f"Column {name!r} held whole numbers, and now has three decimals. "
                "Were the points between thousands read as decimal points?"
            )
    else:
        text = to_text(cells)
        numerals = parse_numerals(text)
        mark = numerals.proven_mark() or likely_mark(numerals, decimal, thousands, whole, size)
        if mark is None:
            example = text[numerals.doubt != ""].iloc[0]
            raise ValueError(f"In column {name!r}, {example!r} may hold decimals or thousands.")
        found = max(set(numerals.units), key=lambda other: (other == unit != "", other), default="")
        values = numerals.read(mark, unit or found, whole)
        if not unit and found and (numerals.units == found).sum() < np.isfinite(values).sum() / 2:
            values, found = numerals.read(mark, "", whole), ""
        check_read(
            text, pd.Series(values), f"numbers in {unit}" if unit else "numbers", missing, garbled
        )
    if found == "%" != unit and size[1] <= 1:
        values = values / 100
    elif unit == "%" != found and 0 < np.nanmax(np.abs(values), initial=0) <= 1 < size[1]:
        raise ValueError(
            f"Column {name!r} held percentages such as 15%, and now seems to hold fractions such "
            "as 0.15. Multiply them by 100, or write the sign."
        )
    return pd.Series(values, cells.index, name=name)


def likely_mark(
    numerals: Numerals, decimal: str, thousands: str, whole: bool, size: tuple[float, float]
) -> str | None:
    """The decimal mark that gives numbers like the first table's, or else spells them as it did."""
    doubtful = set(numerals.doubt[numerals.doubt != ""])
    if not doubtful:
        return decimal

    def usual(mark: str) -> bool:
        values = np.abs(numerals.read(mark, "", False)[numerals.doubt != ""])
        return bool(size[0] <= np.median(values) <= size[1] and not (whole and (values % 1).any()))

    numerals = numerals._replace(units=np.full(len(numerals.units), ""))
    if len(fitting := [mark for mark in ".," if usual(mark)]) == 1:
        return fitting[0]
    return decimal if doubtful <= {decimal, thousands} else None


def were_thousands(values: np.ndarray) -> bool:
    """pandas reads 8.975 as a fraction, also where it was meant as 8975."""
    fractions = np.abs(values[values != np.round(values)])
    fractions = fractions[~np.isnan(fractions)]
    return bool(
        len(fractions)
        and 1 <= fractions.min() <= np.nanmax(np.abs(values)) < 1000
        and (fractions == fractions.round(3)).all()
        and (fractions != fractions.round(2)).any()
    )
