"""Targets with a floor or a cap."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.metrics import r2_score

from featurelift.features import make_regressor

# From a sum of effects and unit noise to the target, and its bounds.
TARGETS = {
    "floor": (lambda f, e: np.maximum(f + 0.3 * e, 0), 0, np.inf),
    "noisy floor": (lambda f, e: np.maximum(f + e, 0), 0, np.inf),
    "cap": (lambda f, e: np.minimum(50 + 10 * (f + 0.3 * e), 55.3), -np.inf, 55.3),
    "rating": (lambda f, e: (3.5 + f + 0.5 * e).round().clip(1, 5), 1, 5),
    "share": (lambda f, e: expit(1.3 * f + 0.3 * e), 0, 1),
    "percentage": (lambda f, e: 100 * expit(1 + f + 0.3 * e), 0, 100),
}


def table(seed=0, rows=2000):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(rng.normal(size=(rows, 5)), columns=list("abcde"))
    return X, X.a + 0.7 * X.b + np.sin(2 * X.c) / 2, rng.normal(size=rows)


@pytest.mark.parametrize("kind", TARGETS)
def test_predictions_stay_within_the_bounds_and_no_formula_imitates_them(kind):
    (X, effects, noise), (target, low, high) = table(), TARGETS[kind]
    model = make_regressor().fit(X, target(effects, noise))
    assert model["model"].bounds_[:2] == (low, high)
    assert not model["columns"]["search"].formulas_
    far = model.predict(5 * X)
    assert (far == far.clip(low, high)).all()
    np.testing.assert_allclose(model.explain(5 * X).sum(axis=1), far, atol=1e-9)


MULTIPLYING = {
    "least fee": (lambda x, rng: np.maximum(11 * x, 5), {"low": 5}),
    "top-coded price": (lambda x, rng: np.minimum(1e5 * x, 500_001), {"high": 500_001}),
    "both": (lambda x, rng: np.clip(7 * x, 3, 40), {"low": 3, "high": 40}),
    "days of a month": (lambda x, rng: np.minimum(rng.poisson(6 * x), 30), {"high": 30}),
}


@pytest.mark.parametrize("kind", MULTIPLYING)
def test_terms_that_multiply_level_off_too(kind):
    (X, effects, noise), (target, ends) = table(rows=3000), MULTIPLYING[kind]
    y = target(np.exp(0.8 * effects + 0.2 * noise), np.random.default_rng(1))
    model = make_regressor().fit(X, y)
    assert (model.additive_.link, model.additive_.ends) == ("log", ends)
    assert not model["columns"]["search"].formulas_
    far = model.predict(5 * X)
    np.testing.assert_allclose(far, far.clip(ends.get("low"), ends.get("high")))
    np.testing.assert_allclose(np.exp(model.explain(5 * X).sum(axis=1)), far)


def test_a_law_above_a_floor_is_one_formula():
    X, effects, noise = table(rows=2500)
    y = np.maximum(effects + X.d * X.e + 0.3 * noise, 0)
    model = make_regressor().fit(X[:2000], y[:2000])
    assert [set(f.columns) for f in model["columns"]["search"].formulas_] == [{"d", "e"}]
    assert r2_score(y[2000:], model.predict(X[2000:])) > 0.93


def test_a_straight_line_that_happens_to_end_near_a_hundred_goes_on():
    X = pd.DataFrame({"a": np.tile(np.arange(1.0, 11), 50)})
    model = make_regressor().fit(X, 9.5 * X.a + np.random.default_rng(0).normal(0, 0.5, 500))
    assert model.predict(pd.DataFrame({"a": [15]})) == pytest.approx(142.5, abs=1)


def test_whole_numbers_that_repeat_at_the_ends_of_an_exact_sum_are_no_bounds():
    X = pd.DataFrame(np.random.default_rng(0).integers(1, 5, (500, 2)), columns=["a", "b"])
    model = make_regressor().fit(X, X.a + X.b)
    assert model.predict(pd.DataFrame({"a": [6], "b": [6]})) == pytest.approx(12, abs=0.01)


def test_an_amount_with_a_long_tail_is_never_predicted_negative():
    X, _, noise = table()
    y = np.maximum(np.exp(1.2 * X.a) + np.exp(1.2 * X.b) + X.c - 1.5 + 0.3 * noise, 0)
    model = make_regressor().set_params(columns__search__max_features=0).fit(X, y)
    assert model["model"].link_ == "identity"
    assert model.explain(X).drop(columns="(bounds)").sum(axis=1).min() < 0
    assert model.predict(X).min() == 0


@pytest.mark.parametrize("seed", range(3))
def test_a_random_rating_stays_flat(seed):
    X, _, noise = table(seed)
    y = (3.5 + noise).round().clip(1, 5)
    assert make_regressor().fit(X, y).predict(X) == pytest.approx(y.mean(), abs=1e-3)
