"""The search: propose, try the best few, add one, refit, and repeat while it helps."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from featurelift.fitting.families.proposer import Proposer
from featurelift.fitting.families.screening import Candidate
from featurelift.fitting.holdout import last_helpful
from featurelift.fitting.model import Model
from featurelift.fitting.newton import fit
from featurelift.fitting.price import price_of
from featurelift.fitting.rows import merge_rare_classes, sample_rows, split_rows
from featurelift.fitting.sample import Sample
from featurelift.fitting.selection import merit, pruned, refined
from featurelift.fitting.shortening import shortened_formulas
from featurelift.fitting.trials import trials
from featurelift.formulas.tree import Formula

MIN_ROWS = 20
SHORTLIST = 6
SPARE_TURNS = 10  # for growing and swapping features
FINAL_STRICTNESS = 1.5  # with all rows in, a real feature has gained and a fluke has not
AMPLE_ROWS = 32  # for each raw column
SOLVED = 0.015  # the share of the plain model's doubtful rows that is not worth another feature


def find_formulas(
    frame: pd.DataFrame, classes: np.ndarray, groups: Any, limit: int, rng: np.random.Generator
) -> list[Formula]:
    """At most `limit` formulas, the most useful first."""
    classes = merge_rare_classes(classes)
    rows = sample_rows(classes, rng)
    frame, classes = frame.iloc[rows], classes[rows]
    groups = None if groups is None else np.asarray(groups, dtype=object).ravel()[rows]
    fitted, held, blocks = split_rows(frame, classes, groups, rng)
    if len(fitted) < MIN_ROWS or len(np.unique(classes[fitted])) < 2:
        return []

    sample, both = Sample.of(frame, classes), np.r_[fitted, held]
    # With few rows a column, the raw columns would fit the noise and leave nothing to explain.
    sample = replace(sample, base_penalty=1 + (AMPLE_ROWS * len(sample.base) / len(fitted)) ** 2)
    model = last_helpful(_models(sample.take(fitted), limit), sample.take(held), blocks[both])
    if not model.features:
        return []
    model = refined(fit(model.moved_to(sample.take(both))), steps=10)
    return shortened_formulas(pruned(model, limit, FINAL_STRICTNESS))


def _models(sample: Sample, limit: int) -> Iterator[Model]:
    """The plain model, then ever better ones."""
    plain = model = fit(Model.blank(sample), steps=20)
    yield plain
    proposer = Proposer(sample)
    thorough = True
    for turn in range(limit + SPARE_TURNS):
        candidates = proposer.propose(model, look_around=thorough or turn % 4 == 0)
        better = _improved(model, candidates, SHORTLIST * (2 if thorough else 1), limit)
        if better:
            model = better
            yield model
        if (thorough and not better) or model.doubts <= SOLVED * plain.doubts:
            return
        thorough = not better


def _improved(model: Model, candidates: list[Candidate], count: int, limit: int) -> Model | None:
    """The model after the best of the `count` most promising candidates, if any is better."""
    shortlist = sorted(candidates, key=lambda candidate: -_promise(candidate, model))[:count]
    tried = [trial for candidate in shortlist for trial in trials(model, candidate)]
    tried = [trial for trial in tried if merit(trial) > merit(model) - 1]
    if not tried:
        return None
    better = pruned(refined(_winner(model, tried, limit), steps=5), limit)
    return better if merit(better) > merit(model) + 0.5 else None


def _promise(candidate: Candidate, model: Model) -> float:
    price = price_of(candidate.formula, model.sample)
    if candidate.parent is not None:
        price -= price_of(model.formulas[candidate.parent], model.sample)
    return candidate.gain - price


def _winner(model: Model, tried: list[Model], limit: int) -> Model:
    """The shortest trial that leaves no doubts, or else the one of most merit."""
    if flawless := [trial for trial in tried if not trial.doubts]:
        return min(flawless, key=lambda trial: (sum(f.size for f in trial.formulas), trial.loss))
    # As places run out, improving a feature is preferred to adding one.
    place = max(max(map(merit, tried)) - merit(model), 0) * len(model.features) / (2 * limit)
    return max(tried, key=lambda trial: merit(trial) - place * len(trial.features))
