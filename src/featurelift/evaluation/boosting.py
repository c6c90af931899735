"""CatBoost, the strong model that every simple one is compared with."""

from typing import Any

import joblib
import pandas as pd
from catboost import CatBoostClassifier, CatBoostError
from sklearn.dummy import DummyClassifier

from featurelift.arrays import Ints

_ONE_HOT = 16  # Target statistics for so few categories take many times longer and gain nothing.
_DEFAULT_TREES, _FEWEST_TREES = 1_000, 100
_COARSE = 32
_WORK = 2.2e6  # under a minute of one core


def default_catboost(**settings: Any) -> CatBoostClassifier:
    return CatBoostClassifier(verbose=False, allow_writing_files=False, **settings)


def boosting_settings(X: pd.DataFrame, rows: int, classes: int, fits: int) -> dict[str, Any]:
    """Where CatBoost departs from its defaults. With fewer trees it raises its learning rate."""
    settings: dict[str, Any] = {}
    if _categories(X):
        settings["one_hot_max_size"] = _ONE_HOT
    if fits * _work(rows, X.shape[1], classes) > _WORK:
        # Coarser histograms first: they cost far less accuracy than fewer trees do.
        trees = _DEFAULT_TREES * _WORK / (fits * _work(rows, X.shape[1], classes, _COARSE))
        settings["iterations"] = int(min(max(round(trees, -2), _FEWEST_TREES), _DEFAULT_TREES))
        settings["border_count"] = _COARSE
    return settings


def _work(rows: int, columns: int, classes: int, borders: int = 254) -> float:
    # Each bin of a column's histogram costs about as much as twenty rows do.
    return (rows + 20 * borders) * columns * (1 if classes == 2 else classes)


class Booster:
    def __init__(self, settings: dict[str, Any], X: pd.DataFrame, y: Ints) -> None:
        # On a small table more threads burn more processor time than they save waiting.
        large = _work(len(X), X.shape[1], int(y.max()) + 1) > 4e5
        model = default_catboost(
            thread_count=min(joblib.cpu_count(), 8) if large else 1,
            cat_features=_categories(X),
            **settings,
        )
        try:
            self.model = model.fit(_prepared(X), y)
            self.importance = pd.Series(model.feature_importances_, X.columns)
        except CatBoostError as error:
            if "constant" not in str(error):
                raise
            # No column varies in these rows, and any model of them is the guess.
            self.model, self.importance = DummyClassifier().fit(X, y), pd.Series(0.0, X.columns)
        self.classes_ = self.model.classes_

    def predict_proba(self, X: pd.DataFrame) -> Any:
        return self.model.predict_proba(_prepared(X))

    def predict(self, X: pd.DataFrame) -> Any:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]


def _categories(X: pd.DataFrame) -> list[int]:
    return [position for position, kind in enumerate(X.dtypes) if kind.kind not in "if"]


def _prepared(X: pd.DataFrame) -> pd.DataFrame:
    """CatBoost takes no missing category."""
    X = X.set_axis(range(X.shape[1]), axis=1)
    return X.fillna(dict.fromkeys(_categories(X), ""))
