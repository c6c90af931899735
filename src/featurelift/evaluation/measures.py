"""What a study scores its models by. Each measure also gives every row's influence on it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import entr

from featurelift.arrays import Floats, Ints

Measured = tuple[float, Floats]

_LEAST_PROBABILITY = 1e-6  # so that one row cannot outweigh all the others in log loss


@dataclass(frozen=True)
class Measure:
    of: Callable[[np.ndarray, Floats, Ints], Measured]  # from targets, predictions and folds
    is_loss: bool = False
    bounds: tuple[float, float] = (0, np.inf)
    trifle: Callable[[np.ndarray], float] = lambda y: 0.002  # a difference too small to matter
    # For a share of rows: variance that the influences miss, and how many rows a perfect one has.
    share: Callable[[np.ndarray], tuple[float, int]] | None = None


def _mean(each: Floats) -> Measured:
    return float(each.mean()), (each - each.mean()) / len(each)


def _balanced_accuracy(y: Ints, probability: Floats, folds: Ints) -> Measured:
    each, counts = (probability.argmax(axis=1) == y) * 1.0, np.bincount(y)
    recall, present = np.bincount(y, each) / np.maximum(counts, 1), np.count_nonzero(counts)
    return float(recall.sum() / present), (each - recall[y]) / counts[y] / present


def _class_doubt(y: Ints) -> tuple[float, int]:
    """A class with all rows right, or none, has no spread of its own but is not certain."""
    counts = np.unique(y, return_counts=True)[1]
    return float(np.sum(0.5 / (counts + 1.0) ** 2)) / len(counts) ** 2, 2 * int(counts.min())


def _roc_auc(y: Ints, probability: Floats, folds: Ints) -> Measured:
    """Each class against the rest, averaged, with DeLong's influences.

    Rows are ranked within their fold, because two folds' models have different scales.
    """
    areas, influence = [], np.zeros(len(y))
    for label in range(probability.shape[1] == 2, probability.shape[1]):
        inside = y == label
        placed = np.full(len(y), np.nan)
        for fold in np.unique(folds):
            ours, rest = inside & (folds == fold), ~inside & (folds == fold)
            if ours.any() and rest.any():
                placed[ours] = _share_below(probability[ours, label], probability[rest, label])
                placed[rest] = 1 - _share_below(probability[rest, label], probability[ours, label])
        sides = [side & ~np.isnan(placed) for side in (inside, ~inside)]
        if sides[0].any():
            areas.append(placed[sides[0]].mean())
            for side in sides:
                influence[side] += (placed[side] - placed[side].mean()) / side.sum()
    return (float(np.mean(areas)), influence / len(areas)) if areas else (0.5, influence)


def row_losses(y: Ints, probability: Floats) -> Floats:
    given = probability[np.arange(len(y)), y]
    losses: Floats = 0.0 - np.log(np.clip(given, _LEAST_PROBABILITY, 1))
    return losses


def _share_below(values: Floats, others: Floats) -> Floats:
    others = np.sort(others)
    below = np.searchsorted(others, values, "left") + np.searchsorted(others, values, "right")
    return below / (2 * len(others))


def _r2(y: Floats, predicted: Floats, folds: Ints) -> Measured:
    errors, spread = np.square(y - predicted), np.square(y - y.mean())
    left = errors.sum() / spread.sum()
    return float(1 - left), (left * spread - errors) / spread.sum()


def _rmse(y: Floats, predicted: Floats, folds: Ints) -> Measured:
    square, influence = _mean(np.square(y - predicted))
    return square**0.5, influence / (2 * square**0.5 or 1)


MEASURES = {
    "accuracy": Measure(
        lambda y, p, _: _mean((p.argmax(axis=1) == y) * 1.0), share=lambda y: (0, len(y))
    ),
    "balanced_accuracy": Measure(_balanced_accuracy, share=_class_doubt),
    "log_loss": Measure(
        lambda y, p, _: _mean(row_losses(y, p)),
        is_loss=True,
        trifle=lambda y: 0.01 * float(entr(np.bincount(y) / len(y)).sum()),
    ),
    "roc_auc": Measure(_roc_auc, share=lambda y: (0, _class_doubt(y)[1])),
    "r2": Measure(_r2, bounds=(-np.inf, 1)),
    "rmse": Measure(_rmse, is_loss=True),
    "mae": Measure(lambda y, p, _: _mean(np.abs(y - p)), is_loss=True),
    "squared_error": Measure(
        lambda y, p, _: _mean(np.square(y - p)),
        is_loss=True,
        trifle=lambda y: 0.002 * float(y.var()),
    ),
}
