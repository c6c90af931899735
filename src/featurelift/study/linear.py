"""Plain regression on encoded columns: as it comes, and tuned."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from featurelift.arrays import Floats
from featurelift.evaluation.splits import Rows, make_folds, sample_by_class
from featurelift.study.outcomes import Outcome
from featurelift.study.result import Trial

DEFAULT = Trial("l2", 1.0, np.nan)
_STRENGTHS = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 10.0, 100.0]
_TUNING_ROWS = 10_000


@dataclass(frozen=True)
class Encoded:
    """A model of the matrix that the encoder makes."""

    encoder: Any
    model: Any

    def predict(self, X: pd.DataFrame) -> Any:
        return self.model.predict(self.encoder.transform(X))


def try_settings(outcome: Outcome, X: Floats, y: np.ndarray, rows: Rows) -> list[Trial]:
    grid = [("l2", C) for C in _STRENGTHS]
    if len(outcome.names) == 2:  # The only solver for L1 with more classes is far too slow.
        grid += [("l1", C) for C in _STRENGTHS if 0.01 <= C <= 1]
    chosen = sample_by_class(np.arange(len(y)), rows.y, _TUNING_ROWS)
    X, y = X[chosen], y[chosen]
    folds = [(X[a], y[a], X[b], y[b]) for a, b in make_folds(rows.take(chosen), 3)]

    def tried(penalty: str, C: float) -> Trial:
        losses = [
            outcome.losses(
                y_test,
                outcome.predicted(outcome.linear_model(penalty, C, X_train, y_train), X_test),
            )
            for X_train, y_train, X_test, y_test in folds
        ]
        return Trial(penalty, C, float(np.concatenate(losses).mean()))

    return [tried(*setting) for setting in grid] if folds else []


def best(trials: list[Trial]) -> Trial:
    return min(trials, key=lambda trial: trial.loss, default=DEFAULT)
