"""Formulas with their values: the stuff that candidates are made of."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from featurelift.fitting.sample import Sample, filled
from featurelift.formulas.tree import Formula

QUANTILES = (0.03, 0.1, 0.22, 0.36, 0.5, 0.64, 0.78, 0.9, 0.97)


@dataclass(frozen=True, eq=False)
class Quantity:
    """A numeric column or feature, and where its values lie."""

    formula: Formula
    values: np.ndarray

    @classmethod
    def of(cls, formula: Formula, sample: Sample) -> "Quantity":
        return cls(formula, filled(formula.compute(sample.read)))

    @cached_property
    def ordered(self) -> np.ndarray:
        return np.sort(self.values)

    @cached_property
    def centre(self) -> float:
        return float(self._trimmed.mean())

    @cached_property
    def spread(self) -> float:
        return float(self._trimmed.std() or self.values.std() or 1.0)

    @cached_property
    def _trimmed(self) -> np.ndarray:
        return np.asarray(self.values.clip(self.quantile(0.02), self.quantile(0.98)))

    @cached_property
    def standard(self) -> np.ndarray:
        """Standard scores, with the far tails pulled in."""
        return np.asarray(((self.values - self.centre) / self.spread).clip(-4, 4), np.float32)

    @cached_property
    def cuts(self) -> np.ndarray:
        """Thresholds across the range, each midway between two neighbouring values."""
        distinct = np.unique(self.ordered)
        above = np.searchsorted(distinct, [self.quantile(q) for q in QUANTILES], side="right")
        above = np.unique(above.clip(1, len(distinct) - 1))
        return np.asarray((distinct[above - 1] + distinct[above]) / 2)

    def quantile(self, share: float) -> float:
        return float(self.ordered[round(share * (len(self.ordered) - 1))])


@dataclass(frozen=True, eq=False)
class Factors:
    """Formulas to multiply together, with their normalised values."""

    formulas: Sequence[Formula]
    lines: np.ndarray

    @classmethod
    def of(cls, formulas: Sequence[Formula], sample: Sample) -> "Factors":
        lines = np.empty((len(formulas), len(sample)), dtype=np.float32)
        for line, formula in zip(lines, formulas, strict=True):
            line[:] = normalised(filled(formula.compute(sample.read)))
        return cls(formulas, lines)

    def __len__(self) -> int:
        return len(self.formulas)

    def apart_from(self, others: Sequence[Formula]) -> np.ndarray:
        """For each of the others and each factor, whether they share no column."""
        apart = np.ones((len(others), len(self)), dtype=bool)
        for line, other in zip(apart, others, strict=True):
            for name in other.columns:
                line[self._users.get(name, [])] = False
        return apart

    @cached_property
    def _users(self) -> dict[str, list[int]]:
        users: dict[str, list[int]] = {}
        for index, formula in enumerate(self.formulas):
            for name in formula.columns:
                users.setdefault(name, []).append(index)
        return users


def normalised(values: np.ndarray) -> np.ndarray:
    """Scaled to a largest magnitude of 1, which single precision can multiply freely."""
    peak = np.abs(values).max()
    if not 0 < peak < np.inf:
        return np.zeros(len(values))
    scaled = values / peak
    # Subnormal floats are many times slower to multiply.
    return np.where(np.abs(scaled) > 1e-4, scaled, 0.0)
