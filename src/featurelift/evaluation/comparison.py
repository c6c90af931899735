"""Scores with intervals, and paired comparisons.

Each score comes with every row's influence on it. Summed within units (groups, duplicates), the
influences give a standard error; subtracted between two models, that of their difference.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import stdtrit

from featurelift.arrays import Floats, Ints
from featurelift.evaluation.measures import MEASURES, Measured
from featurelift.evaluation.metrics import CONFIDENCE, Accuracy, Metric


@dataclass(frozen=True)
class Score:
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Gain(Score):
    """How much better one model is than another; for a loss, how much lower."""

    verdict: Literal["better", "worse", "negligible", "unclear"]


@dataclass(frozen=True)
class HeldOut:
    """The tested rows: their targets, their units (numbered from 0) and their folds."""

    y: np.ndarray
    unit: Ints
    fold: Ints

    def score(self, metric: str, predicted: Floats) -> Score:
        value, influence = self._measure(metric, predicted)
        variance, measure = self._variance(influence), MEASURES[metric]
        if measure.share is None:
            margin = self._margin(variance, CONFIDENCE)
            low, high = np.clip([value - margin, value + margin], *measure.bounds).tolist()
            return Score(value, low, high)
        doubt, most_rows = measure.share(self.y)
        # Wilson's interval, for the number of independent rows that would be as informative.
        if variance + doubt > 1e-20 and 0 < value < 1:
            rows = max(round(value * (1 - value) / (variance + doubt)), 1)
        elif 0 < value < 1:
            return Score(value, value, value)
        else:
            rows = min(self.units, most_rows)
        wilson = Accuracy.of(round(value * rows), rows)
        return Score(value, min(wilson.low, value), max(wilson.high, value))

    def gain(self, metric: str, new: Floats, old: Floats, confidence: float = CONFIDENCE) -> Gain:
        (after, pull_after), (before, pull_before) = (self._measure(metric, p) for p in (new, old))
        margin, measure = (
            self._margin(self._variance(pull_after - pull_before), confidence),
            MEASURES[metric],
        )
        if measure.share is not None:
            # The continuity correction of McNemar's test: a handful of rows proves nothing.
            margin += 1 / len(self.y)
        gain = before - after if measure.is_loss else after - before
        low, high = gain - margin, min(gain + margin, before if measure.is_loss else np.inf)
        if low <= 0 <= high:
            return Gain(gain, low, high, "unclear")
        if abs(gain) < measure.trifle(self.y):
            return Gain(gain, low, high, "negligible")
        return Gain(gain, low, high, "better" if gain > 0 else "worse")

    @property
    def units(self) -> int:
        return int(self.unit.max()) + 1

    def _variance(self, influence: Floats) -> float:
        return float(np.sum(np.bincount(self.unit, influence) ** 2))

    def _margin(self, variance: float, confidence: float) -> float:
        spread = np.sqrt(variance * self.units / (self.units - 1))
        return float(stdtrit(self.units - 1, (1 + confidence) / 2) * spread)

    def _measure(self, metric: str, predicted: Floats) -> Measured:
        return MEASURES[metric].of(self.y, predicted, self.fold)


def r_squared(truth: ArrayLike, predicted: ArrayLike, groups: ArrayLike | None = None) -> Metric:
    """R² with its 95% interval. The rows of one group count as one observation."""
    y, guesses = (np.asarray(each, dtype=float).ravel() for each in (truth, predicted))
    unit = np.arange(len(y))
    if groups is not None:
        unit = pd.factorize(pd.Series(groups), use_na_sentinel=False)[0]
    if not len(y) == len(guesses) == len(unit):
        raise ValueError("r_squared needs a prediction, and any group, for each true value")
    if not (np.isfinite(y) & np.isfinite(guesses)).all():
        raise ValueError("r_squared got a missing or infinite value")
    if len(set(unit)) < 2 or not np.ptp(y):
        raise ValueError("r_squared needs true values that vary, in at least two groups")
    score = HeldOut(y, unit, np.zeros_like(unit)).score("r2", guesses)
    return Metric(score.value, score.low, score.high)
