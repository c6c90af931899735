"""A target that levels off at a floor or a cap. Formulas would otherwise imitate the bend."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.optimize import least_squares
from scipy.special import expit

from featurelift.arrays import Floats
from featurelift.fitting.losses import Loss, SquaredError, excess_noise
from featurelift.fitting.penalised import Fit, fit_terms, refitted
from featurelift.fitting.tempering import TOP_HEAVY, divided
from featurelift.formulas.bounds import Bounds, held
from featurelift.tables.limits import MIN_CELL

PILE = 0.02  # the share of rows at an extreme that makes it a bound
WHOLES, NEARLY = (1, 100), 0.9  # a target that nearly reaches one of them may be a share
WORTH = 3.0  # nats
SHARPEST, SOFTEST = 0.003, 1.5  # standard deviations of the target
ROUNDS = 3
GLANCE = 5_000  # rows


@dataclass(frozen=True, eq=False)
class Bounded(SquaredError):
    """Squared error of the scores once they are held within `limits`, which are scaled like y."""

    limits: Bounds

    @property
    def in_units(self) -> Bounds:
        # Rounding undoes the error of scaling, so that a floor of 0 is 0.
        places = 10 - int(np.log10(abs(self.centre) + self.unit))
        low, high = (
            round(float(self.centre + self.unit * x), places) + 0.0 for x in self.limits[:2]
        )
        return Bounds(low, high, float(f"{self.unit * self.limits.softness:.4g}"))

    def guess(self) -> Floats:
        scores = np.linspace(-20, 20, 801)
        return np.asarray(np.interp(super().guess(), held(scores, *self.limits), scores))

    def losses(self, scores: Floats) -> Floats:
        return super().losses(held(scores, *self.limits))

    def derivatives(self, scores: Floats) -> tuple[Floats, Floats]:
        low, high, softness = self.limits
        slope = expit((scores - low) / softness) - expit((scores - high) / softness)
        pull = self.weights * (self.y - held(scores, *self.limits))
        # Gauss and Newton's curvature, which unlike the true one is never negative.
        return pull * slope, self.weights * (np.square(slope) + 1e-4)

    def scatter(self, scores: Floats) -> float:
        return excess_noise(self, scores)


def bounded(plain: Fit) -> Fit | None:
    """The fit anew within the target's bounds, if it has any and they are felt."""
    if not isinstance(plain.loss, SquaredError) or not (ends := _ends(plain.loss)):
        return None
    fit = plain
    for _ in range(ROUNDS):
        if not (loss := _better_loss(fit, *ends)):
            break
        fit = fit_terms(loss, plain.bases)
    return None if fit is plain else fit


def rebent(fit: Fit) -> Fit:
    """A new formula takes away noise, and with it some of the softness of the bend."""
    if isinstance(fit.loss, Bounded) and (loss := _better_loss(fit, *fit.loss.limits[:2])):
        return refitted(replace(fit, loss=loss), 6)
    return fit


def _better_loss(fit: Fit, low: float, high: float) -> Loss | None:
    loss, (softness, gain) = fit.loss, _best_softness(fit, low, high)
    # Rows at a bound have no noise, and would make the others look more exact than they are.
    excess = loss.scatter(fit.scores) / loss.tempering
    if gain < WORTH and excess < TOP_HEAVY:
        return None
    fields: dict[str, Any] = loss.as_fields() | {"limits": Bounds(low, high, softness)}
    return divided(Bounded(**fields), max(excess, 1))


def bounds_of(fit: Fit) -> Bounds | None:
    """Its own or, if it would predict a negative number where no target is one, a floor of 0."""
    loss = fit.loss
    if isinstance(loss, Bounded):
        return loss.in_units
    if not isinstance(loss, SquaredError):
        return None
    dips = fit.scores.min() + 10 * SHARPEST < -loss.centre / loss.unit <= loss.y.min()
    return Bounds(0.0, np.inf, float(f"{SHARPEST * loss.unit:.1g}")) if dips else None


def _ends(loss: SquaredError) -> tuple[float, float] | None:
    """Where many rows pile up, or else those of a share."""
    y, enough = loss.y, max(PILE * len(loss.y), MIN_CELL)
    zero, *wholes = ((x - loss.centre) / loss.unit for x in (0, *WHOLES))
    low, high = -np.inf, np.inf
    for whole in wholes:
        if zero <= y.min() and zero + NEARLY * (whole - zero) <= y.max() <= whole:
            low, high = zero, whole
    low, high = (
        x if (y == x).sum() >= enough else end for x, end in ((y.min(), low), (y.max(), high))
    )
    if np.isfinite([low, high]).all():
        return (low, high) if low < high else None
    if np.isinf([low, high]).all():
        return None
    # The bend would single out the giants of a tail longer than an exponential one.
    apart = y[y > low] - low if np.isfinite(low) else high - y[y < high]
    is_long = max(apart.std(), apart.max() / (np.log(len(apart)) + 3)) > apart.mean()
    return None if is_long else (low, high)


def _best_softness(fit: Fit, low: float, high: float) -> tuple[float, float]:
    """And the nats that it gains, if the scores may only be shifted and stretched to suit it."""
    loss, rows = fit.loss, slice(None, None, 1 + len(fit.loss.y) // GLANCE)
    y, scores, roots = loss.y[rows], fit.scores[0, rows], np.sqrt(loss.weights[rows])
    now = loss.limits if isinstance(loss, Bounded) else Bounds(-np.inf, np.inf, 1)

    def misses(trial: Floats) -> Floats:
        shift, stretch, *softness = trial
        limits = Bounds(low, high, np.exp(*softness)) if softness else now
        return np.asarray(roots * (y - held(shift + stretch * scores, *limits)))

    allowed = [-np.inf, 0, np.log(SHARPEST)], [np.inf, np.inf, np.log(SOFTEST)]
    best = least_squares(misses, [0, 1, np.log(0.2)], bounds=allowed, ftol=1e-5)
    gain = least_squares(misses, [0, 1], ftol=1e-5).cost - best.cost
    return float(np.exp(best.x[2])), float(gain * rows.step / fit.dispersion)
