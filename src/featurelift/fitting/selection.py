"""Decide which features, and which parts of them, are worth keeping."""

import numpy as np

from featurelift.fitting.model import Model
from featurelift.fitting.newton import curvature_of_weights, fit
from featurelift.fitting.price import price_of
from featurelift.fitting.thresholds import place_thresholds


def merit(model: Model, strictness: float = 1.0) -> float:
    """The fit, less what the formulas cost. Higher is better."""
    return -model.loss - strictness * sum(
        price_of(formula, model.sample) for formula in model.formulas
    )


def refined(model: Model, steps: int) -> Model:
    """The model with all its constants fitted together."""
    everything = range(len(model.features))
    for index in everything:
        model = place_thresholds(model, index)
    return fit(model, everything, steps=steps, tolerance=0.3)


def pruned(model: Model, limit: int, strictness: float = 1.0) -> Model:
    """Drop features while there are too many, or while one no longer earns its cost."""
    while model.features:
        costs = [strictness * price_of(formula, model.sample) for formula in model.formulas]
        surplus = removal_losses(model) - costs
        crowded = len(model.features) > limit
        if surplus.min() > 3 and not crowded:
            break
        smaller = fit(model.without(int(surplus.argmin())))
        if merit(smaller, strictness) < merit(model, strictness) and not crowded:
            break
        model = refined(smaller, steps=2)
    return model


def removal_losses(model: Model) -> np.ndarray:
    """For each feature, the rise in loss without it, as a Wald test estimates it."""
    upper = curvature_of_weights(model)
    covariance = np.linalg.inv(np.triu(upper) + np.triu(upper, 1).T)
    positions = np.arange(model.weights.size).reshape(model.weights.shape)
    blocks = positions[:, len(model.sample.base) :].T
    return np.array(
        [
            weights @ np.linalg.solve(covariance[np.ix_(block, block)], weights) / 2
            for weights, block in zip(model.feature_weights.T, blocks, strict=True)
        ]
    )
