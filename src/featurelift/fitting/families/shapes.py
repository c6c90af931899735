"""Fixed shapes in one or two quantities: powers, hinges, ratios, differences, distances.

In a shape, x and y are quantities, c and d fitted offsets, and k a fitted scale.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import numpy as np

from featurelift.fitting.families.screening import Candidate, Scorer, best
from featurelift.fitting.families.terms import Quantity
from featurelift.fitting.price import is_readable
from featurelift.fitting.sample import standardised
from featurelift.formulas.editing import offset, scale
from featurelift.formulas.parser import parse
from featurelift.formulas.tree import Formula

Shape = tuple[str, dict[str, Any]]

_template = cache(parse)


def single_shapes(x: Quantity) -> Iterator[Shape]:
    yield "(x - c)^2", {"x": x, "c": x.centre}
    for cut in x.cuts:
        yield "x > c", {"x": x, "c": cut}
        yield "max(x - c, 0)" if cut > x.centre else "min(x, c)", {"x": x, "c": cut}
    for cut in x.cuts[1::2]:
        yield "abs(x - c)", {"x": x, "c": cut}
        yield "exp(-((x - c) / k)^2)", {"x": x, "c": cut, "k": x.spread / 2}
    if x.ordered[0] >= 0:
        yield "sqrt(x)", {"x": x}
        yield "log(x + k)", {"x": x, "k": x.spread / 10}
    if x.ordered[0] > 0:
        yield "log(x)", {"x": x}
        yield "1 / x", {"x": x}


def pair_shapes(x: Quantity, y: Quantity) -> Iterator[Shape]:
    pair = {"x": x, "y": y}
    ratio = x.spread / y.spread
    yield "x * y", pair
    if x.ordered[0] > 0 and y.ordered[0] > 0:
        yield "abs(x * y - c)", pair | {"c": (x.values * y.values).mean()}
    yield "(x - c)^2 + ((y - d) / k)^2", pair | {"c": x.centre, "d": y.centre, "k": 1 / ratio}
    for slope in (ratio, -ratio):
        yield "abs(x + k * y - c)", pair | {"k": slope, "c": x.centre + slope * y.centre}
    correlation = float(x.standard @ y.standard) / len(x.values)
    if abs(correlation) > 0.8:
        slope = -correlation * ratio
        yield "x + k * y", pair | {"k": slope}
    if 1 / 3 < ratio < 3 and abs(x.centre - y.centre) < x.spread + y.spread:
        for shape in ("min(x, y)", "max(x, y)", "abs(x - y)", "x > y"):
            yield shape, pair
    for top, bottom in ((x, y), (y, x)):
        if bottom.ordered[0] > 0:
            for shape, power in (("x / y", 1), ("x / y^2", 2)):
                slots = {"x": top, "y": bottom, "c": top.centre / bottom.centre**power}
                yield shape, slots
                yield f"abs({shape} - c)", slots


class Pool:
    """Filled-in shapes, computed once and scored against any model."""

    def __init__(self, shapes: Iterable[Shape], rows: int) -> None:
        self.shapes = list(shapes)
        self.lines = np.empty((len(self.shapes), rows), dtype=np.float32)
        for start in range(0, len(self.shapes), 16):
            block = [_values(shape) for shape in self.shapes[start : start + 16]]
            self.lines[start : start + 16] = standardised(np.array(block))

    def candidates(self, scorer: Scorer, count: int) -> Iterator[Candidate]:
        """The best filling of each of the best few shapes."""
        gains = scorer.gains(self.lines)
        seen: set[str] = set()
        for index in best(gains, 20 * count):
            text, slots = self.shapes[index]
            if text in seen:
                continue
            formula = _filled_in(_template(text), slots)
            if is_readable(formula):
                seen.add(text)
                yield Candidate(formula, gains[index])
            if len(seen) == count:
                return


def _values(shape: Shape) -> Any:
    text, slots = shape
    values = {
        key: slot.values if isinstance(slot, Quantity) else slot for key, slot in slots.items()
    }
    return _template(text).compute(lambda leaf: values[leaf.name])


def _filled_in(node: Formula, slots: dict[str, Any]) -> Formula:
    if node.op != "column":
        return Formula(node.op, tuple(_filled_in(arg, slots) for arg in node.args), node.value)
    slot = slots[node.name]
    if isinstance(slot, Quantity):
        return slot.formula
    return scale(slot) if node.name == "k" else offset(slot)
