"""Rows on a plane, and the regions that a model predicts there."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from featurelift.arrays import Floats


@dataclass(frozen=True)
class Points:
    """Rows on a plane. `label` indexes the classes."""

    x: Floats
    y: Floats
    label: NDArray[np.int64]
    held_out: NDArray[np.bool_]


def points(x: Any, y: Any, labels: Any, held_out: Any) -> Points:
    """Points from three columns of one table and the index of its test rows."""
    return Points(
        x.to_numpy(dtype=float),
        y.to_numpy(dtype=float),
        np.unique(labels, return_inverse=True)[1],
        labels.index.isin(held_out),
    )


@dataclass(frozen=True)
class Regions:
    """A model's class probabilities over a grid: `probability[row of y, column of x, class]`."""

    x: Floats
    y: Floats
    probability: Floats


def regions(
    predict_proba: Callable[[Floats, Floats], ArrayLike], around: Points, steps: int = 100
) -> Regions:
    """Ask `predict_proba(x, y)` about every node of a grid a little wider than the points."""
    x, y = (
        np.linspace(axis.min() - 0.07 * np.ptp(axis), axis.max() + 0.07 * np.ptp(axis), steps)
        for axis in (around.x, around.y)
    )
    grid_x, grid_y = np.meshgrid(x, y)
    probability = np.asarray(predict_proba(grid_x.ravel(), grid_y.ravel()), dtype=float)
    return Regions(x, y, probability.reshape(steps, steps, -1))
