"""What every loss tells the fit."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar, Self

import numpy as np

from featurelift.arrays import Floats
from featurelift.formulas.additive import Link
from featurelift.formulas.bounds import Bounds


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

    @property
    def is_bent(self) -> bool:
        """Whether the scores level off at the target's floor or cap."""
        return False

    def without(self, rows: np.ndarray | bool) -> Self:
        """These rows weigh next to nothing."""
        return replace(self, weights=self.weights * np.where(rows, 1e-9, 1))

    def scatter(self, scores: Floats) -> float:
        """How many times more the rows pull on the scores than the size of the loss suggests."""
        return 1.0

    def steeper(self) -> Loss | None:
        """A loss on the same scale that expects more noise where the target is large."""
        return None

    def bent(self, scores: Floats) -> tuple[Self, float] | None:
        """With the bend that suits these scores, and the fall in loss; if the target has ends."""
        return None

    def bounds(self, scores: Floats) -> Bounds | None:
        """Those of a model with these scores, on the scale of `unscaled`."""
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

    def curving(self, scores: Floats) -> Callable[[Floats], Floats]:
        """Multiplies a change of these scores by the whole curvature."""
        return lambda direction: self.derivatives(scores)[1] * direction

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
