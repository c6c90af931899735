"""Rules, bumps and products, grown one factor at a time by a beam search."""

from collections.abc import Iterator

import numpy as np

from featurelift.fitting.families.screening import Candidate, Scorer, best, best_pairs
from featurelift.fitting.families.terms import Factors
from featurelift.fitting.sample import standardised
from featurelift.formulas.editing import multiply

SHORTLIST = 24
BEAM = 12


def grow_products(scorer: Scorer, first: Factors, rest: Factors, most: int) -> Iterator[Candidate]:
    """The best product of each length up to `most`: one of `first` times some of `rest`."""
    beam = first
    for _ in range(most - 1):
        rough = scorer.product_gains(beam.lines, rest.lines) * rest.apart_from(beam.formulas)
        if beam is rest:
            rough = np.triu(rough)
        left, right = best_pairs(rough, SHORTLIST)
        lines = beam.lines[left] * rest.lines[right]
        gains = scorer.gains(standardised(lines))
        kept = best(gains, BEAM)
        if not len(kept):
            return
        formulas = [multiply(beam.formulas[left[i]], rest.formulas[right[i]]) for i in kept]
        yield Candidate(formulas[0], gains[kept[0]])
        beam = Factors(formulas, lines[kept])
