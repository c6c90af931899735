"""The two kinds of target. All that a study does differently for them is here."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from featurelift.arrays import Floats, Ints
from featurelift.evaluation.measures import row_losses

SMALL_CLASS = 10
_BANDS = 5


def sizeable_classes(counts: Ints) -> int:
    """How many classes are more than a few strays. The commonest two always count."""
    return max(2, int((counts >= SMALL_CLASS).sum()))


@dataclass(frozen=True, eq=False)
class Classes:
    y: Ints  # numbered from the commonest
    names: tuple[str, ...]
    positive: int

    kind: ClassVar[str] = "classes"
    judge: ClassVar[str] = "log_loss"
    metrics: ClassVar[tuple[str, ...]] = ("accuracy", "balanced_accuracy", "log_loss", "roc_auc")
    signs_of_skill: ClassVar[tuple[str, ...]] = ("log_loss", "roc_auc")

    @property
    def strata(self) -> Ints:
        return self.y

    @property
    def is_imbalanced(self) -> bool:
        """Whether one class has three times the rows of another, a few strays aside."""
        counts = np.bincount(self.y)
        sizeable = counts[: sizeable_classes(counts)]
        return bool(sizeable[0] >= 3 * sizeable[-1])

    def readable_model(self, **options: Any) -> Any:
        from featurelift.features import make_classifier

        return make_classifier(**options)

    def linear_model(self, penalty: str, C: float, X: Floats, y: np.ndarray) -> Any:
        from featurelift.evaluation.logistic import fit_limits

        # A large intercept_scaling keeps liblinear from shrinking the intercept with the weights.
        sparse = {"solver": "liblinear", "l1_ratio": 1.0, "intercept_scaling": 10.0, "tol": 1e-3}
        settings, limit = (sparse, 50) if penalty == "l1" else ({}, 2000)
        return fit_limits({"alpha": 1 / C, **settings}, [limit], X, y)[limit]

    def booster(self) -> Any:
        from catboost import CatBoostClassifier

        return CatBoostClassifier

    def predicted(self, model: Any, X: Any) -> Floats:
        """A column for every class, also for one that the training rows lacked."""
        full = np.zeros((X.shape[0], len(self.names)))
        full[:, np.asarray(model.classes_, dtype=int)] = model.predict_proba(X)
        return full

    def corrected(self, predicted: Floats, favour: Floats) -> Floats:
        """Undo a sample's favouring of some strata."""
        weighted = predicted / favour
        return np.asarray(weighted / weighted.sum(axis=1, keepdims=True))

    def guess(self, y: np.ndarray, rows: int) -> Floats:
        return np.tile(np.bincount(y, minlength=len(self.names)) / len(y), (rows, 1))

    def losses(self, y: np.ndarray, predicted: Floats) -> Floats:
        return row_losses(y, predicted)

    def is_perfect(self, y: np.ndarray, predicted: Floats) -> bool:
        return bool((predicted.argmax(axis=1) == y).all())

    def watched(self, predicted: Floats) -> Floats:
        """The one number a row that a reader follows: here the chance of the positive class."""
        return predicted[:, self.positive]

    def actual(self, y: np.ndarray) -> Floats:
        return np.asarray(y == self.positive, dtype=float)


@dataclass(frozen=True, eq=False)
class Numbers:
    y: Floats

    kind: ClassVar[str] = "numbers"
    judge: ClassVar[str] = "squared_error"
    metrics: ClassVar[tuple[str, ...]] = ("r2", "rmse", "mae", "squared_error")
    signs_of_skill: ClassVar[tuple[str, ...]] = ("squared_error",)
    names: ClassVar[tuple[str, ...]] = ()
    positive: ClassVar[None] = None

    @cached_property
    def strata(self) -> Ints:
        """Bands of about equal size, so that each fold has low and high values."""
        bands = (pd.Series(self.y).rank(pct=True) * _BANDS).clip(upper=_BANDS - 0.5).astype(int)
        codes: Ints = bands.factorize(sort=True)[0]
        return codes

    def readable_model(self, **options: Any) -> Any:
        from featurelift.features import make_regressor

        return make_regressor(**options)

    def linear_model(self, penalty: str, C: float, X: Floats, y: np.ndarray) -> Any:
        from sklearn.linear_model import Ridge

        return Ridge(alpha=1 / C).fit(X, y)

    def booster(self) -> Any:
        from catboost import CatBoostRegressor

        return CatBoostRegressor

    def predicted(self, model: Any, X: Any) -> Floats:
        return np.asarray(model.predict(X), dtype=float)

    def corrected(self, predicted: Floats, favour: Floats) -> Floats:
        return predicted

    def guess(self, y: np.ndarray, rows: int) -> Floats:
        return np.full(rows, y.mean())

    def losses(self, y: np.ndarray, predicted: Floats) -> Floats:
        return np.asarray(np.square(y - predicted))

    def is_perfect(self, y: np.ndarray, predicted: Floats) -> bool:
        return bool(self.losses(y, predicted).mean() < 1e-4 * y.var())

    def watched(self, predicted: Floats) -> Floats:
        return predicted

    def actual(self, y: np.ndarray) -> Floats:
        return y


Outcome = Classes | Numbers
