"""The scikit-learn transformer."""

from collections.abc import Sequence
from itertools import product
from numbers import Integral
from typing import Any, Self

import numpy as np
from sklearn.base import TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_consistent_length, check_is_fitted

from featurelift.features.inputs import TableEstimator, steadily
from featurelift.features.targets import Task, choose_rows, read_target
from featurelift.fitting.finding import find_formulas
from featurelift.fitting.sample import Sample
from featurelift.formulas.identifiers import identifiers
from featurelift.formulas.parser import parse
from featurelift.formulas.python import module_source
from featurelift.formulas.tree import Formula
from featurelift.tables.columns import finite
from featurelift.tables.names import fold
from featurelift.tables.summaries import median

MAX_ROWS = 10_000
MAX_ROWS_TIMES_CLASSES = 30_000
MAX_CLASSES = 12
# The parameters that a pickle of 0.1.0 lacks.
_ADDED = {
    "task": "auto",
    "formulas": (),
    "max_length": None,
    "safe_names": False,
    "min_level_rows": 1,
}


class FeatureSearch(TransformerMixin, TableEstimator):
    """Find a few readable formulas that add to a curve for each column.

    Parameters
    ----------
    max_features : int, default=10
        The most formulas to find. The search stops sooner when no more earn their place.
    random_state : int, RandomState or None, default=0
        Decides which rows of a large table are searched.
    task : {"auto", "classes", "numbers"}, default="auto"
        With "auto", a target is numbers if it has over 100 values, or over 20 with fractions.
    formulas : sequence of str, default=()
        Formulas of your own. They are kept, scored, and not counted in `max_features`.
    max_length : int or None, default=None
        The most names, numbers and operators that a found formula may have.
    safe_names : bool, default=False
        Name the output columns with letters, digits and underscores, as LightGBM and XGBoost need.
    min_level_rows : int, default=1
        No formula names a category of fewer rows.

    Attributes
    ----------
    formulas_ : list of Formula
        Yours, then those found, the most useful first.
    gains_ : list of float
        For each, the share of the target that the model would cease to explain without it,
        on the training rows.
    fill_values_ : list of float
        Each formula's median in training, which stands in where it has no finite value.
    schema_ : Schema
        How each column was understood. Later tables are read by it.
    """

    __metadata_request__fit = {"groups": True, "sample_weight": True, "time": True}  # noqa: RUF012

    formulas_: list[Formula]
    fill_values_: list[float]

    def __init__(
        self,
        max_features: int = 10,
        random_state: Any = 0,
        *,
        task: Task = "auto",
        formulas: Sequence[str] = (),
        max_length: int | None = None,
        safe_names: bool = False,
        min_level_rows: int = 1,
    ) -> None:
        self.max_features = max_features
        self.random_state = random_state
        self.task = task
        self.formulas = formulas
        self.max_length = max_length
        self.safe_names = safe_names
        self.min_level_rows = min_level_rows

    def fit(
        self, X: Any, y: Any, groups: Any = None, sample_weight: Any = None, time: Any = None
    ) -> Self:
        """Search. A formula must also help on the latest rows by `time`, or on unseen `groups`."""
        _check_count("max_features", self.max_features, 0)
        _check_count("max_length", 3 if self.max_length is None else self.max_length, 3)
        frame = self._learn(X)
        target = read_target(y, self.task, self).pooled(MAX_CLASSES)
        check_consistent_length(frame, time)
        limit = min(MAX_ROWS, MAX_ROWS_TIMES_CLASSES // int(target.strata.max() + 1))
        given, gains = self._given(), {}
        if self.max_features or given:
            rows, _ = choose_rows(frame, target, sample_weight, groups, limit, self.random_state)
            with steadily():
                sample = Sample.of(frame.iloc[rows.index], self.min_level_rows)
                losses, held = target.losses(rows), rows.held_out(time)
                gains = find_formulas(
                    sample, losses, rows, held, given, self.max_features, self.max_length
                )
        self.formulas_, self.gains_ = list(gains), list(gains.values())
        self.fill_values_ = [median(formula.evaluate(frame)) for formula in self.formulas_]
        return self

    def _given(self) -> list[Formula]:
        texts = [self.formulas] if isinstance(self.formulas, str) else self.formulas
        given = list(dict.fromkeys(parse(str(text)) for text in texts))
        for formula in given:
            for leaf in (node for node in formula.nodes if node.columns and not node.args):
                column = self.schema_.columns.get(leaf.name)
                wanted = {"column": "number", "in": "category"}.get(leaf.op)
                if column is None or wanted not in (None, column.kind):
                    fault = "is not a column" if column is None else f"is a {column.kind} column"
                    raise ValueError(f"In the formula {formula}, {leaf.name!r} {fault}.")
                levels = getattr(column, "levels", ())
                for typed, level in product(set(leaf.categories) - set(levels), levels):
                    if fold(typed) == fold(level):
                        raise ValueError(f"In the formula {formula}, write {typed!r} as {level!r}.")
        return given

    def transform(self, X: Any) -> np.ndarray:
        """The new columns only, always finite."""
        check_is_fitted(self)
        frame = self._read(X, (name for formula in self.formulas_ for name in formula.columns))
        features = np.empty((len(frame), len(self.formulas_)))
        for index, formula in enumerate(self.formulas_):
            features[:, index] = finite(formula.evaluate(frame), self.fill_values_[index])
        return features

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        """The formulas as text, or with `safe_names` as identifiers."""
        check_is_fitted(self)
        self._check_input_features(input_features)
        texts = [str(formula) for formula in self.formulas_]
        return np.array(identifiers(texts) if self.safe_names else texts, dtype=object)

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
        super().__setstate__(_ADDED | state)
        if "formulas_" in state:
            self.formulas_ = [parse(text) for text in state["formulas_"]]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags


def _check_count(name: str, value: Any, least: int) -> None:
    if not isinstance(value, Integral) or value < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, got {value!r}.")
