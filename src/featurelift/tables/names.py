"""Column names: tidied, split into words, and matched to those that users type."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

import pandas as pd

from featurelift.errors import FeatureliftError
from featurelift.tables.columns import unique_names

_WORD = re.compile(r"[A-ZА-ЯЁ]?[a-zа-яё]+|[A-ZА-ЯЁ]+(?![a-zа-яё])|[№#]")


def to_names(header: Iterable[object]) -> list[str]:
    """Trim column names. Blank and repeated ones are named as pandas.read_csv names them."""
    given = [unicodedata.normalize("NFC", str(name)) for name in header]
    given = [re.sub(r"^\s+|\s+(?=(\.\d+)?$)", "", name) for name in given]
    return unique_names([name or f"Unnamed: {place}" for place, name in enumerate(given)])


def words_of(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name)] or [""]


def pick_columns(df: pd.DataFrame, names: list[str], trimmed: bool = False) -> pd.DataFrame:
    """These columns of df, wherever they stand and whatever their letter case or stray spaces."""
    given = to_names(df.columns) if trimmed else unique_names([str(name) for name in df.columns])
    places = {name: place for place, name in enumerate(given)}
    spare: dict[str, list[int]] = {}
    for name in places.keys() - set(names):
        spare.setdefault(fold(name), []).append(places[name])
    for name in names:
        if name not in places:
            if len(alike := spare.pop(fold(name), [])) != 1:
                raise ValueError(f"The table has no column {name!r}.")
            places[name] = alike[0]
    return df.iloc[:, [places[name] for name in names]].set_axis(names, axis="columns")


def fold(name: object) -> str:
    return " ".join(unicodedata.normalize("NFC", str(name)).casefold().split())


def find_column(wanted: object, names: Iterable[str]) -> str:
    """The column called `wanted`, whatever its letter case or stray spaces."""
    names = list(names)
    if str(wanted) in names:
        return str(wanted)
    matches = [name for name in names if fold(name) == fold(wanted)]
    if len(matches) == 1:
        return matches[0]
    if matches:
        spellings = " or ".join(map(repr, matches))
        raise FeatureliftError(f"Column {wanted!r} could be {spellings}. Type one exactly.")
    folded = {fold(name): name for name in names}
    if nearest := difflib.get_close_matches(fold(wanted), folded, n=1, cutoff=0.5):
        raise FeatureliftError(f"No column {wanted!r}. Did you mean {folded[nearest[0]]!r}?")
    shown = [repr(name[:40]) for name in names]
    if len(shown) > 8:
        shown[5:-3] = ["..."]
    raise FeatureliftError(
        f"No column {wanted!r} among {', '.join(shown)}. "
        "If these are not the column names, give --header-row or --separator."
    )
