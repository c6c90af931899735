"""Ask every family for its best candidates."""

from collections.abc import Iterator
from itertools import combinations, islice

import numpy as np

from featurelift.fitting.families import factors, growth
from featurelift.fitting.families.distances import NearestCentres, plain_distances
from featurelift.fitting.families.interactions import Interactions
from featurelift.fitting.families.monomials import Monomials
from featurelift.fitting.families.products import grow_products
from featurelift.fitting.families.screening import Candidate, Scorer
from featurelift.fitting.families.shapes import Pool, pair_shapes, single_shapes
from featurelift.fitting.families.terms import Factors, Quantity
from featurelift.fitting.model import Model
from featurelift.fitting.price import is_readable
from featurelift.fitting.sample import Sample, standardised
from featurelift.formulas.tree import column

SCREENED_ROWS = 4000
FOCUS_QUANTITIES = 12
FOCUS_OTHERS = 12


class Focus:
    """The few columns that are searched in depth, and all that is computed once for them."""

    def __init__(self, names: list[str], quantities: list[Quantity], sample: Sample) -> None:
        self.names, self.quantities = names, quantities
        conditions = [test for name in names for test in factors.levels(name, sample)]
        conditions += [test for name in names for test in factors.category_sets(name, sample)]
        conditions += [test for x in quantities for test in factors.thresholds(x)]
        self.conditions = Factors.of(conditions, sample)
        self.bells = Factors.of([bell for x in quantities for bell in factors.bells(x)], sample)
        self.slopes = Factors.of([each for x in quantities for each in factors.slopes(x)], sample)
        self.singles = Pool((each for x in quantities for each in single_shapes(x)), len(sample))
        pairs = combinations(quantities, 2)
        self.pairs = Pool((each for x, y in pairs for each in pair_shapes(x, y)), len(sample))
        self.monomials = Monomials(quantities, len(sample))
        self.nearest = NearestCentres(quantities, sample.targets)

    def candidates(self, scorer: Scorer) -> Iterator[Candidate]:
        yield from self.singles.candidates(scorer, 2)
        yield from self.pairs.candidates(scorer, 3)
        yield from self.monomials.candidates(scorer)
        yield from self.nearest.candidates(scorer)
        yield from grow_products(scorer, self.conditions, self.conditions, 4)
        yield from grow_products(scorer, self.bells, self.bells, 4)
        yield from grow_products(scorer, self.slopes, self.slopes, 3)
        yield from grow_products(scorer, self.slopes, self.conditions, 3)


class Proposer:
    def __init__(self, sample: Sample) -> None:
        self.sample = sample = sample.take(slice(SCREENED_ROWS))
        self.quantities = {
            name: Quantity.of(column(name), sample)
            for name in sample.numbers
            if factors.is_quantity(name, sample)
        }
        self.levels = {
            name: factors.levels(name, sample) for name in (*sample.numbers, *sample.codes)
        }
        # Of two values, one says all.
        tests = [
            test for each in self.levels.values() for test in each[: 1 if len(each) == 2 else None]
        ]
        self.interactions = Interactions(list(self.quantities.values()), tests, sample)
        self.focus: Focus | None = None

    def propose(self, model: Model, *, look_around: bool) -> list[Candidate]:
        """Candidates for the model. Looking around scans all columns, and may shift the focus."""
        scorer = Scorer(model, len(self.sample))
        pairs = list(islice(self.interactions.pairs(scorer), 4))
        found = [*pairs[:1], *plain_distances(scorer, list(self.quantities.values()))]
        if look_around or self.focus is None:
            triples = list(islice(self.interactions.triples(scorer), 1))
            self.focus = self._refocused(scorer, pairs + triples)
            found += triples
        found += self.focus.candidates(scorer)
        if model.features:
            chosen = Factors.of(model.formulas, self.sample)
            for each in (self.focus.conditions, self.focus.bells, self.focus.slopes):
                found += growth.extensions(scorer, chosen, each)
            found += growth.tilts(scorer, model.formulas, self.focus.quantities, self.sample)
            found += growth.reshapings(scorer, model.formulas, self.sample)
        return [candidate for candidate in found if is_readable(candidate.formula)]

    def _refocused(self, scorer: Scorer, leads: list[Candidate]) -> Focus:
        others = [
            name for name, tests in self.levels.items() if tests and name not in self.quantities
        ]
        numeric = list(self.quantities)
        if len(numeric) > FOCUS_QUANTITIES or len(others) > FOCUS_OTHERS:
            promise = {name: self._promise(name, scorer) for name in numeric + others}
            for lead in leads:
                for name in lead.formula.columns:
                    promise[name] += lead.gain / 2
            numeric = _top(numeric, promise, FOCUS_QUANTITIES)
            others = _top(others, promise, FOCUS_OTHERS)
        if self.focus and self.focus.names == numeric + others:
            return self.focus
        return Focus(numeric + others, [self.quantities[name] for name in numeric], self.sample)

    def _promise(self, name: str, scorer: Scorer) -> float:
        """How much a column says about the residuals, plus a little for the class itself."""
        lines = [test.compute(self.sample.read) for test in self.levels[name]]
        if x := self.quantities.get(name):
            lines += [np.abs(x.standard), *(x.values > x.cuts[:, None])]
        block = standardised(np.array(lines, dtype=np.float32))
        link = np.square(block @ standardised(self.sample.targets).T).max() / len(self.sample)
        return float(scorer.gains(block).max() + np.sqrt(link))


def _top(names: list[str], promise: dict[str, float], count: int) -> list[str]:
    chosen = sorted(names, key=lambda name: -promise[name])[:count]
    return [name for name in names if name in chosen]
