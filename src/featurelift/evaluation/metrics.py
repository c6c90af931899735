"""The numbers that models are compared by."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import binomtest

CONFIDENCE = 0.95


@dataclass(frozen=True)
class Metric:
    """Any measure, such as R² or an error in the target's units, with its interval if known."""

    value: float
    low: float | None = None
    high: float | None = None

    def __post_init__(self) -> None:
        if (self.low is None) != (self.high is None):
            raise ValueError("an interval needs both `low` and `high`")
        for name, number in vars(self).items():
            if number is not None or name == "value":
                object.__setattr__(self, name, float(number))


@dataclass(frozen=True)
class Accuracy:
    """A share of correct rows, with its Wilson interval."""

    value: float
    low: float
    high: float
    correct: int
    rows: int

    @classmethod
    def of(cls, correct: int, rows: int) -> Self:
        low, high = binomtest(correct, rows).proportion_ci(CONFIDENCE, method="wilson")
        return cls(correct / rows, float(low), float(high), correct, rows)


def accuracy(truth: ArrayLike, predicted: ArrayLike) -> Accuracy:
    if np.size(truth) != np.size(predicted):
        raise ValueError(f"{np.size(truth)} true classes, but {np.size(predicted)} predictions")
    hits = np.asarray(truth).ravel() == np.asarray(predicted).ravel()
    return Accuracy.of(int(hits.sum()), hits.size)
