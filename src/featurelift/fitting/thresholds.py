"""Fit the constants of conditions, which have no slope to follow."""

from collections.abc import Iterator

import numpy as np

from featurelift.fitting.model import Model, row_losses
from featurelift.fitting.newton import fit
from featurelift.formulas.editing import Path, constants, graft, walk, with_values
from featurelift.formulas.tree import Formula, number

SOFTNESS = (0.15, 0.05, 0.015)


def fit_conditions(model: Model, index: int) -> Model:
    """Fit the constants inside a feature's comparisons, by blurring them less and less."""
    formula = model.formulas[index]
    if not any(constants(test.args[0]) for _, test in _comparisons(formula)):
        return model
    blurred = model
    for softness in SOFTNESS:
        blurred = blurred.replacing(index, blurred.formulas[index], softness)
        blurred = fit(blurred, [index], steps=3, tolerance=0.5, softness=softness)
    return blurred.replacing(index, blurred.formulas[index])


def place_thresholds(model: Model, index: int) -> Model:
    """Move each of a feature's thresholds to the best gap between two values."""
    sample = model.sample
    for path, test in _comparisons(model.formulas[index]):
        feature, weights = model.features[index], model.feature_weights[:, index, None]
        losses = []
        for outcome in (test.op == ">", test.op == "<"):
            raw = graft(feature.formula, path, number(outcome)).compute(sample.read)
            shift = feature.scaled(np.broadcast_to(raw, len(sample))) - feature.values
            losses.append(row_losses(sample, model.logits + weights * shift))
        tested = test.args[0].compute(sample.read)
        order = np.argsort(tested)[: np.isfinite(tested).sum()]
        tested = tested[order]
        gaps = np.flatnonzero(tested[1:] > tested[:-1])
        if len(gaps):
            best = gaps[np.argmin(np.cumsum((losses[1] - losses[0])[order])[gaps])]
            cut = {(*path, 1): (tested[best] + tested[best + 1]) / 2}
            moved = model.replacing(index, with_values(feature.formula, cut))
            moved = fit(moved, steps=1) if moved.loss > model.loss + 1e-6 else moved
            model = moved if moved.loss <= model.loss + 1e-6 else model
    return model


def _comparisons(formula: Formula) -> Iterator[tuple[Path, Formula]]:
    for path, node in walk(formula):
        if node.op in ("<", ">") and node.args[1].role:
            yield path, node
