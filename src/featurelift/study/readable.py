"""The library's readable model, fitted on some of a study's rows."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from featurelift.arrays import Floats, Ints
from featurelift.evaluation.splits import sample
from featurelift.formulas.additive import Additive, unfavoured
from featurelift.formulas.model import Model
from featurelift.formulas.tree import Formula
from featurelift.study.plan import Plan
from featurelift.tables.limits import MIN_CELL

TRIED_ROWS = 5_000


def fit_readable(plan: Plan, train: Ints, formulas: Sequence[Formula] | None = None) -> Any:
    """With a search, or else with just these formulas."""
    model = plan.outcome.readable_model(min_level_rows=MIN_CELL)
    if formulas is not None:
        model["columns"]["search"].set_params(max_features=0, formulas=list(map(str, formulas)))
    rows = plan.rows.take(train)
    groups = rows.unit if rows.units < len(train) else None
    return model.fit(plan.X.iloc[train], plan.outcome.y[train], groups=groups, time=rows.time)


def with_first_formulas(model: Any, plan: Plan, train: Ints, test: Ints) -> list[Floats]:
    """Predictions with no formula, with the first, the first two, and so on short of all."""
    from sklearn.base import clone

    count = len(model["columns"]["search"].formulas_)
    if not count:
        return []
    seen, unseen = (model[:-1].transform(plan.X.iloc[rows]) for rows in (train, test))
    y, rows = plan.outcome.y[train], plan.rows.take(train)
    return [
        plan.outcome.predicted(
            clone(model[-1]).fit(seen[:, :-left], y, groups=rows.unit, time=rows.time),
            unseen[:, :-left],
        )
        for left in range(count, 0, -1)
    ]


def handed_over(pipeline: Any, plan: Plan, favour: Floats) -> Model:
    """`favour` is the share of each stratum that the pipeline's training rows kept."""
    additive: Additive = pipeline.additive_
    classes = [plan.outcome.names[code] for code in getattr(pipeline, "classes_", ())]
    if classes:
        intercept = unfavoured(additive.intercept, favour[pipeline.classes_])
        additive = replace(additive, intercept=intercept)
    additive = additive.for_publishing(plan.X.iloc[sample(np.arange(len(plan.X)), TRIED_ROWS)])
    used = {name for term in additive.terms for name in term.formula.columns}
    parts = {name: part for name, part in plan.date_parts.items() if name in used}
    schema = plan.schema.only(used | {source for source, _ in parts.values()})
    ranges = {
        name: _range(plan.X[name].to_numpy(dtype=float))
        for name in plan.X
        if name in used and plan.X[name].dtype.kind in "if"
    }
    return Model(plan.target, tuple(classes), schema, parts, ranges, additive)


def _range(values: Floats) -> tuple[float, float]:
    """Rounded outwards, so that it is no row's own value."""
    low, high = np.nanmin(values).clip(-1e300), np.nanmax(values).clip(max=1e300)
    places = 1 - int(np.floor(np.log10(high - low or 1)))
    unit = 10.0**-places
    ends = np.floor(low / unit + 1e-9) * unit, np.ceil(high / unit - 1e-9) * unit
    return round(float(ends[0]), places), round(float(ends[1]), places)
