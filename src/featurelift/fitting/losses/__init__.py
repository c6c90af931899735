"""What a model is fitted to. A new kind of target is a new Loss.

Scores and their derivatives have a line for each score of a row: one, or one for each class.
"""

import numpy as np

from featurelift.arrays import Floats
from featurelift.fitting.losses.base import Loss
from featurelift.fitting.losses.classes import ManyClasses, TwoClasses
from featurelift.fitting.losses.ends import ends_of, log_ends_of
from featurelift.fitting.losses.multiplying import multiplying
from featurelift.fitting.losses.numbers import SquaredError

__all__ = ["Loss", "losses_for_classes", "losses_for_numbers"]

_LONG_TAIL = 1.5  # standard deviations over the mean
_REFUNDS = 0.02  # of the total, which negative values may take off a target whose terms multiply


def losses_for_classes(codes: np.ndarray, weights: Floats, classes: int) -> list[Loss]:
    return [
        TwoClasses(codes * 1.0, weights) if classes == 2 else ManyClasses(codes, weights, classes)
    ]


def losses_for_numbers(y: np.ndarray, weights: Floats) -> list[Loss]:
    """The plainest first."""
    mean = float(np.average(y, weights=weights))
    spread = float(np.sqrt(np.average(np.square(y - mean), weights=weights))) or 1.0
    losses: list[Loss] = [SquaredError((y - mean) / spread, weights, mean, spread, ends_of(y))]
    # Where the target varies by a few per cent, adding and multiplying are the same.
    if spread > 0.1 * mean > 0 and np.average(y.clip(max=0), weights=weights) >= -_REFUNDS * mean:
        kind = multiplying(y, is_long=spread > _LONG_TAIL * mean)
        losses.append(kind(y / mean, weights, 0.0, mean, log_ends_of(y)))
    return losses
