"""Ready pipelines around the search."""

from typing import Any

from sklearn import config_context
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import FeatureUnion, Pipeline
from sklearn.preprocessing import StandardScaler

from featurelift.features.curves import CurveClassifier, CurveRegressor
from featurelift.features.encoding import ColumnEncoder, OutlierClipper
from featurelift.features.pipeline import ReadablePipeline
from featurelift.features.search import FeatureSearch


def make_encoder() -> Pipeline:
    """Raw columns made ready for a linear model: imputed, one-hot encoded and standardised."""
    return Pipeline([("columns", ColumnEncoder()), *_standardising()])


def make_classifier(
    max_features: int = 10, random_state: Any = 0, **search: Any
) -> ReadablePipeline:
    """A curve for each column and a few found formulas, added up to the log odds of each class.

    The search is `pipeline["columns"]["search"]`, and takes any further arguments.
    `max_features=0` gives plain logistic regression instead.
    """
    model = CurveClassifier() if max_features else LogisticRegression(max_iter=2000)
    return _pipeline(FeatureSearch(max_features, random_state, task="classes", **search), model)


def make_regressor(
    max_features: int = 10, random_state: Any = 0, **search: Any
) -> ReadablePipeline:
    """As `make_classifier`, for a target of numbers. `max_features=0` gives ridge regression."""
    model = CurveRegressor() if max_features else Ridge()
    return _pipeline(FeatureSearch(max_features, random_state, task="numbers", **search), model)


def _pipeline(search: FeatureSearch, model: Any) -> ReadablePipeline:
    has_curves = bool(search.max_features)
    if has_curves:
        model.set_params(random_state=search.random_state, min_level_rows=search.min_level_rows)
    raw = ColumnEncoder(
        mark_gaps=has_curves, min_level_rows=search.min_level_rows, number_rare=has_curves
    )
    columns = FeatureUnion([("raw", raw), ("search", search)], verbose_feature_names_out=False)
    with config_context(enable_metadata_routing=True):
        model.set_fit_request(sample_weight=True).set_score_request(sample_weight=True)
    return ReadablePipeline([("columns", columns), *_standardising(), ("model", model)])


def _standardising() -> list[tuple[str, Any]]:
    with config_context(enable_metadata_routing=True):
        scale = StandardScaler().set_fit_request(sample_weight=False)
    return [("clip", OutlierClipper()), ("scale", scale)]
