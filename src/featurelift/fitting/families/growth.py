"""Formulas one step away from a given one, and formulas made of two that are already chosen."""

from collections.abc import Callable, Iterator
from itertools import combinations, product

import numpy as np

from featurelift.arrays import Floats
from featurelift.fitting.constants import reanchored, without_a_constant
from featurelift.fitting.families import factors
from featurelift.fitting.families.factors import Factor, Factors
from featurelift.fitting.families.laws import POWERS, monomial, powers_of
from featurelift.fitting.families.pairs import arithmetic, products
from featurelift.fitting.families.scene import FOCUS, Scene
from featurelift.fitting.sample import Quantity
from featurelift.fitting.scoring import Scorer, best
from featurelift.formulas.editing import (
    graft,
    is_condition,
    multiply,
    node_at,
    reductions,
    walk,
)
from featurelift.formulas.tree import Formula, apply

PARTNERS = 2
MAX_SITES = 6
WORTH_A_LOOK = 2.0  # nats
SAME_COLUMN = 0.995  # correlation


def unions(scene: Scene) -> Iterator[Formula]:
    chosen = [scene.sample.quantity(f) for f in scene.chosen[-4:] if not is_condition(f)]
    for x, y in combinations(chosen, 2):
        yield from arithmetic(x, y)
        bare = [f.args[0] if f.op == "abs" else f for f in (x.formula, y.formula)]
        yield apply("+", *(apply("^", each, 2) for each in bare))
        yield apply("+", *(apply("abs", each) for each in bare))


def simplifications(formula: Formula, scene: Scene) -> Iterator[Formula]:
    """On the same columns or fewer: what is shorter, sharper, or saves the formula its curve."""
    yield from reductions(formula)
    yield from without_a_constant(formula)
    known = scene.sample.quantities
    for path, node in walk(formula):
        if path and (test := _as_condition(node)):
            holder = node_at(formula, path[:-1])
            if holder.op == "*":
                yield graft(formula, path[:-1], multiply(test, holder.args[1 - path[-1]]))
        if (
            len(node.columns) == 2
            and node.size <= 5
            and known.keys() >= set(node.columns)
            and node.op in "+-*/"
        ):
            for other in arithmetic(known[node.columns[0]], known[node.columns[1]], weighted=False):
                yield reanchored(formula, path, other, scene.sample)
    if is_condition(formula):
        return
    own = scene.sample.quantity(formula)
    yield from scene.scorer.sharp_edges(own)
    if formula.op == "*":
        for side, other in (formula.args, formula.args[::-1]):
            if side.columns and not is_condition(side):
                bare = side.args[0] if side.op == "-" and side.args[1].role else side
                shapes = _shapes(scene.sample.quantity(bare))
                yield from products(scene.scorer, shapes, _itself(scene.sample.quantity(other)))
    yield apply("sqrt", formula)
    if formula.op == "-":
        yield apply("abs", formula)
    if powers := powers_of(formula):
        for factor in (-2, -1, -0.5, 0.5, 1, 2):
            scaled = {name: factor * power for name, power in powers.items()}
            if all(abs(power) in POWERS for power in scaled.values()):
                yield from (monomial(scaled), apply("sqrt", monomial(scaled)))


def changes(
    formula: Formula, effect: Callable[[Floats], np.ndarray], left: Scorer, scene: Scene
) -> Iterator[Formula]:
    """With another column, or another power. `left` scores what the formula's `effect` leaves."""
    own, known = scene.sample.quantity(formula), scene.sample.quantities
    yield from _extended(own, _shapes(own), effect(own.values), left, scene)
    if powers := powers_of(formula):
        for name, size, factor in product(powers, (0.5, 1, 2, 3), (1, 2)):
            others = {other: factor * power for other, power in powers.items()}
            if max(map(abs, others.values())) <= 4:
                yield monomial(others | {name: np.copysign(size, powers[name])})
    sites = [path for path, node in walk(formula) if node.op == "column" and node.name in known]
    for site in sites if len(sites) <= MAX_SITES else ():
        x = known[node_at(formula, site).name]
        nudged = (
            graft(formula, site, apply("+", x.formula, step * x.spread)) for step in (0.2, -0.2)
        )
        ahead, behind = (effect(scene.sample.values(each)) for each in nudged)
        for branch in _branches(x, ahead - behind, formula, left, scene):
            yield reanchored(formula, site, branch, scene.sample)


def _as_condition(node: Formula) -> Formula | None:
    """Where a hinge is not flat."""
    if node.op != "max" or node.args[1].columns or node.args[0].op != "-":
        return None
    first, second = node.args[0].args
    return apply(">", first, second) if first.columns else apply("<", second, first)


def _itself(x: Quantity) -> Factors:
    if is_condition(x.formula):
        return Factors.of([Factor("condition", lambda: [x.formula], x.values)], len(x.values))
    return Factors.of([Factor("line", lambda: [x.formula], x.standard)], len(x.values))


def _shapes(x: Quantity) -> Factors:
    if is_condition(x.formula):
        return _itself(x)
    return Factors.of([f for f in factors.of_quantity(x) if f.kind != "bell"], len(x.values))


def _extended(
    x: Quantity, shapes: Factors, effect: np.ndarray, left: Scorer, scene: Scene
) -> Iterator[Formula]:
    """The formula joined with one more column."""
    lines, owners = scene.scan
    probes = np.array([effect, x.values if is_condition(x.formula) else x.standard], np.float32)
    probes[0] -= np.median(probes[0])
    rough = left.product_gains(probes, lines).max(axis=0) * ~np.isin(owners, x.formula.columns)
    partners = dict.fromkeys(owners[best(rough * (rough > WORTH_A_LOOK), 8 * PARTNERS)])
    for name in list(partners)[:PARTNERS]:
        others = scene.columns.factors(name, left.residuals[0] * probes[0])
        if is_condition(x.formula):
            fine = left.product_gains(shapes.lines, left.centred(others.lines))[0]
            for place in (*best(fine * (others.kinds == "condition"), 2), *best(fine, 1)):
                yield from (multiply(x.formula, form) for form in others.items[place].forms())
            continue
        yield from products(left, shapes, others)
        if y := scene.sample.quantities.get(name):
            yield from arithmetic(x, y)


def _branches(
    x: Quantity, slope: np.ndarray, formula: Formula, left: Scorer, scene: Scene
) -> Iterator[Formula]:
    """What may stand in place of a column, given how the effect moves with it."""
    others = [y for y in scene.leading[: 2 * FOCUS] if y.formula.name not in formula.columns]
    if not others:
        return
    lines = np.array([y.standard for y in others])
    rough = left.product_gains(slope[None], lines)[0]
    links = np.abs(lines @ x.standard) / np.sqrt(
        np.vecdot(lines, lines) * (x.standard @ x.standard)
    )
    # Minutes and their charge are one column, but only one of them adds up with other charges.
    twins = [others[place] for place in best(links * (links > SAME_COLUMN), 1)]
    yield from (others[place].formula for place in best(links * (links > 0.7), 1))
    for place in best(
        rough * (rough > WORTH_A_LOOK) * (links <= SAME_COLUMN), PARTNERS + len(twins)
    ):
        yield others[place].formula
        yield from arithmetic(x, others[place])
        for twin in twins:
            yield from arithmetic(twin, others[place], weighted=False)
