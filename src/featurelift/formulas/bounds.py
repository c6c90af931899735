"""The least and the most that a target can be, such as 0 and 100 for a percentage."""

from typing import NamedTuple

import numpy as np


class Bounds(NamedTuple):
    """Either may be infinite. With a softness near their distance, `held` is a logistic curve."""

    low: float
    high: float
    softness: float

    @property
    def ends(self) -> dict[str, float]:
        """Those of `low` and `high` that there are."""
        return {k: x for k, x in (("low", self.low), ("high", self.high)) if np.isfinite(x)}


def held(score: np.ndarray, low: float, high: float, softness: float) -> np.ndarray:
    """The score, bent so that it levels off at each bound."""
    up, down = (np.log(1 + np.exp(-np.abs(score - end) / softness)) for end in (low, high))
    return np.asarray(np.clip(score, low, high) + softness * (up - down))


def within(bounds: Bounds | None, score: np.ndarray) -> np.ndarray:
    return held(score, *bounds) if bounds else score
