"""The scikit-learn transformer."""

from numbers import Integral
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import TransformerMixin
from sklearn.utils import Tags, check_random_state
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d
from threadpoolctl import threadpool_limits

from featurelift.features.inputs import TableEstimator
from featurelift.fitting.greedy import find_formulas
from featurelift.formulas.parser import parse
from featurelift.formulas.python import module_source
from featurelift.formulas.tree import Formula
from featurelift.tables.columns import finite
from featurelift.tables.summaries import median


class FeatureSearch(TransformerMixin, TableEstimator):
    """Find a few readable formulas that help logistic regression.

    Parameters
    ----------
    max_features : int, default=10
        The most formulas to return. The search stops sooner when more do not help on rows
        that it did not fit on.
    random_state : int, RandomState or None, default=0
        Decides which rows are sampled and which are held out.

    Attributes
    ----------
    formulas_ : list of Formula
        The features, the most useful first.
    fill_values_ : list of float
        Each formula's median in training, which stands in where it has no finite value.
    schema_ : Schema
        How each column was understood. Later tables are read by it.
    """

    formulas_: list[Formula]
    fill_values_: list[float]

    def __init__(self, max_features: int = 10, random_state: Any = 0) -> None:
        self.max_features = max_features
        self.random_state = random_state

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        """Search for features. Rows that share one of the `groups` are held out together."""
        if not isinstance(self.max_features, Integral) or self.max_features < 0:
            raise ValueError(
                f"max_features must be a whole number, 0 or more, got {self.max_features!r}."
            )
        frame, classes = self._learn(X), _class_codes(y)
        check_consistent_length(frame, classes, groups)
        rng = np.random.default_rng(check_random_state(self.random_state).randint(2**31 - 1))
        self.formulas_ = []
        if self.max_features:
            # The matrices are small, and one thread sums in the same order on every run.
            with threadpool_limits(1, "blas"), np.errstate(all="ignore"):
                self.formulas_ = find_formulas(frame, classes, groups, self.max_features, rng)
        self.fill_values_ = [median(formula.evaluate(frame)) for formula in self.formulas_]
        return self

    def transform(self, X: Any) -> np.ndarray:
        """The new columns only, always finite."""
        check_is_fitted(self)
        frame = self._read(X, (name for formula in self.formulas_ for name in formula.columns))
        features = np.empty((len(frame), len(self.formulas_)))
        for index, formula in enumerate(self.formulas_):
            features[:, index] = finite(formula.evaluate(frame), self.fill_values_[index])
        return features

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        """The formulas as text."""
        check_is_fitted(self)
        self._check_input_features(input_features)
        return np.array([str(formula) for formula in self.formulas_], dtype=object)

    def to_code(self) -> str:
        """The source of a pandas and numpy module that defines `add_features(df)`."""
        check_is_fitted(self)
        return module_source(self.formulas_, self.fill_values_, self.schema_)

    def __getstate__(self) -> dict[str, Any]:
        """Formulas are stored as their text, which outlives any change to the classes."""
        state = dict(super().__getstate__())
        if "formulas_" in state:
            state["formulas_"] = [str(formula) for formula in self.formulas_]
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        if "formulas_" in state:
            self.formulas_ = [parse(text) for text in state["formulas_"]]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags


def _class_codes(y: Any) -> np.ndarray:
    if y is None:
        raise ValueError("FeatureSearch requires y to be passed, but the target y is None.")
    codes, classes = pd.factorize(column_or_1d(np.asarray(y, dtype=object), warn=True))
    if (codes < 0).any():
        raise ValueError(f"y has {(codes < 0).sum()} missing labels. Drop those rows.")
    if len(classes) < 2:
        raise ValueError(f"y must hold at least two classes, got {len(classes)} class.")
    fractional = any(isinstance(label, float) and label % 1 for label in classes)
    if fractional and len(classes) > 20:
        raise ValueError(f"y must hold classes, got {len(classes)} continuous values.")
    return np.asarray(codes)
