"""Turn the target column into classes or numbers, or say why it cannot be."""

import numpy as np
import pandas as pd

from featurelift.arrays import Ints
from featurelift.errors import FeatureliftError
from featurelift.study.outcomes import SMALL_CLASS, Classes, Numbers, Outcome, sizeable_classes
from featurelift.tables import Finding
from featurelift.tables.cells import to_text
from featurelift.tables.limits import MIN_CELL
from featurelift.tables.names import fold
from featurelift.tables.numerals import parse_numerals
from featurelift.tables.strays import stray_rows

MIN_ROWS = 20
MAX_CLASSES = 100
MAX_NUMERIC_CLASSES = 30
UNNAMED = "(small class {})"
_YES = ("1", "yes", "true", "y", "да")


def read_outcome(
    name: str, frame: pd.DataFrame, task: str | None, positive: str | None
) -> tuple[Outcome, np.ndarray, list[Finding]]:
    """The outcome of the rows that are kept, and which rows those are."""
    if task not in (None, "classes", "numbers"):
        raise FeatureliftError(f"task must be 'classes' or 'numbers', not {task!r}.")
    column = frame[name]
    codes, values = column.factorize(sort=True)
    if (numbers := _as_numbers(pd.Series(values))) is not None:
        merged, values = numbers.factorize(sort=True)  # "1" and "1.0" are one class
        codes = np.append(merged, -1)[codes]
    if not (rows := int((codes >= 0).sum())):
        raise FeatureliftError(f"Column {name!r} is empty, so there is nothing to predict.")
    if rows < MIN_ROWS:
        raise FeatureliftError(
            f"Too few rows: {rows} have a value in {name!r}, and a study needs {MIN_ROWS}."
        )
    findings = [Finding("missing-target", name, len(column) - rows)] * (rows < len(column))
    if task != "numbers" and (task or numbers is None or not _is_continuous(values, rows)):
        classes, kept, about = _classes(name, codes, values, positive)
        return classes, kept, findings + about
    if numbers is None or len(values) < 2:
        raise FeatureliftError(f"Column {name!r} does not hold numbers that vary.")
    if positive is not None:
        raise FeatureliftError(f"--positive is for classes, and {name!r} holds numbers.")
    y = np.append(values.to_numpy(dtype=float), np.nan)[codes]
    stray = stray_rows(y, frame.drop(columns=name))
    kept = (codes >= 0) & ~stray
    findings += [Finding("stray-target", name, int(stray.sum()))] * bool(stray.any())
    return Numbers(y[kept]), kept, findings


def _is_continuous(values: pd.Index, rows: int) -> bool:
    whole = (values % 1 == 0).all()
    few = len(values) <= 10 or (whole and rows >= 5 * len(values))
    return len(values) > MAX_NUMERIC_CLASSES or not few


def _classes(
    name: str, codes: Ints, values: pd.Index, positive: str | None
) -> tuple[Classes, np.ndarray, list[Finding]]:
    counts = np.bincount(codes[codes >= 0], minlength=len(values))
    rows = int(counts.sum())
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
    y = rank[codes]
    tallies = {
        "lone-class": len(values) - len(order),
        "small-class": int((counts[order] < SMALL_CLASS).sum()),
    }
    findings = [Finding(code, name, count) for code, count in tallies.items() if count]
    # A class of a few rows may point to a person, as a remark typed into the column does.
    labels = [_label(values[code]) for code in order]
    names = labels[: int((counts >= MIN_CELL).sum())]
    names += [UNNAMED.format(number) for number in range(1, len(order) - len(names) + 1)]
    classes = Classes(y[y >= 0], tuple(names), _positive(labels, counts[order], positive))
    return classes, y >= 0, findings + [Finding("imbalanced", name)] * classes.is_imbalanced


def _positive(labels: list[str], counts: Ints, wanted: str | None) -> int:
    """The class asked for; else the one that means "yes"; else the rarest sizeable one."""
    folded = list(map(fold, labels))
    sizeable = sizeable_classes(counts)
    if wanted is None:
        meant = [place for place in range(2) if sizeable == 2 and folded[place] in _YES]
        return meant[0] if meant else sizeable - 1
    if (key := fold(_label(wanted))) not in folded:
        raise FeatureliftError(f"No class {wanted!r} among {', '.join(map(repr, labels[:12]))}.")
    return folded.index(key)


def _as_numbers(values: pd.Series) -> pd.Series | None:
    if values.dtype.kind in "if":
        return values
    text = to_text(values)
    # "<5", "01" and "2nd" are the names of classes.
    if values.dtype.kind == "M" or not text.str.fullmatch(r"-?(0|[1-9][0-9 ]*)([.,][0-9]+)*").all():
        return None
    numbers = pd.Series(parse_numerals(text).values)
    return None if numbers.hasnans else numbers


def _label(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
