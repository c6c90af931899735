"""The second level: candidates built on the features already chosen."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from featurelift.fitting.derivatives import Trace
from featurelift.fitting.families.screening import Candidate, Scorer, best, best_pairs
from featurelift.fitting.families.shapes import Pool, pair_shapes, single_shapes
from featurelift.fitting.families.terms import Factors, Quantity, normalised
from featurelift.fitting.price import MAX_COLUMNS, is_readable
from featurelift.fitting.sample import Sample, standardised
from featurelift.formulas.editing import (
    Path,
    core,
    graft,
    is_condition,
    multiply,
    node_at,
    scale,
    with_values,
)
from featurelift.formulas.tree import Formula, apply

SHORTLIST = 24
SMALL = 7  # the size of a feature that still reads well inside another


def extensions(scorer: Scorer, chosen: Factors, factors: Factors) -> Iterator[Candidate]:
    """A chosen feature times one more factor, from factors that are all of one kind."""
    rough = scorer.product_gains(chosen.lines, factors.lines, beyond_left=True)
    if not len(factors):
        return
    kind, apart = factors.formulas[0], factors.apart_from(chosen.formulas)
    for index, formula in enumerate(chosen.formulas):
        # Only a condition may use a column again, and only a bump takes another bell.
        allowed = apart[index] | is_condition(kind)
        if len(formula.columns) >= MAX_COLUMNS:
            allowed &= ~apart[index]
        rough[index] *= allowed & (kind.op != "exp" or formula.op == "exp")
    parents, added = best_pairs(rough, SHORTLIST)
    gains = scorer.gains(standardised(chosen.lines[parents] * factors.lines[added]))
    for index in best(gains, SHORTLIST):
        formula = multiply(chosen.formulas[parents[index]], factors.formulas[added[index]])
        if is_readable(formula):
            yield Candidate(formula, gains[index], parents[index])
            return


def tilts(
    scorer: Scorer, chosen: Sequence[Formula], quantities: Sequence[Quantity], sample: Sample
) -> Iterator[Candidate]:
    """A threshold or centre that depends on one more column: `a > 3` becomes `a + 2 * b > 9`."""
    sites, slopes = [], []
    for index, formula in enumerate(chosen):
        if len(formula.columns) < MAX_COLUMNS:
            for path, slope in Trace.of(formula, sample, softness=0.2).slopes().items():
                if node_at(formula, path).role == "offset" and np.ndim(slope):
                    sites.append((index, path))
                    slopes.append(normalised(np.nan_to_num(slope, posinf=0, neginf=0)))
    if not sites or not quantities:
        return
    left, right = np.array(slopes, dtype=np.float32), np.array([x.standard for x in quantities])
    rough = scorer.product_gains(left, right, beyond_left=True)
    rough *= [
        [y.formula.name not in chosen[index].columns for y in quantities] for index, _ in sites
    ]
    site, added = best_pairs(rough, SHORTLIST)
    mass = np.square(left[site])
    centres = np.vecdot(mass, right[added]) / mass.sum(axis=1)
    lines = left[site] * (right[added] - centres[:, None])
    gains = scorer.gains(standardised(lines))
    for index in best(gains, SHORTLIST):
        (parent, path), y = sites[site[index]], quantities[added[index]]
        pivot = y.centre + y.spread * centres[index]
        found = [f for f in _tilted(chosen[parent], path, y, pivot, sample) if is_readable(f)]
        if found:
            lines = Factors.of(found, sample).lines
            own = Factors.of([chosen[parent]], sample).lines
            pulls = scorer.residuals @ (standardised(lines) - standardised(own)).T
            direction = scorer.feature_weights[:, parent] @ pulls
            yield Candidate(found[direction.argmax()], gains[index], parent)
            return


def _tilted(
    formula: Formula, path: Path, y: Quantity, pivot: float, sample: Sample
) -> Iterator[Formula]:
    """Lean the quantity that an offset is measured against, either way, around y = pivot."""
    holder, beside = node_at(formula, path[:-1]), (*path[:-1], 1 - path[-1])
    x = node_at(formula, beside)
    if holder.op in ("-", "<", ">") and not is_condition(x):
        for sign in (0.3, -0.3):
            weight = sign * Quantity.of(x, sample).spread / y.spread
            leaning = graft(formula, beside, apply("+", x, apply("*", scale(weight), y.formula)))
            yield with_values(leaning, {path: node_at(formula, path).value + weight * pivot})


def reshapings(scorer: Scorer, chosen: Sequence[Formula], sample: Sample) -> Iterator[Candidate]:
    """One of the newest features put through a shape, alone or with another short feature."""
    quantities = {
        index: Quantity.of(core(formula), sample)
        for index, formula in enumerate(chosen)
        if not is_condition(formula)
    }
    for index in list(quantities)[-3:]:
        pool = Pool(single_shapes(quantities[index]), len(sample))
        yield from (each._replace(parent=index) for each in pool.candidates(scorer, 2))
    short = [x for x in quantities.values() if x.formula.size <= SMALL][-4:]
    shapes = (shape for x, y in combinations(short, 2) for shape in pair_shapes(x, y))
    yield from Pool(shapes, len(sample)).candidates(scorer, 2)
