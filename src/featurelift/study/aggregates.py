"""Counts for the pictures. A dot for each row would publish the rows, so pictures show cells."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from featurelift.arrays import Floats, Ints
from featurelift.tables.limits import MIN_CELL

SHOWN_CLASSES = 8  # the last stands for all the rest
_SHOWN_CATEGORIES = 7
_LISTED_CLASSES = 12
_PROFILE_BINS = 14


@dataclass(frozen=True)
class Axis:
    """A column in bins. Categories have `labels`, where None stands for all the others."""

    name: str
    centres: Floats
    labels: list[str | None] | None = None


@dataclass(frozen=True)
class Grid:
    x: Axis
    y: Axis
    counts: NDArray[np.int64]  # [bin of x, bin of y, class]


@dataclass(frozen=True)
class Profile:
    x: Axis
    counts: NDArray[np.int64]  # [bin of x, class]


def grid(first: pd.Series, second: pd.Series, y: Ints) -> Grid | None:
    bins = int(np.clip(np.sqrt(len(y) / 8), 3, 14))
    (x_axis, across), (y_axis, up) = _even_bins(first, bins), _even_bins(second, bins)
    counts = _count([across, up], [x_axis, y_axis], y)
    return Grid(x_axis, y_axis, counts) if counts.any() else None


def profile(column: pd.Series, y: Ints) -> Profile | None:
    """The classes along one column, in bins of about equal size."""
    axis, codes = _equal_bins(column) if column.dtype.kind in "if" else _categories(column)
    counts = _count([codes], [axis], y)
    return Profile(axis, counts) if counts.any() else None


def _count(codes: list[Ints], axes: list[Axis], y: Ints) -> NDArray[np.int64]:
    shown = np.minimum(y, SHOWN_CLASSES - 1)
    counts = np.zeros([*(len(axis.centres) for axis in axes), shown.max() + 1], dtype=np.int64)
    inside = np.min(codes, axis=0) >= 0
    np.add.at(counts, tuple(index[inside] for index in [*codes, shown]), 1)
    counts[counts.sum(axis=-1) < MIN_CELL] = 0
    return counts


def _categories(column: pd.Series) -> tuple[Axis, Ints]:
    counts = column.value_counts()
    common = sorted(counts[counts >= MIN_CELL].index[:_SHOWN_CATEGORIES])
    codes = pd.Index(common, dtype=object).get_indexer(column)
    labels = [*common, None] if (codes < 0).any() else common
    axis = Axis(str(column.name), np.arange(len(labels), dtype=float), labels)
    return axis, np.where(codes < 0, len(common), codes)


def _even_bins(column: pd.Series, bins: int) -> tuple[Axis, Ints]:
    """Bins of one width over the bulk of the values; -1 for the missing and the far out."""
    if column.dtype.kind not in "if":
        return _categories(column)
    values = column.to_numpy(dtype=float)
    counts = column.value_counts()
    common = np.sort(counts.index[counts >= MIN_CELL].to_numpy(dtype=float))
    if len(common) <= max(bins, 10) and counts[counts >= MIN_CELL].sum() >= 0.97 * counts.sum():
        return Axis(str(column.name), common), pd.Index(common).get_indexer(values)
    low, high = np.nanquantile(values, [0.02, 0.98], method="nearest")
    if len(values) < 100:
        low, high = np.nanquantile(values, [0.05, 0.95], method="nearest")
    width = float(f"{(high - low) / bins:.1e}") or 1.0
    width = np.ceil(width) if (counts.index % 1 == 0).all() else width
    steps = np.arange(np.round(low / width), np.round(high / width) + 1)
    values = values.clip(low - 2 * width, high + 2 * width)
    codes = pd.Index(np.unique(steps)).get_indexer(np.floor(values / width + 0.5))
    return Axis(str(column.name), np.unique(steps) * width), codes


def _equal_bins(column: pd.Series) -> tuple[Axis, Ints]:
    values = column.dropna()
    counts = values.value_counts()
    bins = int(np.clip(len(values) // 20, 3, _PROFILE_BINS))
    key = values
    if len(counts) > bins:
        # A hinge is zero on most rows: that value gets a bin, and the rest share the others.
        heavy = values.isin(counts.index[counts > len(values) / 4])
        bins = int(np.clip((~heavy).sum() // 15, 1, bins))
        key = np.ceil(values[~heavy].rank(pct=True) * bins).reindex(values.index, fill_value=0)
        cuts = np.unique(values[heavy])
        key = key + (bins + 1) * np.searchsorted(cuts, values)
    centres = values.groupby(key).transform("median").reindex(column.index)
    if spread := centres.max() - centres.min():
        # Rounding joins bins that would overlap in the picture, and blurs each median's own row.
        unit = 10.0 ** np.floor(np.log10(spread) - 1.5)
        centres = (centres / unit).round() * unit
    codes, distinct = centres.factorize(sort=True)
    return Axis(str(column.name), distinct.to_numpy(dtype=float)), codes


@dataclass(frozen=True)
class ConfusionRow:
    """`wrong` counts predictions of a class that has no column, and is not the true one."""

    named: list[int]
    right: int
    wrong: int

    @property
    def rows(self) -> int:
        return sum(self.named) + self.right + self.wrong


def confusion_rows(confusion: list[list[int]]) -> list[ConfusionRow]:
    """A row for each class, or past twelve for the commonest eleven and one for all the rest."""
    counts = np.array(confusion)
    named = len(counts) if len(counts) <= _LISTED_CLASSES else _LISTED_CLASSES - 1
    rows = [ConfusionRow(row[:named].tolist(), 0, int(row[named:].sum())) for row in counts[:named]]
    if len(rest := counts[named:]):
        right = int(np.trace(rest[:, named:]))
        wrong = int(rest[:, named:].sum()) - right
        rows.append(ConfusionRow(rest[:, :named].sum(axis=0).tolist(), right, wrong))
    return rows
