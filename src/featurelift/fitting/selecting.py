"""Choose which blocks of shapes, and which effects of levels and ids, are in a fit."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from featurelift.arrays import Floats
from featurelift.fitting.bases import Basis, Block
from featurelift.fitting.ids import Ids, Promise
from featurelift.fitting.levels import LevelEffects
from featurelift.fitting.losses import Loss
from featurelift.fitting.penalised import Fit, refitted
from featurelift.fitting.variances import MAX_VARIANCE, evidence_gains

MAX_WEIGHTS = 500
MAX_CELLS = 30_000_000
OPENING_WORK = 1e9  # multiplications in a step, up to which every line and bend starts in the model
WORTH_ADDING = 0.7  # nats
NEGLIGIBLE = 0.15  # degrees of freedom
_TRIED_VARIANCES = 10.0 ** np.arange(-1, 5.1, 0.5)  # times a block's noise


def fit_terms(loss: Loss, bases: Sequence[Basis]) -> Fit:
    fit = replace(Fit.blank(loss), bases=tuple(bases))
    work = len(loss.y) * len(fit.intercept)
    for kinds in (("line", "levels", "bend"), ("line", "levels")):
        opening = [block for basis in bases for block in basis.blocks if block.kind in kinds]
        size = sum(map(len, opening))
        if size <= MAX_WEIGHTS and work * size**2 <= OPENING_WORK:
            fit = fit.keeping({block: 0.01 if block.kind == "bend" else 0.1 for block in opening})
            break
    else:
        fit = reviewed(fit, bases)
    fit = _with_ids(refitted(fit, 4))
    for steps in (3, 3, 4):
        fit = refitted(reviewed(fit, bases), steps)
    return fit


def _with_ids(plain: Fit) -> Fit:
    """One column at a time, since whatever a patient's number fixes looks like an id too."""
    waiting = _promises(plain, [basis for basis in plain.bases if isinstance(basis, Ids)])
    if all(promise.is_curve for promise in waiting):
        return plain
    # So does whatever a category fixes. Its rare levels take a review of their own.
    fit, categories = plain, [basis for basis in plain.bases if basis.is_category]
    for _ in range(2):
        fit = fit if (fuller := reviewed(fit, categories)) is fit else refitted(fuller, 3)
    while waiting := _promises(fit, [promise.ids for promise in waiting]):
        if all(promise.is_curve for promise in waiting):
            break
        if (best := waiting.pop()).is_curve:
            fit = refitted(reviewed(fit, [best.ids.column]), 4)
        elif effects := LevelEffects.called_for(best.ids, *fit.derivatives):
            fit = refitted(replace(fit, effects=(*fit.effects, effects)), 4)
    return fit if any(isinstance(basis, Ids) for basis in fit.apart) else plain


def _promises(fit: Fit, candidates: Sequence[Ids]) -> list[Promise]:
    """The best last."""
    derivatives = fit.derivatives
    offers = (ids.promise(*derivatives, fit.curve(ids.column)) for ids in candidates)
    return sorted(filter(None, offers), key=lambda promise: promise.gain)


def reviewed(fit: Fit, bases: Sequence[Basis]) -> Fit:
    """Drop the blocks that have shrunk away, and take in those of `bases` that are called for."""
    kept = {b: v for b, v in fit.variances.items() if fit.freedom.get(b, 1) > NEGLIGIBLE}
    gradient, curvature = fit.derivatives

    def set_apart(categories: Iterable[Basis]) -> tuple[LevelEffects, ...]:
        offered = (LevelEffects.called_for(basis, gradient, curvature) for basis in categories)
        return tuple(filter(None, offered))

    # Rare levels go first, or fine shapes of a column that the level fixes would imitate them.
    untried = (basis for basis in bases if basis.is_rare and not isinstance(basis, Ids))
    if rare := set_apart(basis for basis in untried if basis not in fit.apart):
        return replace(fit, effects=fit.effects + rare)
    offers = [offer for basis in bases for offer in _offers(fit, basis, gradient, curvature)]
    rows = len(fit.loss.y)
    room = min(MAX_WEIGHTS, MAX_CELLS // rows, rows) - sum(map(len, kept))
    # Among many columns some would look useful by luck, and on many rows each one is dear.
    least = WORTH_ADDING + np.log1p(len(offers) / 200) + np.log1p((rows / 20_000) ** 2)
    crowded_out = []
    for gain, variance, block in sorted(offers, key=lambda offer: -offer[0]):
        if gain <= least + 0.3 * np.log(len(block)) * (block.kind != "levels"):
            continue
        if len(block) <= room:
            kept[block], room = variance, room - len(block)
        elif block.kind == "levels":
            crowded_out.append(block.basis)
    if more := set_apart(crowded_out):
        fit = replace(fit, effects=fit.effects + more)
    return fit if kept == fit.variances else fit.keeping(kept)


def _offers(
    fit: Fit, basis: Basis, gradient: Floats, curvature: Floats
) -> Iterator[tuple[float, float, Block]]:
    if not (waiting := fit.waiting(basis)):
        return
    pulls, masses, straight = basis.totals(gradient), basis.totals(curvature), 0.0
    for block in waiting:
        gain, variance = _offer(block, pulls, masses)
        if block.kind == "line":
            straight = max(gain, 0)
        # A bend can imitate its line at thrice the weights, so it waits unless clearly better.
        yield gain - straight * (block.kind == "bend"), variance, block


def _offer(block: Block, pulls: Floats, masses: Floats) -> tuple[float, float]:
    """The evidence that a block would add if it overlapped with no other, and at what variance."""
    pull, mass = (pulls @ block.table.T).ravel(), (masses @ np.square(block.table).T).ravel()
    variances = _TRIED_VARIANCES[:, None] / (mass.mean() + 1e-9)
    gains = evidence_gains(pull, mass, variances).sum(axis=1)
    return float(gains.max()), min(float(variances[gains.argmax(), 0]), MAX_VARIANCE)
