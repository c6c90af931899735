"""The last step of the pipelines: a penalised curve for each column of a matrix."""

import warnings
from numbers import Real
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils.validation import check_consistent_length, check_is_fitted, validate_data

from featurelift.arrays import Floats
from featurelift.features.inputs import steadily
from featurelift.features.targets import Classes, Target, Task, choose_rows, read_target
from featurelift.fitting.final import fit_columns
from featurelift.fitting.rows import Rows
from featurelift.formulas.additive import Link, interpolated, respond, unfavoured
from featurelift.formulas.bounds import Bounds

NAMED = 10  # stray rows, in a warning
MAX_ROWS = 200_000
MAX_CELLS = 15_000_000
MAX_ROWS_TIMES_CLASSES = 600_000


class _Curves(BaseEstimator):
    """Neighbouring columns of which at most one is high in any row are one category.

    After 50 or more of them, a column that counts up on the remaining rows numbers its rare levels.

    Parameters
    ----------
    C : float, default=1.0
        Divides the penalties, which are otherwise chosen from the data.
    random_state : int, RandomState or None, default=0
        Decides which rows of a very large table are used.
    min_level_rows : int, default=1
        No id of fewer rows gets an effect.

    Attributes
    ----------
    curves_ : dict
        For each column that matters, by position: its knots, and its values by knot and score.
    ids_ : dict
        For each column whose values act as ids: a second curve with a spike at each, and its size.
    link_ : {"identity", "log", "logit", "softmax"}
        The scale on which the intercept and the curves add up.
    bounds_ : (low, high, softness) or None
        Where that sum levels off, for a target such as a percentage.
    feature_importances_ : ndarray
        The standard deviation of each column's effect, or of its whole category's.
    coef_, intercept_ : ndarray
        The slope of the straight line nearest to each curve, and the score of an average row.
    """

    _task: ClassVar[Task]
    link_: Link
    intercept_: Floats
    coef_: Floats
    curves_: dict[int, tuple[Floats, Floats]]
    ids_: dict[int, tuple[Floats, Floats, float]]
    ceiling_: float
    bounds_: Bounds | None = None

    def __init__(self, C: float = 1.0, random_state: Any = 0, min_level_rows: int = 1) -> None:
        self.C = C
        self.random_state = random_state
        self.min_level_rows = min_level_rows

    def __setstate__(self, state: dict[str, Any]) -> None:
        added: dict[str, Any] = {"ids_": {}} if "curves_" in state else {}
        super().__setstate__({"min_level_rows": 1} | added | state)

    def _fit(
        self, X: Any, y: Any, sample_weight: Any, groups: Any, time: Any
    ) -> tuple[Target, Rows]:
        if not isinstance(self.C, Real) or not self.C > 0:
            raise ValueError(f"C must be a positive number, got {self.C!r}.")
        matrix, target = validate_data(self, X, dtype=float), read_target(y, self._task, self)
        limit = min(
            MAX_ROWS,
            MAX_ROWS_TIMES_CLASSES // (target.strata.max() + 1),
            MAX_CELLS // (matrix.shape[1] + 50),
        )
        frame = pd.DataFrame(matrix, copy=False)
        rows, strays = choose_rows(frame, target, sample_weight, groups, limit, self.random_state)
        if strays:
            more = f" and {len(strays) - NAMED} more" * (len(strays) > NAMED)
            message = f"y lies far from all its other values at positions {strays[:NAMED]}{more}."
            warnings.warn(f"{message} Those rows are left out; mend them.", stacklevel=1)
        check_consistent_length(matrix, time)
        latest = rows.held_out(time) & (time is not None)
        with steadily():
            fitted = fit_columns(
                matrix.T[:, rows.index],
                target.losses(rows),
                rows.groups,
                latest,
                self.C,
                self.min_level_rows,
            )
        self.link_, self.intercept_, self.ceiling_ = fitted.link, fitted.intercept, fitted.ceiling
        self.curves_, self.coef_, self.bounds_ = fitted.curves, fitted.slopes, fitted.bounds
        self.ids_, self.feature_importances_ = fitted.ids, fitted.importances
        return target, rows

    def _scores(self, X: Any) -> Floats:
        check_is_fitted(self)
        matrix = validate_data(self, X, dtype=float, reset=False)
        scores = np.tile(self.intercept_, (len(matrix), 1))
        spikes = [(place, (knots, values)) for place, (knots, values, _) in self.ids_.items()]
        for place, (knots, values) in [*self.curves_.items(), *spikes]:
            scores += interpolated(matrix[:, place], knots, values)
        return np.asarray(scores)


class CurveClassifier(ClassifierMixin, _Curves):
    __doc__ = f"Logistic regression with a curve for each column. {_Curves.__doc__}"
    __metadata_request__fit = {"groups": True, "sample_weight": True, "time": True}  # noqa: RUF012
    _task = "classes"

    def fit(
        self, X: Any, y: Any, sample_weight: Any = None, groups: Any = None, time: Any = None
    ) -> Self:
        target, rows = self._fit(X, y, sample_weight, groups, time)
        assert isinstance(target, Classes)
        self.classes_ = target.names
        # A sample keeps more than their share of the rare classes.
        self.intercept_ = unfavoured(self.intercept_, np.where(rows.kept > 0, rows.kept, 1))
        return self

    def decision_function(self, X: Any) -> Floats:
        scores = self._scores(X)
        return scores[:, 0] if scores.shape[1] == 1 else scores

    def predict_proba(self, X: Any) -> Floats:
        scores = self._scores(X)
        return respond(self.link_, scores)

    def predict_log_proba(self, X: Any) -> Floats:
        return np.asarray(np.log(self.predict_proba(X).clip(1e-300)))

    def predict(self, X: Any) -> np.ndarray:
        best = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[best])


class CurveRegressor(RegressorMixin, _Curves):
    __doc__ = (
        f"Regression with a curve for each column, on a log scale if need be. {_Curves.__doc__}"
    )
    __metadata_request__fit = {"groups": True, "sample_weight": True, "time": True}  # noqa: RUF012
    _task = "numbers"

    def fit(
        self, X: Any, y: Any, sample_weight: Any = None, groups: Any = None, time: Any = None
    ) -> Self:
        self._fit(X, y, sample_weight, groups, time)
        self.coef_ = self.coef_[0]
        return self

    def predict(self, X: Any) -> Floats:
        scores = self._scores(X)
        return respond(self.link_, scores, self.ceiling_, self.bounds_)
