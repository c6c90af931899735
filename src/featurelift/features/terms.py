"""From the steps of a fitted pipeline to terms in the table's own names and units."""

from typing import Any, NamedTuple

import numpy as np

from featurelift.arrays import Floats
from featurelift.formulas.additive import Additive, Curve, Effects, Term, interpolated
from featurelift.formulas.tree import column


class _Column(NamedTuple):
    """The curve on a column of the matrix, as it was before clipping and scaling."""

    knots: Floats
    values: Floats
    importance: float

    def at(self, x: float) -> Floats:
        return np.asarray(interpolated(np.array([x]), self.knots, self.values)[0])

    @property
    def step(self) -> Floats:
        return self.at(1) - self.at(0)


def additive_of(pipeline: Any) -> Additive:
    model = pipeline["model"]
    if not hasattr(model, "curves_"):
        raise AttributeError(f"{type(model).__name__} has no curves. Use max_features above 0.")
    encoder, search = pipeline["columns"]["raw"], pipeline["columns"]["search"]
    columns = iter([_unscaled(pipeline, place) for place in range(model.n_features_in_)])
    numeric = {name: next(columns) for name in encoder.medians_}
    levels = {name: [next(columns) for _ in known] for name, known in encoder.categories_.items()}
    gaps = {name: next(columns) for name in encoder.incomplete_}
    flags = [*gaps.values(), *(flag for each in levels.values() for flag in each)]
    zero = np.zeros(len(model.intercept_))
    absent = _Column(np.zeros(1), zero[None], 0.0)

    terms: list[Term] = []
    for name, own in numeric.items():
        gap = gaps.get(name, absent)
        missing, size = (
            own.at(encoder.medians_[name]) + gap.step,
            np.hypot(own.importance, gap.importance),
        )
        terms.append(Curve(column(name), own.knots, own.values, missing, float(size)))
    for name, known in levels.items():
        gap, values = (
            gaps.get(name, absent),
            np.reshape([flag.step for flag in known], (-1, len(zero))),
        )
        size = np.hypot(max((flag.importance for flag in known), default=0), gap.importance)
        terms.append(
            Effects(name, tuple(encoder.categories_[name]), values, gap.step, zero, float(size))
        )
    for formula, fill, own in zip(search.formulas_, search.fill_values_, columns, strict=True):
        terms.append(Curve(formula, own.knots, own.values, own.at(fill), own.importance))
    used = sorted(
        (t for t in terms if t.values.any() or t.missing.any()), key=lambda t: -t.importance
    )
    intercept = model.intercept_ + sum(flag.at(0) for flag in flags)
    return Additive(model.link_, intercept, tuple(used), model.ceiling_)


def _unscaled(pipeline: Any, place: int) -> _Column:
    model, scale, clip = pipeline["model"], pipeline["scale"], pipeline["clip"]
    if place not in model.curves_:
        return _Column(np.zeros(1), np.zeros((1, len(model.intercept_))), 0.0)
    knots, values = model.curves_[place]
    knots = knots * scale.scale_[place] + scale.mean_[place]
    held = np.unique(knots.clip(clip.low_[place], clip.high_[place]))
    return _Column(
        held, interpolated(held, knots, values), float(model.feature_importances_[place])
    )
