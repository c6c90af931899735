"""Categories with hundreds or thousands of levels."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax
from sklearn.metrics import r2_score

from featurelift.features import make_classifier, make_regressor
from featurelift.tables.limits import COMMON_LEVELS
from tests.fitting.shops import numbered_shops, shops


@pytest.mark.parametrize("seed", range(3))
def test_every_level_has_its_effect_and_no_formula_stands_in_for_them(seed):
    X, effect, rng = shops(seed)
    truth = effect + X.a + X.rent
    model = make_regressor().fit(X[:3000], (truth + rng.normal(0, 0.5, len(X)))[:3000])
    assert r2_score(truth[3000:], model.predict(X[3000:])) > 0.93
    assert not model["columns"]["search"].formulas_
    assert model.curves()["shop"].size > 380


def test_effects_multiply_on_a_log_scale():
    X, effect, rng = shops()
    truth = np.exp(0.7 * effect + X.a)
    model = make_regressor().fit(X[:3000], rng.poisson(truth)[:3000])
    assert model.additive_.link == "log"
    assert r2_score(truth[3000:], model.predict(X[3000:])) > 0.93


@pytest.mark.parametrize("table", [shops, numbered_shops])
@pytest.mark.parametrize("classes", [2, 3])
def test_classes(classes, table):
    X, effect, rng = table(rows=8000)
    scores = np.c_[X.a - 2, 2 * effect, -effect][:, :classes]
    y = (scores + rng.gumbel(size=scores.shape)).argmax(axis=1)
    chances = make_classifier().fit(X[:7000], y[:7000]).predict_proba(X[7000:])
    assert r2_score(softmax(scores, axis=1)[7000:, 1], chances[:, 1]) > 0.8


def test_a_law_is_found_beside_them():
    X, effect, rng = shops()
    y = effect + 3 * (X.a - 2) * (X.b - 2) + rng.normal(0, 0.3, len(X))
    (formula,) = make_regressor().fit(X, y)["columns"]["search"].formulas_
    assert set(formula.columns) == {"a", "b"}


@pytest.mark.parametrize("seed", range(3))
def test_levels_that_do_not_differ_are_not_listed_even_if_some_rows_are_heavy(seed):
    X, _, rng = shops(seed, rows=2000)
    y, weights = X.a + rng.normal(size=len(X)), rng.lognormal(0, 1, len(X))
    curves = make_regressor().fit(X, y, sample_weight=weights).curves()
    assert len(curves.get("shop", ())) <= COMMON_LEVELS + 1


def test_copies_of_a_row_do_not_pass_for_an_effect_of_its_name():
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"name": [f"n{each}" for each in range(1000)], "a": rng.normal(size=1000)})
    rows = np.repeat(np.arange(1000), rng.integers(1, 4, 1000))
    curves = make_regressor().fit(X.iloc[rows], (X.a + rng.normal(size=1000))[rows]).curves()
    assert len(curves.get("name", ())) <= COMMON_LEVELS + 1


def test_levels_that_no_new_group_can_have_are_not_fitted():
    X, effect, rng = shops()
    y = effect + X.a + rng.normal(0, 0.5, len(X))
    by_shop = make_regressor().fit(X, y, groups=X.shop).curves()
    by_buyer = make_regressor().fit(X, y, groups=rng.integers(800, size=len(X))).curves()
    assert len(by_shop.get("shop", ())) <= COMMON_LEVELS + 1 < len(by_buyer["shop"])


def test_new_missing_and_unweighted_levels_get_no_neighbours_effect():
    X, effect, rng = shops()
    y = effect + X.a + rng.normal(0, 0.5, len(X))
    rarest = X.shop.value_counts().loc[lambda rows: rows > 1].index[-40::3]
    model = make_regressor().fit(X, y, sample_weight=~X.shop.isin(rarest))
    new = X.iloc[[0] * (len(rarest) + 2)].assign(shop=[*rarest, "new", None])
    assert np.ptp(model.predict(new)) < 1e-9

    model, rows = pickle.loads(pickle.dumps(model)), pd.concat([X, new], ignore_index=True)
    np.testing.assert_allclose(model.explain(rows).sum(axis=1), model.predict(rows), atol=1e-9)
    names = model["columns"].get_feature_names_out()
    assert names[3 + COMMON_LEVELS] == "rare(shop)"
    assert len(names) == model["model"].n_features_in_


@pytest.mark.parametrize("count", [90, 200])
def test_many_categories_all_count_though_their_levels_outnumber_the_weights(count):
    rng = np.random.default_rng(0)
    codes = rng.integers(count, size=(6000, 8))
    X, truth = pd.DataFrame(codes).astype(str), rng.normal(size=(count, 8))[codes, range(8)].sum(1)
    model = make_regressor().fit(X[:5000], truth[:5000] + rng.normal(size=5000))
    assert r2_score(truth[5000:], model.predict(X[5000:])) > 0.92
    assert not model["columns"]["search"].formulas_
    np.testing.assert_allclose(model.explain(X).sum(axis=1), model.predict(X), atol=1e-9)


def test_a_small_c_shrinks_them_too():
    X, effect, rng = shops()
    model = make_regressor().set_params(model__C=1e-6).fit(X, effect + rng.normal(size=len(X)))
    assert model.predict(X).std() < 0.02


def test_the_plain_model_has_only_the_common_levels():
    X, effect, _ = shops()
    assert make_regressor(0).fit(X, effect)["model"].n_features_in_ == 3 + COMMON_LEVELS
