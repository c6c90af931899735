"""Log loss."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import expit

from featurelift.arrays import Floats
from featurelift.fitting.losses.base import Loss

# The best weights for classes lie nearer to 0 than the average ones, and would be shrunk twice.
_CAUTION = 0.8


class TwoClasses(Loss):
    link = "logit"

    @property
    def caution(self) -> float:
        return _CAUTION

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
        return _CAUTION * (1 - 1 / self.classes)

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

    def curving(self, scores: Floats) -> Callable[[Floats], Floats]:
        chance = _softmax(scores) + 1e-15  # smaller ones would be slow in single precision
        masses = self.weights * chance
        return lambda direction: masses * (direction - (chance * direction).sum(axis=0))


def _softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=0))
    return np.asarray(odds / odds.sum(axis=0))
