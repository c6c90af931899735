"""Two ways to take the prior variance of each block from the data, between Newton steps.

The likeliest variances are quick, and make models comparable by their evidence. But they bet
everything on the blocks that happen to lead, so the final model averages over variances instead.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from scipy.special import softmax

from featurelift.arrays import Floats, Ints

MAX_VARIANCE = 1e4
POOLING = 1.5  # how many degrees of freedom the blocks of a kind lend to each of them
_LOWEST, _BELOW_NOISE = -16, 3  # log variances that shrink a block to nothing


@dataclass(frozen=True, eq=False)
class Estimate:
    """What a Newton step has learned about the weights, which have a line for each score."""

    weights: Floats
    uncertainty: Floats  # each weight's posterior variance
    sizes: Ints  # by block, as are the next two
    kinds: np.ndarray
    variances: Floats
    caution: float
    step: int

    def by_block(self, values: Floats) -> Floats:
        """Sums over the scores and the weights of each block, which are the last two axes."""
        starts = np.cumsum(self.sizes) - self.sizes
        return np.asarray(np.add.reduceat(values.sum(axis=-2), starts, axis=-1))

    @cached_property
    def penalties(self) -> Floats:
        return np.repeat(1 / self.variances, self.sizes)

    @cached_property
    def freedom(self) -> Floats:
        return np.maximum(self.by_block(1 - self.penalties * self.uncertainty), 1e-9)


Update = Callable[[Estimate], Floats]


def likeliest(estimate: Estimate) -> Floats:
    """The Fellner-Schall update, drawn a little towards what is typical of a block's kind."""
    squares, kinds = estimate.by_block(np.square(estimate.weights)), estimate.kinds
    own = np.maximum(squares / estimate.freedom, 1e-12)
    typical = np.empty(len(own))
    for kind in set(kinds):
        typical[kinds == kind] = np.exp(np.log(own[kinds == kind]).mean())
    pooled = (squares + POOLING * typical) / (estimate.freedom + POOLING)
    return np.asarray(pooled.clip(1e-12, MAX_VARIANCE))


def shared(weights: Floats, freedom: float) -> float:
    """The Fellner-Schall update for weights that have one variance between them."""
    return max(float(np.square(weights).sum()) / max(freedom, 1e-9), 1e-12)


def averaged(estimate: Estimate) -> Floats:
    """For each block, the variance that shrinks it as much as all variances do on average.

    Each counts by its evidence, and by how usual it is among the blocks of that kind. So many
    weak columns share the work as in ridge regression, and noise beside strong ones still goes.
    """
    # What the rows alone say of a weight, with its own prior taken out.
    mass = np.maximum(1 / estimate.uncertainty - estimate.penalties, 1e-9)
    logs, populations = _grid(min(_LOWEST, int(-np.log(mass.max())) - _BELOW_NOISE))
    pull, tried = estimate.weights / estimate.uncertainty, np.exp(logs)[:, None, None]
    evidence = estimate.by_block(evidence_gains(pull, mass, tried, estimate.caution)).T
    freedom = estimate.by_block(1 - 1 / (1 + mass * tried)).T
    chances = softmax(evidence, axis=1) + 1e-200
    for kind in set(estimate.kinds):
        alike = estimate.kinds == kind
        fits = chances[alike] @ populations.T + 1e-300
        chances[alike] *= softmax(np.log(fits).sum(axis=0)) / fits @ populations
    wanted = np.average(freedom, axis=1, weights=chances)
    aims = [np.interp(*each, logs) for each in zip(wanted, freedom, strict=True)]
    # Every block moves as if the others stood still, so whole steps would swing to and fro.
    length = max(0.7 / np.sqrt(1 + estimate.step), 0.3)
    return np.asarray(estimate.variances ** (1 - length) * np.exp(aims) ** length)


@cache
def _grid(lowest: int) -> tuple[Floats, Floats]:
    """Log variances, and how they may be spread in a kind: all alike, or a few among nothing."""
    logs, centres = np.arange(lowest, 9.1, 0.5), range(lowest + 2, 5)
    spreads = [-np.square((logs - x) / width) / 2 for width in (0.5, 1.5, 3, 5) for x in centres]
    return logs, softmax(spreads, axis=1)


def evidence_gains(pull: Floats, mass: Floats, variance: Floats, caution: float = 1) -> Floats:
    """The nats that a weight adds, given the slope and the curvature of the likelihood at 0."""
    spread = 1 + mass * variance
    return np.asarray(np.square(pull) * variance / spread - caution * np.log(spread)) / 2
