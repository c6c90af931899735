"""Real effects are kept and lucky ones are not, even where a few rows hold most of the variance."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import r2_score

from featurelift.features import FeatureSearch, make_classifier, make_regressor

ROWS = 1500


def table(seed=0):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(rng.normal(size=(2 * ROWS, 8))).add_prefix("x")
    return rng, X, np.exp(X.x0 + np.sin(2 * X.x1))


def predicted(X, y):
    return make_regressor().fit(X[:ROWS], y[:ROWS]).predict(X[ROWS:])


@pytest.mark.parametrize("kind", ["amounts", "amounts or nothing", "counts", "bursts", "refunds"])
def test_a_long_tail_does_not_hide_a_real_effect(kind):
    rng, X, mean = table()
    amounts = mean * rng.lognormal(-0.5, 1, len(X))
    y = {
        "amounts": amounts,
        "amounts or nothing": 2 * amounts * (rng.random(len(X)) < 0.5),
        "refunds": np.where(np.arange(len(X)) % 100, amounts, -0.3),
        "counts": 5 * rng.poisson(mean / 5),
        "bursts": 3 * rng.poisson(amounts / 3),
    }[kind]
    assert r2_score(mean[ROWS:], predicted(X, y)) > 0.7


def test_a_faint_effect_mostly_shows_through_a_very_long_tail():
    shown = 0
    for seed in range(10):
        rng, X, _ = table(seed)
        found, high = (
            predicted(X, np.exp(0.4 * X.x0) * rng.lognormal(0, 2, len(X))),
            X.x0[ROWS:] > 0,
        )
        shown += found[high].mean() > 1.1 * found[~high].mean()
    assert shown >= 8


def test_random_amounts_that_are_mostly_nothing_give_a_flat_model():
    for seed in range(15):
        rng = np.random.default_rng(seed)
        X, y = rng.normal(size=(300, 8)), rng.lognormal(size=300) * (rng.random(300) < 0.1)
        assert not make_regressor().fit(X, y).additive_.terms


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


def test_a_few_huge_targets_that_stay_in_do_not_throw_their_neighbours_far_off():
    rng, X, mean = table()
    y = mean**0.2 * rng.lognormal(0, 0.1, len(X))
    y[:5] = 900
    assert predicted(X, y).max() < 2 * y[:ROWS].mean()


@pytest.mark.parametrize("seed", range(3))
def test_a_random_target_gives_a_flat_model_among_as_many_columns_as_rows(seed):
    rng = np.random.default_rng(seed)
    assert (
        not make_regressor().fit(rng.normal(size=(200, 200)), rng.normal(size=200)).additive_.terms
    )


@pytest.mark.parametrize("seed", range(2))
def test_random_classes_give_a_flat_model_among_many_columns(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(1500, 400)), rng.integers(2, size=1500)
    assert not make_classifier().fit(X, y).additive_.terms


@pytest.mark.parametrize("seed", range(5))
def test_a_flag_on_five_rows_keeps_its_effect(seed):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(rng.normal(size=(500, 6))).add_prefix("x").assign(flag=np.arange(500) < 5)
    assert "flag" in make_regressor().fit(X, 4 * X.flag + rng.normal(size=500)).curves()


@pytest.mark.parametrize("seed", range(3))
def test_a_dozen_rows_show_a_clear_line(seed):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame({"x": np.linspace(-2, 2, 12), "noise": rng.normal(size=12)})
    assert "x" in make_regressor().fit(X, X.x + rng.normal(0, 0.3, 12)).curves()


def test_a_formula_seldom_singles_out_the_noisiest_rows():
    fooled = 0  # on about one such table in twenty
    for seed in range(20):
        rng = np.random.default_rng(seed)
        X = pd.DataFrame(rng.normal(size=(600, 6))).add_prefix("x")
        y = 3 * X.x0 + rng.normal(size=600) * np.exp(0.6 * (X.x1 - X.x2))
        fooled += bool(FeatureSearch().fit(X, y).formulas_)
    assert fooled <= 2


def long_tailed_law(seed):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(rng.lognormal(size=(1200, 6))).add_prefix("x")[:600]
    return X, X.x0 * X.x1 / X.x2, rng.normal(size=600)


@pytest.mark.parametrize("seed", [0, 3, 5, 11])
def test_a_law_is_found_although_a_few_giants_hold_its_gain(seed):
    X, law, noise = long_tailed_law(seed)
    found = make_regressor().fit(X, law + noise)["columns"]["search"].formulas_
    assert list(map(str, found)) == ["x0 * x1 / x2"]


@pytest.mark.parametrize("seed", [2, 4, 9, 10])
def test_no_formula_chases_the_noise_of_the_giants(seed):
    X, law, noise = long_tailed_law(seed)
    found = make_regressor().fit(X, law * np.exp(0.1 * noise))["columns"]["search"].formulas_
    assert list(map(str, found)) == ["x0 * x1 / x2"]
