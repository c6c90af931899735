"""Whether a fitted formula has earned its place."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from featurelift.fitting.luck import steady_gain, tamed_gain
from featurelift.fitting.price import A_CURVE, Prices
from featurelift.fitting.state import State
from featurelift.formulas.tree import Formula

MATTERS = 1e-3  # the share of the loss of guessing that is worth a formula
STEADY, STEADY_AT_FIRST = 0.55, 1.3  # of its price
VAST = 10  # times its price and freedom, as a rare rule gains
SWEEPING = 20  # times its price
# Past so many degrees of freedom a curve is imitating a step, and each is more to read.
SMOOTH, A_TURN = 8, 0.12


@dataclass(frozen=True)
class Judge:
    prices: Prices
    held_out: np.ndarray  # marks the rows that the fit all but ignores

    def worth(self, before: State, after: State, replaced: Collection[Formula] = ()) -> float:
        """Of the newest formula, in nats."""
        gain = after.fit.evidence - before.fit.evidence
        basis = after.terms[after.newest]
        turns = max(after.fit.freedom_of(basis) / len(after.fit.intercept) - SMOOTH, 0)
        curve = 0 if after.fit.is_straight(basis) else A_CURVE + A_TURN * turns
        return self.prices.worth(after.newest, gain, curve, replaced)

    def holds(self, before: State, after: State) -> bool:
        if before.fit.losses.sum() - after.fit.losses.sum() < MATTERS * before.guessing:
            return False
        if not self._is_steady(before, after):
            return False
        old, new = (state.fit.losses[self.held_out].sum() for state in (before, after))
        return bool(new < old or not self.held_out.any())

    def _is_steady(self, before: State, after: State) -> bool:
        """Whether the gain is more than a few rows' doing."""
        old, new, price = before.fit, after.fit, self.prices.of(after.newest)
        steady = steady_gain(old, new)
        if not new.loss.has_outliers:
            return steady >= STEADY * price
        # A few giants hold most of the gain of a law with a long tail, but the rest gain too.
        if tamed_gain(old, new) > SWEEPING * price:
            return True
        # Some formula will always single out the noisiest rows, and its curve can chase each one.
        # So the first has more to prove; once columns are known to interact, others are likelier.
        freedom = new.freedom_of(after.terms[after.newest])
        if before.terms or new.evidence - old.evidence > VAST * (price + freedom):
            return steady >= STEADY * price + freedom - 1
        return steady >= STEADY_AT_FIRST * price + 2 * freedom
