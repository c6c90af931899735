"""The things that a formula multiplies: conditions, lines, hinges, bells, decays and cycles."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple, Self

import numpy as np

from featurelift.fitting.sample import Quantity, Sample
from featurelift.formulas.editing import offset, scale
from featurelift.formulas.tree import Formula, among, apply, column

Kind = Literal["condition", "line", "hinge", "bell", "wave"]

CUTS = (0.02, 0.07, 0.17, 0.33, 0.5, 0.67, 0.83, 0.93, 0.98)
NAMED_LEVELS = 8
TURN = 6.283
PERIODS = (7, 12, 24, 360, 365)
_TIMES = {
    "t",
    "time",
    "hour",
    "hours",
    "hr",
    "day",
    "days",
    "weekday",
    "month",
    "время",
    "час",
    "день",
    "месяц",
}


class Factor(NamedTuple):
    """`forms` interact alike: they differ by a constant or a sign, which the curves make up for."""

    kind: Kind
    forms: Callable[[], list[Formula]]
    line: np.ndarray


@dataclass(frozen=True, eq=False)
class Factors:
    items: Sequence[Factor]
    lines: np.ndarray
    kinds: np.ndarray

    @classmethod
    def of(cls, items: Sequence[Factor], rows: int) -> Self:
        lines = np.array([item.line for item in items], dtype=np.float32).reshape(-1, rows)
        return cls(items, lines, np.array([item.kind for item in items], dtype=str))


def gap(x: Formula, centre: float) -> Formula:
    return apply("-", x, offset(centre))


def squared_gap(x: Formula, centre: float, width: float | None = None) -> Formula:
    apart = gap(x, centre)
    return apply("^", apart if width is None else apply("/", apart, scale(width)), 2)


def of_quantity(x: Quantity) -> Iterator[Factor]:
    f, values = x.formula, x.values
    yield Factor("line", lambda: [f, gap(f, x.centre)], x.standard)
    for cut in x.cuts(CUTS):
        yield Factor("condition", partial(_sides, f, cut), values > cut)
    for cut in x.cuts(CUTS[2:-2]):
        above = x.standard - np.float32((cut - x.centre) / x.spread)
        yield Factor("hinge", partial(_hinge, "max", f, cut), np.maximum(above, 0))
        yield Factor("hinge", partial(_hinge, "min", f, cut), np.minimum(above, 0))
        yield Factor("bell", partial(_bell, f, cut), np.exp(-2 * np.square(above).clip(0, 5)))
    if x.least >= 0:
        for life in (x.centre / 2, 2 * x.centre):
            yield Factor("wave", partial(_decay, f, life), np.exp(-(values / life).clip(0, 10)))
    if f.op == "column":
        for period in _periods(x):
            for peak in period * np.arange(0, 0.5, 0.125):
                turns = (TURN * (values - peak) / period).astype(np.float32)
                yield Factor("wave", partial(_cycle, f, period, peak), np.cos(turns))


def of_levels(name: str, sample: Sample, pull: np.ndarray | None = None) -> Iterator[Factor]:
    """A flag, a gap, each common level and, given each row's pull, the levels that pull alike."""
    tests = []
    if name in sample.codes:
        levels = sample.categories[name][:NAMED_LEVELS]
        tests = [among(name, level) for level in levels]
        if pull is not None and len(levels) > 3:
            order = np.argsort([pull @ sample.read(test) for test in tests], kind="stable")
            for side in (order[:2], order[-2:], order[:3], order[-3:]):
                if 2 * len(side) <= len(sample.categories[name]):
                    tests.append(among(name, *(levels[place] for place in sorted(side))))
        if len(tests) == 2:
            yield Factor("condition", partial(list, tests), sample.read(tests[0]))
            tests = []
    elif (
        name not in sample.quantities and len(known := np.unique(sample.values(column(name)))) == 2
    ):
        ones = sample.values(column(name)) == known[1]
        yield Factor("condition", lambda: [apply("==", column(name), v) for v in known[::-1]], ones)
    for test in [*tests, Formula("missing", name=name)]:
        if (line := sample.read(test)).sum() >= 5:
            yield Factor("condition", partial(list, (test, apply("not", test))), line)


def _periods(x: Quantity) -> list[int]:
    """The period that the column spans once, or for a longer time days and weeks."""
    span, is_time = np.ptp(x.ordered), bool(x.words & _TIMES)
    for period in PERIODS if is_time else (24, 360):
        if 0 <= x.least <= 1 and min(period - 1.01, 0.98 * period) <= span <= period:
            return [period]
    return [period for period in (7, 24) if is_time and 2 * period < span]


def _sides(x: Formula, cut: float) -> list[Formula]:
    return [apply(op, x, offset(cut)) for op in "><"]


def _hinge(side: str, x: Formula, cut: float) -> list[Formula]:
    beyond = gap(x, cut) if side == "max" else apply("-", offset(cut), x)
    return [apply("max", beyond, 0), *([apply("min", x, offset(cut))] if side == "min" else [])]


def _bell(x: Formula, centre: float) -> list[Formula]:
    return [gap(x, centre)]


def _decay(x: Formula, life: float) -> list[Formula]:
    return [apply("exp", apply("/", apply("neg", x), scale(life)))]


def _cycle(x: Formula, period: int, peak: float) -> list[Formula]:
    return [apply("cos", apply("/", apply("*", TURN, gap(x, peak)), period))]
