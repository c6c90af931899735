"""Losses for a target whose terms multiply."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import ClassVar

import numpy as np

from featurelift.arrays import Floats
from featurelift.fitting.losses.base import Loss
from featurelift.fitting.losses.numbers import Numbers

_ONE_SIZE = 0.6  # standard deviations over the mean
_SKEWED = 1.0


@dataclass(frozen=True, eq=False)
class LogScale(Numbers):
    """Terms multiply. Poisson's loss fits the mean itself, so it needs no correction afterwards."""

    link = "log"
    POWER: ClassVar[float] = 1  # of the mean, that the variance grows as

    @property
    def is_expected(self) -> bool:
        second, third = (self.weights @ (self.y - 1) ** power / self.rows for power in (2, 3))
        return bool(third > _SKEWED * second**1.5)

    def steeper(self) -> Loss | None:
        if self.POWER >= Bursts.POWER:
            return None
        return Bursts(**{each.name: getattr(self, each.name) for each in fields(self)})

    def _guess(self) -> Floats:
        return np.array([np.log(self.weights @ self._sizes / self.rows + 1e-12)])

    @cached_property
    def _sizes(self) -> Floats:
        """A refund is fitted as 0, and counts in full only among the errors."""
        return np.asarray(self.y.clip(0))

    @cached_property
    def _least(self) -> Floats:
        return np.asarray(self._sizes * (1 - np.log(np.maximum(self._sizes, 1e-300))))

    def _losses(self, scores: Floats) -> Floats:
        return np.asarray(self.weights * (_mean(scores[0]) - self._sizes * scores[0] - self._least))

    def _derivatives(self, scores: Floats) -> tuple[Floats, Floats]:
        mean = _mean(scores)
        return self.weights * (self._sizes - mean), self.weights * (mean + 1e-9)

    def _errors(self, scores: Floats) -> Floats:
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

    def _losses(self, scores: Floats) -> Floats:
        up, down = self._parts(scores[0])
        return np.asarray(
            self.weights * (up / (self.POWER - 1) + down / (2 - self.POWER) - self._least)
        )

    def _derivatives(self, scores: Floats) -> tuple[Floats, Floats]:
        up, down = self._parts(scores)
        curvature = (self.POWER - 1) * up + (2 - self.POWER) * down + 1e-9
        return self.weights * (up - down), self.weights * curvature


class Bursts(Amounts):
    """Noise that grows a little faster than Poisson's. A higher power would make much of zeros."""

    POWER = 1.3


def multiplying(y: np.ndarray, is_long: bool) -> type[LogScale]:
    positive = y[y > 0]
    # Rare events of one size vary a great deal, and yet have no tail.
    if not is_long or positive.std() < _ONE_SIZE * positive.mean():
        return LogScale
    # Many are 0, or 1 in whatever unit.
    return Bursts if np.mean(y <= positive.min()) > 0.2 else Amounts


def _mean(scores: Floats) -> Floats:
    return np.asarray(np.exp(np.minimum(scores, 50)))
