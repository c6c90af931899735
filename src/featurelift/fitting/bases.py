"""The shapes that a term's curve is made of. Each block of shapes gets a penalty of its own."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from featurelift.arrays import Floats, Ints

ROUGH_KNOTS, FINE_KNOTS = 41, 257  # while searching, and in the final model
ROWS_A_KNOT = 8
# Cosines along the knots, by frequency. Most curves need none, and few need the later ones.
WAVES = {
    "bend": (1, 4),
    "wiggle": (4, 13),
    "detail": (13, ROUGH_KNOTS),
    "grain": (ROUGH_KNOTS, 97),
    "dust": (97, FINE_KNOTS),
}
LOG_KNOTS = 5  # on fewer, the cosines have every shape
LOG_START = 0.3  # how far before the first knot a logarithm starts, if the median is 1 past it


@dataclass(eq=False)
class Basis:
    """A term's rows placed among its knots. A category's knots are its levels."""

    knots: Floats
    below: Ints
    onward: Floats | None  # how far each row lies towards the next knot
    is_category: bool = False
    is_rare: bool = False  # a category's rarer levels, which are fitted without shapes

    @classmethod
    def of_numbers(cls, values: Floats, most_knots: int = ROUGH_KNOTS) -> Self:
        knots = _knots(np.sort(values), most_knots)
        below = np.searchsorted(knots, values, side="right") - 1
        if len(knots) < 2 or (knots[below] == values).all():
            return cls(knots, below, None)
        below = np.minimum(below, len(knots) - 2)
        return cls(knots, below, (values - knots[below]) / np.diff(knots)[below])

    @classmethod
    def of_levels(cls, codes: Ints, is_rare: bool = False) -> Self:
        return cls(np.arange(codes.max() + 1.0), codes, None, is_category=True, is_rare=is_rare)

    def totals(self, values: Floats) -> Floats:
        """Each line's values summed by knot, a row counting for both of its neighbours."""
        count = len(self.knots)
        if self.onward is None:
            return np.array([np.bincount(self.below, line, count) for line in values])
        own = np.array([np.bincount(self.below, line, count) for line in values])
        passed = np.array([np.bincount(self.below, line * self.onward, count) for line in values])
        return np.asarray(own - passed + np.roll(passed, 1, axis=1))

    def on_rows(self, table: Floats) -> Floats:
        """From values at the knots to values at the rows."""
        lines = table.take(self.below, axis=1)
        if self.onward is not None:
            lines += np.diff(table, axis=1).take(self.below, axis=1) * self.onward
        return lines

    @cached_property
    def shares(self) -> Floats:
        return np.asarray(self.totals(np.ones((1, len(self.below))))[0] / len(self.below))

    @cached_property
    def blocks(self) -> tuple[Block, ...]:
        count = len(self.knots)
        if count < 2 or self.is_rare:
            return ()
        present = self.shares > 0
        if self.is_category:
            # A level without rows stays at the average. Two levels are a flag, and so a line.
            shapes = np.eye(count)[present]
            centred = (shapes - (shapes @ self.shares)[:, None]) * present
            return (
                Block(self, "levels", centred)
                if len(shapes) != 2
                else Block(self, "line", centred[1:] * 2),
            )
        line = (self.knots - self.knots[0]) / np.ptp(self.knots)
        line -= line @ self.shares
        # A rare flag is not blown up to the size of a column that varies everywhere.
        spread = 0.5 if count == 2 else max(np.sqrt(np.square(line) @ self.shares), 1e-9)
        blocks = [self._block("line", line[None] / spread)]
        places = np.pi * (np.arange(count) + 0.5) / count
        for kind, (low, high) in WAVES.items():
            if count > max(low, 2):
                waves = np.arange(low, min(high, count))[:, None]
                shapes = np.cos(waves * places) * (low / waves) ** 0.7
                if kind == "bend" and count >= LOG_KNOTS:
                    shapes = np.vstack([self._logarithm(), shapes])
                blocks.append(self._block(kind, shapes))
        return tuple(blocks)

    def _logarithm(self) -> Floats:
        """Diminishing returns, the commonest bend. Cosines would level off at both ends."""
        middle = np.searchsorted(np.cumsum(self.shares), 0.5).clip(1, len(self.knots) - 2)
        up, down = self.knots - self.knots[0], self.knots[-1] - self.knots
        # Debits are amounts too, with their tail on the left.
        apart = down if up[middle] > 2 * down[middle] else up
        logs = np.log(apart + LOG_START * apart[middle])
        logs -= logs @ self.shares
        return np.asarray(logs / np.sqrt(np.square(logs) @ self.shares))

    def _block(self, kind: str, table: Floats) -> Block:
        return Block(self, kind, table - (table @ self.shares)[:, None])


@dataclass(eq=False)
class Block:
    basis: Basis
    kind: str
    table: Floats  # a line for each shape: its values at the knots, which average 0 over the rows

    def __len__(self) -> int:
        return len(self.table)

    @cached_property
    def lines(self) -> Floats:
        return self.basis.on_rows(self.table)


def _knots(ordered: Floats, most: int) -> Floats:
    """At quantiles of the rows and, for a column that is mostly one value, of the others."""
    distinct = ordered[np.r_[True, ordered[1:] > ordered[:-1]]]
    count = int(np.clip(len(ordered) / ROWS_A_KNOT, 6, most))
    if len(distinct) <= count:
        return distinct
    # Denser towards the ends, where the rows are far apart.
    even = np.linspace(0, 1, count)
    shares = 0.4 * even + 0.3 * (1 - np.cos(np.pi * even))
    by_rows = np.searchsorted(ordered, distinct) + np.searchsorted(ordered, distinct, "right")
    places = 0.7 * (by_rows - by_rows[0]) / np.ptp(by_rows) + 0.3 * np.linspace(0, 1, len(distinct))
    return np.unique(
        distinct[np.interp(shares, places, np.arange(len(distinct))).round().astype(int)]
    )
