"""Which rows train and which rows test."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from featurelift.arrays import Ints
from featurelift.tables.units import dealt_in_turn

FOLDS = 5
Fold = tuple[Ints, Ints]


@dataclass(frozen=True)
class Rows:
    """What a split must respect. Rows of one `unit` never sit on both sides."""

    y: Ints
    unit: Ints
    time: Ints | None = None
    grouped: bool = False

    def take(self, rows: Ints) -> Self:
        time = None if self.time is None else self.time[rows]
        return type(self)(self.y[rows], pd.factorize(self.unit[rows])[0], time, self.grouped)

    def observations(self) -> Ints:
        """The units that scores treat as independent, numbered from 0.

        A row that occurs far more often than the others is a common case, not one copied record.
        """
        size = np.bincount(self.unit)
        common = (size >= max(20, 10 * np.median(size))) & (not self.grouped)
        codes: Ints = pd.factorize(
            np.where(common[self.unit], -1 - np.arange(len(self.y)), self.unit)
        )[0]
        return codes

    @property
    def units(self) -> int:
        return int(self.unit.max()) + 1


def repeats_are_natural(frame: pd.DataFrame, patterns: int) -> bool:
    """Whether the columns have so few values that unrelated rows are bound to coincide.

    Holding out such rows together would hide whole categories from the model.
    """
    few_categories = frame.shape[1] <= 2 and any(kind.kind == "O" for kind in frame.dtypes)
    if patterns >= 100 and not few_categories:
        return False
    chances = [(frame[c].value_counts(normalize=True, dropna=False) ** 2).sum() for c in frame]
    return bool(len(frame) * np.prod(chances) >= 0.5)


def make_folds(rows: Rows, count: int) -> list[Fold]:
    """`count` folds, or with 1 a single fifth held out. Folds that cannot teach are skipped."""
    if rows.time is not None:
        sides = _through_time(rows, rows.time, count)
    else:
        part = _deal(rows, FOLDS if count == 1 else count)
        sides = [(part != fold, part == fold) for fold in range(count)]
    return [
        (np.flatnonzero(train), np.flatnonzero(test))
        for train, test in sides
        if test.any() and train.any() and np.ptp(rows.y[train])
    ]


def _deal(rows: Rows, parts: int) -> Ints:
    """Cut each class's shuffled units into parts with about the same number of rows."""
    size = np.bincount(rows.unit)
    rarest = np.zeros(rows.units, dtype=np.intp)
    np.maximum.at(rarest, rows.unit, rows.y)
    order = np.random.default_rng(0).permutation(rows.units)
    if rows.units < 4 * parts:
        return dealt_in_turn(order, rarest, parts)[rows.unit]
    part = np.empty(rows.units, dtype=np.intp)
    # A giant unit goes last, so that it never makes up the one held-out part.
    order = order[np.argsort(size[order] > len(rows.y) / (4 * parts), kind="stable")]
    # A mixed unit is dealt for the sake of its rarest class, so only those rows weigh.
    weight = np.bincount(rows.unit, rows.y == rarest[rows.unit])
    for label in np.unique(rarest):
        units = order[rarest[order] == label]
        middle = np.cumsum(weight[units]) - weight[units] / 2
        part[units] = parts * middle // weight[units].sum()
    return part[rows.unit]


def _through_time(
    rows: Rows, time: Ints, count: int
) -> list[tuple[NDArray[np.bool_], NDArray[np.bool_]]]:
    """Each stretch of the later rows is tested after training on what came before it."""
    shares = [0.8] if count == 1 else np.linspace(0.5, 1, count, endpoint=False)
    starts = np.unique(np.maximum(np.quantile(time, shares, method="higher"), time.min() + 1))
    # A group on both sides of a cut keeps one side by lot; a later duplicate is simply dropped.
    keeps_late = np.random.default_rng(0).random(rows.units) < (0.3 if rows.grouped else 0)
    sides = []
    for start, end in zip(starts, [*starts[1:], np.inf], strict=True):
        early, late = time < start, (time >= start) & (time < end)
        train = early & ~(keeps_late[rows.unit] & np.isin(rows.unit, rows.unit[late]))
        sides.append((train, late & ~np.isin(rows.unit, rows.unit[train])))
    return sides


def sample_by_class(rows: Ints, y: Ints, limit: int) -> Ints:
    """About `limit` of the rows. Rare classes keep more than their share, to stay learnable."""
    if len(rows) <= limit:
        return rows
    counts = np.bincount(y[rows])
    quota = np.maximum(counts * limit // len(rows), limit // (10 * len(counts)) + 2)
    shuffled = np.random.default_rng(0).permutation(rows)
    labels = y[shuffled]
    return np.sort(np.concatenate([shuffled[labels == c][:n] for c, n in enumerate(quota)]))


def sample(rows: Ints, limit: int) -> Ints:
    if len(rows) <= limit:
        return rows
    return np.sort(np.random.default_rng(0).choice(rows, limit, replace=False))
