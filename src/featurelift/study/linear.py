"""Logistic regression on encoded columns: as it comes, and tuned."""

from typing import Any

import numpy as np

from featurelift.arrays import Floats, Ints
from featurelift.evaluation.comparison import row_losses
from featurelift.evaluation.logistic import fit_limits
from featurelift.evaluation.splits import Rows, make_folds, sample_by_class
from featurelift.study.result import Trial

DEFAULT = Trial("l2", 1.0, np.nan)
_STRENGTHS = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 10.0, 100.0]
_TUNING_ROWS = 10_000


def fit_linear(setting: Trial, X: Floats, y: Ints) -> Any:
    # A large intercept_scaling keeps liblinear from shrinking the intercept with the weights.
    sparse = {"solver": "liblinear", "l1_ratio": 1.0, "intercept_scaling": 10.0, "tol": 1e-3}
    settings, limit = (sparse, 50) if setting.penalty == "l1" else ({}, 2000)
    return fit_limits({"C": setting.C, **settings}, [limit], X, y)[limit]


def probabilities(model: Any, X: Any, classes: int) -> Floats:
    """A column for every class, also for one that the training rows lacked."""
    full = np.zeros((X.shape[0], classes))
    full[:, np.asarray(model.classes_, dtype=int)] = model.predict_proba(X)
    return full


def whole_grid(classes: int) -> list[Trial]:
    grid = [Trial("l2", C, np.nan) for C in _STRENGTHS]
    if classes == 2:  # The only solver for L1 with more classes is far too slow.
        grid += [Trial("l1", C, np.nan) for C in _STRENGTHS if 0.01 <= C <= 1]
    return grid


def short_grid(known: Trial) -> list[Trial]:
    """For a second round, after features are added: they call for the same penalty or less."""
    weaker = [Trial("l2", C, np.nan) for C in (1.0, 10.0, 100.0)]
    return [known, *(t for t in weaker if (t.penalty, t.C) != (known.penalty, known.C))]


def try_settings(grid: list[Trial], X: Floats, rows: Rows) -> list[Trial]:
    """Cross-validate each setting by log loss, which is steadier than accuracy."""
    chosen = sample_by_class(np.arange(len(rows.y)), rows.y, _TUNING_ROWS)
    X, rows, classes = X[chosen], rows.take(chosen), int(rows.y.max()) + 1
    folds = [(X[a], rows.y[a], X[b], rows.y[b]) for a, b in make_folds(rows, 3)]

    def tried(setting: Trial) -> Trial:
        losses = [
            row_losses(
                y_test, probabilities(fit_linear(setting, X_train, y_train), X_test, classes)
            )
            for X_train, y_train, X_test, y_test in folds
        ]
        return Trial(setting.penalty, setting.C, float(np.concatenate(losses).mean()))

    return [tried(setting) for setting in grid] if folds else []


def best(trials: list[Trial]) -> Trial:
    return min(trials, key=lambda trial: trial.log_loss, default=DEFAULT)
