"""Products and ratios of three or four positive columns, such as `log(a * b / (c * d))`."""

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from itertools import combinations, product

import numpy as np

from featurelift.fitting.families.screening import Candidate, Scorer, best
from featurelift.fitting.families.terms import Quantity
from featurelift.fitting.sample import standardised
from featurelift.formulas.tree import Formula, apply

MAX_QUANTITIES = 7


class Monomials:
    """Every choice of powers -1, 0 and 1. In logarithms, all of them are one matrix product."""

    def __init__(self, quantities: Sequence[Quantity], rows: int) -> None:
        self.quantities = [x for x in quantities if x.ordered[0] > 0][:MAX_QUANTITIES]
        count = len(self.quantities)
        powers = [
            np.bincount(members, (1, *signs), minlength=count)
            for size in (3, 4)
            for members in combinations(range(count), size)
            for signs in product((1, -1), repeat=size - 1)
        ]
        self.powers = np.array(powers, dtype=np.float32).reshape(len(powers), count)
        logs = np.log([x.values / x.centre for x in self.quantities]).reshape(count, rows)
        self.lines = standardised(self.powers @ logs.astype(np.float32))

    def candidates(self, scorer: Scorer) -> Iterator[Candidate]:
        gains = scorer.gains(self.lines)
        for index in best(gains, 1):
            top, bottom = (self._product(self.powers[index] == sign) for sign in (1, -1))
            ratio = apply("/", top[0], bottom[0]) if bottom else top[0]
            yield Candidate(apply("log", ratio), gains[index])

    def _product(self, chosen: np.ndarray) -> list[Formula]:
        factors = [self.quantities[index].formula for index in np.flatnonzero(chosen)]
        return [reduce(partial(apply, "*"), factors)] if factors else []
