"""Two things joined: by arithmetic, or as a product of their factors."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from featurelift.fitting.families.factors import Factors, Kind
from featurelift.fitting.families.scene import Scene
from featurelift.fitting.sample import Quantity
from featurelift.fitting.scoring import Scorer, best
from featurelift.formulas.editing import constants, is_condition, multiply, scale
from featurelift.formulas.tree import Formula, apply

PAIRS = 9
_PLAIN: tuple[Kind, ...] = ("condition", "line", "hinge")
_KINDS = [*product(_PLAIN, _PLAIN), ("bell", "bell"), ("line", "wave"), ("wave", "line")]


def pairs(scene: Scene) -> Iterator[Formula]:
    """Scan every pair of columns roughly, and try the best few in every form."""
    lines, owners = scene.scan
    codes = np.unique(owners, return_inverse=True)[1]
    rough = scene.scorer.product_gains(lines, lines) * (codes[:, None] < codes)
    left, right = np.divmod(best(rough, 20 * PAIRS), len(lines) or 1)
    known = scene.sample.quantities
    found: dict[tuple[str, str], tuple[int, int]] = {}
    for first, second in zip(left, right, strict=True):
        found.setdefault((owners[first], owners[second]), (first, second))
    for (one, other), places in list(found.items())[:PAIRS]:
        ratio = 1.0
        if one in known and other in known:
            for joined in arithmetic(known[one], known[other]):
                yield joined
                if not constants(joined):
                    yield from scene.scorer.sharp_edges(scene.sample.quantity(joined))
            yield from comparisons(known[one], known[other])
            ratio = known[other].spread / known[one].spread
        pulls = scene.scorer.residuals[0] * lines[list(places)]
        sides = scene.columns.factors(one, pulls[1]), scene.columns.factors(other, pulls[0])
        yield from products(scene.scorer, *sides, ratio)


def arithmetic(x: Quantity, y: Quantity, weighted: bool = True) -> Iterator[Formula]:
    a, b = x.formula, y.formula
    if is_like := x.is_like(y):
        yield apply("+", a, b)
        yield apply("-", a, b)
    # Far from zero, as two temperatures in kelvins are, a ratio only disguises a difference.
    if not (is_like and all(each.spread < 0.05 * abs(each.centre) for each in (x, y))):
        yield multiply(a, b)
        for top, bottom in ((x, y), (y, x)):
            if bottom.least > 0 or (bottom.least == 0 < bottom.quantile(0.02)):
                yield divide(top.formula, bottom.formula)
    if weighted and b.op == "column":
        for op in "+-":
            yield apply(op, a, apply("*", scale(x.spread / y.spread), b))


def comparisons(x: Quantity, y: Quantity) -> Iterator[Formula]:
    if x.is_like(y):
        a, b = x.formula, y.formula
        yield from (apply(op, a, b) for op in ("max", "min", ">"))
        yield apply("abs", apply("-", a, b))
        if x.least < 0 > y.least:
            yield apply(">", apply("abs", a), apply("abs", b))


def divide(top: Formula, bottom: Formula) -> Formula:
    """The quotient, with one stroke."""
    if bottom.op == "/" and bottom.args[1].columns:
        return divide(multiply(top, bottom.args[1]), bottom.args[0])
    if top.op == "/" and top.args[1].columns:
        return apply("/", top.args[0], multiply(top.args[1], bottom))
    return apply("/", top, bottom)


def products(
    scorer: Scorer, left: Factors, right: Factors, ratio: float = 1.0
) -> Iterator[Formula]:
    """The best product of each two kinds of factor. `ratio` is the right unit over the left."""
    rough = scorer.product_gains(scorer.centred(left.lines), scorer.centred(right.lines))
    yield from _on_one_level(left, right, rough)
    yield from _on_one_level(right, left, rough.T)
    for kinds in _KINDS:
        among = rough * ((left.kinds == kinds[0])[:, None] & (right.kinds == kinds[1]))
        for place in best(among * (among > 0.3 * rough.max(initial=0)), 1):
            one, other = divmod(int(place), len(right.items))
            for a, b in product(left.items[one].forms(), right.items[other].forms()):
                if kinds == ("bell", "bell"):
                    b = b if 0.7 < ratio < 1.4 else apply("/", b, scale(ratio))
                    yield apply("+", apply("^", a, 2), apply("^", b, 2))
                    continue
                yield multiply(a, b)
                if is_condition(a) and is_condition(b) and not a.args and not b.args:
                    yield apply("!=", a, b)


def _on_one_level(x: Factors, levels: Factors, rough: np.ndarray) -> Iterator[Formula]:
    """A level may have a curve of its own, such as rush hours, where no line shows a gain."""
    if rough.size and x.kinds[0] == "line" and "line" not in levels.kinds:
        level = levels.items[rough.max(axis=0).argmax()]
        uncentred = x.items[0].forms()[0]
        yield from (multiply(uncentred, test) for test in level.forms())
