"""Categories under the spellings that the first table gave them."""

import pandas as pd

from featurelift.tables.cells import to_key
from featurelift.tables.columns import labels


def number_key(text: pd.Series) -> pd.Series:
    """The number that a level spells, since loading a file makes `01`, `1` and `True` into 1.0."""
    keys = to_key(text).replace({"true": "1", "false": "0", "истина": "1", "ложь": "0"})
    numeric = keys.str.fullmatch(r"[-+]?[0-9]{1,15}([.,][0-9]+)?").fillna(False)
    return keys.where(numeric, "nan").str.replace(",", ".").astype(object).astype(float)


def read_levels(
    cells: pd.Series, levels: tuple[str, ...] = (), blank: str | None = None
) -> pd.Series:
    """Text. An unseen level stays as it is.

    `blank` is a level, such as "None", that pandas takes for a missing cell when it loads a file.
    """
    codes, distinct = labels(cells).factorize()
    given, known = pd.Series(distinct, dtype="string"), pd.Series(levels, dtype="string")
    found = given.where(given.isin(levels))
    if cells.dtype.kind in "iuf":
        numbers = number_key(known).dropna()
        if (alike := numbers[numbers.duplicated(keep=False)]).isin(number_key(given)).any():
            raise ValueError(
                f"Column {cells.name!r} has levels that differ only as text, such as "
                f"{known[alike.index[0]]!r}, and was loaded as numbers. Load it as text."
            )
    if found.hasnans:
        for key in (to_key, number_key):
            first = key(known).dropna().drop_duplicates()
            spellings = dict(zip(first, known[first.index], strict=True))
            found = found.fillna(key(given).map(spellings).astype("string"))
        found = found.fillna(given.where(to_key(given).notna()))
    text = pd.Series(found.array.take(codes, allow_fill=True), cells.index, name=cells.name)
    if blank and blank not in distinct and not isinstance(cells.dtype, pd.CategoricalDtype):
        text = text.mask(codes < 0, blank) if "" not in distinct else text
    return text
