"""A scikit-learn pipeline that can say what it has learned."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn import get_config
from sklearn.pipeline import Pipeline
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, has_fit_parameter

from featurelift.features.terms import additive_of
from featurelift.formulas.additive import Additive, name_of
from featurelift.formulas.bounds import within


class ReadablePipeline(Pipeline):
    """What `make_classifier` and `make_regressor` return."""

    def fit(
        self,
        X: Any,
        y: Any = None,
        sample_weight: Any = None,
        groups: Any = None,
        time: Any = None,
        **params: Any,
    ) -> Self:
        """Rows count by `sample_weight`. `groups` and `time` say which rows are not independent."""
        groups = params.pop("columns__groups", groups)
        given = {"sample_weight": sample_weight, "groups": groups, "time": time}
        for name, value in given.items():
            if value is not None and get_config()["enable_metadata_routing"]:
                params[name] = value
            elif value is not None:
                params[f"columns__{name}"] = value
                if has_fit_parameter(self[-1], name):
                    params[f"{self.steps[-1][0]}__{name}"] = value
        super().fit(X, y, **params)
        return self

    @property
    def additive_(self) -> Additive:
        """The whole model as plain data, in the table's own names and units."""
        check_is_fitted(self)
        return additive_of(self)

    def explain(self, X: Any) -> pd.DataFrame:
        """Each row's score split into the intercept and a column for each term.

        The score is the prediction, its logarithm, or the log odds of `classes_[1]`. With over two
        classes, the columns have a second level for the class.
        """
        model, encoder = self.additive_, self["columns"]["raw"]
        frame = encoder._read(X, encoder.columns_)
        parts = {"(intercept)": np.tile(model.intercept, (len(frame), 1))}
        parts |= {name_of(term): term.of(frame) for term in model.terms}
        total = sum(parts.values(), np.zeros(1))
        held = within(model.bounds, total)
        if model.bounds:
            parts["(bounds)"] = held - total
        if np.isfinite(model.ceiling):
            parts["(ceiling)"] = np.minimum(model.ceiling - held, 0)
        columns = pd.MultiIndex.from_product([parts, self._scores], names=["term", "class"])
        table = pd.DataFrame(np.hstack(list(parts.values())), frame.index, columns)
        return table.droplevel("class", axis=1) if len(self._scores) == 1 else table

    def curves(self) -> dict[str, pd.DataFrame]:
        """For each term, the most important first, its effect by knot or by level.

        The row labelled NaN is for a missing value.
        """
        frames = {}
        for term in self.additive_.terms:
            places, values = term.listed
            index = pd.Index([*places, np.nan], name=name_of(term))
            frames[name_of(term)] = pd.DataFrame(
                np.vstack([values, term.missing]), index, self._scores
            )
        return frames

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags

    @property
    def _scores(self) -> list[Any]:
        classes = getattr(self[-1], "classes_", ())
        return list(classes) if len(classes) > 2 else ["effect"]
