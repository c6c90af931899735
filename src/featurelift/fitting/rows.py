"""Choose the rows to fit on and the rows to check against."""

from typing import Any

import numpy as np
import pandas as pd

from featurelift.tables.units import dealt_in_turn, joined

MAX_ROWS = 20_000
MAX_ROWS_TIMES_CLASSES = 80_000  # each class adds to the work on every row
MAX_CLASSES = 12
HELD_OUT_EVERY = 5


def merge_rare_classes(classes: np.ndarray) -> np.ndarray:
    """Number the classes from the most frequent; those past the limit share the last number."""
    rank = np.argsort(np.argsort(-np.bincount(classes), kind="stable"))
    return np.asarray(np.minimum(rank, MAX_CLASSES - 1)[classes])


def sample_rows(classes: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A bounded number of rows in random order. A large table keeps enough of its rare classes."""
    order = rng.permutation(len(classes))
    place_in_class = pd.Series(classes[order]).groupby(classes[order]).cumcount().to_numpy()
    count = min(MAX_ROWS, MAX_ROWS_TIMES_CLASSES // (classes.max() + 1))
    reserved = place_in_class < count // (2 * MAX_CLASSES)
    chosen = order[np.argsort(~reserved, kind="stable")[:count]]
    return rng.permutation(chosen)


def split_rows(
    frame: pd.DataFrame, classes: np.ndarray, groups: Any, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Rows to fit on, rows to hold out, and the block of every row.

    Copies of a row count once, and a block (a group, with any copies of its rows) stays whole.
    """
    originals = _originals(frame)
    kept = np.flatnonzero(~pd.MultiIndex.from_arrays([originals, classes]).duplicated())
    blocks = originals
    if groups is not None:
        blocks = joined(originals, pd.factorize(groups, use_na_sentinel=False)[0])

    _, first, block = np.unique(blocks, return_index=True, return_inverse=True)
    part = dealt_in_turn(np.argsort(rng.random(len(first))), classes[first], HELD_OUT_EVERY)
    held = part[block[kept]] == part.max()
    return kept[~held], kept[held], blocks


def _originals(frame: pd.DataFrame) -> np.ndarray:
    """For each row, the first row that it is a copy of: itself, for most.

    A few columns with a few values each give equal rows by chance. Those are no copies.
    """
    hashes = np.zeros(len(frame), dtype=np.uint64)
    log_chance = np.zeros(len(frame))
    for name in frame:
        column = frame[name]
        codes = pd.factorize(column.astype(str) if column.dtype == object else column)[0] + 1
        hashes = pd.util.hash_array(hashes + codes.astype(np.uint64))
        log_chance += np.log(np.bincount(codes)[codes] / len(frame))
    _, first, inverse = np.unique(hashes, return_index=True, return_inverse=True)
    by_chance = np.exp(log_chance) * len(first) > 0.1
    return np.where(by_chance, np.arange(len(frame)), first[inverse])
