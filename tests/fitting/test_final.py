"""How the model that the user gets shares the work among columns."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss, r2_score
from sklearn.model_selection import GridSearchCV

from featurelift.features import make_classifier, make_regressor


@pytest.mark.parametrize("seed", range(4))
def test_noise_that_grows_with_the_target_leaves_a_smooth_effect_smooth(seed):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame({"visits": rng.poisson(6, 2000), "discount": rng.uniform(0, 30, 2000)})
    y = np.exp(0.27 * X.visits + 0.03 * X.discount) * rng.lognormal(0, 0.4, 2000)
    model = make_regressor().set_params(columns__search__max_features=0).fit(X, y)
    assert model.curves()["discount"].iloc[:-1, 0].is_monotonic_increasing


def test_many_weak_like_columns_do_as_well_as_in_ridge_regression():
    ours, ridge = [], []
    for seed in range(4):
        rng = np.random.default_rng(seed)
        values = rng.normal(size=(3200, 40)) + rng.normal(size=(3200, 1)) / 2
        y = values @ rng.normal(0.1, 0.3, 40) + rng.logistic(size=3200) > 0
        X = pd.DataFrame(values).add_prefix("x")
        peer = GridSearchCV(
            LogisticRegression(), {"alpha": np.logspace(-1, 3, 9)}, scoring="neg_log_loss"
        )
        for losses, model in ((ours, make_classifier()), (ridge, peer)):
            losses.append(log_loss(y[200:], model.fit(X[:200], y[:200]).predict_proba(X[200:])))
    assert np.mean(ours) < 1.03 * np.mean(ridge)


def test_noise_columns_beside_strong_ones_mostly_get_no_curve():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(1000, 32))).add_prefix("x")
    model = make_regressor().fit(X, X.x0 + np.sin(2 * X.x1) + rng.normal(size=1000) / 2)
    assert {"x0", "x1"} <= model.curves().keys()
    assert len(model.curves()) <= 5


def test_each_of_a_few_hundred_values_can_have_its_own_effect():
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"day": rng.integers(200, size=5000), "other": rng.normal(size=5000)})
    y = rng.normal(size=200)[X.day] + X.other + rng.normal(size=5000) / 4
    assert r2_score(y[4000:], make_regressor().fit(X[:4000], y[:4000]).predict(X[4000:])) > 0.93


@pytest.mark.parametrize("sign", [1, -1])
def test_a_few_rows_show_diminishing_returns_on_amounts_or_debits(sign):
    errors = []
    for seed in range(8):
        rng = np.random.default_rng(seed)
        X = pd.DataFrame(sign * rng.lognormal(size=(1080, 3)), columns=list("abc"))
        truth = np.log(X.abs()).sum(axis=1)
        model = make_regressor().set_params(columns__search__max_features=0)
        model.fit(X[:80], truth[:80] + rng.normal(0, 0.5, 80))
        errors.append(np.square(model.predict(X[80:]) - truth[80:]).mean())
    assert np.mean(errors) < 0.08  # cosines alone leave 0.1


@pytest.mark.parametrize("seed", range(3))
def test_a_nearly_exact_sum_gets_straight_lines_that_go_on(seed):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(rng.exponential(size=(1500, 6)), columns=list("abcdef"))
    model = make_regressor().fit(X, X.a - X.b + X.c + rng.normal(0, 0.001, len(X)))
    assert {name: len(term) - 1 for name, term in model.curves().items()} == dict.fromkeys("abc", 2)
    far = 1.5 * X
    np.testing.assert_allclose(model.predict(far), far.a - far.b + far.c, atol=0.01)
