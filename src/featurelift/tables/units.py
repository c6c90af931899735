"""Rows that a split must keep together, such as copies or a group, form a unit."""

import numpy as np
import pandas as pd

from featurelift.arrays import Ints


def same_rows(frame: pd.DataFrame) -> Ints:
    """A number for each row; equal rows get the same one."""
    codes: Ints = pd.factorize(pd.util.hash_pandas_object(frame, index=False))[0]
    return codes


def linked(size: int, first: Ints, second: Ints) -> Ints:
    """Units, numbered from 0, in which `first[i]` and `second[i]` are always together."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    links = coo_array((np.ones(len(first)), (first, second)), shape=(size, size))
    codes: Ints = connected_components(links, directed=False)[1].astype(np.intp)
    return codes


def joined(first: Ints, second: Ints) -> Ints:
    """Units in which rows that share either number stay together, numbered from 0."""
    offset = first.max() + 1
    count = int(offset + second.max() + 1)
    codes: Ints = pd.factorize(linked(count, first, second + offset)[first])[0]
    return codes


def dealt_in_turn(shuffled: Ints, labels: Ints, parts: int) -> Ints:
    """A part for each unit. Dealing class by class gives every part its share of each class."""
    part = np.empty(len(shuffled), dtype=np.intp)
    part[shuffled[np.argsort(labels[shuffled], kind="stable")]] = np.arange(len(part)) % parts
    return part
