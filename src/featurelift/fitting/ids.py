"""Numbers that tell rows of one store or patient from the rest. Each gets an effect, like a level.

A curve cannot tell store 17 from store 18, and formulas would be spent on imitating the difference.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from featurelift.arrays import Floats
from featurelift.fitting.bases import Basis
from featurelift.tables.limits import MAX_LEVELS

FEWEST = 20  # values; among fewer, a zigzag may be a true curve
REPEATED = 0.5  # of the rows
LOUDEST = 4  # standard errors that a value counts for, so that one spike does not pass for many
CLEAR = 5  # standard errors of their mean square, by which the values stand out together
ALIKE = 0.7  # the correlation between neighbours' effects that ids stay clear of
PLAINER = 0.3  # more for a curve or for 1, 2, 3 than for weights that part the rows as well
FINEST = 1e-11  # of the largest value: a gap that outlives scaling


class Promise(NamedTuple):
    gain: float  # nats
    is_curve: bool  # whether a value's effect says much about the next one's
    ids: Ids


@dataclass(eq=False, kw_only=True)
class Ids(Basis):
    """Level 0 holds the rows whose value is too rare for an effect."""

    column: Basis  # of the same numbers' curve
    values: Floats  # of the other levels
    step: float  # the least gap between two values

    @classmethod
    def of(cls, values: Floats, column: Basis, fewest_rows: int) -> Self | None:
        """If enough values repeat for the column to hold ids."""
        distinct, counts = np.unique(values, return_counts=True)
        kept = counts >= max(fewest_rows, 2)
        if not FEWEST <= kept.sum() <= MAX_LEVELS or counts[kept].sum() < REPEATED * len(values):
            return None
        return cls(
            np.arange(kept.sum() + 1.0),
            (kept * np.cumsum(kept))[np.searchsorted(distinct, values)],
            None,
            is_category=True,
            is_rare=True,
            column=column,
            values=distinct[kept],
            step=max(np.diff(distinct).min(), FINEST * np.abs(distinct).max()),
        )

    @cached_property
    def _gaps(self) -> Floats:
        return np.asarray(np.diff(self.values) / self.step)

    def promise(self, gradient: Floats, curvature: Floats, curve: Floats) -> Promise | None:
        """If many values have effects. `curve` is the column's own, which the gradient has lost."""
        errors, chance = np.sqrt(self.totals(curvature)[:, 1:]), len(self.values) ** -0.5
        left = self.totals(gradient)[:, 1:] / errors
        if np.square(left.clip(-LOUDEST, LOUDEST)).mean() < 1 + CLEAR * chance:
            return None
        whole = left + self.totals(curvature * self.column.on_rows(curve))[:, 1:] / errors
        whole = whole.clip(-LOUDEST, LOUDEST)
        shared, own = (whole[:, 1:] * whole[:, :-1]).mean(), np.square(whole).mean()
        is_curve = bool(shared + 2 * chance * own > ALIKE * (own - 1))
        excess, plainness = np.square(left).mean(), max(is_curve, np.mean(self._gaps < 1.5))
        gain = left.size * (excess - 1 - np.log(excess)) / 2
        return Promise(float(gain * (1 + PLAINER * plainness)), is_curve, self)

    def spikes(self, effects: Floats) -> tuple[Floats, Floats]:
        """The levels' effects as the knots and values of a curve that is 0 at any other number."""
        after = self.values[np.r_[self._gaps > 1.5, True]] + self.step
        before = self.values[np.r_[True, self._gaps > 2.5]] - self.step
        knots = np.r_[self.values, after, before]
        order = np.argsort(knots)
        return knots[order], effects[np.where(order < len(self.values), order + 1, 0)]
