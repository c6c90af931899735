"""Fit the constants of a formula, and then make them round. Thresholds have no slope to follow,
so every constant is moved by trial.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from decimal import ROUND_DOWN, ROUND_UP, Context

import numpy as np

from featurelift.arrays import Floats
from featurelift.fitting.sample import Quantity, Sample
from featurelift.formulas.editing import Path, constants, graft, node_at, with_values
from featurelift.formulas.tree import Formula, apply

Gains = Callable[[Sequence[Formula]], Floats]

CLOSE, FEW = 1e-3, 5  # of the spread, and different values, between two roundings


def tuned(formula: Formula, sample: Sample, gains: Gains, reaches: Sequence[float]) -> Formula:
    """Move each constant in turn. A reach is in standard deviations, or for a scale in e-folds."""
    units = {path: sample.quantity(_beside(formula, path)).spread for path in constants(formula)}
    for reach in reaches:
        for path, unit in units.items():
            constant = node_at(formula, path)
            for _ in range(3):
                value, steps = node_at(formula, path).value, reach * np.array([-1, -0.4, 0.4, 1])
                moved = value * np.exp(steps) if constant.role == "scale" else value + unit * steps
                options = [formula, *(with_values(formula, {path: each}) for each in moved)]
                chosen = int(np.argmax(gains(options)))
                formula = options[chosen]
                if chosen not in (1, 4):
                    break
    return formula


def reanchored(old: Formula, site: Path, branch: Formula, sample: Sample) -> Formula:
    """The formula with a new branch, and the constants around it moved to the same quantiles."""
    new = graft(old, site, branch)
    for path, constant in sorted(constants(old).items(), key=lambda item: -len(item[0])):
        holder = path[:-1]
        if site[: len(holder)] != holder or len(site) == len(holder):
            continue
        before, after = (sample.quantity(_beside(each, path)) for each in (old, new))
        if constant.role == "offset":
            value = after.quantile(float((before.ordered < constant.value).mean()))
        else:
            power = 1 if node_at(old, holder).op == "/" else -1
            value = constant.value * (after.spread / before.spread) ** power
        new = with_values(new, {path: value})
    return new


def without_a_constant(formula: Formula) -> Iterator[Formula]:
    """Each way to set one offset to 0 or one scale to 1; and all of them at once."""
    everywhere = formula
    for path, constant in constants(formula).items():
        idle = Formula(
            "number", value=math.copysign(constant.role == "scale", constant.value) + 0.0
        )
        everywhere = graft(everywhere, path, idle)
        yield graft(formula, path, idle)
    yield everywhere


def rounded(formula: Formula, sample: Sample, gains: Gains, tolerance: float) -> Formula:
    """Each constant with as few digits as lose no more than `tolerance`."""
    for path, constant in constants(formula).items():
        least = gains([formula])[0] - tolerance
        beside = sample.quantity(_beside(formula, path))
        for values in _roundings(constant.value):
            options = [graft(formula, path, replace(constant, value=v, role=None)) for v in values]
            options += [wider for each in options if (wider := _inclusive(each, path[:-1]))]
            if (found := gains(options)).max() >= least or _are_close(values, constant, beside):
                formula = options[int(found.argmax())]
                break
    return formula


def _inclusive(formula: Formula, path: Path) -> Formula | None:
    """`ratio >= 1`, which would otherwise be written `ratio > 0.999`."""
    test = node_at(formula, path)
    return graft(formula, path, apply(f"{test.op}=", *test.args)) if test.op in ("<", ">") else None


def _are_close(values: list[float], constant: Formula, beside: Quantity) -> bool:
    """Whether more digits would be fuss. With a long tail, a short way can hold many values."""
    if constant.role == "scale":
        return bool(np.ptp(values) < CLOSE * abs(constant.value))
    between = beside.values[(min(values) < beside.values) & (beside.values < max(values))]
    return bool(np.ptp(values) < CLOSE * beside.spread and len(np.unique(between)) <= FEW)


def _roundings(value: float) -> Iterator[list[float]]:
    """Fewest digits first, both ways: on whole numbers `> 3.5` is `> 3`, and `< 3.5` is `< 4`."""
    for digits in range(1, 18):
        sides = {Context(digits, way).create_decimal(value) for way in (ROUND_DOWN, ROUND_UP)}
        yield sorted(map(float, sides), key=lambda side: (abs(side - value), side))


def _beside(formula: Formula, path: Path) -> Formula:
    """What a constant is compared with, taken from or multiplied by."""
    return node_at(formula, (*path[:-1], 1 - path[-1]))
