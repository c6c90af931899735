"""Pairs and triples of columns that matter together, although none does alone."""

from collections.abc import Iterator, Sequence
from functools import partial, reduce

import numpy as np

from featurelift.fitting.families.factors import centred
from featurelift.fitting.families.screening import Candidate, Scorer, best, best_pairs
from featurelift.fitting.families.terms import Quantity
from featurelift.fitting.sample import Sample, standardised
from featurelift.formulas.editing import is_condition, offset
from featurelift.formulas.tree import Formula, apply

SHORTLIST = 12
TRIPLE_BUDGET = 2e10  # multiplications in one scan


class Interactions:
    """Scans every pair, and every triple that the budget allows, of the centred columns."""

    def __init__(
        self, quantities: Sequence[Quantity], tests: Sequence[Formula], sample: Sample
    ) -> None:
        self.formulas = [*map(centred, quantities), *tests]
        lines = [x.standard.clip(-1.5, 1.5) for x in quantities]
        lines += [test.compute(sample.read) for test in tests]
        self.lines = standardised(np.array(lines, dtype=np.float32).reshape(-1, len(sample)))

    def pairs(self, scorer: Scorer) -> Iterator[Candidate]:
        rough = np.triu(scorer.product_gains(self.lines, self.lines), 1)
        found = best_pairs(rough, SHORTLIST)
        return self._candidates(scorer, np.array(found, dtype=int).T)

    def triples(self, scorer: Scorer) -> Iterator[Candidate]:
        lines = self.lines[: int(np.cbrt(3 * TRIPLE_BUDGET / self.lines.shape[1]))]
        found = []
        for first in range(len(lines) - 2):
            rest = lines[first + 1 :]
            rough = np.triu(np.abs((rest * (lines[first] * scorer.residuals[0])) @ rest.T), 1)
            second, third = np.add(np.unravel_index(rough.argmax(), rough.shape), first + 1)
            found.append((rough.max(), first, second, third))
        shortlist = [members for _, *members in sorted(found, reverse=True)[:SHORTLIST]]
        return self._candidates(scorer, np.array(shortlist, dtype=int).reshape(-1, 3))

    def _candidates(self, scorer: Scorer, members: np.ndarray) -> Iterator[Candidate]:
        gains = scorer.gains(standardised(self.lines[members].prod(axis=1)))
        for index in best(gains, SHORTLIST):
            factors = [self.formulas[member] for member in members[index]]
            if len({factor.columns for factor in factors}) == len(factors):
                yield Candidate(_interaction(factors), gains[index])


def _interaction(factors: list[Formula]) -> Formula:
    """The product of the factors; of conditions alone, whether an odd number holds."""
    if all(map(is_condition, factors)):
        return reduce(partial(apply, "!="), factors)
    signed = [apply("-", each, offset(0.5)) if is_condition(each) else each for each in factors]
    return reduce(partial(apply, "*"), signed)
