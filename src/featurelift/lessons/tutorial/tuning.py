"""A grid search for logistic regression that fits each distinct model once.

The article prints these functions, so they use nothing of ours that it does not print.
"""

from typing import Any

import numpy as np

from featurelift.evaluation.logistic import fit_limits


def distinct_model(candidate: dict[str, Any]) -> dict[str, Any] | None:
    solver, penalty = candidate["solver"], candidate["penalty"]
    allowed: dict[str, list[str | None]] = {
        "saga": ["l1", "l2", "elasticnet", None],
        "liblinear": ["l1", "l2"],
    }
    if (
        penalty not in allowed.get(solver, ["l2", None])
        or (candidate["dual"] and (solver, penalty) != ("liblinear", "l2"))
        or candidate["intercept_scaling"] <= 0
    ):
        return None
    ratios = {"l1": 1.0, "elasticnet": candidate["l1_ratio"]}
    scaled = solver == "liblinear" and candidate["fit_intercept"]
    return {
        "solver": solver,
        "dual": candidate["dual"],
        "alpha": 1 / float(candidate["C"]) if penalty else 0.0,
        "l1_ratio": float(ratios.get(penalty, 0.0)),
        "fit_intercept": candidate["fit_intercept"],
        "intercept_scaling": float(candidate["intercept_scaling"]) if scaled else 1.0,
    }


def cross_validate_limits(
    settings: dict[str, Any], limits: Any, X: Any, y: Any, folds: Any
) -> dict[int, float]:
    scores: dict[int, list[float]] = {int(limit): [] for limit in limits}
    for train, test in folds:
        models = fit_limits(settings, limits, X[train], y[train])
        hits = {model: model.predict(X[test]) == y[test] for model in set(models.values())}
        for limit, model in models.items():
            scores[limit].append(hits[model].mean())
    return {limit: float(np.mean(values)) for limit, values in scores.items()}
