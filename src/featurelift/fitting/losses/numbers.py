"""What the losses for numbers share, and the plainest of them."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from scipy.optimize import least_squares
from scipy.special import expit

from featurelift.arrays import Floats
from featurelift.fitting.losses.base import Loss
from featurelift.fitting.losses.ends import Ends
from featurelift.formulas.bounds import Bounds, within

SHARPEST, SOFTEST = 0.003, 1.5  # of a bend, in scores
GLANCE = 5_000  # rows


@dataclass(frozen=True, eq=False)
class Numbers(Loss):
    """`y` has been shifted by `centre` and divided by `unit`, so one prior suits any target.

    With a `softness` the scores level off at the `ends`, which are on the scale of `unscaled`.
    The methods of a subclass see the scores after that.
    """

    centre: float
    unit: float
    ends: Ends | None
    softness: float | None = None

    has_outliers = True

    @abstractmethod
    def _guess(self) -> Floats: ...

    @abstractmethod
    def _losses(self, scores: Floats) -> Floats: ...

    @abstractmethod
    def _derivatives(self, scores: Floats) -> tuple[Floats, Floats]: ...

    @abstractmethod
    def _errors(self, scores: Floats) -> Floats: ...

    @property
    def is_bent(self) -> bool:
        return self.softness is not None

    @cached_property
    def _bend(self) -> Bounds | None:
        if self.ends is None or self.softness is None:
            return None
        shift, factor = self.unscaled(np.zeros(2))
        low, high = (np.array(self.ends) - shift) / factor
        return Bounds(low, high, self.softness)

    def guess(self) -> Floats:
        if not self._bend:
            return self._guess()
        scores = np.linspace(-20, 20, 801)
        return np.asarray(np.interp(self._guess(), within(self._bend, scores), scores))

    def losses(self, scores: Floats) -> Floats:
        return self._losses(within(self._bend, scores))

    def errors(self, scores: Floats) -> Floats:
        return self._errors(within(self._bend, scores))

    def derivatives(self, scores: Floats) -> tuple[Floats, Floats]:
        gradient, curvature = self._derivatives(within(self._bend, scores))
        if not self._bend:
            return gradient, curvature
        low, high, softness = self._bend
        slope = expit((scores - low) / softness) - expit((scores - high) / softness)
        # Gauss and Newton's curvature, which unlike the true one is never negative.
        return gradient * slope, curvature * (np.square(slope) + 1e-4)

    def dispersion(self, loss: float, freedom: float) -> float:
        return max(2 * loss / max(self.rows - freedom, 0.1 * self.rows), 1e-7)

    def nats(self, gains: Floats) -> Floats:
        return np.asarray(-self.rows / 2 * np.log(np.maximum(1 - 2 * gains / self.rows, 1e-4)))

    def steadied(self, gradient: Floats, curvature: Floats) -> Floats:
        return curvature

    def scatter(self, scores: Floats) -> float:
        gradient, curvature = self.derivatives(scores)
        noise = (np.square(gradient) / self.weights).sum() / curvature.sum()
        return float(noise / (2 * self.losses(scores).sum() / self.rows + 1e-12))

    def bent(self, scores: Floats) -> tuple[Self, float] | None:
        """The scores may only be shifted and stretched to suit a bend."""
        if self.ends is None:
            return None
        rows = slice(None, None, 1 + len(self.y) // GLANCE)
        few = replace(self, y=self.y[rows], weights=self.weights[rows])

        def misses(trial: Floats) -> Floats:
            shift, stretch, *softness = trial
            loss = replace(few, softness=np.exp(*softness)) if softness else few
            moved = within(loss._bend, shift + stretch * scores[:, rows])
            sizes = np.sqrt(2 * few._losses(moved).clip(0))
            return np.asarray(np.copysign(sizes, few._derivatives(moved)[0][0]))

        allowed = [-np.inf, 0, np.log(SHARPEST)], [np.inf, np.inf, np.log(SOFTEST)]
        best = least_squares(misses, [0, 1, np.log(0.2)], bounds=allowed, ftol=1e-5)
        gain = least_squares(misses, [0, 1], ftol=1e-5).cost - best.cost
        return replace(self, softness=float(np.exp(best.x[2]))), float(gain * rows.step)

    def bounds(self, scores: Floats) -> Bounds | None:
        if self.ends is None or self.softness is None:
            return None
        return Bounds(*self.ends, float(f"{self.unscaled(scores)[1] * self.softness:.4g}"))


class SquaredError(Numbers):
    link = "identity"

    def _guess(self) -> Floats:
        return np.array([self.weights @ self.y / self.rows])

    def _losses(self, scores: Floats) -> Floats:
        return np.asarray(self.weights * np.square(self.y - scores[0]) / 2)

    def _derivatives(self, scores: Floats) -> tuple[Floats, Floats]:
        return self.weights * (self.y - scores), self.weights[None]

    def _errors(self, scores: Floats) -> Floats:
        return 2 * self._losses(scores) * self.unit**2

    def unscaled(self, intercept: Floats) -> tuple[Floats, float]:
        return self.centre + self.unit * intercept, self.unit

    def bounds(self, scores: Floats) -> Bounds | None:
        """Without a bend, a floor of 0 if a score is negative though no target is."""
        dips = scores.min() + 10 * SHARPEST < -self.centre / self.unit <= self.y.min()
        floor = Bounds(0.0, np.inf, float(f"{SHARPEST * self.unit:.1g}")) if dips else None
        return super().bounds(scores) or floor
