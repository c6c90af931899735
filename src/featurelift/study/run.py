"""Run the study that a plan describes."""

from dataclasses import astuple
from itertools import combinations, pairwise

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from featurelift.arrays import Floats, Ints
from featurelift.evaluation.boosting import boosting_settings
from featurelift.evaluation.comparison import METRICS, HeldOut
from featurelift.evaluation.cost import Cost
from featurelift.evaluation.splits import sample
from featurelift.features import Formula
from featurelift.study import aggregates, verdict
from featurelift.study.features_module import features_module
from featurelift.study.folds import Part, Tested, bounded_parts, curve_of, run_fold
from featurelift.study.models import Fitted, Step, fit_models, quietly
from featurelift.study.plan import Plan
from featurelift.study.result import MODELS, Feature, Split, Study
from featurelift.tables import Finding

_PAIRS = 4
_PICTURED_ROWS = 50_000


def run_study(plan: Plan, name: str | None = None, step: Step = quietly) -> Study:
    """`step(label)` gives a context manager that reports progress."""
    *parts, last = bounded_parts(plan)
    boosting = boosting_settings(plan.X, len(last.train), len(plan.classes), len(parts))
    # The matrices are small: more threads only spin, and would change the sums' last digits.
    with threadpool_limits(1):
        if len(parts) == 1:
            tested = [run_fold(plan, last, boosting, step)]
            final, steps = tested[0].fitted, tested[0].curve
        else:
            tested = []
            for number, part in enumerate(parts, 1):
                with step(f"tune, search and boost on fold {number} of {len(parts)}"):
                    tested.append(run_fold(plan, part, boosting, quietly))
            with step("search for features on all rows"):
                final = fit_models(plan.X.iloc[last.train], plan.rows.take(last.train))
                steps = _steps_across_folds(plan, final, tested)

    test = np.concatenate([part.test for part in parts])
    fold = np.repeat(np.arange(len(parts)), [len(part.test) for part in parts])
    held_out = HeldOut(plan.rows.y[test], plan.rows.take(test).observations(), fold)
    predicted = {model: np.vstack([t.predicted[model] for t in tested]) for model in MODELS}
    gains = verdict.compare(held_out, plan.judge, predicted)

    pictured = sample(np.arange(len(plan.X)), _PICTURED_ROWS)
    X, y = plan.X.iloc[pictured], plan.rows.y[pictured]
    formulas = final.search.formulas_
    importance = sum(t.importance for t in tested)
    return Study(
        name=name,
        source=plan.source,
        schema=plan.schema,
        rows=plan.rows_read,
        columns=plan.columns_read,
        used_rows=len(plan.X),
        used_columns=len({column.source for column in plan.inputs.values()}),
        target=plan.target,
        classes=dict(zip(plan.classes, np.bincount(plan.rows.y).tolist(), strict=True)),
        split=_split(plan, parts, held_out.units),
        findings=_findings(plan, parts, boosting.get("iterations")),
        judge=plan.judge,
        verdict=verdict.decide(held_out, plan.judge, predicted, gains),
        scores={
            model: {metric: held_out.score(metric, probability) for metric in METRICS}
            for model, probability in predicted.items()
        },
        gains=gains,
        gap_closed=verdict.gap_closed(gains),
        trials=final.trials,
        chosen=final.chosen,
        features=[
            Feature(
                formula=str(formula),
                adds=held_out.gain(plan.judge, after, before),
                folds=sum(_has_the_like(t.fitted, formula) for t in tested),
                profile=aggregates.profile(pd.Series(formula.evaluate(X)), y),
            )
            for formula, (before, after) in zip(formulas, pairwise(steps), strict=True)
        ],
        curve=[held_out.score(plan.judge, p) for p in _pooled([t.curve for t in tested])],
        pairs=_pairs(X, y, formulas, importance),
        lone_column=aggregates.profile(X.iloc[:, 0], y) if X.shape[1] == 1 else None,
        confusion=_confusion(held_out.y, predicted["engineered"]),
        costs={
            model: Cost(*np.median([astuple(t.costs[model]) for t in tested], axis=0).tolist())
            for model in MODELS[1:]
        },
        boosting=boosting,
        code=features_module(plan, final.search),
    )


def _pooled(curves: list[list[Floats]]) -> list[Floats]:
    """Join the folds' curves. A fold that stopped early stays at its last model."""
    return [
        np.vstack([curve[min(count, len(curve) - 1)] for curve in curves])
        for count in range(max(map(len, curves)))
    ]


def _steps_across_folds(plan: Plan, final: Fitted, tested: list[Tested]) -> list[Floats]:
    """What the final formulas add in each fold. They saw its rows, so no verdict rests on this."""
    if not final.search.formulas_:
        return []
    curves = []
    for fold in tested:
        train = fold.part.train
        fitted = fold.fitted.refitted(plan.X.iloc[train], plan.rows.y[train], final)
        curves.append(curve_of(fitted, plan, fold.part))
    return _pooled(curves)


def _has_the_like(fitted: Fitted, formula: Formula) -> bool:
    return any(set(other.columns) == set(formula.columns) for other in fitted.search.formulas_)


def _split(plan: Plan, parts: list[Part], units: int) -> Split:
    several = len(parts) > 1
    return Split(
        method=("rolling" if several else "later-rows")
        if plan.time is not None
        else ("cross-validation" if several else "holdout"),
        folds=len(parts),
        train_rows=round(np.mean([len(part.train) for part in parts])),
        test_rows=sum(len(part.test) for part in parts),
        test_units=units,
        group=plan.group,
        time=plan.time,
    )


def _findings(plan: Plan, parts: list[Part], trees: int | None) -> list[Finding]:
    findings = list(plan.findings)
    if any(
        len(part.train) < len(train) or len(part.test) < len(test)
        for part, (train, test) in zip(parts, plan.folds, strict=True)
    ):
        findings.append(Finding("sampled", count=len(parts[0].train)))
    return findings + ([Finding("lighter-boosting", count=trees)] if trees else [])


def _pairs(
    X: pd.DataFrame, y: Ints, formulas: list[Formula], importance: pd.Series
) -> list[aggregates.Grid]:
    """The pairs that the first features join, then those of the columns CatBoost leans on."""
    leading = importance.sort_values(ascending=False, kind="stable").index[:4]
    joined = [formula.columns[:2] for formula in formulas if len(formula.columns) > 1]
    ranked = sorted(combinations(range(len(leading)), 2), key=max)
    candidates = [*joined[:2], *((leading[a], leading[b]) for a, b in ranked)]
    pairs: dict[frozenset[str], tuple[str, ...]] = {}
    for pair in candidates:
        pairs.setdefault(frozenset(pair), pair)
    grids = (aggregates.grid(X[a], X[b], y) for a, b in list(pairs.values())[:_PAIRS])
    return [grid for grid in grids if grid is not None]


def _confusion(y: Ints, probability: Floats) -> list[list[int]]:
    counts = np.zeros((probability.shape[1],) * 2, dtype=int)
    np.add.at(counts, (y, probability.argmax(axis=1)), 1)
    return [list(map(int, row)) for row in counts]
