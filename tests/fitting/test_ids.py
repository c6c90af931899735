"""Numbers that stand for shops or patients get an effect each, and no arithmetic."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import r2_score

from featurelift.features import make_regressor
from tests.fitting.shops import numbered_shops


def formulas(model):
    return [str(formula) for formula in model["columns"]["search"].formulas_]


@pytest.mark.parametrize("count", [30, 100, 600])
def test_each_id_has_its_effect_and_no_formula_stands_in_for_them(count):
    X, effect, rng = numbered_shops(count=count)
    truth = effect + X.a
    model = make_regressor().fit(X[:3000], (truth + rng.normal(0, 0.5, len(X)))[:3000])
    assert r2_score(truth[3000:], model.predict(X[3000:])) > 0.9
    assert not formulas(model)
    assert [name for name in model.curves() if name.startswith("each")] == ["each(shop)"]


def test_a_law_is_found_beside_them_and_they_are_in_no_formula():
    X, effect, rng = numbered_shops(count=40)
    y = effect * (1 + X.a) + 3 * X.a * X.b + rng.normal(0, 0.3, len(X))
    found = formulas(make_regressor().fit(X.drop(columns="rent"), y))
    assert found
    assert not any("shop" in formula for formula in found)


def test_a_new_id_gets_no_neighbours_effect_and_terms_add_up():
    numbers = 10**12 + np.cumsum(np.random.default_rng(1).integers(1, 6, 200))
    X, effect, rng = numbered_shops(count=200, numbers=numbers)
    X = X.drop(columns="rent").assign(shop=X.shop.mask(X.index < 40))
    model = make_regressor().fit(X, effect + X.a + rng.normal(0, 0.3, len(X)))
    later = pd.DataFrame({"a": 2, "b": 2, "shop": [*range(10**12 - 5, numbers[-1] + 5), np.nan]})
    parts = model.explain(later)
    assert np.allclose(parts.sum(axis=1), model.predict(later), atol=1e-5)
    own, is_known = parts["each(shop)"][:-1].abs(), later.shop[:-1].isin(numbers)
    assert own[~is_known].max() < 1e-5 < 0.3 < own[is_known].median()
    assert list(model.curves()["each(shop)"].index[:3]) == [str(x) for x in numbers[:3]]


@pytest.mark.parametrize("shape", [np.sin, np.sign, np.zeros_like, lambda x: 5.0 * (x == 0)])
def test_a_curve_on_whole_numbers_stays_a_curve(shape):
    X, _, rng = numbered_shops(count=120)
    y = shape((X.shop - 60) / 3) + X.a + rng.normal(0, 0.5, len(X))
    assert not make_regressor().fit(X, y)["model"].ids_


def test_ids_that_no_new_group_can_have_are_not_fitted():
    X, effect, rng = numbered_shops()
    y = effect + X.a + rng.normal(0, 0.5, len(X))
    assert not make_regressor().fit(X, y, groups=X.shop)["model"].ids_


def test_an_id_of_too_few_rows_is_not_named():
    X, effect, rng = numbered_shops(count=600)
    model = make_regressor(min_level_rows=5).fit(X, effect + rng.normal(0, 0.5, len(X)))
    named = model.curves()["each(shop)"].index.dropna().astype(int)
    assert X.shop.value_counts()[named].min() == 5


def test_a_pickle_without_them_predicts_and_refits():
    X, _, rng = numbered_shops(rows=300, count=5)
    model = make_regressor().fit(X, y := X.a + rng.normal(0, 0.1, len(X)))
    expected = model.predict(X)
    del model["model"].ids_, model["model"].min_level_rows
    loaded = pickle.loads(pickle.dumps(model))
    assert (loaded.predict(X) == expected).all()
    assert (loaded.fit(X, y).predict(X) == expected).all()
