"""The scikit-learn face: readable models, and the search for their formulas."""

from featurelift.features.makers import make_classifier, make_encoder, make_regressor
from featurelift.features.migration import migrated
from featurelift.features.search import FeatureSearch
from featurelift.formulas.parser import FormulaError, parse
from featurelift.formulas.tree import Formula

__all__ = [
    "FeatureSearch",
    "Formula",
    "FormulaError",
    "make_classifier",
    "make_encoder",
    "make_regressor",
    "migrated",
    "parse",
]
