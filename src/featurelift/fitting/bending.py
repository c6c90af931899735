"""A target that levels off at a floor or a cap. Formulas would otherwise imitate the bend."""

from dataclasses import replace

from featurelift.fitting.losses import Loss
from featurelift.fitting.penalised import Fit, refitted
from featurelift.fitting.selecting import fit_terms
from featurelift.fitting.tempering import TOP_HEAVY, divided, excess_noise

WORTH = 3.0  # nats
ROUNDS = 3


def bent(plain: Fit) -> Fit | None:
    """The fit anew within the target's bounds, if it has any and they are felt."""
    fit = plain
    for _ in range(ROUNDS):
        if not (loss := _better_loss(fit)):
            break
        fit = fit_terms(loss, plain.bases)
    return None if fit is plain else fit


def rebent(fit: Fit) -> Fit:
    """A new formula takes away noise, and with it some of the softness of the bend."""
    if fit.loss.is_bent and (loss := _better_loss(fit)):
        return refitted(replace(fit, loss=loss), 6)
    return fit


def _better_loss(fit: Fit) -> Loss | None:
    if not (found := fit.loss.bent(fit.scores)):
        return None
    loss, gain = found
    # Rows at a bound have no noise, and would make the others look more exact than they are.
    excess = excess_noise(fit) if fit.loss.is_bent else 1
    if gain < WORTH * fit.dispersion and excess < TOP_HEAVY:
        return None
    return divided(loss, max(excess, 1))
