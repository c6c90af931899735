"""Estimate what hundreds of formulas would add to a model, without fitting any."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from typing import Self

import numpy as np

from featurelift.arrays import Floats
from featurelift.fitting.penalised import Fit
from featurelift.fitting.price import A_CURVE, DISCOUNT
from featurelift.fitting.sample import Quantity, Sample
from featurelift.formulas.editing import is_condition, offset
from featurelift.formulas.tree import Formula, apply

MAX_SCORES = 3  # of the worst-fitted classes
SHAPES = 5  # a line and four bends stand in for a formula's own curve
PRICE_OF_A_BEND = 1.2  # nats
_BATCH_CELLS = 400_000


class Scorer:
    """Score tests, corrected for all that the model already holds. Lines are single precision."""

    def __init__(self, fit: Fit, sample: Sample) -> None:
        self.sample, self._nats = sample, fit.loss.nats
        gradient, curvature = fit.loss.derivatives(fit.scores)
        count = max(1, min(MAX_SCORES, len(gradient) - 1))
        worst = np.argsort(-np.square(gradient).sum(axis=1).round(6), kind="stable")[:count]
        # What the scores would be if each row had its way.
        self.response = fit.scores[worst[0]] + (gradient / curvature)[worst[0]]
        roots, masses = fit.inverse_roots(fit.loss.steadied(gradient, curvature)[worst])
        self.residuals = (gradient[worst] / fit.dispersion).astype(np.float32)
        self.masses = (masses / fit.dispersion).astype(np.float32)
        design = fit.rough_design
        self._probes = [
            np.vstack([residual, root.astype(np.float32) @ (design * mass)])
            for residual, mass, root in zip(self.residuals, self.masses, roots, strict=True)
        ]
        self._known: dict[Formula, float] = {}

    def gains(self, formulas: Sequence[Formula]) -> Floats:
        """For each formula the fall in loss, in nats, with a line or a curve on it."""
        unknown = [formula for formula in dict.fromkeys(formulas) if formula not in self._known]
        for count in (1, SHAPES):
            alike = [formula for formula in unknown if is_condition(formula) == (count == 1)]
            size = max(1, _BATCH_CELLS // (count * self.sample.rows))
            for start in range(0, len(alike), size):
                batch = alike[start : start + size]
                values = np.array([self.sample.values(formula) for formula in batch])
                gains = self._gains(_shapes(values, *_placing(values), count))
                self._known.update(zip(batch, gains.tolist(), strict=True))
        return np.array([self._known[formula] for formula in formulas])

    def _gains(self, shapes: np.ndarray) -> Floats:
        steps = np.zeros(shapes.shape[:2])
        for probes, mass in zip(self._probes, self.masses, strict=True):
            information, pull, _ = _overlaps(shapes, probes, mass)
            steps += _gains_in_turn(information, pull[..., 0])
        gains = self._nats(np.cumsum(steps, axis=1))
        gains[:, 1:] *= DISCOUNT**A_CURVE
        bends = PRICE_OF_A_BEND * len(self.masses) * np.arange(shapes.shape[1])
        return np.asarray((gains - bends).max(axis=1))

    def sharp_edges(self, x: Quantity) -> Iterator[Formula]:
        """The quantity past its best threshold; and outside its best range, if both ends agree."""
        order = np.argsort(x.values)
        values, count = x.values[order], len(order)
        pull, mass = np.cumsum(self.residuals[0, order]), np.cumsum(self.masses[0, order])
        pull -= pull[-1] * mass / mass[-1]
        gains = np.square(pull) / (mass * (1 - mass / mass[-1]) + 0.5)
        gains = gains[:-1] * (values[1:] > values[:-1])
        low, high = gains[: count // 2].argmax(), count // 2 + gains[count // 2 :].argmax()
        first, last = ((values[at] + values[at + 1]) / 2 for at in (low, high))
        yield apply(">", x.formula, offset(first if gains[low] > gains[high] else last))
        if pull[low] * pull[high] < 0:
            apart = apply("abs", apply("-", x.formula, offset((first + last) / 2)))
            yield apply(">", apart, offset((last - first) / 2))

    def absorbing(self, formula: Formula) -> tuple[Self, Callable[[Floats], np.ndarray]]:
        """The residuals that the formula would leave, and its effect at any of its values."""
        values, count = self.sample.values(formula)[None], 1 if is_condition(formula) else SHAPES
        placing = _placing(values)
        shapes, left, slopes = _shapes(values, *placing, count), copy(self), []
        left.residuals = self.residuals.copy()
        for residual, probes, mass in zip(left.residuals, self._probes, self.masses, strict=True):
            information, pull, seen = _overlaps(shapes, probes, mass)
            slopes.append(np.linalg.solve(information, pull)[0, :, 0].astype(np.float32))
            residual -= mass * (slopes[-1] @ shapes[0]) - slopes[-1] @ seen[0] @ probes[1:]
        steepest = max(slopes, key=lambda each: np.square(each @ shapes[0]).sum())
        return left, lambda moved: steepest @ _shapes(moved[None], *placing, count)[0]

    def product_gains(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """A rough gain for every left line times every right line, beyond the left line alone."""
        gains = np.zeros((len(left), len(right)), dtype=np.float32)
        right_squares = np.square(right)
        for residual, mass in zip(self.residuals, self.masses, strict=True):
            weighted = np.square(left) * mass
            overlap, own = weighted @ right.T, weighted.sum(axis=1, keepdims=True) + 1e-9
            pull = (left * residual) @ right.T - overlap / own * (left @ residual)[:, None]
            information = np.maximum(
                1.001 * weighted @ right_squares.T - np.square(overlap) / own, 0
            )
            gains += np.square(pull) / (2 * information + 0.2)
        return np.nan_to_num(gains, posinf=0)

    def centred(self, lines: np.ndarray) -> np.ndarray:
        """Lines with no part that a constant explains, so that a product is an interaction."""
        mass = self.masses.sum(axis=0)
        return np.asarray(lines - (lines @ mass / mass.sum())[:, None])


def _overlaps(
    shapes: np.ndarray, probes: np.ndarray, mass: np.ndarray
) -> tuple[Floats, Floats, np.ndarray]:
    """For each formula's shapes: what they hold beyond the model, their pull, and the rest."""
    seen = (shapes.reshape(-1, shapes.shape[-1]) @ probes.T).reshape(*shapes.shape[:2], -1)
    total = ((shapes * mass) @ shapes.mT).astype(float)
    explained = seen[..., 1:].astype(float)
    floor = np.eye(shapes.shape[1]) * (3e-5 * total + 0.02)
    return total - explained @ explained.mT + floor, seen[..., :1].astype(float), seen[..., 1:]


