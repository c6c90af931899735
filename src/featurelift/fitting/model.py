"""Penalised logistic regression on the raw columns and the features chosen so far."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from featurelift.fitting.derivatives import Trace
from featurelift.fitting.sample import Sample, filled
from featurelift.formulas.tree import Formula
from featurelift.tables.columns import finite
from featurelift.tables.summaries import median

CLEAR = 0.6  # the probability of the true class


@dataclass(frozen=True, eq=False)
class Feature:
    """A formula on the rows of a sample, standardised as the final model will have it."""

    formula: Formula
    trace: Trace
    values: np.ndarray
    mean: float
    spread: float

    @classmethod
    def of(cls, formula: Formula, sample: Sample, softness: float = 0.0) -> Self:
        trace = Trace.of(formula, sample, softness)
        raw = filled(trace.values)
        mean = raw.sum() / len(raw)
        centred = raw - mean
        spread = np.sqrt(centred @ centred / len(raw))
        strayed = formula.op == "exp" and raw.max() < 0.01  # a bump centred far from every row
        if strayed or not 1e-12 * abs(mean) < spread < np.inf:
            return cls(formula, trace, np.zeros(len(raw)), 0.0, np.inf)
        return cls(formula, trace, centred / spread, mean, spread)

    def scaled(self, raw: np.ndarray) -> np.ndarray:
        """Other values of the formula, filled and standardised as the fitted ones were."""
        if not np.isfinite(raw.sum()):
            raw = finite(raw, median(self.trace.values))
        return np.asarray((raw - self.mean) / self.spread)


@dataclass(frozen=True, eq=False)
class Model:
    sample: Sample
    features: tuple[Feature, ...]
    weights: np.ndarray  # a line for each free logit: the base columns, then the features
    logits: np.ndarray

    @classmethod
    def of(cls, sample: Sample, features: Sequence[Feature], weights: np.ndarray) -> Self:
        start = len(sample.base)
        logits = weights[:, :start] @ sample.base
        if features:
            logits += weights[:, start:] @ np.array([feature.values for feature in features])
        return cls(sample, tuple(features), weights, logits)

    @classmethod
    def blank(cls, sample: Sample) -> Self:
        return cls.of(sample, (), np.zeros((len(sample.targets) - 1, len(sample.base))))

    @property
    def formulas(self) -> list[Formula]:
        return [feature.formula for feature in self.features]

    @property
    def feature_weights(self) -> np.ndarray:
        return self.weights[:, len(self.sample.base) :]

    @property
    def penalties(self) -> np.ndarray:
        """For each column. The intercept's is just enough to keep an absent class finite."""
        penalties = np.ones(self.weights.shape[1])
        penalties[0], penalties[1 : len(self.sample.base)] = 1e-3, self.sample.base_penalty
        return penalties

    @cached_property
    def log_probabilities(self) -> np.ndarray:
        return log_probabilities(self.sample, self.logits)

    @cached_property
    def probabilities(self) -> np.ndarray:
        return np.asarray(np.exp(self.log_probabilities))

    @cached_property
    def loss(self) -> float:
        """The log loss of all rows in nats, plus the penalty."""
        misfit = -np.vdot(self.sample.targets, self.log_probabilities)
        return float(misfit + 0.5 * (np.square(self.weights) @ self.penalties).sum())

    @cached_property
    def doubts(self) -> int:
        """How many rows are wrong, or right by a hair."""
        return int(((self.sample.targets * self.probabilities).sum(axis=0) < CLEAR).sum())

    def design(self) -> np.ndarray:
        """The columns of the model, in single precision: enough for curvature and screening."""
        lines = [self.sample.base, *(feature.values for feature in self.features)]
        return np.vstack(lines, dtype=np.float32)

    def adding(self, formula: Formula) -> Self:
        features = (*self.features, Feature.of(formula, self.sample))
        weights = np.column_stack([self.weights, np.zeros(len(self.weights))])
        return replace(self, features=features, weights=weights)

    def without(self, index: int) -> Self:
        features = (*self.features[:index], *self.features[index + 1 :])
        weights = np.delete(self.weights, len(self.sample.base) + index, axis=1)
        return self.of(self.sample, features, weights)

    def replacing(self, index: int, formula: Formula, softness: float = 0.0) -> Self:
        old, new = self.features[index], Feature.of(formula, self.sample, softness)
        features = (*self.features[:index], new, *self.features[index + 1 :])
        shift = self.feature_weights[:, index, None] * (new.values - old.values)
        return replace(self, features=features, logits=self.logits + shift)

    def applied_to(self, sample: Sample) -> Self:
        """The same predictor on other rows."""
        features = [
            replace(feature, values=feature.scaled(feature.formula.compute(sample.read)))
            for feature in self.features
        ]
        return self.of(sample, features, self.weights)

    def moved_to(self, sample: Sample) -> Self:
        """A starting point for fitting the same formulas on other rows."""
        return self.of(sample, [Feature.of(each, sample) for each in self.formulas], self.weights)


def log_probabilities(sample: Sample, logits: np.ndarray) -> np.ndarray:
    scores = np.dot(sample.contrasts, logits)
    scores -= scores.max(axis=0)
    return np.asarray(scores - np.log(np.exp(scores).sum(axis=0)))


def row_losses(sample: Sample, logits: np.ndarray) -> np.ndarray:
    return np.asarray(-(sample.targets * log_probabilities(sample, logits)).sum(axis=0))
