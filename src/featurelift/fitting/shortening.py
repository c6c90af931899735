"""Make the fitted formulas short: fewer parts, rounder numbers, the most useful first."""

import math
from collections.abc import Iterator
from decimal import ROUND_DOWN, ROUND_UP, Context

import numpy as np

from featurelift.fitting.families.screening import Scorer
from featurelift.fitting.model import Model
from featurelift.fitting.newton import fit
from featurelift.fitting.selection import merit
from featurelift.fitting.thresholds import place_thresholds
from featurelift.formulas.editing import Path, constants, graft, node_at, reductions
from featurelift.formulas.tidy import tidy
from featurelift.formulas.tree import Formula

# What the loss may rise by, in nats, to be rid of a constant or of its further digits.
PRICE_OF_A_CONSTANT = 2.0
PRICE_OF_DIGITS = 0.6
WORTH_A_REFIT = 20.0


def shortened_formulas(model: Model) -> list[Formula]:
    for index in range(len(model.features)):
        model = _rounded(_without_idle_constants(_shortened(model, index), index), index)
    return list(dict.fromkeys(map(tidy, _by_usefulness(model))))


def _shortened(model: Model, index: int) -> Model:
    for formula in reductions(model.formulas[index]):
        shorter = model.replacing(index, formula)
        if merit(shorter) > merit(model) - WORTH_A_REFIT:
            shorter = fit(shorter, [index], steps=2)
            if merit(shorter) > merit(model):
                return _shortened(shorter, index)
    return model


def _without_idle_constants(model: Model, index: int) -> Model:
    """Set offsets to 0 and scales to 1 where the data cannot tell the difference."""
    # A bump has many constants, and reads no better for losing one.
    price = PRICE_OF_DIGITS if model.formulas[index].op == "exp" else PRICE_OF_A_CONSTANT
    for path, constant in reversed(constants(model.formulas[index]).items()):
        idle = math.copysign(1, constant.value) if constant.role == "scale" else 0.0
        simpler = _fixed(model, index, path, idle)
        if price < simpler.loss - model.loss < 10 * price:
            simpler = _adjusted(simpler, index)
        if simpler.loss - model.loss <= price:
            return _without_idle_constants(simpler, index)
    return model


def _rounded(model: Model, index: int) -> Model:
    for path in constants(model.formulas[index]):
        formula = model.formulas[index]
        # Rounding k in `a + k * b > c` moves the boundary unless c follows.
        is_weight = node_at(formula, path[:-1]).op == "*"
        for value in _roundings(node_at(formula, path).value):
            rounder = _fixed(model, index, path, value)
            if is_weight and rounder.loss - model.loss > PRICE_OF_DIGITS:
                rounder = _adjusted(rounder, index)
            if rounder.loss - model.loss <= PRICE_OF_DIGITS:
                model = rounder
                break
    return fit(model, steps=1)


def _fixed(model: Model, index: int, path: Path, value: float) -> Model:
    constant = Formula("number", value=value)
    return model.replacing(index, graft(model.formulas[index], path, constant))


def _adjusted(model: Model, index: int) -> Model:
    return fit(place_thresholds(model, index), [index], steps=2)


def _roundings(value: float) -> Iterator[float]:
    """Fewest digits first, both ways: on whole numbers `> 3.5` is `> 3`, and `< 3.5` is `< 4`."""
    for digits in range(1, 16):
        sides = {Context(digits, way).create_decimal(value) for way in (ROUND_DOWN, ROUND_UP)}
        yield from sorted(map(float, sides), key=lambda side: (abs(side - value), side))


def _by_usefulness(model: Model) -> list[Formula]:
    """Each next formula is the one that adds most to those before it."""
    remaining = list(model.features)
    ordered = fit(Model.blank(model.sample), tolerance=1)
    while len(remaining) > 1:
        lines = np.array([feature.values for feature in remaining], dtype=np.float32)
        chosen = remaining.pop(Scorer(ordered, len(model.sample)).gains(lines).argmax())
        ordered = fit(ordered.adding(chosen.formula), steps=3, tolerance=1)
    return [feature.formula for feature in (*ordered.features, *remaining)]
