"""A fitted model as plain data: a sum of curves on formulas and of effects of categories.

Every value is a list with an entry for each score of a row: one, or one for each class.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np
import pandas as pd
from scipy.special import expit, softmax

from featurelift.arrays import Floats
from featurelift.formulas.bounds import Bounds, within
from featurelift.formulas.tree import Formula, column
from featurelift.tables.columns import places_among

Link = Literal["identity", "log", "logit", "softmax"]

DIGITS = 5
TOLERANCES = 0.008, 0.003, 0.001, 0.0003  # by which a curve may move, of the spread of the scores
FAITHFUL = 0.005  # of their spread, by which rounding may move the predictions


@dataclass(frozen=True, eq=False)
class Curve:
    """Straight between the knots and flat beyond them."""

    formula: Formula
    knots: Floats
    values: Floats  # [knot, score]
    missing: Floats  # where the formula has no finite value
    importance: float  # the standard deviation of its effect over the training rows

    def of(self, frame: pd.DataFrame) -> Floats:
        x = self.formula.evaluate(frame, strict=True)
        return np.where(
            np.isnan(x)[:, None], self.missing, interpolated(x, self.knots, self.values)
        )

    @property
    def listed(self) -> tuple[Sequence[object], Floats]:
        return self.knots.tolist(), self.values

    def rounded(self, decimals: int, tolerance: float) -> Self:
        kept = _turning_points(self.knots, self.values, tolerance)
        knots, values = self.knots[kept], self.values[kept]
        if len(knots) > 1:
            gaps = np.diff(self.knots)
            leeway = np.minimum(np.r_[gaps[0], gaps], np.r_[gaps, gaps[-1]])[kept] / 4
            if len(knots) > 2:
                # The sharper the corner, the less it may move.
                slopes = np.diff(values, axis=0) / np.diff(knots)[:, None]
                turns = np.abs(np.diff(slopes, axis=0, prepend=0, append=0)).max(axis=1)
                leeway /= np.maximum(leeway * turns / (4 * tolerance), 1)
            places = -np.floor(np.log10(leeway)).astype(int)
            knots = np.unique([round(float(k), int(p)) for k, p in zip(knots, places, strict=True)])
            # An end that is rounded outwards stays on its line, or the slope would change.
            table = np.c_[self.knots, self.values]
            longer = np.pad(table, ((1, 1), (0, 0)), "reflect", reflect_type="odd")
            values = interpolated(knots, longer[:, 0], longer[:, 1:])
        return self._with(knots, values, decimals)

    def _with(self, knots: Floats, values: Floats, decimals: int) -> Self:
        values, missing = (x.round(decimals) + 0.0 for x in (values, self.missing))
        return replace(self, knots=knots + 0.0, values=values, missing=missing)


class Spikes(Curve):
    """An effect for each known value of a number that acts as an id, and 0 a step away from it."""

    def rounded(self, decimals: int, tolerance: float) -> Self:
        """Each value is that of several rows, so it is kept whole."""
        return self._with(self._as_written(), self.values, decimals)

    @property
    def listed(self) -> tuple[Sequence[object], Floats]:
        """The known values, written as a category's levels, and their effects."""
        own = self.values.any(axis=1)
        ids = [np.format_float_positional(x, trim="-") for x in self._as_written()[own]]
        return ids, self.values[own]

    def _as_written(self) -> Floats:
        """The knots without the dust of scaling."""
        places = 3 - int(np.floor(np.log10(np.diff(self.knots).min(initial=1))))
        return np.array([round(knot, places) + 0.0 for knot in self.knots.tolist()])


@dataclass(frozen=True, eq=False)
class Effects:
    name: str
    levels: tuple[str, ...]
    values: Floats  # [level, score]
    missing: Floats
    other: Floats  # for a level that is rare or new
    importance: float

    @property
    def formula(self) -> Formula:
        return column(self.name)

    @property
    def listed(self) -> tuple[Sequence[object], Floats]:
        return self.levels, self.values

    def of(self, frame: pd.DataFrame) -> Floats:
        table = np.vstack([self.values, self.missing, self.other])
        return np.asarray(table[places_among(self.levels, frame[self.name])])

    def rounded(self, decimals: int, tolerance: float) -> Self:
        values, missing, other = (
            x.round(decimals) + 0.0 for x in (self.values, self.missing, self.other)
        )
        return replace(self, values=values, missing=missing, other=other)


