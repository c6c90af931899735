"""A two-class puzzle on a plane, and what a model makes of that plane."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit

from featurelift.arrays import Floats
from featurelift.evaluation.plane import Points, Regions, points, regions


@dataclass(frozen=True)
class Puzzle:
    """Raw columns and `label`, with the index of the training and the test rows."""

    table: pd.DataFrame
    train: pd.Index
    test: pd.Index

    def split(self) -> tuple[pd.DataFrame, pd.DataFrame, pd.Series, pd.Series]:
        """`X_train, X_test, y_train, y_test`."""
        X, y = self.table.drop(columns="label"), self.table["label"]
        return X.loc[self.train], X.loc[self.test], y.loc[self.train], y.loc[self.test]

    def points(self, x: pd.Series, y: pd.Series) -> Points:
        return points(x, y, self.table["label"], self.test)


def plane_regions(model: Any, around: Points, *others: float) -> Regions:
    """A model's regions over its first two columns, with any further ones held at `others`."""

    def predict_proba(x: Floats, y: Floats) -> Any:
        names = getattr(model, "feature_names_", None) or model.feature_names_in_
        grid = pd.DataFrame(dict(zip(names, [x, y, *others], strict=True)))
        if hasattr(model, "predict_proba"):
            return model.predict_proba(grid)
        margin = expit(model.decision_function(grid))  # an SVM has only its margin
        return np.column_stack([1 - margin, margin])

    return regions(predict_proba, around)
