"""The linear algebra of one penalised Newton step."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.linalg.blas import dsyrk
from scipy.linalg.lapack import dpotrf, dtrtri

from featurelift.arrays import Floats
from featurelift.fitting.bases import Block
from featurelift.fitting.losses import Loss

STALE = 0.08  # the relative change in the rows' curvature that calls for new products
MOVED, FAINT = 0.05, 0.01  # of a row's curvature and of the mean: a change that is not followed
MOST = 0.7  # of the rows, past which starting anew is as quick
_WATCHED = 12
_SLICE = 1024  # rows weighted at a time, so that a large design is never copied whole


@dataclass(frozen=True, eq=False)
class Grams:
    """For each score, the lower triangle of the design's products under the rows' curvature.

    They are the dearest part of a fit, and most trial formulas barely change them.
    """

    blocks: Sequence[Block]
    curvature: Floats
    matrices: list[Floats]

    @classmethod
    def of(
        cls, blocks: Sequence[Block], design: Floats, curvature: Floats, known: Self | None = None
    ) -> Self:
        if known is None:
            empty = [np.zeros((len(design),) * 2, order="F") for _ in curvature]
            return cls(blocks, 0 * curvature, empty)._moved(design, _changes(0, curvature))
        if known._is_near(design, curvature):
            return known._for(blocks, design)
        changes = _changes(known.curvature, curvature)
        if np.count_nonzero(changes) > MOST * changes.size:
            return cls.of(blocks, design, curvature)
        return known._for(blocks, design)._moved(design, changes)

    def _for(self, blocks: Sequence[Block], design: Floats) -> Self:
        """With the products of new blocks added, and those of dropped ones gone."""
        if self.blocks == blocks:
            return self
        starts = dict(zip(self.blocks, np.cumsum([1, *map(len, self.blocks)]), strict=False))
        shared = next(
            (place for place, block in enumerate(blocks) if block not in starts), len(blocks)
        )
        old = np.concatenate(
            [[0], *(starts[block] + np.arange(len(block)) for block in blocks[:shared])]
        )
        matrices = []
        for matrix, line in zip(self.matrices, self.curvature, strict=True):
            matrices.append(np.zeros((len(design),) * 2, order="F"))
            matrices[-1][: len(old), : len(old)] = matrix[np.ix_(old, old)]
            for rows in _slices(line):
                part = design[:, rows]
                matrices[-1][len(old) :] += (part[len(old) :] * line[rows]) @ part.T
        return replace(self, blocks=blocks, matrices=matrices)

    def _moved(self, design: Floats, changes: Floats) -> Self:
        """By these changes in the rows' curvature."""
        matrices = [
            _with_rows(matrix, design, line)
            for matrix, line in zip(self.matrices, changes, strict=True)
        ]
        return replace(self, curvature=self.curvature + changes, matrices=matrices)

    def _is_near(self, design: Floats, curvature: Floats) -> bool:
        """Overall, and where the newest shapes act, which may be on a few rows."""
        watched = np.square(design[[0, *range(len(design))[-_WATCHED:]]])
        return bool(
            (
                np.abs(curvature - self.curvature) @ watched.T <= STALE * self.curvature @ watched.T
            ).all()
        )

    def inverse_roots(self, penalties: Floats, dispersion: float) -> list[Floats]:
        """For each score, the inverse of the Cholesky factor of its penalised curvature."""
        return [_inverse_root(matrix / dispersion, penalties) for matrix in self.matrices]


def _slices(line: np.ndarray) -> list[slice]:
    return [slice(start, start + _SLICE) for start in range(0, len(line), _SLICE)]


def _changes(old: Floats | float, new: Floats) -> Floats:
    """Most rows of a sharp model are beyond doubt, and most formulas move only some rows."""
    changes, least = new - old, MOVED * new + FAINT * new.mean(axis=1, keepdims=True)
    return np.where(np.abs(changes) > least, changes, 0)


def _with_rows(gram: Floats, design: Floats, weights: Floats) -> Floats:
    gram = gram.copy(order="F")
    for sign in (1.0, -1.0):
        chosen = np.flatnonzero(sign * weights > 0)
        for part in _slices(chosen):
            rows = chosen[part]
            weighted = design.take(rows, axis=1)
            weighted *= np.sqrt(sign * weights[rows])
            gram = dsyrk(sign, weighted.T, beta=1.0, c=gram, trans=1, lower=1, overwrite_c=1)
    return gram


def _inverse_root(gram: Floats, penalties: Floats) -> Floats:
    # The small share keeps copies of a column apart in floating point.
    gram[np.diag_indices(len(gram))] += penalties + 1e-11 * np.diag(gram)
    return np.asarray(dtrtri(dpotrf(gram, lower=1, overwrite_a=1)[0], lower=1, overwrite_c=1)[0])


def newton_step(
    downhill: Floats, roots: list[Floats], times_curvature: Callable[[Floats], Floats]
) -> Floats:
    """Conjugate gradients join the classes, which the roots take one at a time."""

    def solved(lines: Floats) -> Floats:
        return np.array([root.T @ (root @ line) for root, line in zip(roots, lines, strict=True)])

    direction = solved(downhill)
    if len(roots) == 1:
        return direction
    change, left = np.zeros_like(downhill), downhill
    first = size = np.vdot(left, direction)
    for _ in range(12):
        if size <= 1e-3 * first:
            break
        curved = times_curvature(direction)
        length = size / np.vdot(direction, curved)
        change, left = change + length * direction, left - length * curved
        pointed = solved(left)
        size, before = np.vdot(left, pointed), size
        direction = pointed + size / before * direction
    return change


def descended(
    loss: Loss, design: Floats, weights: Floats, scores: Floats, change: Floats, penalties: Floats
) -> tuple[Floats, Floats, float]:
    """Take as much of the step as lowers the penalised loss."""
    misfit, shift = loss.losses(scores).sum(), change @ design
    before = misfit + (np.square(weights) @ penalties).sum() / 2
    for length in 0.4 ** np.arange(8):
        moved, rescored = weights + length * change, scores + length * shift
        after = loss.losses(rescored).sum()
        if after + (np.square(moved) @ penalties).sum() / 2 <= before:
            return moved, rescored, float(after)
    return weights, scores, float(misfit)
