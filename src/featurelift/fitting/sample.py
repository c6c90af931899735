"""The rows that the search works on, as plain arrays."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from featurelift.arrays import Floats, Ints
from featurelift.fitting.bases import Basis
from featurelift.fitting.ids import Ids
from featurelift.formulas.tree import Formula, column
from featurelift.tables.columns import finite, numbers, places_among
from featurelift.tables.limits import COMMON_LEVELS
from featurelift.tables.names import words_of
from featurelift.tables.summaries import (
    holds_numbers,
    known_levels,
    median,
    rare_numbers,
    tame_range,
)

_RARE, _MISSING = -1, -2  # as `places_among` numbers them
_GLANCE = 1_000


@dataclass(eq=False)
class Sample:
    rows: int
    numbers: dict[str, Floats]  # NaN where missing or wild
    codes: dict[str, Ints]  # positions in `categories`
    categories: dict[str, list[str]]
    min_level_rows: int
    _leaves: dict[Formula, np.ndarray] = field(default_factory=dict)

    @classmethod
    def of(cls, frame: pd.DataFrame, min_level_rows: int = 1) -> Self:
        numeric, codes, categories = {}, {}, {}
        for name, cells in frame.items():
            if holds_numbers(cells):
                values = numbers(cells)
                low, high = tame_range(values)
                numeric[name] = np.where((low <= values) & (values <= high), values, np.nan)
            else:
                categories[name] = known_levels(cells, min_level_rows)
                codes[name] = places_among(categories[name], cells)
        return cls(len(frame), numeric, codes, categories, min_level_rows)

    @property
    def width(self) -> int:
        return len(self.numbers) + len(self.codes)

    @cached_property
    def places(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self.numbers)}

    @cached_property
    def bases(self) -> dict[Basis, str]:
        """The terms of a model without formulas, and the column of each."""
        bases: dict[Basis, str] = {}
        for name, values in self.numbers.items():
            curve = Basis.of_numbers(whole := filled(values))
            bases[curve] = name
            if ids := Ids.of(whole, curve, self.min_level_rows):
                bases[ids] = name
        for name, values in self.numbers.items():
            if (gaps := np.isnan(values)).any():
                bases[Basis.of_numbers(gaps * 1.0)] = name
        for name, codes in self.codes.items():
            common = np.where(codes < COMMON_LEVELS, codes, _RARE)
            bases[Basis.of_levels(np.unique(common, return_inverse=True)[1])] = name
            if (rare := rare_numbers(codes)).any():
                bases[Basis.of_levels(rare, is_rare=True)] = name
        return bases

    @cached_property
    def quantities(self) -> dict[str, Quantity]:
        """The numeric columns that are more than flags."""
        found = {name: self.quantity(column(name)) for name in self.numbers}
        return {name: x for name, x in found.items() if len(np.unique(x.ordered)) > 2}

    def set_aside(self, bases: Iterable[Basis]) -> None:
        """Keep whole numbers that have proved to be ids out of all arithmetic."""
        for basis in bases:
            if isinstance(basis, Ids) and not (basis.values % 1).any():
                self.quantities.pop(self.bases[basis], None)

    def quantity(self, formula: Formula) -> Quantity:
        return Quantity(formula, self.values(formula))

    def values(self, formula: Formula) -> Floats:
        values = formula.compute(self.read)
        return filled(values if formula.columns else np.full(self.rows, values))

    def read(self, leaf: Formula) -> Floats:
        if leaf.op == "column":
            return self.numbers[leaf.name]
        if leaf not in self._leaves:
            self._leaves[leaf] = self._test(leaf)
        return self._leaves[leaf].astype(float)

    def _test(self, leaf: Formula) -> np.ndarray:
        if leaf.name in self.numbers:
            return np.asarray(np.isnan(self.numbers[leaf.name]))
        known = self.categories[leaf.name]
        wanted = [known.index(level) for level in leaf.categories if level in known]
        return np.isin(self.codes[leaf.name], wanted if leaf.categories else [_MISSING])


@dataclass(frozen=True, eq=False)
class Quantity:
    """A numeric column or formula, and where its values lie."""

    formula: Formula
    values: Floats

    @cached_property
    def ordered(self) -> Floats:
        return np.sort(self.values[:_GLANCE])

    @cached_property
    def least(self) -> float:
        return float(self.values.min())

    @cached_property
    def centre(self) -> float:
        return float(self._trimmed.mean())

    @cached_property
    def spread(self) -> float:
        return float(self._trimmed.std() or self.values.std() or 1.0)

    @cached_property
    def _trimmed(self) -> Floats:
        return np.asarray(self.ordered.clip(self.quantile(0.02), self.quantile(0.98)))

    @cached_property
    def standard(self) -> np.ndarray:
        """Standard scores, with the far tails pulled in."""
        return np.asarray(((self.values - self.centre) / self.spread).clip(-4, 4), np.float32)

    @cached_property
    def words(self) -> set[str]:
        return {word for name in self.formula.columns for word in words_of(name)} - {"", "of"}

    def quantile(self, share: float) -> float:
        return float(self.ordered[round(share * (len(self.ordered) - 1))])

    def cuts(self, shares: tuple[float, ...]) -> Floats:
        """Thresholds near these quantiles, each midway between two neighbouring values."""
        distinct = np.unique(self.ordered)
        above = np.searchsorted(distinct, [self.quantile(share) for share in shares], side="right")
        above = np.unique(above.clip(1, len(distinct) - 1))
        return np.asarray((distinct[above - 1] + distinct[above]) / 2)

    def is_like(self, other: Quantity) -> bool:
        """Whether the two may be in one unit, by their names or by their values."""
        ratio = max(self.spread / other.spread, other.spread / self.spread)
        if ratio < 30 and self.words & other.words:
            return True
        # Two temperatures in kelvins need not overlap, but are close beside their size.
        apart, far = abs(self.centre - other.centre), min(abs(self.centre), abs(other.centre))
        return ratio < 3 and apart < max(1.5 * (self.spread + other.spread), 0.15 * far)


def filled(values: Floats) -> Floats:
    """The values, with their median where one is missing."""
    return values if np.isfinite(values.sum()) else finite(values, median(values[:_GLANCE]))
