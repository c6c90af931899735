"""Fit a candidate into the model, in each way that it might belong there."""

from collections.abc import Iterator

import numpy as np

from featurelift.fitting.families.screening import Candidate
from featurelift.fitting.model import Model
from featurelift.fitting.newton import fit
from featurelift.fitting.price import is_readable
from featurelift.fitting.thresholds import fit_conditions, place_thresholds
from featurelift.formulas.editing import core, is_condition, offset
from featurelift.formulas.tree import apply

NEARLY_SOLVED = 0.6  # the share of doubts left
SAME_FEATURE = 0.97  # correlation


def trials(model: Model, candidate: Candidate) -> Iterator[Model]:
    """The model with the candidate as a new feature, or in place of the one it grew from."""
    starts = [model] if candidate.parent is None else [model.without(candidate.parent), model]
    for start in starts:
        trial = _fitted_last(start.adding(candidate.formula))
        if _repeats_a_feature(trial):
            continue
        yield trial
        # A score test undervalues a sharp boundary, so a feature that settles most doubts
        # is also tried as a condition.
        if 0 < trial.doubts < NEARLY_SOLVED * model.doubts and not is_condition(candidate.formula):
            yield from _sharpened(trial)


def _fitted_last(model: Model) -> Model:
    last = len(model.features) - 1
    model = fit(model, steps=1)
    model = fit(model, [last], steps=4, tolerance=0.5)
    model = place_thresholds(fit_conditions(model, last), last)
    return fit(model, steps=3, tolerance=0.5)


def _sharpened(model: Model) -> Iterator[Model]:
    last = len(model.features) - 1
    quantity = core(model.formulas[last])
    if quantity.op in ("log", "sqrt"):
        quantity = quantity.args[0]
    values = quantity.compute(model.sample.read)
    undecided = np.argsort(model.probabilities.max(axis=0))[:15]
    condition = apply(">", quantity, offset(np.nanmedian(values[undecided])))
    if is_readable(condition):
        trial = _fitted_last(model.without(last).adding(condition))
        if not _repeats_a_feature(trial):
            yield trial


def _repeats_a_feature(model: Model) -> bool:
    """A copy of a feature lowers the loss, but only by sharing its penalty."""
    *others, new = model.features
    return any(
        abs(other.values @ new.values) > SAME_FEATURE * len(model.sample)
        for other in others
        if set(other.formula.columns) == set(new.formula.columns)
    )
