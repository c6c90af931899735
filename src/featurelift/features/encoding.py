"""Raw columns as the plain model sees them."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from featurelift.features.inputs import TableEstimator
from featurelift.formulas.tree import Formula, among, column
from featurelift.tables.columns import finite, numbers, places_among
from featurelift.tables.limits import COMMON_LEVELS
from featurelift.tables.summaries import (
    holds_numbers,
    known_levels,
    median,
    rare_numbers,
    tame_range,
)


class ColumnEncoder(TransformerMixin, TableEstimator):
    """Fill missing numbers with the median, and one-hot encode categories.

    A column of categories with gaps also gets a mark for them; with `mark_gaps`, so does one of
    numbers. A category of under `min_level_rows` rows gets no column. Only the 100 most frequent
    get one each; with `number_rare`, the column after theirs numbers the others from 1.
    """

    __metadata_request__fit = {"groups": False, "sample_weight": False, "time": False}  # noqa: RUF012

    def __init__(
        self, mark_gaps: bool = False, min_level_rows: int = 1, number_rare: bool = False
    ) -> None:
        self.mark_gaps = mark_gaps
        self.min_level_rows = min_level_rows
        self.number_rare = number_rare

    def fit(
        self, X: Any, y: Any = None, groups: Any = None, sample_weight: Any = None, time: Any = None
    ) -> Self:
        """Only X is used: a union hands the rest to each of its parts."""
        self.medians_: dict[str, float] = {}
        self.categories_: dict[str, list[str]] = {}
        self.incomplete_: list[str] = []
        for name, cells in self._learn(X).items():
            if holds_numbers(cells):
                self.medians_[name] = median(numbers(cells))
            else:
                known = known_levels(cells, self.min_level_rows)
                self.categories_[name] = known if self.number_rare else known[:COMMON_LEVELS]
            if cells.hasnans and (self.mark_gaps or name in self.categories_):
                self.incomplete_.append(name)
        return self

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(
            {"mark_gaps": False, "min_level_rows": 1, "number_rare": False} | state
        )

    def transform(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        frame = self._read(X, self.columns_)
        parts = [finite(numbers(frame[name]), fill) for name, fill in self.medians_.items()]
        for name, categories in self.categories_.items():
            codes = places_among(categories, frame[name])
            parts.append(codes[:, None] == np.arange(min(len(categories), COMMON_LEVELS)))
            if len(categories) > COMMON_LEVELS:
                parts.append(rare_numbers(codes))
        parts += [frame[name].isna().to_numpy() for name in self.incomplete_]
        return np.column_stack(parts).astype(float, copy=False)

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        check_is_fitted(self)
        names = list(self.medians_)
        for name, known in self.categories_.items():
            names += [str(among(name, each)) for each in known[:COMMON_LEVELS]]
            names += [f"rare({column(name)})"] * (len(known) > COMMON_LEVELS)
        names += [str(Formula("missing", name=name)) for name in self.incomplete_]
        return np.array(names, dtype=object)


class OutlierClipper(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    """Pull wild values in, so that one of them cannot undo the standardising of its column."""

    def fit(self, X: Any, y: Any = None) -> Self:
        ranges = [tame_range(line) for line in validate_data(self, X, dtype=float).T]
        self.low_, self.high_ = np.array(ranges).T
        return self

    def transform(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        values: np.ndarray = validate_data(self, X, dtype=float, reset=False)
        return values.clip(self.low_, self.high_)
