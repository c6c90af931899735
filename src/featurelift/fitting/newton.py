"""Fit a model's weights, and with them the constants of its formulas."""

from collections.abc import Collection
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from scipy.linalg.lapack import dposv

from featurelift.fitting.model import Feature, Model
from featurelift.formulas.editing import Path, node_at, with_values

MAX_SCALE_STEP = 0.7  # a width or weight at most doubles in a step


class Knob(NamedTuple):
    """A constant, and how its standardised feature moves with it (a scale: with its log)."""

    feature: int
    path: Path
    is_scale: bool
    slope: np.ndarray


def fit(
    model: Model,
    free: Collection[int] = (),
    *,
    steps: int = 8,
    tolerance: float = 0.05,
    softness: float = 0.0,
) -> Model:
    """Damped Gauss-Newton steps on all weights and on the constants of the `free` features."""
    damping = 0.01
    for _ in range(steps):
        knobs = [knob for index in free for knob in _knobs(model, index)]
        gradient, curvature = _quadratic(model, knobs)
        # The floor keeps a constant that barely matters from leaping.
        brake = np.zeros(len(gradient))
        brake[model.weights.size :] = np.diag(curvature)[model.weights.size :] + [
            10.0 if knob.is_scale else float(np.square(knob.slope).mean()) + 1e-300
            for knob in knobs
        ]
        for attempt in range(5):
            _, step, failed = dposv(curvature + np.diag(damping * brake), gradient)
            if not failed:
                trial = _stepped(model, knobs, step / 2**attempt, softness)
                if trial.loss < model.loss:
                    break
                if gradient @ step < tolerance:
                    return model
            damping *= 6
        else:
            return model
        model, gain, damping = trial, model.loss - trial.loss, damping / 4
        if gain < tolerance:
            break
    return model


def curvature_of_weights(model: Model) -> np.ndarray:
    return _quadratic(model, [])[1]


def _knobs(model: Model, index: int) -> list[Knob]:
    feature = model.features[index]
    knobs = []
    for path, slope in feature.trace.slopes().items():
        constant = node_at(feature.formula, path)
        is_scale = constant.role == "scale"
        slope = slope * ((constant.value if is_scale else 1.0) / feature.spread)
        if np.ndim(slope):
            if not np.isfinite(slope.sum()):
                slope = np.nan_to_num(slope, posinf=0, neginf=0)
            # Standardising undoes any change of the feature's mean or spread.
            slope -= (slope.sum() + feature.values * (slope @ feature.values)) / len(slope)
            knobs.append(Knob(index, path, is_scale, slope))
    return knobs


def _quadratic(model: Model, knobs: list[Knob]) -> tuple[np.ndarray, np.ndarray]:
    """The loss's downhill gradient and its curvature: the weights first, then the knobs."""
    contrasts, probabilities = model.sample.contrasts, model.probabilities
    residuals = np.dot(contrasts.T, model.sample.targets - probabilities)
    centred = contrasts.T[:, :, None] - np.dot(contrasts.T, probabilities)[:, None, :]
    variance = np.einsum("akn,bkn->abn", centred * probabilities, centred).astype(np.float32)

    design = model.design()
    (logits, width), size = model.weights.shape, model.weights.size
    penalty = np.tile(model.penalties, logits)
    gradient = np.empty(size + len(knobs))
    gradient[:size] = (residuals.astype(np.float32) @ design.T).ravel()
    gradient[:size] -= penalty * model.weights.ravel()
    curvature = np.zeros((len(gradient),) * 2)  # only the upper triangle is read
    for a, b in combinations_with_replacement(range(logits), 2):
        block = (design * variance[a, b]) @ design.T
        curvature[a * width : (a + 1) * width, b * width : (b + 1) * width] = block
    curvature[np.diag_indices(size)] += penalty

    if knobs:
        slopes = np.array([knob.slope for knob in knobs])
        # Single precision has no room for a column's units.
        units = np.abs(slopes).max(axis=1) + 1e-300
        slopes = (slopes / units[:, None]).astype(np.float32)
        pull = model.feature_weights[:, [knob.feature for knob in knobs]].astype(np.float32)
        gradient[size:] = units * (pull * (residuals.astype(np.float32) @ slopes.T)).sum(axis=0)
        for a in range(logits):
            weighted = slopes * np.dot(pull.T, variance[a])
            curvature[a * width : (a + 1) * width, size:] = design @ weighted.T * units
            curvature[size:, size:] += (pull[a] * units)[:, None] * (slopes @ weighted.T) * units
    return gradient, curvature


def _stepped(model: Model, knobs: list[Knob], step: np.ndarray, softness: float) -> Model:
    moved: dict[int, dict[Path, float]] = {}
    for knob, change in zip(knobs, step[model.weights.size :], strict=True):
        value = node_at(model.features[knob.feature].formula, knob.path).value
        factor = np.exp(min(max(change, -MAX_SCALE_STEP), MAX_SCALE_STEP))
        moved.setdefault(knob.feature, {})[knob.path] = (
            value * factor if knob.is_scale else value + change
        )
    features = list(model.features)
    for index, values in moved.items():
        formula = with_values(features[index].formula, values)
        features[index] = Feature.of(formula, model.sample, softness)
    weights = model.weights + step[: model.weights.size].reshape(model.weights.shape)
    return Model.of(model.sample, features, weights)
