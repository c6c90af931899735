"""Find rows that are one record saved several times with small changes."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from featurelift.arrays import Floats, Ints
from featurelift.tables.units import linked

Pairs = tuple[Ints, Ints]

_COLUMNS = 40
_MANY = 0.2
_COINCIDENCE = 0.02  # the share of rows that may match another on a key by chance
_PROBES = 2_000
_NEIGHBOUR = 20
_NEAR = 0.05  # of the distance to that neighbour
_SAME_CLASS = 0.75  # Cohen's kappa


def near_copies(frame: pd.DataFrame, y: Ints) -> Ints | None:
    """A number for each of these distinct rows, shared by near-copies; None if there are none.

    Rows that merely have much in common, such as one mix tested at several ages, differ in class.
    """
    probe = frame.iloc[:: len(frame) // (5 * _PROBES) + 1]
    chances = pd.Series({name: _chance_of_a_match(column) for name, column in probe.items()})
    chances = chances.sort_values(kind="stable").iloc[:_COLUMNS]
    frame = frame[chances.index]
    agreement = ((np.bincount(y) / len(y)) ** 2).sum()
    found = [
        (first, second)
        for first, second in (*_mostly_equal(frame, chances.to_numpy()), *_jittered(frame, chances))
        if len(first) >= max(10, 0.02 * len(y))
        and (y[first] == y[second]).mean() >= agreement + _SAME_CLASS * (1 - agreement)
    ]
    if not found:
        return None
    unit = linked(len(frame), *map(np.concatenate, zip(*found, strict=True)))
    # A chain through much of the table is a dense cloud, not a record.
    return unit if np.bincount(unit).max() <= max(20, len(unit) / 20) else None


def _chance_of_a_match(column: pd.Series) -> float:
    counts = column.value_counts(dropna=False).to_numpy(dtype=float)
    return float(max((counts * (counts - 1)).sum(), 1) / max(len(column) * (len(column) - 1), 1))


def _mostly_equal(frame: pd.DataFrame, chances: Floats) -> Iterator[Pairs]:
    """Rows that agree on a few telling columns, and then on nearly all the others."""
    hashes: dict[int, np.ndarray] = {}

    def hashed(column: int) -> np.ndarray:
        if column not in hashes:
            hashes[column] = pd.util.hash_pandas_object(
                frame.iloc[:, column], index=False
            ).to_numpy()
        return hashes[column]

    for key in _keys(chances, len(frame)):
        codes = pd.factorize(sum(hashed(column) * np.uint64(2 * column + 1) for column in key))[0]
        first = np.unique(codes, return_index=True)[1][codes]
        second = np.flatnonzero(first != np.arange(len(codes)))
        if len(second) >= 0.02 * len(frame):
            first = first[second]
            differ = np.sum([hashed(c)[first] != hashed(c)[second] for c in range(len(chances))], 0)
            alike = differ <= max(2, len(chances) // 3)
            if alike.sum() < _MANY * len(frame):  # A few such pairs are a coincidence.
                alike = differ <= max(1, len(chances) // 10)
            yield first[alike], second[alike]


def _keys(chances: Floats, rows: int) -> list[tuple[int, ...]]:
    """Sets of columns that unrelated rows seldom share. Each leaves out what another relies on."""
    keys = []
    for skipped in ([], [0], [1], [2], [0, 1], [0, 1, 2, 3]):
        columns = np.delete(np.arange(len(chances)), [c for c in skipped if c < len(chances)])
        enough = np.flatnonzero(rows * np.cumprod(chances[columns]) <= _COINCIDENCE)
        if len(enough) and len(columns) > 1:
            keys.append(tuple(columns[: max(2, enough[0] + 1)].tolist()))
    return list(dict.fromkeys(keys))


def _jittered(frame: pd.DataFrame, chances: pd.Series) -> Iterator[Pairs]:
    """Rows far nearer to one another than to any other, as rounding or added noise leaves them."""
    from scipy.spatial import KDTree

    smooth = [name for name in frame if frame[name].dtype.kind in "if" and chances[name] < 0.02]
    if len(smooth) < 3 or len(frame) < 3 * _NEIGHBOUR:
        return
    points = frame[smooth[:5]].to_numpy(dtype=float)
    low, middle, high = np.nanquantile(
        points[:: len(points) // _PROBES + 1], [0.1, 0.5, 0.9], axis=0
    )
    points = np.nan_to_num((points - middle) / np.where(high > low, high - low, 1)).clip(-1e6, 1e6)
    tree = KDTree(points, balanced_tree=False, compact_nodes=False)
    nearest, farther = tree.query(points[:: len(points) // _PROBES + 1], [2, _NEIGHBOUR])[0].T
    # Points on a line or a sheet have close neighbours too, but at every distance.
    twins = (nearest > 0) & (nearest < _NEAR * farther)
    in_between = (nearest >= _NEAR * farther) & (nearest < 2 * _NEAR * farther)
    if twins.mean() > max(0.05, 4 * in_between.mean()):
        distances, others = tree.query(points, _NEIGHBOUR)
        rows, places = np.nonzero(distances < 2 * _NEAR * distances[:, -1:])
        apart = rows != others[rows, places]
        yield rows[apart], others[rows, places][apart]
