"""What a model is fitted to. A new kind of target is a new Loss.

Scores and their derivatives have a line for each score of a row: one, or one for each class.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np
from scipy.special import expit

from featurelift.arrays import Floats
from featurelift.formulas.additive import Link

# The best weights for classes lie nearer to 0 than the average ones, and would be shrunk twice.
_CAUTION_WITH_CLASSES = 0.8
_LONG_TAIL, _ONE_SIZE = 1.5, 0.6  # standard deviations over the mean
_SKEWED = 1.0
_REFUNDS = 0.02  # of the total, which negative values may take off a target whose terms multiply


@dataclass(frozen=True, eq=False)
class Loss(ABC):
    y: np.ndarray
    weights: Floats
    # What the weights were divided by for a long tail, which the target's ranks do not have.
    tempering: float = field(default=1.0, kw_only=True)

    link: ClassVar[Link]
    has_outliers: ClassVar[bool] = False

    @cached_property
    def rows(self) -> float:
        return float(self.weights.sum())

    @property
    def caution(self) -> float:
        """The share that counts of what a normal approximation charges for a loose prior."""
        return 1.0

    @property
    def is_expected(self) -> bool:
        """Whether the look of the target speaks for this loss, so that it wins a close call."""
        return False

    def as_fields(self) -> dict[str, Any]:
        """To make a loss of another kind on the same rows."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def without(self, rows: np.ndarray | bool) -> Self:
        """These rows weigh next to nothing."""
        return replace(self, weights=self.weights * np.where(rows, 1e-9, 1))

    def scatter(self, scores: Floats) -> float:
        """How many times more the rows pull on the scores than the size of the loss suggests."""
        return 1.0

    def steeper(self) -> Loss | None:
        """A loss on the same scale that expects more noise where the target is large."""
        return None

    @abstractmethod
    def guess(self) -> Floats:
        """The best scores that ignore every column."""

    @abstractmethod
    def losses(self, scores: Floats) -> Floats:
        """Each row's weighted loss; 0 for a perfect prediction."""

    @abstractmethod
    def derivatives(self, scores: Floats) -> tuple[Floats, Floats]:
        """The downhill gradient, and the diagonal of the curvature."""

    def curved(self, scores: Floats, curvature: Floats, direction: Floats) -> Floats:
        """The whole curvature times a change of the scores."""
        return curvature * direction

    def errors(self, scores: Floats) -> Floats:
        """Each row's error as the user would judge it, which is comparable between losses."""
        return self.losses(scores)

    def dispersion(self, loss: float, freedom: float) -> float:
        """What the loss is divided by to be in nats."""
        return 1.0

    def nats(self, gains: Floats) -> Floats:
        """What a fall in loss at today's dispersion is worth once that is estimated anew."""
        return gains

    def steadied(self, gradient: Floats, curvature: Floats) -> Floats:
        """A curvature under which one confidently wrong row cannot promise a huge gain."""
        return (curvature + np.square(gradient) / self.weights) / 2

    def unscaled(self, intercept: Floats) -> tuple[Floats, float]:
        """The intercept in the user's units, and the factor that brings the terms into them."""
        return intercept, 1.0


class TwoClasses(Loss):
    link = "logit"

    @property
    def caution(self) -> float:
        return _CAUTION_WITH_CLASSES

    def guess(self) -> Floats:
        ones = self.weights @ self.y
        return np.array([np.log((ones + 1e-3) / (self.rows - ones + 1e-3))])

    def losses(self, scores: Floats) -> Floats:
        wrong = scores[0] * (1 - 2 * self.y)
        return np.asarray(self.weights * (np.maximum(wrong, 0) + np.log1p(np.exp(-np.abs(wrong)))))

    def derivatives(self, scores: Floats) -> tuple[Floats, Floats]:
        chance = expit(scores)
        return self.weights * (self.y - chance), self.weights * (chance * (1 - chance) + 1e-9)


@dataclass(frozen=True, eq=False)
class ManyClasses(Loss):
    classes: int

    link = "softmax"

    @property
    def caution(self) -> float:
        """One score is idle, since only their differences count."""
        return _CAUTION_WITH_CLASSES * (1 - 1 / self.classes)

    @cached_property
    def _truth(self) -> Floats:
        return np.asarray(self.y == np.arange(self.classes)[:, None], dtype=float)

    def guess(self) -> Floats:
        logs = np.log(self._truth @ self.weights + 1e-3)
        return np.asarray(logs - logs.mean())

    def losses(self, scores: Floats) -> Floats:
        scores = scores - scores.max(axis=0)
        own = scores[self.y, np.arange(len(self.y))]
        return np.asarray(self.weights * (np.log(np.exp(scores).sum(axis=0)) - own))

    def derivatives(self, scores: Floats) -> tuple[Floats, Floats]:
        chance = _softmax(scores)
        return self.weights * (self._truth - chance), self.weights * (chance * (1 - chance) + 1e-9)

    def curved(self, scores: Floats, curvature: Floats, direction: Floats) -> Floats:
        chance = _softmax(scores)
        return np.asarray(self.weights * chance * (direction - (chance * direction).sum(axis=0)))


@dataclass(frozen=True, eq=False)
class _Numbers(Loss):
    """`y` has been shifted by `centre` and divided by `unit`, so one prior suits any target."""

    centre: float
    unit: float

    has_outliers = True

    def dispersion(self, loss: float, freedom: float) -> float:
        return max(2 * loss / max(self.rows - freedom, 0.1 * self.rows), 1e-7)

    def nats(self, gains: Floats) -> Floats:
        return np.asarray(-self.rows / 2 * np.log(np.maximum(1 - 2 * gains / self.rows, 1e-4)))

    def steadied(self, gradient: Floats, curvature: Floats) -> Floats:
        return curvature


