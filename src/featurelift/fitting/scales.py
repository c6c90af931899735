"""Choose the scale on which the terms add up."""

from collections.abc import Sequence

import numpy as np

from featurelift.arrays import Floats, Ints
from featurelift.fitting.bases import Basis
from featurelift.fitting.bending import bent
from featurelift.fitting.levels import shared_by
from featurelift.fitting.losses import Loss
from featurelift.fitting.penalised import Fit
from featurelift.fitting.selecting import fit_terms
from featurelift.fitting.tempering import tempered

TIE = 0.1  # standard errors, within which the plainest scale stays


def fits_by_scale(
    losses: Sequence[Loss],
    bases: Sequence[Basis],
    groups: Ints | None,
    held: np.ndarray | bool = False,
) -> list[Fit]:
    """The plainest first. A held-out row stays in the arrays, so that it has scores."""
    usable = shared_by(groups, bases)
    fits = [fit_terms(tempered(loss, usable, groups).without(held), usable) for loss in losses]
    return [*fits, *filter(None, map(bent, fits))]


def best_fit(fits: Sequence[Fit]) -> Fit:
    """The one that predicts left-out rows best, give or take a standard error if it is expected.

    With a long tail, a few rows would otherwise decide.
    """
    if len(fits) == 1:
        return fits[0]
    errors = np.array([left_out_errors(fit) for fit in fits])
    doubts = (errors - errors[0]).std(axis=1) * np.sqrt(errors.shape[1])
    favours = [1 if fit.loss.is_expected else -TIE for fit in fits]
    return fits[int(np.argmin(errors.sum(axis=1) - doubts * favours))]


def left_out_errors(fit: Fit) -> Floats:
    return fit.loss.errors(fit.left_out_scores) / fit.loss.rows
