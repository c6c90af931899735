"""The whole procedure on one set of training rows: encode, tune, search, tune again."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from featurelift.arrays import Floats, Ints
from featurelift.evaluation.cost import Stopwatch
from featurelift.evaluation.splits import Rows
from featurelift.features import FeatureSearch, Formula, make_encoder
from featurelift.study import linear
from featurelift.study.result import Trial
from featurelift.tables.limits import MIN_CELL

Step = Callable[[str], AbstractContextManager[Any]]


def quietly(label: str) -> AbstractContextManager[None]:
    return nullcontext()


@dataclass(frozen=True)
class Design:
    """Makes the matrix that logistic regression sees: the encoded columns, then the features."""

    columns: Any
    search: FeatureSearch | None = None
    features: Any = None

    def transform(self, X: pd.DataFrame) -> Floats:
        matrix: Floats = self.columns.transform(X)
        if self.search is None:
            return matrix
        return np.hstack([matrix, self.features.transform(self.search.transform(X))])


@dataclass(frozen=True)
class Linear:
    design: Design
    model: Any

    def predict(self, X: pd.DataFrame) -> Any:
        return self.model.predict(self.design.transform(X))


@dataclass(frozen=True)
class Fitted:
    """`seconds` is the processor time that each model took, with all that led up to it."""

    models: dict[str, Linear]
    seconds: dict[str, float]
    search: FeatureSearch
    trials: list[Trial]
    chosen: dict[str, Trial]

    def curve(self, train: pd.DataFrame, y: Ints, test: pd.DataFrame, classes: int) -> list[Floats]:
        """Probabilities for the test rows with none of the features, the first, the first two..."""
        design, count = self.models["engineered"].design, len(self.search.formulas_)
        seen, unseen = design.transform(train), design.transform(test)
        raw = seen.shape[1] - count
        models = [
            self.models["tuned"].model,
            *(
                linear.fit_linear(self.chosen["engineered"], seen[:, : raw + added], y)
                for added in range(1, count)
            ),
            self.models["engineered"].model,
        ]
        return [
            linear.probabilities(models[added], unseen[:, : raw + added], classes)
            for added in range(count + 1)
        ]

    def refitted(self, X: pd.DataFrame, y: Ints, source: "Fitted") -> "Fitted":
        """With the formulas and settings of `source`, and weights learned on these rows."""
        design = _with_features(self.models["raw"].design, source.search, X)
        model = linear.fit_linear(source.chosen["engineered"], design.transform(X), y)
        models = self.models | {"engineered": Linear(design, model)}
        return Fitted(models, self.seconds, source.search, self.trials, source.chosen)


def fit_models(X: pd.DataFrame, rows: Rows, step: Step = quietly) -> Fitted:
    y = rows.y
    with step("fit and tune logistic regression"):
        with Stopwatch() as plain:
            encoder = make_encoder()
            matrix, design = encoder.fit_transform(X), Design(encoder)
            raw = Linear(design, linear.fit_linear(linear.DEFAULT, matrix, y))
        with Stopwatch() as tuning:
            trials = linear.try_settings(linear.whole_grid(int(y.max()) + 1), matrix, rows)
            setting = second = linear.best(trials)
            tuned = engineered = Linear(design, linear.fit_linear(setting, matrix, y))
    with step("search for features"), Stopwatch() as searching:
        search = FeatureSearch().fit(X, y, groups=rows.unit if rows.units < len(y) else None)
        _forget_rare_categories(search, X)
        if search.formulas_:
            design = _with_features(design, search, X)
            matrix = design.transform(X)
            second = linear.best(linear.try_settings(linear.short_grid(setting), matrix, rows))
            engineered = Linear(design, linear.fit_linear(second, matrix, y))
    models = {"raw": raw, "tuned": tuned, "engineered": engineered}
    seconds = np.cumsum([plain.seconds, tuning.seconds, searching.seconds]).tolist()
    chosen = {"tuned": setting, "engineered": second}
    return Fitted(models, dict(zip(models, seconds, strict=True)), search, trials, chosen)


def _with_features(design: Design, search: FeatureSearch, X: pd.DataFrame) -> Design:
    return Design(design.columns, search, make_encoder().fit(search.transform(X)))


def named_categories(formula: Formula) -> list[tuple[str, str]]:
    """Each column and category that a formula spells out."""
    own = [(formula.name, category) for category in formula.categories]
    return own + [pair for argument in formula.args for pair in named_categories(argument)]


def _forget_rare_categories(search: Any, X: pd.DataFrame) -> None:
    """Formulas are published, and a category of a few rows may point to a person."""
    kept = [
        (formula, fill)
        for formula, fill in zip(search.formulas_, search.fill_values_, strict=True)
        if all((X[name] == value).sum() >= MIN_CELL for name, value in named_categories(formula))
    ]
    search.formulas_, search.fill_values_ = [f for f, _ in kept], [fill for _, fill in kept]
