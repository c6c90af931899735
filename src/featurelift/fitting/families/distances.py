"""Distances: to one centre in many columns, and to the nearest of several centres in two."""

from collections.abc import Iterator
from functools import partial, reduce
from itertools import combinations

import numpy as np

from featurelift.fitting.families.factors import squared_gap
from featurelift.fitting.families.scene import Scene
from featurelift.fitting.scoring import best
from featurelift.formulas.tree import Formula, apply

MAX_COLUMNS = 64
PLANE_COLUMNS = 12
CLUSTER_ROWS = 160
TRIED_ROWS = 1_000


def distances(scene: Scene) -> Iterator[Formula]:
    """Add up the columns whose far values all point the same way."""
    quantities = list(scene.sample.quantities.values())
    if len(quantities) < 2:
        return
    squares = np.square([x.standard for x in quantities])
    squares -= squares.mean(axis=1, keepdims=True)
    response = np.sign(scene.scorer.response - np.median(scene.scorer.response))
    pulls = squares @ (response * scene.fit.loss.weights) / (squares.std(axis=1) + 1e-9)
    for sign in (1, -1):
        order = best(sign * pulls, MAX_COLUMNS)
        if len(order) > 1:
            totals = np.cumsum(squares[order], axis=0)[1:]
            count = 2 + np.argmax(sign * (totals @ response) / (totals.std(axis=1) + 1e-9))
            chosen = [quantities[index] for index in sorted(order[:count])]
            alike = max(x.spread for x in chosen) < 1.6 * min(x.spread for x in chosen)
            gaps = [squared_gap(x.formula, x.centre, None if alike else x.spread) for x in chosen]
            yield reduce(partial(apply, "+"), gaps)


def nearest_centres(scene: Scene) -> Iterator[Formula]:
    """In each plane of two columns, the clusters of the rows that are rated too low or too high."""
    leading = {x.formula for x in scene.leading[:PLANE_COLUMNS]}
    planes = list(
        combinations([x for x in scene.sample.quantities.values() if x.formula in leading], 2)
    )
    points = np.array([[x.standard[:TRIED_ROWS], y.standard[:TRIED_ROWS]] for x, y in planes])
    sides = np.sign(scene.scorer.residuals[0, :TRIED_ROWS])
    found = []
    for rows in (np.flatnonzero(sides == side)[:CLUSTER_ROWS] for side in (1, -1)):
        for count in (2, 3, 4) if planes and len(rows) >= 20 else ():
            centres = _cluster(points[:, :, rows], count)
            nearest = _squared_distances(points, centres).min(axis=0)
            links = np.abs((nearest - nearest.mean(axis=1, keepdims=True)) @ sides)
            links /= nearest.std(axis=1) + 1e-9
            found.append((planes[links.argmax()], centres[links.argmax()]))
    for (x, y), centres in found:
        gaps = [
            apply(
                "+",
                squared_gap(x.formula, x.centre + x.spread * across),
                squared_gap(y.formula, y.centre + y.spread * up, y.spread / x.spread),
            )
            for across, up in sorted(centres.tolist())
        ]
        yield apply("min", *gaps)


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
