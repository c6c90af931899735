"""CatBoost, the strong model that every simple one is compared with."""

import re
from typing import Any

import joblib
import numpy as np
import pandas as pd
from catboost import CatBoostClassifier, CatBoostError
from sklearn.dummy import DummyClassifier, DummyRegressor

from featurelift.arrays import Ints

_ONE_HOT = 16  # Target statistics for so few categories take many times longer and gain nothing.
_DEFAULT_TREES, _FEWEST_TREES = 1_000, 100
_COARSE = 32
_PATIENCE = 50
_WORK = 2.2e6  # under a minute of one core


def default_catboost(**settings: Any) -> CatBoostClassifier:
    return CatBoostClassifier(verbose=False, allow_writing_files=False, **settings)


def boosting_settings(X: pd.DataFrame, rows: int, classes: int, fits: int) -> dict[str, Any]:
    """Where CatBoost departs from its defaults. With fewer trees it raises its learning rate."""
    settings: dict[str, Any] = {"early_stopping_rounds": _PATIENCE}
    if _categories(X):
        settings |= {"one_hot_max_size": _ONE_HOT, "max_ctr_complexity": 1}
    if fits * _work(rows, X.shape[1], classes) > _WORK:
        # Coarser histograms first: they cost far less accuracy than fewer trees do.
        trees = _DEFAULT_TREES * _WORK / (fits * _work(rows, X.shape[1], classes, _COARSE))
        settings["iterations"] = int(min(max(round(trees, -2), _FEWEST_TREES), _DEFAULT_TREES))
        settings["border_count"] = _COARSE
    return settings


def _work(rows: int, columns: int, classes: int, borders: int = 254) -> float:
    # Each bin of a column's histogram costs about as much as twenty rows do.
    return (rows + 20 * borders) * columns * (1 if classes <= 2 else classes)


class Booster:
    """CatBoost, stopped early by the `watched` rows, which it does not train on."""

    def __init__(
        self, kind: Any, settings: dict[str, Any], X: pd.DataFrame, y: np.ndarray, watched: Ints
    ) -> None:
        # On a small table more threads burn more processor time than they save waiting.
        large = _work(len(X), X.shape[1], 2) > 4e5
        self.model = kind(
            verbose=False,
            allow_writing_files=False,
            thread_count=min(joblib.cpu_count(), 8) if large else 1,
            cat_features=_categories(X),
            **settings,
        )
        is_watched, X = np.isin(np.arange(len(y)), watched), _prepared(X)
        if kind is CatBoostClassifier:
            is_watched &= np.isin(y, y[~is_watched])
        watch = (X[is_watched], y[is_watched]) if is_watched.any() else None
        try:
            self.model.fit(X[~is_watched], y[~is_watched], eval_set=watch)
        except CatBoostError as error:
            if not re.search("constant|are equal|only one unique", str(error)):
                raise
            # Nothing varies in these rows, and any model of them is the guess.
            self.model = (DummyClassifier if kind is CatBoostClassifier else DummyRegressor)().fit(
                X, y
            )
        self.classes_ = getattr(self.model, "classes_", None)

    def predict_proba(self, X: pd.DataFrame) -> Any:
        return self.model.predict_proba(_prepared(X))

    def predict(self, X: pd.DataFrame) -> Any:
        return self.model.predict(_prepared(X))


def _categories(X: pd.DataFrame) -> list[int]:
    return [position for position, kind in enumerate(X.dtypes) if kind.kind not in "if"]


def _prepared(X: pd.DataFrame) -> pd.DataFrame:
    """CatBoost takes no missing category."""
    X = X.set_axis(range(X.shape[1]), axis=1)
    return X.fillna(dict.fromkeys(_categories(X), ""))
