"""Targets whose few largest rows hold most of the variance."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import r2_score

from featurelift.features import make_regressor

ROWS = 1500


def table(seed=0):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(rng.normal(size=(2 * ROWS, 8))).add_prefix("x")
    return rng, X, np.exp(X.x0 + np.sin(2 * X.x1))


def predicted(X, y):
    return make_regressor().fit(X[:ROWS], y[:ROWS]).predict(X[ROWS:])


@pytest.mark.parametrize("kind", ["amounts", "amounts or nothing", "counts", "bursts"])
def test_a_long_tail_does_not_hide_a_real_effect(kind):
    rng, X, mean = table()
    amounts = mean * rng.lognormal(-0.5, 1, len(X))
    y = {
        "amounts": amounts,
        "amounts or nothing": 2 * amounts * (rng.random(len(X)) < 0.5),
        "counts": 5 * rng.poisson(mean / 5),
        "bursts": 3 * rng.poisson(amounts / 3),
    }[kind]
    assert r2_score(mean[ROWS:], predicted(X, y)) > 0.7


def test_one_far_group_does_not_hide_the_other_effects():
    rng, X, _ = table()
    X["town"] = rng.integers(50, size=len(X)).astype(str)
    y = 10 + X.x0 + rng.normal(size=50)[X.town.astype(int)] + 40 * (X.town == "7")
    y += 0.3 * rng.normal(size=len(X))
    assert r2_score(y[ROWS:], predicted(X, y)) > 0.99


@pytest.mark.parametrize("seed", range(3))
def test_a_random_long_tail_gives_a_flat_model(seed):
    rng, X, _ = table(seed)
    assert np.ptp(predicted(X, rng.lognormal(0, 2, len(X)))) == 0


def test_mistyped_targets_do_not_throw_their_neighbours_far_off():
    rng, X, mean = table()
    y = mean**0.2 * rng.lognormal(0, 0.1, len(X))
    y[:5] *= 1000
    assert predicted(X, y).max() < 2 * y[:ROWS].mean()
