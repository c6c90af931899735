"""Whether a column holds numbers, and how they are written."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from featurelift.errors import FeatureliftError
from featurelift.tables.columns import finite
from featurelift.tables.kinds.evidence import Habits, leftovers
from featurelift.tables.numerals import Numerals, parse_numerals
from featurelift.tables.schema import Number

_FEW_VALUES = 10


def describe_numbers(values: np.ndarray) -> Number:
    """`values` are finite or NaN."""
    sizes = np.abs(values)
    sizes[sizes == 0] = np.nan
    ends = np.array([np.fmin.reduce(sizes), np.fmax.reduce(sizes)]).clip(1e-300, 1e300)
    if np.isnan(ends[0]):
        return Number()
    low, high = np.floor(np.log10(ends[0])), np.ceil(np.log10(ends[1]))
    whole = not any((part > np.floor(part)).any() for part in (sizes[:100], sizes))
    return Number(whole=whole, size=(float(f"1e{low:.0f}"), float(f"1e{high:.0f}")))


def typed_numbers(column: pd.Series) -> tuple[pd.Series, Number]:
    """Whole numbers without gaps are integers, so that 12 and 12.0 give the same table."""
    values = finite(column.to_numpy(float, na_value=np.nan))
    described = describe_numbers(values)
    if column.dtype.kind == "i" and not column.hasnans:
        return column.astype("int64"), described
    exact = described.whole and described.size[1] <= 1e15 and not np.isnan(values).any()
    return pd.Series(values.astype("int64") if exact else values, copy=False), described


def plain_numbers(
    cells: pd.Series, sample: pd.Series, habits: Habits
) -> tuple[pd.Series, Number] | None:
    """Bare numbers with one decimal mark. This is the common case, and the fast one."""
    sample, mark = sample.iloc[:200], "."
    if not sample.str.fullmatch(r"[-+]?[0-9]*[.,]?[0-9]*([eE][-+]?[0-9]+)?").all():
        return None
    if has_marks := sample.str.contains("[.,]").any():
        mark = "," if sample.str.contains(",").any() else "."
        proofs = sample[~sample.str.fullmatch(r"[-+]?[1-9][0-9]?[0-9]?[.,][0-9]{3}")]
        if habits.decimal != mark and not proofs.str.contains(mark, regex=False).any():
            return None
    if mark == ",":
        if cells.str.contains(".", regex=False).any():
            return None
        cells = cells.str.replace(",", ".")
    try:
        values = pa.array(cells.mask(cells == "")).cast(pa.float64() if has_marks else pa.int64())
    except pa.ArrowInvalid:
        return None
    typed, described = typed_numbers(pd.Series(values.to_numpy(zero_copy_only=False), copy=False))
    return typed, replace(described, decimal=mark)


def written_numbers(
    cells: pd.Series, sample: pd.Series, habits: Habits
) -> tuple[pd.Series, Number] | None:
    if not sample.str.contains(r"[0-9０-９]").any():
        return None
    tried = parse_numerals(sample)
    units = Counter(tried.units[np.isfinite(tried.values)])
    if units.total() <= 0.02 * len(sample):
        return None
    unit = units.most_common(1)[0][0]
    if not unit and len(signs := units.keys() - {""}) == 1 and not min(signs).isalpha():
        unit = min(signs)  # A currency or per cent sign that only some cells have.
    values = pd.Series(tried.read(".", unit, whole=False))
    if _names_levels(sample, values):
        return None
    if len(sample) > 100 and values.count() < len(sample) / 2 and leftovers(sample, values) is None:
        return None

    numerals = parse_numerals(cells)
    mark = habits.decimal or _decimal_mark(numerals, habits)
    whole = describe_numbers(numerals.read(mark or ".", unit, whole=False)).whole
    values, described = typed_numbers(pd.Series(numerals.read(mark or ".", unit, whole)))
    if (rest := leftovers(cells, values)) is None:
        return None
    if mark is None:
        raise FeatureliftError(
            f"In column {cells.name!r}, {cells[numerals.doubt != ''].iloc[0]} may hold decimals "
            "or thousands. Give --decimal comma or --decimal point."
        )
    other = "." if mark == "," else ","
    thousands = other if (numerals.doubt == other).any() else ""
    return values, replace(described, decimal=mark, thousands=thousands, unit=unit, **rest)


def _names_levels(sample: pd.Series, values: pd.Series) -> bool:
    """Among a few values, `3+` and `4G` are names, not amounts."""
    named = sample.str.contains(
        r"^[0-9]+(?:\+|[A-Z]+| [^ ]+ [^ ]+)$|^[<>≤≥]|^[a-zA-Zа-яА-Я ]+ [0-9]+$"
    )
    return bool(values.nunique() <= _FEW_VALUES and (named & values.notna().to_numpy()).any())


def _decimal_mark(numerals: Numerals, habits: Habits) -> str | None:
    doubtful = numerals.doubt[numerals.doubt != ""]
    if (proven := numerals.proven_mark()) or not len(doubtful):
        return proven or "."
    mark = str(doubtful[0])
    # Whoever writes three decimals on every 8.975 does not write a bare 224.
    if len(doubtful) >= 20 and (np.abs(numerals.values[numerals.doubt == ""]) >= 100).any():
        return "." if mark == "," else ","
    if len(habits.proven_marks) == 1:
        return min(habits.proven_marks)
    return "." if mark == "." and not habits.semicolons else None
