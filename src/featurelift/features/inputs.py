"""What the estimators accept, checked as scikit-learn users expect."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.utils import Tags
from sklearn.utils.validation import check_array, validate_data
from threadpoolctl import ThreadpoolController

from featurelift.tables.columns import named
from featurelift.tables.frames import is_frame, to_pandas
from featurelift.tables.kinds.columns import schema_by_types
from featurelift.tables.names import pick_columns
from featurelift.tables.schema import Schema


class TableEstimator(BaseEstimator):
    """An estimator that reads frames and arrays of mixed types, and later ones by its Schema."""

    columns_: list[str]
    schema_: Schema

    def _learn(self, X: Any) -> pd.DataFrame:
        """X as a DataFrame; an array's columns are x0, x1..."""
        frame, has_names = _as_frame(X)
        self._validate(frame, has_names, reset=True)
        self.columns_, self.schema_ = list(frame.columns), schema_by_types(frame)
        return self._by_schema(frame)

    def _read(self, X: Any, names: Iterable[str]) -> pd.DataFrame:
        """These columns of a later table. With names they may stand anywhere, among any others."""
        frame, has_names = _as_frame(X)
        if not (has_names and hasattr(self, "feature_names_in_")):
            self._validate(frame, has_names, reset=False)
            frame = frame.set_axis(self.columns_, axis="columns")
        return self._by_schema(pick_columns(frame, list(dict.fromkeys(names))))

    def _by_schema(self, frame: pd.DataFrame) -> pd.DataFrame:
        # A pickle of 0.1.0 has no schema, and takes columns as they come.
        return self.schema_.only(frame).apply(frame) if self.schema_.columns else frame

    def _validate(self, frame: pd.DataFrame, has_names: bool, reset: bool) -> None:
        checked = frame if has_names else np.empty((1, frame.shape[1]))
        validate_data(self, checked, reset=reset, skip_check_array=True)

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__({"schema_": Schema({})} | state if "columns_" in state else state)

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


def _as_frame(X: Any) -> tuple[pd.DataFrame, bool]:
    """The table, and whether its columns came with names."""
    if not is_frame(X):
        # numpy would turn a list that mixes numbers and text into text.
        dtype = object if isinstance(X, list) else None
        frame = pd.DataFrame(check_array(X, dtype=dtype, ensure_all_finite=False))
        return frame.add_prefix("x"), False
    frame = to_pandas(X)
    if 0 in frame.shape:
        raise ValueError(f"X needs at least one row and one column, got {frame.shape}.")
    return named(frame), any(isinstance(name, str) for name in frame.columns)


@contextmanager
def steadily() -> Iterator[None]:
    """The matrices are small, and one thread sums in the same order on every run."""
    with _threads().limit(limits=1, user_api="blas"), np.errstate(all="ignore"):
        yield


@cache
def _threads() -> ThreadpoolController:
    return ThreadpoolController()
