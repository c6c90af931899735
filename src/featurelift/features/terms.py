"""From the steps of a fitted pipeline to terms in the table's own names and units."""

from typing import Any, NamedTuple

import numpy as np

from featurelift.arrays import Floats
from featurelift.formulas.additive import Additive, Curve, Effects, Spikes, Term, interpolated
from featurelift.formulas.tree import Formula, column
from featurelift.tables.limits import COMMON_LEVELS


class _Column(NamedTuple):
    """The curve on a column of the matrix, as it was before clipping and scaling."""

    knots: Floats
    values: Floats
    importance: float
    ids: _Column | None = None  # the effect of each value, beside the curve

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
    levels = {
        name: [next(columns) for _ in known[: COMMON_LEVELS + 1]]
        for name, known in encoder.categories_.items()
    }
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
        terms += _spikes(column(name), own.ids, encoder.medians_[name])
    for name, known in encoder.categories_.items():
        terms.append(_effects(name, known, levels[name], gaps.get(name, absent)))
    for formula, fill, own in zip(search.formulas_, search.fill_values_, columns, strict=True):
        terms.append(Curve(formula, own.knots, own.values, own.at(fill), own.importance))
        terms += _spikes(formula, own.ids, fill)
    used = sorted(
        (t for t in terms if t.values.any() or t.missing.any()), key=lambda t: -t.importance
    )
    intercept = model.intercept_ + sum(flag.at(0) for flag in flags)
    return Additive(model.link_, intercept, tuple(used), model.ceiling_, model.bounds_)


def _spikes(formula: Formula, ids: _Column | None, fill: float) -> list[Spikes]:
    return [Spikes(formula, ids.knots, ids.values, ids.at(fill), ids.importance)] if ids else []


def _effects(name: str, known: list[str], columns: list[_Column], gap: _Column) -> Effects:
    """`columns` are a flag for each common level and, if there are others, their numbers."""
    flags, zero = columns[:COMMON_LEVELS], np.zeros_like(gap.step)
    values = [flag.step for flag in flags]
    size = np.hypot(max((flag.importance for flag in flags), default=0), gap.importance)
    for rare in columns[COMMON_LEVELS:]:
        if rare.importance:
            numbers = np.arange(1.0, len(known) - COMMON_LEVELS + 1)
            values += list(interpolated(numbers, rare.knots, rare.values) - rare.at(0))
            size = np.hypot(size, rare.importance)
    table = np.reshape(values, (-1, len(zero)))
    return Effects(name, tuple(known[: len(table)]), table, gap.step, zero, float(size))


def _unscaled(pipeline: Any, place: int) -> _Column:
    model, scale, clip = pipeline["model"], pipeline["scale"], pipeline["clip"]

    def unscaled(knots: Floats, values: Floats, importance: float) -> _Column:
        knots = knots * scale.scale_[place] + scale.mean_[place]
        held = np.unique(knots.clip(clip.low_[place], clip.high_[place]))
        return _Column(held, interpolated(held, knots, values), importance)

    size, ids = float(model.feature_importances_[place]), None
    if place in model.ids_:
        ids = unscaled(*model.ids_[place])
        size = max(size**2 - ids.importance**2, 0) ** 0.5
    if place not in model.curves_:
        return _Column(np.zeros(1), np.zeros((1, len(model.intercept_))), 0.0, ids)
    knots, values = model.curves_[place]
    return unscaled(knots, values, size)._replace(ids=ids)
