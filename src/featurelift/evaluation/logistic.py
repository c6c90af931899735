"""Logistic regression under several limits on iterations."""

import warnings
from typing import Any

from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression


def fit_limits(settings: dict[str, Any], limits: Any, X: Any, y: Any) -> dict[int, Any]:
    """A model for each limit on iterations. One that stopped short of a limit serves it too."""
    models, model = {}, None
    for limit in sorted(map(int, limits), reverse=True):
        if model is None or model.n_iter_.max() >= limit:
            model = LogisticRegression(**settings, max_iter=limit, random_state=0)
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                warnings.simplefilter("ignore", FutureWarning)  # about settings being retired
                model.fit(X, y)
        models[limit] = model
    return models
