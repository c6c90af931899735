"""The one-column pieces of rules, bumps and products."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from featurelift.fitting.families.terms import Quantity
from featurelift.fitting.sample import Sample
from featurelift.formulas.editing import bump, offset, scale
from featurelift.formulas.tree import Formula, among, apply, column

MAX_LEVELS = 8
MAX_LEVELS_FOR_SETS = 5
MIN_ROWS = 5


def is_quantity(name: str, sample: Sample) -> bool:
    """Whether a column holds numbers of more than two values."""
    return name in sample.numbers and len(_distinct(name, sample)) > 2


def levels(name: str, sample: Sample) -> list[Formula]:
    """A test for each common value of a column that is no quantity, and for missing values."""
    tests = []
    if name in sample.codes:
        tests += [among(name, category) for category in sample.categories[name][:MAX_LEVELS]]
    elif not is_quantity(name, sample):
        tests += [apply("==", column(name), value) for value in _distinct(name, sample)]
    tests.append(Formula("missing", name=name))
    most = len(sample) - MIN_ROWS
    return [test for test in tests if MIN_ROWS <= test.compute(sample.read).sum() <= most]


def category_sets(name: str, sample: Sample) -> Iterator[Formula]:
    """Conditions that take in several categories of a column."""
    categories = sample.categories.get(name, [])
    if len(categories) > 2:
        yield from (apply("not", among(name, category)) for category in categories[:MAX_LEVELS])
    if len(categories) <= MAX_LEVELS_FOR_SETS:
        for size in range(2, len(categories) - 1):
            yield from (among(name, *chosen) for chosen in combinations(sorted(categories), size))


def thresholds(x: Quantity) -> list[Formula]:
    return [apply(op, x.formula, offset(cut)) for cut in x.cuts for op in "<>"]


def bells(x: Quantity) -> list[Formula]:
    centres = sorted({x.quantile(share) for share in (0.04, 0.2, 0.4, 0.6, 0.8, 0.96)})
    return [bump(squared_gap(x.formula, centre, 0.7 * x.spread)) for centre in centres]


def slopes(x: Quantity) -> list[Formula]:
    found = [centred(x)]
    for cut in x.cuts[1::3]:
        found.append(apply("max", apply("-", x.formula, offset(cut)), 0))
        found.append(apply("max", apply("-", offset(cut), x.formula), 0))
    if x.ordered[0] > 0:
        found.append(apply("/", 1, x.formula))
    return found


def centred(x: Quantity) -> Formula:
    return apply("-", x.formula, offset(x.centre))


def squared_gap(x: Formula, centre: float, width: float | None = None) -> Formula:
    gap = apply("-", x, offset(centre))
    return apply("^", gap if width is None else apply("/", gap, scale(width)), 2)


def _distinct(name: str, sample: Sample) -> np.ndarray:
    values = sample.numbers[name]
    return np.unique(values[~np.isnan(values)])