Term = Curve | Effects


@dataclass(frozen=True, eq=False)
class Additive:
    """On a log scale the sum is held to `ceiling`, so that large terms cannot multiply wildly."""

    link: Link
    intercept: Floats
    terms: tuple[Term, ...]  # the most important first
    ceiling: float = np.inf
    bounds: Bounds | None = None  # on the sum

    @property
    def largest(self) -> float:
        """The prediction at the ceiling."""
        return float(np.exp(self.ceiling))

    @property
    def ends(self) -> dict[str, float]:
        """The predictions at those bounds that there are, `low` and `high`."""
        ends = self.bounds.ends.items() if self.bounds else ()
        return {k: float(f"{respond(self.link, np.array([[x]]))[0]:.12g}") for k, x in ends}

    def for_publishing(self, rows: pd.DataFrame) -> Additive:
        """With round numbers and only the knots that matter, so that no row shows in it.

        Terms that cancel or multiply magnify small changes, so the result is tried on `rows`.
        """
        exact = self.predict(rows)
        allowed = FAITHFUL**2 * exact.var(axis=0).mean()
        for tolerance in TOLERANCES:
            rounded = self._rounded(tolerance)
            if np.square(rounded.predict(rows) - exact).mean() <= allowed:
                break
        return rounded

    def _rounded(self, tolerance: float) -> Additive:
        size = float(np.sqrt(sum(term.importance**2 for term in self.terms))) or 1.0
        decimals = DIGITS - 1 - int(np.floor(np.log10(size)))
        terms = tuple(term.rounded(decimals, tolerance * size) for term in self.terms)
        ceiling = float(np.ceil(1000 * self.ceiling) / 1000)  # up, to stay clear of a cap
        return replace(self, intercept=self.intercept.round(decimals), terms=terms, ceiling=ceiling)

    def scores(self, frame: pd.DataFrame) -> Floats:
        total = np.tile(self.intercept, (len(frame), 1))
        for term in self.terms:
            total += term.of(frame)
        return total

    def predict(self, frame: pd.DataFrame) -> Floats:
        return self.respond(self.scores(frame))

    def respond(self, scores: Floats) -> Floats:
        return respond(self.link, scores, self.ceiling, self.bounds)


def respond(
    link: Link, scores: Floats, ceiling: float = np.inf, bounds: Bounds | None = None
) -> Floats:
    """From [row, score] to a number for each row, or a probability for each row and class."""
    scores = within(bounds, scores)
    answers: dict[Link, Callable[[], Floats]] = {
        "identity": lambda: scores[:, 0],
        "log": lambda: np.exp(np.minimum(scores[:, 0], ceiling)),
        "logit": lambda: expit(np.hstack([-scores, scores])),
        "softmax": lambda: softmax(scores, axis=1),
    }
    return np.asarray(answers[link]())


def unfavoured(intercept: Floats, kept: Floats) -> Floats:
    """The intercept for all rows, from that for a sample which kept this share of each class."""
    shift = np.log(kept)
    return np.asarray(intercept - (np.diff(shift) if len(shift) == 2 else shift))


def interpolated(x: Floats, knots: Floats, values: Floats) -> Floats:
    return np.column_stack([np.interp(x, knots, line) for line in values.T])


def name_of(term: Term) -> str:
    if isinstance(term, Spikes):
        return f"each({term.formula})"
    return term.formula.name if term.formula.op == "column" else str(term.formula)


def _turning_points(knots: Floats, values: Floats, tolerance: float) -> list[int]:
    """The knots without which the curve would move by more than the tolerance."""
    kept = sorted({0, len(knots) - 1})
    while True:
        errors = np.abs(interpolated(knots, knots[kept], values[kept]) - values).max(axis=1)
        if errors.max() <= tolerance or len(kept) >= len(knots):
            return kept
        kept = sorted([*kept, int(errors.argmax())])
