"""The model that the user gets: curves on the columns of a matrix, as plain arrays."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from featurelift.arrays import Floats, Ints
from featurelift.fitting.ids import Ids
from featurelift.fitting.losses import Loss
from featurelift.fitting.luck import could_be_luck
from featurelift.fitting.matrix import terms_of
from featurelift.fitting.penalised import Fit, refitted
from featurelift.fitting.scales import best_fit, fits_by_scale
from featurelift.fitting.selecting import fit_terms
from featurelift.fitting.tempering import recalibrated
from featurelift.fitting.variances import averaged
from featurelift.fitting.widening import widened
from featurelift.formulas.additive import Link
from featurelift.formulas.bounds import Bounds

STEPS = 4
UNMISSED, PROVEN = 2.0, 3.0  # nats: of all that is dropped, and of a block that never is
A_COLUMN = 0.1  # nats more, for each column that the reader is spared
SLIGHT = 0.0004, 0.002  # the bounds on all that is dropped, as shares of the loss of guessing
REACH = 1  # ranges beyond its ends, for which a straight curve goes on
LARGEST = 250  # on a log scale, predictions stop at the mean of the largest target in this many,
COSTLY = 1.1  # unless that would multiply the error of left-out rows by so much


class Fitted(NamedTuple):
    link: Link
    intercept: Floats
    curves: dict[int, tuple[Floats, Floats]]  # by column: knots, and values by knot and score
    ids: dict[int, tuple[Floats, Floats, float]]  # the same for each value's own effect; its size
    slopes: Floats  # [score, column]
    importances: Floats  # by column; the columns of a category share one
    ceiling: float  # on the sum of the intercept and the curves
    bounds: Bounds | None


def fit_columns(
    columns: Floats,
    losses: Sequence[Loss],
    groups: Ints | None,
    latest: np.ndarray,
    C: float,
    min_level_rows: int,
) -> Fitted:
    terms = dict(terms_of(columns, min_level_rows))
    fit = best_fit(fits_by_scale(losses, list(terms), groups))
    fit = Fit.blank(fit.loss) if could_be_luck(fit) else widened(recalibrated(fit))
    fit = _pruned(refitted(fit, STEPS, averaged))
    fit = _loosened(fit, C * _lasting(fit, latest) if latest.any() else C)

    intercept, unit = fit.loss.unscaled(fit.intercept)
    curves, ids, slopes = {}, {}, np.zeros((len(intercept), len(columns)))
    importances = np.zeros(len(columns))
    for basis, places in terms.items():
        kinds = [block.kind for block in basis.blocks if block in fit.variances]
        if not kinds and basis not in fit.apart:
            continue
        values = unit * fit.curve(basis).T
        size = float(np.sqrt((basis.shares @ np.square(values)).mean()))
        importances[places] = np.hypot(importances[places], size)
        if isinstance(basis, Ids):
            ids[places[0]] = *basis.spikes(values), size
            continue
        if basis.is_rare:
            # One more knot, for the last levels if a sample lacks them.
            line = columns[places[0]]
            knots = line.min() + np.arange(len(values) + 1) * np.ptp(line) / (len(values) - 1)
            curves[places[0]] = knots, np.vstack([values, 0 * values[0]])
            continue
        if basis.is_category:
            # Level 0 is that of the rows in none of the columns.
            intercept = intercept + values[0]
            for place, own in zip(places, values[1:] - values[0], strict=True):
                ends = np.array([columns[place].min(), columns[place].max()])
                curves[place], slopes[:, place] = (
                    (ends, np.array([0 * own, own])),
                    own / np.ptp(ends),
                )
            continue
        knots, span = basis.knots, np.ptp(basis.knots)
        apart = (knots - knots @ basis.shares) / span
        slope = (apart * basis.shares) @ values / (np.square(apart) @ basis.shares) / span
        if len(knots) > 2 and fit.is_straight(basis):
            reach, inner = REACH * span, slice(0 if kinds == ["line"] else None)
            knots = np.r_[knots[0] - reach, knots[inner], knots[-1] + reach]
            values = np.vstack(
                [values[0] - reach * slope, values[inner], values[-1] + reach * slope]
            )
        curves[places[0]], slopes[:, places[0]] = (knots, values), slope
    bounds = fit.loss.bounds(fit.scores)
    return Fitted(fit.loss.link, intercept, curves, ids, slopes, importances, _ceiling(fit), bounds)


def _ceiling(fit: Fit) -> float:
    """Without it, a row that is large in every way would multiply its terms past anything seen."""
    loss = fit.loss
    if loss.link != "log":
        return np.inf
    ceiling = np.log(np.sort(loss.y)[-1 - len(loss.y) // LARGEST :].mean())
    if fit.scores.max() > ceiling:
        scores = fit.left_out_scores
        # Where the model foresees its giants, it may go as far again past the largest.
        if loss.errors(scores.clip(max=ceiling)).sum() > COSTLY * loss.errors(scores).sum():
            ceiling = 2 * np.log(loss.y.max()) - ceiling
    return float(loss.unscaled(ceiling)[0])


def _loosened(fit: Fit, factor: float) -> Fit:
    scaled = {block: factor * variance for block, variance in fit.variances.items()}
    effects = tuple(replace(each, variance=factor * each.variance) for each in fit.effects)
    return refitted(replace(fit, effects=effects).keeping(scaled), STEPS, None)


def _lasting(fit: Fit, latest: np.ndarray) -> float:
    """How much to tighten the penalties, which cannot tell a lasting effect from one day's."""
    loss = fit.loss
    earlier = widened(fit_terms(loss.without(latest), fit.bases))

    def later_loss(factor: float) -> float:
        scores = _loosened(earlier, factor).scores
        # A drift of the whole target is no term's fault.
        shift = np.zeros((len(scores), 1))
        for _ in range(3):
            gradient, curvature = (
                x[:, latest].sum(axis=1, keepdims=True) for x in loss.derivatives(scores + shift)
            )
            shift += np.clip(gradient / curvature, -1, 1) / min(len(scores), 2)
        return float(loss.losses(scores + shift)[latest].sum())

    return min((1.0, 0.3, 0.1, 0.03, 0.01), key=later_loss)


def _pruned(fit: Fit) -> Fit:
    """Without the slightest blocks, as many as would not be missed together."""
    masses = fit.derivatives[1]

    def nats(scores: Floats) -> float:
        return float(np.vdot(masses, np.square(scores))) / 2

    # A line and a bend may cancel, and then neither is as large as it looks.
    whole = {b: nats(b.on_rows(fit.curve(b))) for b in {block.basis for block in fit.variances}}
    sizes = {b: min(nats(fit.weights[b] @ b.lines), whole[b.basis]) for b in fit.variances}
    guessing = Fit.blank(fit.loss).losses.sum() / fit.dispersion
    least, most = (share * guessing for share in SLIGHT)
    kept, dropped = dict(fit.variances), np.zeros_like(fit.scores)
    for block in sorted(sizes, key=sizes.__getitem__):
        # Like columns pull the same way, and lose more together than their sizes add up to.
        dropped += fit.weights[block] @ block.lines
        unused = fit.width - len({each.basis for each in kept})
        spare = np.clip(UNMISSED + A_COLUMN * unused, least, most)
        if sizes[block] > PROVEN or nats(dropped) > spare:
            break
        del kept[block]
    return fit.keeping(kept)
