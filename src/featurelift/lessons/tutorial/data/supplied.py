"""Reads the article's two tables from files that the user supplies."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from featurelift.errors import FeatureliftError
from featurelift.lessons.tutorial.data.geometry import as_csv
from featurelift.tables import find_column, read_table

_FEATURES = ["features_1", "features_2", "features_3"]
_FEWEST_PER_CLASS = 50
_MOST_ROWS = 50_000  # every row is drawn, and goes to the browser for the exercises


def read_supplied(paths: Iterable[Path]) -> dict[str, bytes]:
    """Both tables as clean CSV, by file name."""
    tables = {}
    for path in paths:
        try:
            tables[path.name] = as_csv(_checked(read_table(path, target="label").frame))
        except FeatureliftError as error:
            raise FeatureliftError(f"{path}: {error}") from None
    return tables


def _checked(frame: pd.DataFrame) -> pd.DataFrame:
    if len(frame) > _MOST_ROWS:
        raise FeatureliftError(f"The article takes at most {_MOST_ROWS:,} rows.")
    table = pd.DataFrame({name: frame[find_column(name, frame)] for name in [*_FEATURES, "label"]})
    for name in _FEATURES:
        unusable = pd.to_numeric(table[name], errors="coerce").isna()
        if unusable.any() or table[name].dtype.kind not in "if":
            raise FeatureliftError(f"{name} has no number in data row {unusable.argmax() + 1}.")
        if table[name].nunique() == 1:
            raise FeatureliftError(f"{name} holds one value throughout.")
    table["label"] = table["label"].astype(str).str.upper()
    if (unknown := ~table["label"].isin(["A", "B"])).any():
        raise FeatureliftError(f"label is neither A nor B in data row {unknown.argmax() + 1}.")
    if min(table["label"].eq(label).sum() for label in "AB") < _FEWEST_PER_CLASS:
        raise FeatureliftError(f"Classes A and B each need at least {_FEWEST_PER_CLASS} rows.")
    return table
