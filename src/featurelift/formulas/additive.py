"""A fitted model as plain data: a sum of curves on formulas and of effects of categories.

Every value is a list with an entry for each score of a row: one, or one for each class.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from scipy.special import expit, softmax

from featurelift.arrays import Floats
from featurelift.formulas.tree import Formula, column
from featurelift.tables.columns import labels

Link = Literal["identity", "log", "logit", "softmax"]


@dataclass(frozen=True, eq=False)
class Curve:
    """Straight between the knots and flat beyond them."""

    formula: Formula
    knots: Floats
    values: Floats  # [knot, score]
    missing: Floats  # where the formula has no finite value
    importance: float  # the standard deviation of its effect over the training rows

    def of(self, frame: pd.DataFrame) -> Floats:
        x = self.formula.evaluate(frame)
        return np.where(
            np.isnan(x)[:, None], self.missing, interpolated(x, self.knots, self.values)
        )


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

    def of(self, frame: pd.DataFrame) -> Floats:
        cells = frame[self.name]
        codes = pd.Index(self.levels, dtype="string").get_indexer(labels(cells))
        table = np.vstack([self.values, self.missing, self.other])
        return np.asarray(table[np.where(cells.isna(), -2, codes)])


Term = Curve | Effects


@dataclass(frozen=True, eq=False)
class Additive:
    """On a log scale the sum is held to `ceiling`, so that large terms cannot multiply wildly."""

    link: Link
    intercept: Floats
    terms: tuple[Term, ...]  # the most important first
    ceiling: float = np.inf

    def scores(self, frame: pd.DataFrame) -> Floats:
        total = np.tile(self.intercept, (len(frame), 1))
        for term in self.terms:
            total += term.of(frame)
        return total

    def predict(self, frame: pd.DataFrame) -> Floats:
        return respond(self.link, self.scores(frame), self.ceiling)


def respond(link: Link, scores: Floats, ceiling: float = np.inf) -> Floats:
    """From [row, score] to a number for each row, or a probability for each row and class."""
    answers: dict[Link, Callable[[], Floats]] = {
        "identity": lambda: scores[:, 0],
        "log": lambda: np.exp(np.minimum(scores[:, 0], ceiling)),
        "logit": lambda: expit(np.hstack([-scores, scores])),
        "softmax": lambda: softmax(scores, axis=1),
    }
    return np.asarray(answers[link]())


def interpolated(x: Floats, knots: Floats, values: Floats) -> Floats:
    return np.column_stack([np.interp(x, knots, line) for line in values.T])
