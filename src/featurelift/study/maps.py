"""Where a formula of two columns acts. A dot for each row would publish the rows, so cells do."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from featurelift.arrays import Floats, Ints
from featurelift.tables.limits import MIN_CELL

_LEVELS = 7


@dataclass(frozen=True)
class Axis:
    """A column in bins. Categories have `labels`, where None stands for all the others."""

    name: str
    edges: Floats
    labels: list[str | None] | None = None


@dataclass(frozen=True)
class Map:
    x: Axis
    y: Axis
    effects: Floats  # [bin of x, bin of y]; NaN for a cell of too few rows


def effect_map(*columns: pd.Series, effect: Floats) -> Map | None:
    bins = int(np.clip(np.sqrt(len(effect) / 15), 3, 14))
    (x, across), (y, up) = (
        _bins(column, bins) if column.dtype.kind in "if" else _levels(column) for column in columns
    )
    inside, shape = (across >= 0) & (up >= 0), (len(x.edges) - 1, len(y.edges) - 1)
    cells = np.ravel_multi_index((across[inside], up[inside]), shape)
    rows, sums = (np.bincount(cells, each, np.prod(shape)) for each in (None, effect[inside]))
    means = np.where(rows >= MIN_CELL, sums / np.maximum(rows, 1), np.nan)
    # A rule about a few rows can hide between the cells, and a blank map would say it does nothing.
    shows = (rows >= MIN_CELL).sum() > 1 and np.nanmax(np.abs(means)) > 0.1 * np.abs(effect).max()
    return Map(x, y, means.reshape(shape)) if shows else None


def _levels(column: pd.Series) -> tuple[Axis, Ints]:
    counts = column.value_counts()
    common = sorted(counts[counts >= MIN_CELL].index[:_LEVELS])
    codes = pd.Index(common, dtype=object).get_indexer(column)
    labels = [*common, None] if (codes < 0).any() else common
    axis = Axis(str(column.name), np.arange(-0.5, len(labels), dtype=float), labels)
    return axis, np.where(codes < 0, len(common), codes)


def _bins(column: pd.Series, bins: int) -> tuple[Axis, Ints]:
    """Round bins of one width over the bulk of the values; -1 for the missing and the far out."""
    values = column.to_numpy(dtype=float)
    low, high = np.nanquantile(values, [0.005, 0.995] if len(values) > 1000 else [0.02, 0.98])
    whole = bool((column.dropna() % 1 == 0).all())
    rough = (high - low) / bins or 1.0
    steps = 10.0 ** np.floor(np.log10(rough)) * np.array([1, 2, 2.5, 5, 10])
    width = float(steps[steps >= rough * 0.8][0])
    width = np.ceil(width) if whole else width
    edges = (
        np.arange(np.floor(low / width), np.floor(high / width) + 2) * width
        - (whole and width == 1) / 2
    )
    codes = np.searchsorted(edges, values, side="right") - 1
    return Axis(str(column.name), edges), np.where(codes < len(edges) - 1, codes, -1)
