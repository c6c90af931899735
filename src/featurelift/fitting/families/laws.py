"""Power laws and plain sums, read off a regression of the response's ranks on the columns."""

from collections.abc import Iterator
from functools import reduce

import numpy as np
from scipy.special import ndtri

from featurelift.arrays import Floats, Ints
from featurelift.fitting.families.scene import FOCUS, Scene
from featurelift.fitting.penalised import Fit
from featurelift.fitting.sample import Sample
from featurelift.formulas.editing import multiply
from featurelift.formulas.tree import Formula, apply, column

POWERS = np.array([0.5, 1, 2, 3, 4])
MAX_FACTORS = 4
MAX_SUMMANDS = 8


def monomials(scene: Scene) -> Iterator[Formula]:
    """Such as `m1 * m2 / r^2`. Whatever curve lies on it, its logarithm is a weighted sum."""
    positive = [x for x in scene.leading[:FOCUS] if x.least >= 0 and x.quantile(0.1) > 0]
    logs = [np.log(np.maximum(x.values, x.quantile(0.1) / 10)) for x in positive]
    for members, slopes in _leaders(scene, logs, MAX_FACTORS):
        for unit in np.abs(slopes):
            powers = POWERS[np.abs(np.log(np.abs(slopes)[:, None] / unit / POWERS)).argmin(axis=1)]
            names = [positive[member].formula.name for member in members]
            yield monomial(dict(zip(names, powers * np.sign(slopes), strict=True)))


def power_law(sample: Sample, fit: Fit) -> Formula | None:
    """On a log scale each column's curve is its logarithm times its power."""
    if fit.loss.link != "log":
        return None
    powers = {}
    for basis, name in sample.bases.items():
        if name in sample.quantities and basis.knots[0] > 0:
            logs = np.log(basis.knots) - np.log(basis.knots) @ basis.shares
            slope = (fit.curve(basis)[0] * logs) @ basis.shares / (np.square(logs) @ basis.shares)
            if power := round(2 * slope) / 2:
                powers[name] = power
    return monomial(powers) if 1 < len(powers) <= MAX_FACTORS else None


def monomial(powers: dict[str, float]) -> Formula:
    """The product of the columns' powers, or its inverse if all of them are negative."""
    sign = 1 if max(powers.values()) > 0 else -1
    top, bottom = (
        [_power(column(name), abs(power)) for name, power in powers.items() if side * power > 0]
        for side in (sign, -sign)
    )
    return (
        apply("/", reduce(multiply, top), reduce(multiply, bottom))
        if bottom
        else reduce(multiply, top)
    )


def powers_of(formula: Formula) -> dict[str, float] | None:
    """The power of each column, if the formula is a product of powers."""
    if formula.op == "column":
        return {formula.name: 1.0}
    factors = {"*": (1, 1), "/": (1, -1), "sqrt": (0.5,)}.get(formula.op)
    if formula.op == "^":
        factors = (formula.args[1].value,)
    powers: dict[str, float] = {}
    for arg, factor in zip(formula.args, factors or (), strict=False):
        if (inner := powers_of(arg)) is None:
            return None
        powers |= {name: factor * power for name, power in inner.items()}
    return powers or None


def sums(scene: Scene) -> Iterator[Formula]:
    """Like columns with like slopes."""
    leading = scene.leading[:FOCUS]
    for members, slopes in _leaders(scene, [x.values for x in leading], MAX_SUMMANDS):
        first, *others = (leading[member] for member in members)
        if np.ptp(np.log(np.abs(slopes))) < 1 and all(first.is_like(x) for x in others):
            total = first.formula
            for x, slope in zip(others, slopes[1:], strict=True):
                total = apply("+" if slope * slopes[0] > 0 else "-", total, x.formula)
            yield total


def _leaders(scene: Scene, lines: list[Floats], most: int) -> Iterator[tuple[Ints, Floats]]:
    """The two, three and more lines that matter most, with their slopes."""
    if len(lines) < 2:
        return
    weights, response = scene.fit.loss.weights, scene.scorer.response
    ranks = ndtri((np.argsort(np.argsort(response)) + 0.5) / len(response))
    centred = np.array(lines) - np.mean(lines, axis=1, keepdims=True)
    spreads = centred.std(axis=1) + 1e-300
    centred /= spreads[:, None]
    gram = (centred * weights) @ centred.T + 1e-3 * weights.sum() * np.eye(len(lines))
    slopes = np.nan_to_num(np.linalg.solve(gram, centred @ (weights * ranks))) + 1e-12
    order = np.argsort(-np.abs(slopes), kind="stable")
    for count in range(2, min(most, len(lines)) + 1):
        members = np.sort(order[:count])
        yield members, (slopes / spreads)[members]


def _power(x: Formula, power: float) -> Formula:
    return x if power == 1 else apply("sqrt", x) if power == 0.5 else apply("^", x, power)
