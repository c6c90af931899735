"""Effects of levels that are too many for a line each in the design.

No row has two levels of a category, so each is fitted alone, in turns with the rest of the model.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from featurelift.arrays import Floats, Ints
from featurelift.fitting.bases import Basis
from featurelift.fitting.losses import Loss
from featurelift.fitting.variances import shared

CLEAR = 3.5  # standard errors, by which the rows of a level must agree
TRIES = 8  # of ever shorter steps


@dataclass(frozen=True, eq=False)
class LevelEffects:
    basis: Basis
    variance: float
    values: Floats  # [score, level]
    doubts: Floats  # the posterior variance of each value

    @classmethod
    def called_for(cls, basis: Basis, gradient: Floats, curvature: Floats) -> Self | None:
        """If different rows of a level pull the same way. No one row, however heavy, shows that."""
        # So that one large level does not drown the others.
        evenly = 1 / np.sqrt(np.bincount(basis.below)[basis.below])
        gradient, curvature = evenly * gradient, evenly * curvature

        def over_pairs(lines: Floats) -> float:
            pairs = np.square(basis.totals(lines)) - basis.totals(np.square(lines))
            return float(pairs[:, _levels(basis)].sum())

        agreement, scores = over_pairs(gradient), len(gradient)
        # The pulls on the scores of several classes add up to nothing, so one score is idle.
        chance = 2 * over_pairs(np.square(gradient)) * scores / max(scores - 1, 1)
        if agreement <= CLEAR * np.sqrt(max(chance, 1e-9)):
            return None
        variance, zeros = agreement / over_pairs(curvature), np.zeros((scores, len(basis.knots)))
        return cls(basis, min(variance, 1.0), zeros, zeros + min(variance, 1.0))

    @property
    def freedom(self) -> float:
        return float((1 - self.doubts[:, _levels(self.basis)] / self.variance).sum())

    @property
    def cost(self) -> float:
        """What the effects take off the evidence, in nats."""
        narrowing = np.log(self.variance / self.doubts[:, _levels(self.basis)]).sum()
        return float(np.square(self.values).sum() / self.variance + narrowing) / 2

    def reconsidered(self) -> Self:
        return replace(self, variance=shared(self.values, self.freedom))

    def stepped(self, loss: Loss, scores: Floats, dispersion: float) -> tuple[Self, Floats]:
        """After a Newton step, which each level takes as far as it helps; and the new scores."""
        basis = self.basis
        pulls, masses = (basis.totals(part) / dispersion for part in loss.derivatives(scores))
        doubts = 1 / (masses + 1 / self.variance)
        doubts[:, : _levels(basis).start] = 0

        def penalised(change: Floats) -> Floats:
            misfits = basis.totals(loss.losses(scores + basis.on_rows(change))[None])[0]
            squares = np.square(self.values + change).sum(axis=0)
            return np.asarray(misfits / dispersion + squares / (2 * self.variance))

        change = (pulls - self.values / self.variance) * doubts
        before = penalised(0 * change)
        for _ in range(TRIES):
            if not (worse := penalised(change) > before + 1e-6).any():
                break
            change[:, worse] *= 0.4
        moved = replace(self, values=self.values + change, doubts=doubts)
        return moved, scores + basis.on_rows(change)


def _levels(basis: Basis) -> slice:
    """Those with an effect. Among rare levels, 0 stands for the rows with a common one."""
    return slice(int(basis.is_rare), None)


def shared_by(groups: Ints | None, bases: Iterable[Basis]) -> list[Basis]:
    """Without rare levels that mostly keep to one group each, which no new group will have."""
    if groups is None:
        return list(bases)

    def is_shared(basis: Basis) -> bool:
        rare = basis.below > 0
        pairs = np.unique(groups[rare] * len(basis.knots) + basis.below[rare])
        return len(pairs) > 1.5 * len(np.unique(basis.below[rare]))

    return [basis for basis in bases if not basis.is_rare or is_shared(basis)]
