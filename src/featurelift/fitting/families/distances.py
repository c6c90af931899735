"""Distances: to one centre in many columns, and to the nearest of several centres in two."""

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from itertools import combinations

import numpy as np

from featurelift.fitting.families.factors import squared_gap
from featurelift.fitting.families.screening import Candidate, Scorer, best
from featurelift.fitting.families.terms import Quantity
from featurelift.fitting.sample import standardised
from featurelift.formulas.tree import Formula, apply

MAX_COLUMNS = 64
CLUSTER_ROWS = 160
CLUSTER_COUNTS = (2, 3, 4)


def plain_distances(scorer: Scorer, quantities: Sequence[Quantity]) -> Iterator[Candidate]:
    """Add up the columns whose far values all point to the same class."""
    if len(quantities) < 3:
        return
    squares = np.square([x.standard for x in quantities])
    pulls = scorer.residuals[0] @ standardised(squares).T
    for sign in (1, -1):
        order = best(sign * pulls, MAX_COLUMNS)
        gains = scorer.gains(standardised(np.cumsum(squares[order], axis=0)))
        for last in best(gains[2:] - 2 * np.arange(len(gains[2:])), 1) + 2:
            chosen = [quantities[index] for index in sorted(order[: last + 1])]
            yield Candidate(_distance(chosen), gains[last])


def _distance(quantities: Sequence[Quantity]) -> Formula:
    spreads = [x.spread for x in quantities]
    same_units = max(spreads) < 1.6 * min(spreads)
    gaps = [squared_gap(x.formula, x.centre, None if same_units else x.spread) for x in quantities]
    return reduce(partial(apply, "+"), gaps)


class NearestCentres:
    """For each pair of columns, the distance to the nearest of a class's clusters."""

    def __init__(self, quantities: Sequence[Quantity], targets: np.ndarray) -> None:
        self.pairs = list(combinations(quantities, 2))
        self.centres: list[np.ndarray] = []
        lines = [np.empty((0, targets.shape[1]), dtype=np.float32)]
        points = np.array([[x.standard, y.standard] for x, y in self.pairs])
        for members in targets[:2] if self.pairs else ():
            rows = np.flatnonzero(members)[:CLUSTER_ROWS]
            for count in CLUSTER_COUNTS if len(rows) >= 20 else ():
                centres = _cluster(points[:, :, rows], count)
                self.centres += list(centres)
                lines.append(standardised(_squared_distances(points, centres).min(axis=0)))
        self.lines = np.concatenate(lines)

    def candidates(self, scorer: Scorer) -> Iterator[Candidate]:
        gains = scorer.gains(self.lines)
        for index in best(gains, 1):
            x, y = self.pairs[index % len(self.pairs)]
            distances = [
                apply(
                    "+",
                    squared_gap(x.formula, x.centre + x.spread * across),
                    squared_gap(y.formula, y.centre + y.spread * up, y.spread / x.spread),
                )
                for across, up in sorted(self.centres[index].tolist())
            ]
            yield Candidate(apply("min", *distances), gains[index])


def _cluster(points: np.ndarray, count: int) -> np.ndarray:
    """k-means in every plane at once: (plane, axis, row) to (plane, centre, axis)."""
    planes = np.arange(len(points))
    centres = points[:, None, :, 0]
    while centres.shape[1] < count:
        farthest = _squared_distances(points, centres).min(axis=0).argmax(axis=-1)
        centres = np.concatenate([centres, points[planes, None, :, farthest]], axis=1)
    for _ in range(4):
        distances = _squared_distances(points, centres)
        members = (distances == distances.min(axis=0)).astype(np.float32).swapaxes(0, 1)
        centres = members @ points.mT / np.maximum(members.sum(axis=-1, keepdims=True), 1)
    return centres


def _squared_distances(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Indexed (centre, plane, row)."""
    across, up = centres.T[..., None]
    return np.asarray(np.square(points[:, 0] - across) + np.square(points[:, 1] - up))
