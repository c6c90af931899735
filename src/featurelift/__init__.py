"""A few well-chosen features let a simple model match a strong one."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from featurelift.errors import FeatureliftError
    from featurelift.features import FeatureSearch, make_classifier, make_regressor
    from featurelift.rendering.effects import plot_curves
    from featurelift.study.api import report
    from featurelift.study.scored import load_model

__all__ = [
    "FeatureSearch",
    "FeatureliftError",
    "load_model",
    "make_classifier",
    "make_regressor",
    "plot_curves",
    "report",
]

_LAZY_HOMES = {
    "FeatureSearch": "featurelift.features",
    "FeatureliftError": "featurelift.errors",
    "load_model": "featurelift.study.scored",
    "make_classifier": "featurelift.features",
    "make_regressor": "featurelift.features",
    "plot_curves": "featurelift.rendering.effects",
    "report": "featurelift.study.api",
}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that the command line starts without scikit-learn.
    if name not in _LAZY_HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LAZY_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
