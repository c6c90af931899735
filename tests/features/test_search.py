import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.utils import estimator_checks

from featurelift.features import FeatureSearch, parse


@estimator_checks.parametrize_with_checks(
    [FeatureSearch(max_features=2), FeatureSearch(max_features=2, task="numbers")]
)
def test_scikit_learn_conventions(estimator, check):
    check(estimator)


@pytest.mark.parametrize(
    "check",
    [
        estimator_checks.check_transformer_get_feature_names_out,
        estimator_checks.check_transformer_get_feature_names_out_pandas,
        estimator_checks.check_set_output_transform,
    ],
)
def test_scikit_learn_naming_conventions(check):
    check("FeatureSearch", FeatureSearch(max_features=2))


@pytest.fixture(scope="module")
def search(mixed):
    return FeatureSearch().fit(*mixed)


def test_transform_is_the_formula_shown(search, mixed):
    X = mixed[0].dropna()
    shown = [parse(text).evaluate(X) for text in search.get_feature_names_out()]
    assert len(shown) >= 2
    np.testing.assert_array_equal(search.transform(X), np.transpose(shown))


def test_transform_is_finite_and_row_by_row(search, mixed):
    X = mixed[0].head(6).assign(plan="unseen")
    X["a"] = X["b"] = [0, np.nan, np.inf, -1e308, 1e308, 1]
    together = search.transform(X)
    assert np.isfinite(together).all()
    np.testing.assert_array_equal(together, [search.transform(X[i : i + 1])[0] for i in range(6)])


def test_pandas_output(mixed):
    X, y = mixed[0].rename(lambda row: f"row {row}"), mixed[1]
    search = FeatureSearch(max_features=1).set_output(transform="pandas")
    features = search.fit_transform(X, y)
    assert list(features.columns) == [str(search.formulas_[0])]
    assert features.index.equals(X.index)


def test_pickles_hold_formulas_as_text(search, mixed):
    stored = pickle.dumps(search)
    assert b"features.formula" not in stored
    np.testing.assert_array_equal(
        pickle.loads(stored).transform(mixed[0]), search.transform(mixed[0])
    )


def test_same_seed_and_renamed_classes_give_the_same_formulas(search, mixed):
    X, y = mixed
    assert FeatureSearch().fit(X, np.where(y, "a", "b")).formulas_ == search.formulas_


@pytest.mark.parametrize(
    ("y", "message"),
    [
        (np.zeros(50), "two classes"),
        (["a", "b", None, "a", "b"] * 10, "10 missing labels"),
        ([0, 1], "inconsistent numbers"),
    ],
)
def test_bad_labels_are_named(y, message):
    with pytest.raises(ValueError, match=message):
        FeatureSearch().fit(np.eye(50), y)


def test_dates_are_refused_by_name():
    X = pd.DataFrame({"signed up": pd.date_range("2020", periods=50)})
    with pytest.raises(ValueError, match="'signed up' holds datetime"):
        FeatureSearch().fit(X, [0, 1] * 25)


@pytest.mark.parametrize("limit", [-1, 2.5, None])
def test_bad_limit(limit):
    with pytest.raises(ValueError, match="max_features"):
        FeatureSearch(max_features=limit).fit(np.eye(4), [0, 1, 0, 1])


def test_formulas_of_your_own_are_kept_and_scored(mixed):
    search = FeatureSearch(1, formulas=["a - minutes", "b * a"]).fit(*mixed)
    assert list(map(str, search.formulas_[:2])) == ["a - minutes", "b * a"]
    assert set(search.formulas_[2].columns) == {"plan", "minutes"}
    assert abs(search.gains_[0]) < 0.01 < 0.1 < search.gains_[1]


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("a * c", "'c' is not a column"),
        ("a * plan", "is a category column"),
        ('plan == "Home"', "as 'home'"),
    ],
)
def test_a_formula_of_your_own_is_checked(mixed, formula, message):
    with pytest.raises(ValueError, match=message):
        FeatureSearch(formulas=[formula]).fit(*mixed)


def test_a_cap_on_length(search, mixed):
    assert max(formula.size for formula in search.formulas_) > 3
    assert {formula.size for formula in FeatureSearch(max_length=3).fit(*mixed).formulas_} == {3}


def test_safe_names(mixed):
    X = mixed[0].rename(columns={"a": "Torque [Nm]"})
    texts = [
        "`Torque [Nm]` * b",
        'plan in ("home", "work") and b < 0.5',
        "b * (b - 1)",
        "b * b - 1",
    ]
    search = FeatureSearch(0, formulas=texts, safe_names=True).fit(X, mixed[1])
    assert list(search.get_feature_names_out()) == [
        "Torque_Nm_times_b",
        "plan_in_home_work_and_b_below_0_5",
        "b_times_b_minus_1",
        "b_times_b_minus_1_1",
    ]
