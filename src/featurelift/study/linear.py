"""Plain regression on encoded columns: as it comes, and tuned."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.preprocessing import RobustScaler

from featurelift.arrays import Floats
from featurelift.evaluation.splits import Rows, make_folds, sample_by_class
from featurelift.features import make_encoder
from featurelift.study.outcomes import Outcome
from featurelift.study.result import Trial
from featurelift.tables.columns import places_among
from featurelift.tables.limits import COMMON_LEVELS
from featurelift.tables.summaries import holds_numbers, known_levels

DEFAULT = Trial("l2", 1.0, np.nan)
_STRENGTHS = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 10.0, 100.0]
_TUNING_ROWS = 10_000


class Encoder:
    """The library's plain encoding, with sparse flags for a category that it would cut short.

    Otherwise the readable model's knowing rare levels would pass for a gain from features.
    """

    def fit_transform(self, X: pd.DataFrame) -> Any:
        levels = {
            name: known_levels(cells) for name, cells in X.items() if not holds_numbers(cells)
        }
        self.large = {name: known for name, known in levels.items() if len(known) > COMMON_LEVELS}
        self.others = make_encoder()
        if self.large:
            # Flags that are centred on their median stay sparse. The intercept makes up for it.
            self.others.steps.append(("centre", RobustScaler(with_scaling=False)))
        return self._joined(X, self.others.fit_transform)

    def transform(self, X: pd.DataFrame) -> Any:
        return self._joined(X, self.others.transform)

    def _joined(self, X: pd.DataFrame, encode: Callable[[pd.DataFrame], Floats]) -> Any:
        if not self.large:
            return encode(X)
        others = X.drop(columns=list(self.large))
        parts = [] if others.empty else [sparse.csr_array(encode(others))]
        for name, levels in self.large.items():
            # Not standardised, so that a level of few rows is shrunk the most.
            flags = sparse.eye_array(len(levels) + 2, len(levels) + 1, format="csr")
            parts.append(flags[places_among(levels, X[name])])
        return sparse.hstack(parts, format="csr")


@dataclass(frozen=True)
class Encoded:
    """A model of the matrix that the encoder makes."""

    encoder: Encoder
    model: Any

    def predict(self, X: pd.DataFrame) -> Any:
        return self.model.predict(self.encoder.transform(X))


def try_settings(outcome: Outcome, X: Any, y: np.ndarray, rows: Rows) -> list[Trial]:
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
