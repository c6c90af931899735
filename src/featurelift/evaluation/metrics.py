"""Accuracy, with its interval."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import binomtest

CONFIDENCE = 0.95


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
    hits = np.asarray(truth).ravel() == np.asarray(predicted).ravel()
    return Accuracy.of(int(hits.sum()), hits.size)
