"""Turn the target column into classes, or say why it cannot be."""

import numpy as np
import pandas as pd

from featurelift.arrays import Ints
from featurelift.errors import FeatureliftError
from featurelift.tables import Finding
from featurelift.tables.cells import to_text
from featurelift.tables.limits import MIN_CELL
from featurelift.tables.numerals import parse_numerals

MIN_ROWS = 20
MAX_CLASSES = 100
MAX_NUMERIC_CLASSES = 30
SMALL_CLASS = 10
UNNAMED = "(small class {})"


def read_classes(name: str, column: pd.Series) -> tuple[Ints, list[str], list[Finding]]:
    """Each row's class (-1 for a row to leave out) and the classes' names, commonest first."""
    codes, values = column.factorize(sort=True)
    if (numbers := _as_numbers(pd.Series(values))) is not None:
        _refuse_continuous(name, numbers, rows=int((codes >= 0).sum()))
        merged, values = numbers.factorize(sort=True)  # "1" and "1.0" are one class
        codes = np.append(merged, -1)[codes]
    counts = np.bincount(codes[codes >= 0], minlength=len(values))
    rows = int(counts.sum())
    if not rows:
        raise FeatureliftError(f"Column {name!r} is empty, so there is nothing to predict.")
    if rows < MIN_ROWS:
        raise FeatureliftError(
            f"Too few rows: {rows} have a class in {name!r}, and a study needs {MIN_ROWS}."
        )
    if len(values) > min(MAX_CLASSES, rows / 2):
        raise FeatureliftError(
            f"Column {name!r} has {len(values):,} different values in {rows:,} rows: too many "
            f"for classes (the limit is {min(MAX_CLASSES, rows // 2)}). Is it the right --target?"
        )
    # A class of one row cannot be both learned and tested.
    order = [code for code in np.argsort(-counts, kind="stable") if counts[code] > 1]
    if len(order) < 2:
        aside = " with more than one row" if len(values) > 1 else ""
        raise FeatureliftError(f"Column {name!r} has only one class{aside}; a study needs two.")
    rank = np.full(len(values) + 1, -1)
    rank[order] = range(len(order))
    tallies = {
        "missing-target": len(column) - rows,
        "lone-class": len(values) - len(order),
        "small-class": int((counts[order] < SMALL_CLASS).sum()),
    }
    findings = [Finding(code, name, count) for code, count in tallies.items() if count]
    # A class of a few rows may point to a person, as a remark typed into the column does.
    names = [_label(values[code]) for code in order if counts[code] >= MIN_CELL]
    names += [UNNAMED.format(number) for number in range(1, len(order) - len(names) + 1)]
    return rank[codes], names, findings


def is_imbalanced(y: Ints) -> bool:
    """Whether one class has three times the rows of another, a few strays aside."""
    counts = np.sort(np.bincount(y))[::-1]
    sizeable = counts[: max(2, int((counts >= SMALL_CLASS).sum()))]
    return bool(sizeable[0] >= 3 * sizeable[-1])


def _as_numbers(values: pd.Series) -> pd.Series | None:
    if values.dtype.kind in "if":
        return values
    text = to_text(values)
    # "<5", "01" and "2nd" are the names of classes.
    if values.dtype.kind == "M" or not text.str.fullmatch(r"-?(0|[1-9][0-9 ]*)([.,][0-9]+)*").all():
        return None
    numbers = pd.Series(parse_numerals(text).values)
    return None if numbers.hasnans else numbers


def _refuse_continuous(name: str, numbers: pd.Series, rows: int) -> None:
    distinct = numbers.nunique()
    whole = (numbers % 1 == 0).all()
    if distinct > MAX_NUMERIC_CLASSES or (distinct > 10 and (not whole or rows < 5 * distinct)):
        raise FeatureliftError(
            f"Column {name!r} looks continuous ({distinct:,} different numbers), and the study "
            "is for classes. Cut it into ranges, or choose another --target."
        )


def _label(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
