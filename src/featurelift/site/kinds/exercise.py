"""The table behind a live exercise, as the page's script takes it."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
import pandas as pd

from featurelift.errors import FeatureliftError
from featurelift.site.cache import Files
from featurelift.site.steps.execution import Call
from featurelift.site.steps.step import FILES, as_json
from featurelift.tables.columns import labels, named, numbers

MOST_ROWS = 50_000


@dataclass(frozen=True)
class Exercise:
    """Rows to try formulas on, in the order that `train_test_split` gives them.

    `goal` is the test accuracy that counts as solved; `axes` names the columns drawn first.
    """

    X_train: pd.DataFrame
    X_test: pd.DataFrame
    y_train: Any
    y_test: Any
    _: KW_ONLY
    goal: float = 1.0
    axes: Sequence[str] = ()


def carry_out(call: Call) -> Files:
    declaration, exercise = call.run()
    if not isinstance(exercise, Exercise):
        raise declaration.error(f"must return an Exercise, not {type(exercise).__name__}.")
    try:
        table = _table(exercise)
    except FeatureliftError as error:
        raise declaration.error(str(error)) from None
    address = call.step.lesson.address(declaration.name)
    return {f"{FILES}assets/play/exercises/{address}.json": as_json(table)}


def _table(exercise: Exercise) -> dict[str, Any]:
    sides = [(exercise.X_train, exercise.y_train), (exercise.X_test, exercise.y_test)]
    if not all(isinstance(X, pd.DataFrame) and np.shape(y) == (len(X),) != (0,) for X, y in sides):
        raise FeatureliftError("needs two DataFrames, then a class for each of their rows.")
    X = pd.concat([named(X) for X, _ in sides], ignore_index=True)
    label, classes = pd.concat([pd.Series(y) for _, y in sides]).factorize(sort=True)
    test = np.arange(len(X)) >= len(exercise.X_train)
    if len(X) > MOST_ROWS:
        raise FeatureliftError(f"has {len(X):,} rows, and a page takes {MOST_ROWS:,}.")
    if set(label[~test]) != {0, 1} or set(label) != {0, 1}:
        raise FeatureliftError("needs exactly two classes, both in training, and none missing.")
    raw = [
        n for n, c in X.items() if c.dtype.kind in "biuf" and np.isfinite(numbers(c[~test])).any()
    ]
    axes = [str(name) for name in exercise.axes] or raw[:2]
    if len(axes) != 2 or len(set(axes) & set(raw)) != 2:
        raise FeatureliftError(f"needs two numeric columns to draw, and has {raw}.")
    if not 0 < exercise.goal <= 1:
        raise FeatureliftError(f"takes a goal between 0 and 1, not {exercise.goal}.")
    cells = {n: pd.Series(numbers(c)) if n in raw else labels(c) for n, c in X.items()}
    return {
        "columns": [
            [n, c.astype(object).where(c.notna(), None).tolist()] for n, c in cells.items()
        ],
        "raw": raw,
        "label": label.tolist(),
        "test": test.astype(int).tolist(),
        "classes": list(map(str, classes)),
        "axes": axes,
        "goal": float(exercise.goal),
    }
