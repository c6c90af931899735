"""Estimate what thousands of candidate columns would add, without fitting any."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import cholesky, solve_triangular

from featurelift.fitting.model import Model
from featurelift.formulas.tree import Formula

MAX_CLASSES = 3


class Candidate(NamedTuple):
    formula: Formula
    gain: float  # the expected fall in loss, in nats
    parent: int | None = None  # the feature that it grew from, and may replace


class Scorer:
    """Score tests on a model's first `rows`, for each of its worst-fitted classes against the rest.

    Candidates are single-precision lines.
    """

    def __init__(self, model: Model, rows: int) -> None:
        self.share = rows / len(model.sample)
        probabilities = model.probabilities[:, :rows]
        residuals = model.sample.targets[:, :rows] - probabilities
        count = min(MAX_CLASSES, len(residuals) - 1)
        classes = np.argsort(-np.square(residuals).sum(axis=1).round(6), kind="stable")[:count]
        residuals, probabilities = residuals[classes], probabilities[classes]
        # The variance alone would let one confidently wrong row promise a huge gain.
        variances = (probabilities * (1 - probabilities) + np.square(residuals)) / 2
        self.residuals = residuals.astype(np.float32)
        self.variances = variances.astype(np.float32)
        self.feature_weights = model.sample.contrasts[classes] @ model.feature_weights

        design = model.design()[:, :rows]
        self._probes = []
        for residual, variance in zip(self.residuals, self.variances, strict=True):
            weighted = design * variance
            curvature = weighted @ design.T + self.share * np.diag(np.maximum(model.penalties, 1))
            root = cholesky(curvature, lower=True, check_finite=False)
            inverse = solve_triangular(root, np.eye(len(root)), lower=True, check_finite=False)
            self._probes.append(np.vstack([residual, inverse.astype(np.float32) @ weighted]))

    def gains(self, lines: np.ndarray) -> np.ndarray:
        """The gain of each standardised line, beyond what the model's columns already explain."""
        gains = np.zeros(len(lines))
        totals = np.square(lines) @ self.variances.T
        for probes, total in zip(self._probes, totals.T, strict=True):
            seen = lines @ probes.T
            unexplained = np.maximum(total - np.square(seen[:, 1:]).sum(axis=1), 0)
            gains += np.square(seen[:, 0]) / (unexplained + self.share)
        return gains / (2 * self.share)

    def product_gains(
        self, left: np.ndarray, right: np.ndarray, *, beyond_left: bool = False
    ) -> np.ndarray:
        """A rough gain for every left line times every right line, forming none of them."""
        gains = np.zeros((len(left), len(right)), dtype=np.float32)
        left_squares, right_squares = np.square(left), np.square(right)
        for residual, variance in zip(self.residuals, self.variances, strict=True):
            weighted = left_squares * variance
            score, information = (left * residual) @ right.T, weighted @ right_squares.T
            if beyond_left:
                overlap, own = weighted @ right.T, weighted.sum(axis=1, keepdims=True) + 1e-9
                score -= overlap / own * (left @ residual)[:, None]
                information = np.maximum(1.001 * information - np.square(overlap) / own, 0)
            gains += np.square(score) / (information + 0.1)
        return np.nan_to_num(gains, posinf=0)


def best(gains: np.ndarray, count: int) -> np.ndarray:
    """The flat positions of the largest gains, the largest first."""
    flat = gains.ravel()
    top = np.argpartition(-flat, count)[:count] if count < len(flat) else np.arange(len(flat))
    top = top[np.argsort(-flat[top], kind="stable")]
    return top[flat[top] > 0]


def best_pairs(gains: np.ndarray, count: int) -> tuple[list[int], list[int]]:
    """The lines and columns of the largest gains in a matrix."""
    lines, columns = np.divmod(best(gains, count), gains.shape[1])
    return lines.tolist(), columns.tolist()
