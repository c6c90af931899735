"""What the estimators accept, checked as scikit-learn users expect."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.utils import Tags
from sklearn.utils.validation import check_array, validate_data

from featurelift.tables.columns import named


class TableEstimator(BaseEstimator):
    """An estimator that reads DataFrames and arrays of mixed types."""

    columns_: list[str]

    def _read(self, X: Any, *, fitting: bool) -> pd.DataFrame:
        """X as a DataFrame with the column names seen in `fit`; an array's are x0, x1..."""
        has_names = hasattr(X, "columns") and any(isinstance(name, str) for name in X.columns)
        if isinstance(X, pd.DataFrame):
            frame = named(X)
            if 0 in frame.shape:
                raise ValueError(f"X needs at least one row and one column, got {frame.shape}.")
        else:
            # numpy would turn a list that mixes numbers and text into text.
            dtype = object if isinstance(X, list) else None
            frame = pd.DataFrame(check_array(X, dtype=dtype, ensure_all_finite=False))
            names = X.columns if has_names else [f"x{index}" for index in frame.columns]
            frame = named(frame.set_axis(list(names), axis="columns"))
        checked = frame if has_names else np.empty((1, frame.shape[1]))
        validate_data(self, checked, reset=fitting, skip_check_array=True)
        if fitting:
            self.columns_ = list(frame.columns)
        return frame.set_axis(self.columns_, axis="columns")

    def _check_input_features(self, names: Any) -> None:
        if names is None:
            return
        if hasattr(self, "feature_names_in_") and list(names) != self.columns_:
            raise ValueError("input_features is not equal to feature_names_in_")
        if len(names) != len(self.columns_):
            raise ValueError(
                f"input_features should have length equal to number of features "
                f"({len(self.columns_)}), got {len(names)}"
            )

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.input_tags.string = True
        return tags