class SquaredError(_Numbers):
    link = "identity"

    def guess(self) -> Floats:
        return np.array([self.weights @ self.y / self.rows])

    def losses(self, scores: Floats) -> Floats:
        return np.asarray(self.weights * np.square(self.y - scores[0]) / 2)

    def derivatives(self, scores: Floats) -> tuple[Floats, Floats]:
        return self.weights * (self.y - scores), self.weights[None]

    def errors(self, scores: Floats) -> Floats:
        return 2 * self.losses(scores) * self.unit**2

    def unscaled(self, intercept: Floats) -> tuple[Floats, float]:
        return self.centre + self.unit * intercept, self.unit


@dataclass(frozen=True, eq=False)
class LogScale(_Numbers):
    """Terms multiply. Poisson's loss fits the mean itself, so it needs no correction afterwards."""

    link = "log"
    POWER: ClassVar[float] = 1  # of the mean, that the variance grows as

    @property
    def is_expected(self) -> bool:
        second, third = (self.weights @ (self.y - 1) ** power / self.rows for power in (2, 3))
        return bool(third > _SKEWED * second**1.5)

    def scatter(self, scores: Floats) -> float:
        return excess_noise(self, scores)

    def steeper(self) -> Loss | None:
        if self.POWER >= Bursts.POWER:
            return None
        return Bursts(**self.as_fields())

    def guess(self) -> Floats:
        return np.array([np.log(self.weights @ self._sizes / self.rows + 1e-12)])

    @cached_property
    def _sizes(self) -> Floats:
        """A refund is fitted as 0, and counts in full only among the errors."""
        return np.asarray(self.y.clip(0))

    @cached_property
    def _least(self) -> Floats:
        return np.asarray(self._sizes * (1 - np.log(np.maximum(self._sizes, 1e-300))))

    def losses(self, scores: Floats) -> Floats:
        return np.asarray(self.weights * (_mean(scores[0]) - self._sizes * scores[0] - self._least))

    def derivatives(self, scores: Floats) -> tuple[Floats, Floats]:
        mean = _mean(scores)
        return self.weights * (self._sizes - mean), self.weights * (mean + 1e-9)

    def errors(self, scores: Floats) -> Floats:
        return np.asarray(self.weights * np.square((self.y - _mean(scores[0])) * self.unit))

    def unscaled(self, intercept: Floats) -> tuple[Floats, float]:
        return intercept + np.log(self.unit), 1.0


class Amounts(LogScale):
    """Noise that grows nearly as the mean does, so the largest rows do not decide everything.

    This is Tweedie's loss, just short of the gamma's so that it allows zeros.
    """

    POWER = 1.9

    def _parts(self, scores: Floats) -> tuple[Floats, Floats]:
        return self._sizes * _mean((1 - self.POWER) * scores), _mean((2 - self.POWER) * scores)

    @cached_property
    def _least(self) -> Floats:
        return np.asarray(self._sizes ** (2 - self.POWER) / (self.POWER - 1) / (2 - self.POWER))

    def losses(self, scores: Floats) -> Floats:
        up, down = self._parts(scores[0])
        return np.asarray(
            self.weights * (up / (self.POWER - 1) + down / (2 - self.POWER) - self._least)
        )

    def derivatives(self, scores: Floats) -> tuple[Floats, Floats]:
        up, down = self._parts(scores)
        curvature = (self.POWER - 1) * up + (2 - self.POWER) * down + 1e-9
        return self.weights * (up - down), self.weights * curvature


class Bursts(Amounts):
    """Noise that grows a little faster than Poisson's. A higher power would make much of zeros."""

    POWER = 1.3


def losses_for_classes(codes: np.ndarray, weights: Floats, classes: int) -> list[Loss]:
    return [
        TwoClasses(codes * 1.0, weights) if classes == 2 else ManyClasses(codes, weights, classes)
    ]


def losses_for_numbers(y: np.ndarray, weights: Floats) -> list[Loss]:
    """The plainest first."""
    mean = float(np.average(y, weights=weights))
    spread = float(np.sqrt(np.average(np.square(y - mean), weights=weights))) or 1.0
    losses: list[Loss] = [SquaredError((y - mean) / spread, weights, mean, spread)]
    # Where the target varies by a few per cent, adding and multiplying are the same.
    if spread > 0.1 * mean > 0 and np.average(y.clip(max=0), weights=weights) >= -_REFUNDS * mean:
        kind = _multiplying(y, is_long=spread > _LONG_TAIL * mean)
        losses.append(kind(y / mean, weights, 0.0, mean))
    return losses


def _multiplying(y: np.ndarray, is_long: bool) -> type[LogScale]:
    positive = y[y > 0]
    # Rare events of one size vary a great deal, and yet have no tail.
    if not is_long or positive.std() < _ONE_SIZE * positive.mean():
        return LogScale
    # Many are 0, or 1 in whatever unit.
    return Bursts if np.mean(y <= positive.min()) > 0.2 else Amounts


def excess_noise(loss: Loss, scores: Floats) -> float:
    gradient, curvature = loss.derivatives(scores)
    noise = (np.square(gradient) / loss.weights).sum() / curvature.sum()
    return float(noise / (2 * loss.losses(scores).sum() / loss.rows + 1e-12))


def _mean(scores: Floats) -> Floats:
    return np.asarray(np.exp(np.minimum(scores, 50)))


def _softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=0))
    return np.asarray(odds / odds.sum(axis=0))
