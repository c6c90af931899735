"""Improve the newest formula of a model by the true loss, where a score test is too blunt."""

import numpy as np

from featurelift.fitting.climbing import best_tuned, ranked
from featurelift.fitting.constants import rounded, tuned, without_a_constant
from featurelift.fitting.families.growth import changes, simplifications
from featurelift.fitting.families.scene import Scene
from featurelift.fitting.judge import Judge
from featurelift.fitting.state import State, is_major_step
from featurelift.formulas.editing import constants, reductions
from featurelift.formulas.tidy import tidy
from featurelift.formulas.tree import Formula

STEPS = 5
TRIALS = 2  # of each kind
PRICE_OF_A_CONSTANT = 2.0  # nats
PRICE_OF_DIGITS = 1.0


def refined(without: State, scene: Scene, state: State, judge: Judge) -> State:
    """`scene` is that of `without`, the model that lacks the formula."""
    state, tried, prices = polished(state), {state.newest}, judge.prices
    is_major = is_major_step(without.fit, state.fit)  # a minor one is only simplified, once
    for _ in range(STEPS if is_major else 1):
        formula, options = state.newest, []
        kinds = [list(simplifications(formula, scene))]
        if is_major:
            # What a formula misses shows best with it in the model, and what it can spare without.
            given = Scene(scene.columns, state.fit, list(state.terms))
            kinds.append(list(changes(formula, state.effect_of(formula), given.scorer, given)))
            options += list(ranked(kinds[-1], given, prices))[:TRIALS]
        least = 0.4 * scene.scorer.gains([formula])[0]
        for others in kinds:
            fitted = [f for f in best_tuned(others, scene, prices, 2) if f not in tried]
            options += [f for f in fitted[:TRIALS] if scene.scorer.gains([f])[0] > least]
        trials = [
            state.changed([option], [formula])
            for option in dict.fromkeys(options)
            if option not in tried and option not in state.terms
        ]
        tried.update(options)
        trials.sort(key=lambda trial: -judge.worth(without, trial))
        worth = judge.worth(without, state)
        close = [
            polished(t)
            for t in trials[:2]
            if judge.worth(without, t) > worth - 0.2 * abs(worth) - 3
        ]
        better = max(close, key=lambda trial: judge.worth(without, trial), default=state)
        if judge.worth(without, better) <= worth + 0.3:
            break
        state = better
    return state


def polished(state: State) -> State:
    for reaches in ((0.2, 0.05, 0.015), (0.02, 0.006, 0.002), (0.004, 0.001)):
        formula = state.newest
        finer = tuned(formula, state.sample, state.gains_in_place_of(formula), reaches)
        if finer in state.terms:
            break
        trial = state.changed([finer], [formula])
        gain = trial.fit.evidence - state.fit.evidence
        state = trial if gain > 0 else state
        if gain < 1:
            break
    return state


def shortened(state: State, formula: Formula) -> State:
    """With no idle constant, and round ones."""
    short, gains = formula, state.gains_in_place_of(formula)
    while constants(short):
        options = list(without_a_constant(short))
        losses = gains([short])[0] - gains(options)
        if losses.min() > PRICE_OF_A_CONSTANT:
            break
        short = options[-1 if losses[-1] <= PRICE_OF_A_CONSTANT else int(np.argmin(losses))]
    short = tidy(rounded(short, state.sample, gains, PRICE_OF_DIGITS))
    # In `balance / age > 0`, the age is idle.
    values = state.sample.values(short)
    short = next((f for f in reductions(short) if (state.sample.values(f) == values).all()), short)
    # A sign in front says nothing that the curve does not.
    short = short.args[0] if short.op == "neg" else short
    if short == formula:
        return state
    return state.changed([] if short in state.terms else [short], [formula])
