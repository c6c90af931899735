"""Find a few readable formulas that lift logistic regression."""

from featurelift.features.classifier import make_classifier, make_encoder
from featurelift.features.search import FeatureSearch
from featurelift.formulas.parser import FormulaError, parse
from featurelift.formulas.tree import Formula

__all__ = ["FeatureSearch", "Formula", "FormulaError", "make_classifier", "make_encoder", "parse"]
