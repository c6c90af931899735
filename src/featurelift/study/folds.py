"""Train every model on one fold and predict its test rows."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any

import numpy as np

from featurelift.arrays import Floats, Ints
from featurelift.evaluation.boosting import Booster
from featurelift.evaluation.cost import Cost, Stopwatch, cost
from featurelift.evaluation.splits import make_folds, sample, sample_by_class
from featurelift.features import Formula
from featurelift.study import linear
from featurelift.study.plan import Plan
from featurelift.study.readable import fit_readable, with_first_formulas
from featurelift.study.result import Trial
from featurelift.tables.limits import COMMON_LEVELS

TRAIN_ROWS, TRAIN_CELLS = 50_000, 8_000_000
TEST_ROWS, TEST_CELLS = 100_000, 20_000_000
FINAL_ROWS, FINAL_CELLS = 200_000, 15_000_000
_COST_ROWS = 1_000
_WATCHED = 10  # CatBoost stops early by one training row in this many

Step = Callable[[str], AbstractContextManager[Any]]


def quietly(label: str) -> AbstractContextManager[None]:
    return nullcontext()


@dataclass(frozen=True)
class Part:
    """The rows that one fit uses. `favour` is the share of each stratum that its sample kept."""

    train: Ints
    test: Ints
    favour: Floats


def bounded_parts(plan: Plan) -> list[Part]:
    """The plan's folds, and last the rows of the final fit, each sampled if it is too large."""
    X, y, folds = plan.X, plan.rows.y, len(plan.folds)
    width = sum(
        1 if column.dtype.kind in "if" else min(column.nunique(), COMMON_LEVELS)
        for _, column in X.items()
    )
    train_limit = max(min(TRAIN_ROWS, TRAIN_CELLS // width) // (1 if folds == 1 else 3), 1_600)
    test_limit = max(min(TEST_ROWS, TEST_CELLS // width) // folds, 1_000)

    def part(train: Ints, test: Ints, limit: int) -> Part:
        chosen = sample_by_class(train, y, limit) if plan.outcome.names else sample(train, limit)
        counts = [np.bincount(y[rows], minlength=y.max() + 1).clip(1) for rows in (chosen, train)]
        return Part(chosen, sample(test, test_limit), counts[0] / counts[1])

    final = part(np.arange(len(y)), np.arange(0), max(min(FINAL_ROWS, FINAL_CELLS // width), 2_000))
    return [*(part(*fold, train_limit) for fold in plan.folds), final]


@dataclass(frozen=True)
class Tested:
    """Predictions for a fold's test rows, by model and by number of formulas."""

    part: Part
    predicted: dict[str, Floats]
    curve: list[Floats]
    formulas: list[Formula]
    trials: list[Trial]
    costs: dict[str, Cost]


def run_fold(plan: Plan, part: Part, boosting: dict[str, Any], step: Step) -> Tested:
    outcome, train, test = plan.outcome, plan.X.iloc[part.train], plan.X.iloc[part.test]
    y, rows = outcome.y[part.train], plan.rows.take(part.train)
    with step("fit and tune plain regression"):
        with Stopwatch() as plain:
            encoder = linear.Encoder()
            matrix = encoder.fit_transform(train)
            raw = outcome.linear_model(linear.DEFAULT.penalty, linear.DEFAULT.C, matrix, y)
        with Stopwatch() as tuning:
            trials = linear.try_settings(outcome, matrix, y, rows)
            tuned = outcome.linear_model(
                linear.best(trials).penalty, linear.best(trials).C, matrix, y
            )
    with step("fit curves and search for features"), Stopwatch() as searching:
        readable = fit_readable(plan, part.train)
    with step("fit CatBoost"), Stopwatch() as boosted:
        folds = make_folds(rows, _WATCHED if rows.time is None else 1)
        booster = Booster(
            outcome.booster(), boosting, train, y, folds[0][1] if folds else part.test[:0]
        )
    with step("score the held-out rows"):
        encoded = encoder.transform(test)
        found = {
            "majority": outcome.guess(y, len(test)),
            "raw": outcome.predicted(raw, encoded),
            "tuned": outcome.predicted(tuned, encoded),
            "engineered": outcome.predicted(readable, test),
            "catboost": outcome.predicted(booster, test),
        }
        curve = [*with_first_formulas(readable, plan, part.train, part.test), found["engineered"]]
        timed = {
            "raw": (linear.Encoded(encoder, raw), plain.seconds),
            "tuned": (linear.Encoded(encoder, tuned), plain.seconds + tuning.seconds),
            "engineered": (readable, searching.seconds),
            "catboost": (booster, boosted.seconds),
        }
        batch = test.iloc[np.arange(_COST_ROWS) % len(test)]
        costs = {name: cost(*each, batch, repeats=2) for name, each in timed.items()}
    return Tested(
        part,
        {name: outcome.corrected(each, part.favour) for name, each in found.items()},
        [outcome.corrected(each, part.favour) for each in curve],
        readable["columns"]["search"].formulas_,
        trials,
        costs,
    )
