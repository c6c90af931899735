"""Decide how far to follow the search, by rows that it did not fit on."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from featurelift.fitting.model import Model, row_losses
from featurelift.fitting.newton import fit
from featurelift.fitting.price import price_of
from featurelift.fitting.sample import Sample

PATIENCE = 4  # models in a row that set no record
SLACK = 1.0  # standard errors by which a later model may trail the record
PROOF = 2.4  # how many times over the features must earn their cost to rule out noise
WORST_ROW_LOSS = 6.0  # so that one strange row cannot decide


def last_helpful(models: Iterator[Model], held: Sample, blocks: np.ndarray) -> Model:
    """The last model that holds up on the held-out rows; the first, plain one if none does.

    `blocks` numbers the group of each row: the fitted rows first, then the held-out ones.
    """
    plain = chosen = next(models)
    baseline = record = _held_out_losses(plain, held)
    proven, waited = False, 0
    for model in models:
        losses = _held_out_losses(model, held)
        behind = losses - record
        if losses.sum() < baseline.sum():
            # The weights average 1 over all rows, but a fluke gains only on the fitted ones.
            gains = np.r_[0.75 * (_losses(plain) - _losses(model)), 2 * (baseline - losses)]
            proven = proven or _beats_noise(model, gains, blocks)
            if behind.sum() <= SLACK * behind.std() * np.sqrt(len(held)):
                chosen = model
        record, waited = (losses, 0) if behind.sum() < 0 else (record, waited + 1)
        if waited == PATIENCE:
            break
    return chosen if proven else plain


def _held_out_losses(model: Model, held: Sample) -> np.ndarray:
    """Of the model that the user will get, which penalises all columns alike."""
    final = fit(replace(model, sample=replace(model.sample, base_penalty=1.0)))
    return _losses(final.applied_to(held))


def _losses(model: Model) -> np.ndarray:
    return np.asarray(np.fmin(row_losses(model.sample, model.logits), WORST_ROW_LOSS))


def _beats_noise(model: Model, gains: np.ndarray, blocks: np.ndarray) -> bool:
    """Rows of a group that gain or lose together count as fewer rows."""
    deviations = gains - gains.mean()
    clustering = np.square(np.bincount(blocks, deviations)).sum() / np.square(deviations).sum()
    price = sum(price_of(formula, model.sample) for formula in model.formulas)
    return bool(gains.sum() / max(1.0, clustering) > PROOF * price)
