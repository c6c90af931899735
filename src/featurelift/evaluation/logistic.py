"""The simple model, spelled so that no supported scikit-learn warns about it.

Version 1.10 replaces `C` with `alpha` and picks the solver itself, but needs Python 3.12.
"""

import warnings
from typing import Any

from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression


def logistic(C: float = 1.0, solver: str = "lbfgs", **settings: Any) -> Any:
    if hasattr(LogisticRegression(), "alpha"):
        return LogisticRegression(alpha=1 / C, solver=solver, **settings)
    return LogisticRegression(C=C, solver=solver, **settings)


def fit_limits(settings: dict[str, Any], limits: Any, X: Any, y: Any) -> dict[int, Any]:
    models, model = {}, None
    for limit in sorted(map(int, limits), reverse=True):
        if model is None or model.n_iter_.max() >= limit:
            model = logistic(**settings, max_iter=limit, random_state=0)
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                warnings.filterwarnings("ignore", ".*deprecated in version 1.10")
                model.fit(X, y)
        models[limit] = model
    return models
