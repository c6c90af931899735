"""The contestants of the search benchmark, each timed over its fit on one thread."""

import time
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.metrics import log_loss, r2_score
from sklearn.model_selection import train_test_split
from threadpoolctl import threadpool_limits

from featurelift.features import Formula, make_classifier, make_regressor

# Given the columns and whether the target is numbers, a contestant is an unfitted estimator.
Contestant = Callable[[pd.DataFrame, bool], Any]


class Run(NamedTuple):
    explained: float  # R², or 1 - log loss / the entropy of the class shares; in percent
    accuracy: float
    seconds: float
    formulas: list[Formula]


def split(X: pd.DataFrame, y: np.ndarray, numbers: bool, seed: int) -> list[Any]:
    return list(
        train_test_split(X, y, test_size=0.2, stratify=None if numbers else y, random_state=seed)
    )


def measure(
    contestant: Contestant, X: pd.DataFrame, y: Any, seed: int, numbers: bool = False
) -> Run:
    y = np.asarray(y, dtype=float) if numbers else np.unique(y, return_inverse=True)[1]
    if contestant is catboost:
        X = X.fillna(dict.fromkeys(_categories(X), "missing"))
    X_train, X_test, y_train, y_test = split(X, y, numbers, seed)
    model = contestant(X, numbers)
    with threadpool_limits(1):
        start = time.process_time()
        model.fit(X_train, y_train)
        seconds = time.process_time() - start
    formulas = model["columns"]["search"].formulas_ if contestant is ours else []
    if numbers:
        return Run(100 * r2_score(y_test, model.predict(X_test)), np.nan, seconds, formulas)
    chances, shares = model.predict_proba(X_test), np.bincount(y) / len(y)
    explained = 1 + log_loss(y_test, chances, labels=range(len(shares))) / (shares @ np.log(shares))
    return Run(100 * explained, float(np.mean(chances.argmax(axis=1) == y_test)), seconds, formulas)


def plain(X: pd.DataFrame, numbers: bool) -> Any:
    return (make_regressor if numbers else make_classifier)(max_features=0)


def ours(X: pd.DataFrame, numbers: bool) -> Any:
    return (make_regressor if numbers else make_classifier)()


def catboost(X: pd.DataFrame, numbers: bool) -> Any:
    from catboost import CatBoostClassifier, CatBoostRegressor

    return (CatBoostRegressor if numbers else CatBoostClassifier)(
        cat_features=_categories(X), thread_count=1, verbose=False, allow_writing_files=False
    )


def ebm(X: pd.DataFrame, numbers: bool) -> Any:
    from interpret import glassbox  # type: ignore[import-not-found]

    name = "Regressor" if numbers else "Classifier"
    return getattr(glassbox, f"ExplainableBoosting{name}")(n_jobs=1)


def _categories(X: pd.DataFrame) -> list[str]:
    return list(X.select_dtypes(exclude=["number", "bool"]))
