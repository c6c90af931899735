"""Which rows a model is fitted on, how much each counts, and which are held out."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.special import softmax

from featurelift.arrays import Floats, Ints

HELD_OUT = 0.2
_BY_CHANCE = 0.1  # equal rows to be expected, from which a row's equals are not its copies
_OFTEN = 0.25  # other rows with a row's columns, on average
_DUE = 2  # repeats that such rows would give in a table of single cases
_UNFOLDED = 10  # times the limit on rows, to which a table of frequencies is thinned
_RARE = 24  # a class keeps at least this fraction of a sample, or all its rows


@dataclass(frozen=True)
class Rows:
    """`index` is in an order that depends on the rows' contents alone, and looks random."""

    index: Ints
    weights: Floats  # they add up to the number of rows that the sample is worth
    groups: Ints | None  # None if every row is a group of its own
    kept: Floats  # the share of each stratum that is in the sample

    @classmethod
    def of(
        cls,
        frame: pd.DataFrame,
        y: np.ndarray,
        strata: Ints,
        weights: Floats,
        groups: Any,
        limit: int,
        rng: np.random.Generator,
    ) -> Self:
        index = np.flatnonzero(weights > 0)
        if (counts := _counts(frame, y, weights)) is not None:
            counts = rng.binomial(counts, min(1, _UNFOLDED * limit / counts.sum()))
            index, weights = np.repeat(np.arange(len(y)), counts), np.ones(len(y))
        totals = np.bincount(strata[index], weights[index], strata.max() + 1)
        if len(index) > limit:
            index = rng.permutation(index)
            place = pd.Series(strata[index]).groupby(strata[index]).cumcount().to_numpy()
            index = index[
                np.argsort(place >= limit // max(_RARE, 2 * len(totals)), kind="stable")[:limit]
            ]
        kept = np.bincount(strata[index], weights[index], len(totals)) / np.maximum(totals, 1e-300)
        keys = _identities(frame.iloc[index], y[index])
        _, first, copy_of = np.unique(keys, return_index=True, return_inverse=True)
        index, weights = index[first], np.bincount(copy_of, weights[index]).astype(float)
        # Kish's effective size, so that the scale of the weights means nothing.
        capped = np.minimum(weights, np.quantile(weights, 0.99)) / weights.max()
        weights = weights * (capped.sum() ** 2 / np.square(capped).sum() / weights.sum())
        codes = None
        if groups is not None:
            codes = pd.factorize(
                np.asarray(groups, dtype=object).ravel()[index], use_na_sentinel=False
            )[0]
        return cls(
            index, weights, None if codes is None or codes.max() + 1 == len(index) else codes, kept
        )

    def held_out(self, time: Any) -> np.ndarray:
        """The latest rows, or else whole groups. Independent rows need no holding out."""
        if time is not None:
            moments = pd.factorize(np.asarray(time).ravel()[self.index], sort=True)[0]
            return np.asarray(moments >= max(np.quantile(moments, 1 - HELD_OUT), 1))
        if self.groups is None:
            return np.zeros(len(self.index), dtype=bool)
        return np.asarray(self.groups % round(1 / HELD_OUT) == 1)


def _counts(frame: pd.DataFrame, y: np.ndarray, weights: Floats) -> Ints | None:
    """The weights, if they count the rows of a table of frequencies.

    There, unlike in a table of single cases, rows often share their columns and yet none repeats.
    """
    if (weights % 1).any() or weights.max() > 1e12 or not np.ptp(weights[weights > 0]):
        return None
    patterns, keys = _hashes(frame, y)
    rivals, same = _alike(patterns) - 1, (_alike(y) - 1) / len(y)
    are_due = rivals.mean() >= _OFTEN and rivals @ same >= min(_DUE, _OFTEN * len(y))
    if not are_due or _alike(keys).max() > 1:
        return None
    counts = weights.astype(np.intp)
    return np.asarray(counts // np.gcd.reduce(counts))


def _hashes(frame: pd.DataFrame, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Of each row's columns, and of those with its target."""
    patterns = pd.util.hash_pandas_object(frame, index=False).to_numpy()
    return patterns, pd.util.hash_array(patterns + pd.util.hash_array(y))


def _identities(frame: pd.DataFrame, y: np.ndarray) -> np.ndarray:
    """A hash that copies of a row share. A few columns of few values coincide without copying."""
    patterns, keys = _hashes(frame, y)
    turns = pd.Series(keys).groupby(keys).cumcount().to_numpy().astype(np.uint64)
    if not turns.any():
        return np.asarray(keys)
    log_chance = sum(np.log(_alike(frame[name]) / len(frame)) for name in frame)
    twins = np.exp(log_chance) * (turns == 0).sum()
    # Columns that go together, such as a town and its region, coincide more often than that.
    # Rows that differ in the target alone, and so are no copies, show how much more.
    if rivals := (_alike(patterns) - _alike(keys)).sum():
        chance, same = softmax(log_chance), _alike(y) / len(y)
        twins = np.maximum(twins, rivals * chance * same / (chance @ (1 - same)))
    return np.asarray(pd.util.hash_array(keys + turns * (twins > _BY_CHANCE)))


def _alike(values: Any) -> Ints:
    """For each row, how many have its value."""
    codes = pd.factorize(values, use_na_sentinel=False)[0]
    return np.asarray(np.bincount(codes)[codes])
