"""Whether a fitted formula has earned its place."""

from collections.abc import Collection
from dataclasses import dataclass

from featurelift.fitting.losses import Loss
from featurelift.fitting.luck import steady_gain
from featurelift.fitting.price import A_CURVE, Prices
from featurelift.fitting.state import State
from featurelift.formulas.tree import Formula

MATTERS = 1e-3  # the share of the loss of guessing that is worth a formula
STEADY, STEADY_AT_FIRST = 0.55, 1.3  # of its price
VAST = 10  # times its price and freedom: the gain of a rare rule, or of a law with a long tail
# Past so many degrees of freedom a curve is imitating a step, and each is more to read.
SMOOTH, A_TURN = 8, 0.12


@dataclass(frozen=True)
class Judge:
    prices: Prices
    held_out: Loss | None  # weighs the rows that the fit ignores

    def worth(self, before: State, after: State, replaced: Collection[Formula] = ()) -> float:
        """Of the newest formula, in nats."""
        gain = after.fit.evidence - before.fit.evidence
        basis = after.terms[after.newest]
        turns = max(after.fit.freedom_of(basis) / len(after.fit.intercept) - SMOOTH, 0)
        curve = 0 if after.is_straight(basis) else A_CURVE + A_TURN * turns
        return self.prices.worth(after.newest, gain, curve, replaced)

    def holds(self, before: State, after: State) -> bool:
        if before.fit.losses.sum() - after.fit.losses.sum() < MATTERS * before.guessing:
            return False
        if steady_gain(before.fit, after.fit) < self._steady_bar(before, after):
            return False
        if self.held_out is None:
            return True
        old, new = (self.held_out.losses(state.fit.scores).sum() for state in (before, after))
        return bool(new < old)

    def _steady_bar(self, before: State, after: State) -> float:
        """Where one row can lose any amount, some formula will always single out the worst few.

        So the first has more to prove. Once columns are known to interact, others are likelier to.
        """
        price, fit = self.prices.of(after.newest), after.fit
        freedom = fit.freedom_of(after.terms[after.newest])
        is_vast = fit.evidence - before.fit.evidence > VAST * (price + freedom)
        if before.terms or is_vast or not fit.loss.has_outliers:
            return STEADY * price
        return STEADY_AT_FIRST * price + 2 * freedom
