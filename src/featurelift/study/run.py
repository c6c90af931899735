"""Run the study that a plan describes."""

from dataclasses import astuple
from itertools import pairwise

import numpy as np
from threadpoolctl import threadpool_limits

from featurelift.arrays import Floats
from featurelift.evaluation.boosting import boosting_settings
from featurelift.evaluation.comparison import HeldOut
from featurelift.evaluation.cost import Cost
from featurelift.evaluation.splits import sample
from featurelift.study import diagnostics, linear, verdict
from featurelift.study.drivers import describe_terms
from featurelift.study.features_module import features_module
from featurelift.study.folds import Part, Step, Tested, bounded_parts, quietly, run_fold
from featurelift.study.plan import Plan
from featurelift.study.readable import fit_readable, handed_over
from featurelift.study.result import MODELS, Feature, Split, Study
from featurelift.tables import Finding

_PICTURED_ROWS = 5_000


def run_study(plan: Plan, name: str | None = None, step: Step = quietly) -> Study:
    """`step(label)` gives a context manager that reports progress."""
    *parts, last = bounded_parts(plan)
    outcome, judge, single = plan.outcome, plan.outcome.judge, len(parts) == 1
    boosting = boosting_settings(plan.X, len(parts[-1].train), len(outcome.names), len(parts))
    # The matrices are small: more threads only spin, and would change the sums' last digits.
    with threadpool_limits(1):
        tested = []
        for number, part in enumerate(parts, 1):
            with (quietly if single else step)(
                f"tune, search and boost on fold {number} of {len(parts)}"
            ):
                tested.append(run_fold(plan, part, boosting, step if single else quietly))
        with step("fit the model on all rows"):
            # After a single split the formulas stay, so that the ones shown are the ones scored.
            pipeline = fit_readable(plan, last.train, tested[0].formulas if single else None)
            model = handed_over(pipeline, plan, last.favour)

    test = np.concatenate([part.test for part in parts])
    fold = np.repeat(np.arange(len(parts)), [len(part.test) for part in parts])
    held_out = HeldOut(outcome.y[test], plan.rows.take(test).observations(), fold)
    predicted = {each: np.concatenate([t.predicted[each] for t in tested]) for each in MODELS}
    drift = diagnostics.drift(outcome, parts[0].train, test) if plan.time is not None else None
    if drift:
        # To beat yesterday's guess, once the target has moved, would prove nothing.
        predicted["majority"] = outcome.guess(held_out.y, len(test))
    gains = verdict.compare(held_out, judge, predicted)
    skilled = verdict.skilled_models(held_out, outcome, predicted)
    curve, search = _pooled([t.curve for t in tested]), pipeline["columns"]["search"]
    adds = [held_out.gain(judge, after, before) for before, after in pairwise(curve)]
    return Study(
        name=name,
        source=plan.source,
        schema=plan.schema,
        rows=plan.rows_read,
        columns=plan.columns_read,
        used_rows=len(plan.X),
        used_columns=len(plan.schema.columns),
        target=plan.target,
        kind=outcome.kind,
        classes=dict(zip(outcome.names, np.bincount(plan.rows.y).tolist(), strict=False)),
        positive=outcome.positive,
        split=_split(plan, parts, held_out.units),
        findings=_findings(plan, parts, bool(drift), boosting.get("iterations")),
        drift=drift,
        judge=judge,
        skilled=skilled,
        verdict=verdict.decide(held_out, outcome, predicted, gains, skilled),
        scores={
            each: {metric: held_out.score(metric, values) for metric in outcome.metrics}
            for each, values in predicted.items()
        },
        gains=gains,
        gap_closed=verdict.gap_closed(gains, skilled),
        trials=tested[-1].trials,
        chosen=linear.best(tested[-1].trials),
        features=[
            Feature(
                str(formula), adds[place] if single else None, _folds_with(formula.columns, tested)
            )
            for place, formula in enumerate(search.formulas_)
        ],
        curve=[held_out.score(judge, values) for values in curve],
        drivers=describe_terms(
            model, plan.X.iloc[sample(np.arange(len(plan.X)), _PICTURED_ROWS)], outcome
        ),
        checks=diagnostics.checks(outcome, held_out.y, predicted["engineered"]),
        costs={
            each: Cost(*np.median([astuple(t.costs[each]) for t in tested], axis=0).tolist())
            for each in MODELS[1:]
        },
        boosting=boosting,
        code=features_module(plan, search),
        model=model,
    )


def _pooled(curves: list[list[Floats]]) -> list[Floats]:
    """Join the folds' curves. A fold that stopped early stays at its last model."""
    return [
        np.concatenate([curve[min(count, len(curve) - 1)] for curve in curves])
        for count in range(max(map(len, curves)))
    ]


def _folds_with(columns: tuple[str, ...], tested: list[Tested]) -> int:
    return sum(any(set(other.columns) == set(columns) for other in t.formulas) for t in tested)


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


def _findings(plan: Plan, parts: list[Part], drifts: bool, trees: int | None) -> list[Finding]:
    findings = [*[Finding("drift", plan.target)] * drifts, *plan.findings]
    if any(
        len(part.train) < len(train) or len(part.test) < len(test)
        for part, (train, test) in zip(parts, plan.folds, strict=True)
    ):
        findings.append(Finding("sampled", count=len(parts[0].train)))
    return findings + ([Finding("lighter-boosting", count=trees)] if trees else [])
