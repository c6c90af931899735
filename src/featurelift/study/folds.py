"""Train every model on one fold and predict its test rows."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from featurelift.arrays import Floats, Ints
from featurelift.evaluation.boosting import Booster
from featurelift.evaluation.cost import Cost, Stopwatch, cost
from featurelift.evaluation.splits import sample, sample_by_class
from featurelift.study.linear import probabilities
from featurelift.study.models import Fitted, Step, fit_models
from featurelift.study.plan import Plan
from featurelift.tables.limits import MAX_CATEGORIES

TRAIN_ROWS, TRAIN_CELLS = 50_000, 8_000_000
TEST_ROWS, TEST_CELLS = 100_000, 20_000_000
_COST_ROWS = 1_000


@dataclass(frozen=True)
class Part:
    """The rows that one fit uses. `boost` undoes the sample's favouring of rare classes."""

    train: Ints
    test: Ints
    boost: Floats

    def corrected(self, probability: Floats) -> Floats:
        weighted = probability * self.boost
        total: Floats = weighted.sum(axis=1, keepdims=True)
        return weighted / total


def bounded_parts(plan: Plan) -> list[Part]:
    """The plan's folds, and last the rows of the final fit, each sampled if it is too large."""
    X, y, classes = plan.X, plan.rows.y, len(plan.classes)
    width = sum(
        1 if column.dtype.kind in "if" else min(column.nunique(), MAX_CATEGORIES)
        for _, column in X.items()
    )
    folds = len(plan.folds)
    train_limit = max(min(TRAIN_ROWS, TRAIN_CELLS // width) // (1 if folds == 1 else 3), 1_600)
    test_limit = max(min(TEST_ROWS, TEST_CELLS // width) // folds, 1_000)

    def part(train: Ints, test: Ints) -> Part:
        chosen = sample_by_class(train, y, train_limit)
        counts = [np.bincount(y[rows], minlength=classes).clip(1) for rows in (train, chosen)]
        return Part(chosen, sample(test, test_limit), counts[0] / counts[1])

    parts = [part(*fold) for fold in plan.folds]
    return [*parts, parts[0] if folds == 1 else part(np.arange(len(y)), np.arange(0))]


@dataclass(frozen=True)
class Tested:
    """Class probabilities for a fold's test rows, by model and by number of features."""

    part: Part
    fitted: Fitted
    predicted: dict[str, Floats]
    curve: list[Floats]
    importance: pd.Series
    costs: dict[str, Cost]


def run_fold(plan: Plan, part: Part, boosting: dict[str, Any], step: Step) -> Tested:
    train, test = plan.X.iloc[part.train], plan.X.iloc[part.test]
    rows, classes = plan.rows.take(part.train), len(plan.classes)
    fitted = fit_models(train, rows, step)
    with step("fit CatBoost"), Stopwatch() as watch:
        booster = Booster(boosting, train, rows.y)
    with step("score the held-out rows"):
        curve = curve_of(fitted, plan, part)
        raw = fitted.models["raw"]
        uncorrected: dict[str, Any] = {
            "majority": np.tile(np.bincount(rows.y, minlength=classes), (len(test), 1)),
            "raw": probabilities(raw.model, raw.design.transform(test), classes),
            "catboost": probabilities(booster, test, classes),
        }
        predicted = {name: part.corrected(p) for name, p in uncorrected.items()}
        predicted |= {"tuned": curve[0], "engineered": curve[-1]}

        batch = test.iloc[np.arange(_COST_ROWS) % len(test)]
        costs = {
            name: cost(model, fitted.seconds[name], batch, repeats=2)
            for name, model in fitted.models.items()
        }
        costs["catboost"] = cost(booster, watch.seconds, batch, repeats=2)
    return Tested(part, fitted, predicted, curve, booster.importance, costs)


def curve_of(fitted: Fitted, plan: Plan, part: Part) -> list[Floats]:
    train, test = plan.X.iloc[part.train], plan.X.iloc[part.test]
    curve = fitted.curve(train, plan.rows.y[part.train], test, len(plan.classes))
    return [part.corrected(probability) for probability in curve]
