"""What is to be predicted, and what else `fit` is told about the rows."""

from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from sklearn.utils import check_random_state
from sklearn.utils.validation import _check_sample_weight, check_consistent_length, column_or_1d

from featurelift.arrays import Floats, Ints
from featurelift.fitting.losses import Loss, losses_for_classes, losses_for_numbers
from featurelift.fitting.rows import Rows
from featurelift.tables.strays import stray_rows

Task = Literal["auto", "classes", "numbers"]

MAX_CLASSES = 100
_MAX_FRACTIONAL_CLASSES = 20


@dataclass(frozen=True)
class Numbers:
    y: np.ndarray

    @property
    def strata(self) -> Ints:
        return np.zeros(len(self.y), dtype=np.intp)

    def losses(self, rows: Rows) -> list[Loss]:
        return losses_for_numbers(self.y[rows.index], rows.weights)

    def strays(self, frame: pd.DataFrame, weights: Floats) -> np.ndarray:
        return stray_rows(np.where(weights > 0, self.y, np.nan), frame)

    def pooled(self, most: int) -> Self:
        return self


@dataclass(frozen=True)
class Classes:
    y: Ints
    names: np.ndarray

    @property
    def strata(self) -> Ints:
        return self.y

    def losses(self, rows: Rows) -> list[Loss]:
        return losses_for_classes(self.y[rows.index], rows.weights, len(self.names))

    def strays(self, frame: pd.DataFrame, weights: Floats) -> np.ndarray:
        return np.zeros(len(self.y), dtype=bool)

    def pooled(self, most: int) -> Self:
        """Numbered from the commonest, so that their names do not matter; the rarest become one."""
        first = np.unique(self.y, return_index=True)[1]
        order = np.lexsort((first, -np.bincount(self.y)))
        return type(self)(np.minimum(np.argsort(order), most - 1)[self.y], self.names[order[:most]])


Target = Numbers | Classes


def read_target(y: Any, task: Task, owner: object) -> Target:
    if y is None:
        raise ValueError(
            f"{type(owner).__name__} requires y to be passed, but the target y is None."
        )
    if task not in ("auto", "classes", "numbers"):
        raise ValueError(f"task must be 'auto', 'classes' or 'numbers', got {task!r}.")
    y = column_or_1d(np.asarray(y, dtype=object if isinstance(y, list) else None), warn=True)
    values = pd.Series(y).infer_objects()
    if gaps := int(values.isna().sum() + (values.dtype.kind == "f" and np.isinf(values).sum())):
        raise ValueError(f"y has {gaps} missing labels, NaN or infinities. Drop those rows.")
    is_numeric, count = values.dtype.kind in "iuf", values.nunique()
    fractional = values.dtype.kind == "f" and bool((values % 1).any())
    continuous = fractional and (count > _MAX_FRACTIONAL_CLASSES or count > len(y) / 2)
    if task == "numbers" or (
        task == "auto" and (continuous or (is_numeric and count > MAX_CLASSES))
    ):
        if not is_numeric and values.dtype.kind != "b":
            raise ValueError(f"y must hold numbers, got {values.iloc[0]!r}. Use make_classifier().")
        return Numbers(values.to_numpy(dtype=float))
    if continuous:
        raise ValueError(
            f"Unknown label type: y must hold classes, got {count} continuous values. "
            "Use make_regressor()."
        )
    if count < 2:
        raise ValueError(f"y must hold at least two classes, got {count} class.")
    codes, names = pd.factorize(values.to_numpy(), sort=True)
    return Classes(codes, names)


def choose_rows(
    frame: pd.DataFrame, target: Target, sample_weight: Any, groups: Any, limit: int, seed: Any
) -> tuple[Rows, list[int]]:
    """And the positions of those left out because their target looks like a slip."""
    check_consistent_length(frame, target.y, groups)
    weights: Floats = _check_sample_weight(
        sample_weight, target.y, dtype=float, ensure_non_negative=True
    )
    rng = np.random.default_rng(check_random_state(seed).randint(2**31 - 1))
    stray = target.strays(frame, weights)
    rows = Rows.of(frame, target.y, target.strata, weights * ~stray, groups, limit, rng)
    return rows, np.flatnonzero(stray).tolist()
