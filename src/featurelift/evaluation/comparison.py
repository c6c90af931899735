"""Scores with intervals, and paired comparisons.

Each score comes with every row's influence on it. Summed within units (groups, duplicates), the
influences give a standard error; subtracted between two models, that of their difference.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy import stats

from featurelift.arrays import Floats, Ints
from featurelift.evaluation.metrics import CONFIDENCE, Accuracy

METRICS = ("accuracy", "balanced_accuracy", "log_loss", "roc_auc")
_LEAST_PROBABILITY = 1e-6  # so that one row cannot outweigh all the others in log loss


@dataclass(frozen=True)
class Score:
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Gain(Score):
    """How much better one model is than another; for log loss, how much lower."""

    verdict: Literal["better", "worse", "negligible", "unclear"]


@dataclass(frozen=True)
class HeldOut:
    """The tested rows: their classes, their units (numbered from 0) and their folds."""

    y: Ints
    unit: Ints
    fold: Ints

    def score(self, metric: str, probability: Floats) -> Score:
        value, influence = self._measure(metric, probability)
        variance = self._variance(influence)
        if metric == "log_loss":
            margin = self._margin(variance, CONFIDENCE)
            return Score(value, max(value - margin, 0.0), value + margin)
        counts = np.bincount(self.y)
        counts = counts[counts > 0]
        if metric == "balanced_accuracy":
            # A class with all rows right, or none, has no spread of its own but is not certain.
            variance += float(np.sum(0.5 / (counts + 1.0) ** 2)) / len(counts) ** 2
        # Wilson's interval, for the number of independent rows that would be as informative.
        if variance > 1e-20 and 0 < value < 1:
            rows = max(round(value * (1 - value) / variance), 1)
        elif metric == "roc_auc" and value == 0.5:
            return Score(value, value, value)
        else:
            rows = min(self.units, len(self.y) if metric == "accuracy" else 2 * int(counts.min()))
        wilson = Accuracy.of(round(value * rows), rows)
        return Score(value, min(wilson.low, value), max(wilson.high, value))

    def gain(self, metric: str, new: Floats, old: Floats, confidence: float = CONFIDENCE) -> Gain:
        (after, pull_after), (before, pull_before) = (self._measure(metric, p) for p in (new, old))
        margin = self._margin(self._variance(pull_after - pull_before), confidence)
        if metric == "log_loss":
            gain, trifle = before - after, 0.01 * float(stats.entropy(np.bincount(self.y)))
        else:
            # The continuity correction of McNemar's test: a handful of rows proves nothing.
            gain, trifle, margin = after - before, 0.002, margin + 1 / len(self.y)
        low, high = gain - margin, gain + margin
        if low <= 0 <= high:
            return Gain(gain, low, high, "unclear")
        if abs(gain) < trifle:
            return Gain(gain, low, high, "negligible")
        return Gain(gain, low, high, "better" if gain > 0 else "worse")

    @property
    def units(self) -> int:
        return int(self.unit.max()) + 1

    def _variance(self, influence: Floats) -> float:
        return float(np.sum(np.bincount(self.unit, influence) ** 2))

    def _margin(self, variance: float, confidence: float) -> float:
        spread = np.sqrt(variance * self.units / (self.units - 1))
        return float(stats.t.ppf((1 + confidence) / 2, self.units - 1) * spread)

    def _measure(self, metric: str, probability: Floats) -> tuple[float, Floats]:
        if metric == "roc_auc":
            return self._roc_auc(probability)
        if metric == "log_loss":
            each = row_losses(self.y, probability)
        else:
            each = (probability.argmax(axis=1) == self.y).astype(float)
        if metric != "balanced_accuracy":
            return float(each.mean()), (each - each.mean()) / len(each)
        counts = np.bincount(self.y)
        recall = np.bincount(self.y, each) / np.maximum(counts, 1)
        present = np.count_nonzero(counts)
        return float(recall.sum() / present), (each - recall[self.y]) / counts[self.y] / present

    def _roc_auc(self, probability: Floats) -> tuple[float, Floats]:
        """Each class against the rest, averaged, with DeLong's influences.

        Rows are ranked within their fold, because two folds' models have different scales.
        """
        areas, influence = [], np.zeros(len(self.y))
        for label in range(probability.shape[1] == 2, probability.shape[1]):
            inside = self.y == label
            placed = np.full(len(self.y), np.nan)
            for fold in np.unique(self.fold):
                ours, rest = inside & (self.fold == fold), ~inside & (self.fold == fold)
                if ours.any() and rest.any():
                    placed[ours] = _share_below(probability[ours, label], probability[rest, label])
                    placed[rest] = 1 - _share_below(
                        probability[rest, label], probability[ours, label]
                    )
            sides = [side & ~np.isnan(placed) for side in (inside, ~inside)]
            if sides[0].any():
                areas.append(placed[sides[0]].mean())
                for side in sides:
                    influence[side] += (placed[side] - placed[side].mean()) / side.sum()
        return (float(np.mean(areas)), influence / len(areas)) if areas else (0.5, influence)


def row_losses(y: Ints, probability: Floats) -> Floats:
    given = probability[np.arange(len(y)), y]
    losses: Floats = 0.0 - np.log(np.clip(given, _LEAST_PROBABILITY, 1))
    return losses


def _share_below(values: Floats, others: Floats) -> Floats:
    others = np.sort(others)
    below = np.searchsorted(others, values, "left") + np.searchsorted(others, values, "right")
    return below / (2 * len(others))
