"""Rows count for less where they hold less evidence than their loss would claim."""

from dataclasses import replace

import numpy as np
from scipy.stats import rankdata

from featurelift.arrays import Floats, Ints
from featurelift.fitting.bases import Basis
from featurelift.fitting.losses import Loss, losses_for_numbers
from featurelift.fitting.penalised import Fit, refitted
from featurelift.fitting.selecting import fit_terms

LONG_TAIL = 1.3  # the scatter around a guess from which a closer look is worth its time
TOP_HEAVY = 1.2  # the excess of noise from which a second fit is worth its time


def tempered(loss: Loss, bases: list[Basis], groups: Ints | None) -> Loss:
    if groups is not None:
        loss = replace(loss, weights=loss.weights / _repeats(loss, bases, groups))
    if loss.scatter(Fit.blank(loss).scores) > LONG_TAIL:
        loss = divided(loss, max(_scatter(loss, bases), 1))
    return loss


def recalibrated(fit: Fit) -> Fit:
    """Fitted anew if the rows that count most are noisier than the loss expects.

    Fine shapes would follow those rows, and a straight line would come out jagged.
    """
    loss, excess = fit.loss, excess_noise(fit)
    if excess < TOP_HEAVY:
        return fit
    if steeper := loss.steeper():
        return recalibrated(fit_terms(steeper, fit.bases))
    return fit_terms(divided(loss, excess), fit.bases)


def excess_noise(fit: Fit) -> float:
    """The scatter that the rows' weights do not yet allow for."""
    return fit.loss.scatter(fit.scores) / fit.loss.tempering


def divided(loss: Loss, factor: float) -> Loss:
    return replace(loss, weights=loss.weights / factor, tempering=loss.tempering * factor)


def _repeats(loss: Loss, bases: list[Basis], groups: Ints) -> Floats:
    """How many rows are worth one, in groups alike in both their columns and their target."""
    sizes = np.bincount(groups)

    def alike(lines: Floats) -> float:
        lines = lines - lines.mean(axis=1, keepdims=True)
        total = np.square(lines).sum()
        shared = sum(np.square(np.bincount(groups, line)).sum() for line in lines) - total
        return float(np.clip(shared / (total + 1e-300) * len(groups) / (sizes @ (sizes - 1)), 0, 1))

    residuals = loss.derivatives(loss.guess()[:, None] + np.zeros(len(groups)))[0] / loss.weights
    columns = np.mean([alike(basis.blocks[0].lines) for basis in bases if basis.blocks] or [0])
    return np.asarray(1 + (sizes[groups] - 1) * alike(residuals) * columns)


def _scatter(loss: Loss, bases: list[Basis]) -> float:
    """Around a model of the target's ranks, which cannot hide the largest rows by chasing them."""
    ranks = fit_terms(losses_for_numbers(rankdata(loss.y), loss.weights)[0], bases)
    pilot = Fit.blank(loss).with_terms([Basis.of_numbers(ranks.scores[0])])
    return loss.scatter(refitted(pilot, 8).scores)