def _gains_in_turn(information: Floats, pull: Floats) -> Floats:
    """What each shape adds to those before it. One that rounding has emptied adds nothing."""
    gains = np.empty_like(pull)
    for shape in range(pull.shape[1]):
        own = np.where(information[:, shape, shape] > 0.01, information[:, shape, shape], np.inf)
        gains[:, shape] = np.square(pull[:, shape]) / (2 * own)
        overlap = information[:, :, shape] / own[:, None]
        pull = pull - overlap * pull[:, shape, None]
        information = information - overlap[:, :, None] * information[:, None, shape]
    return np.nan_to_num(gains)


def _placing(values: Floats) -> tuple[Floats, Floats]:
    """Each line's median and its usual distance from it, however skewed or mostly zero it is."""
    glance = np.sort(values[:, :256], axis=1)
    middle = glance[:, glance.shape[1] // 2, None]
    gaps = np.sort(np.abs(glance - middle), axis=1)
    places = np.minimum((gaps.shape[1] + (gaps == 0).sum(axis=1)) // 2, gaps.shape[1] - 1)
    usual = gaps[np.arange(len(gaps)), places, None]
    if not usual.all():
        usual = np.where(usual > 0, usual, np.ptp(values, axis=1, keepdims=True) + 1e-300)
    return middle, usual


def _shapes(values: Floats, middle: Floats, usual: Floats, count: int) -> np.ndarray:
    shapes = np.empty((len(values), count, values.shape[1]), dtype=np.float32)
    line = shapes[:, 0]
    np.clip((values - middle) / (2 * usual), -1e4, 1e4, out=line, casting="same_kind")
    if count > 1:
        squashed = np.divide(line, np.sqrt(1 + line * line), out=shapes[:, 1])
        # Subnormal floats are many times slower to multiply.
        squashed += 1e-4
        for power in range(2, count):
            np.multiply(shapes[:, power - 1], squashed, out=shapes[:, power])
    return shapes


def best(gains: np.ndarray, count: int) -> np.ndarray:
    """The flat positions of the largest gains, the largest first."""
    flat = gains.ravel()
    top = np.argpartition(-flat, count)[:count] if count < len(flat) else np.arange(len(flat))
    top = top[np.argsort(-flat[top], kind="stable")]
    return np.asarray(top[flat[top] > 0])
