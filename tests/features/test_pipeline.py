"""The readable model as practitioners use it."""

import numpy as np
import pandas as pd
import pytest
from sklearn import config_context
from sklearn.model_selection import GridSearchCV, GroupKFold, cross_validate
from sklearn.utils import estimator_checks

from featurelift import make_classifier, make_regressor, plot_curves
from featurelift.features.curves import CurveClassifier, CurveRegressor

# scikit-learn's own Pipeline fits its steps in place, and is excused from these two.
IN_PLACE = dict.fromkeys(
    ["check_estimators_overwrite_params", "check_dont_overwrite_parameters"], "Pipeline"
)


@estimator_checks.parametrize_with_checks(
    [CurveClassifier(), CurveRegressor(), make_classifier(2), make_regressor(2)],
    expected_failed_checks=lambda model: IN_PLACE if hasattr(model, "steps") else {},
)
def test_scikit_learn_conventions(estimator, check):
    check(estimator)


@pytest.fixture(scope="module")
def homes():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.uniform(0, 10, (3000, 4)), columns=["area", "age", "floor", "noise"])
    X["town"] = rng.choice(["Omsk", "York", "Graz"], 3000)
    gap = rng.random(3000) < 0.1
    y = 3 * X.area + 5 * np.sin(X.age) + 4 * (X.town == "York") + 6 * gap + rng.normal(size=3000)
    X.loc[gap, "floor"] = np.nan
    return X, y, make_regressor().fit(X, y)


def test_curves_are_straight_bent_or_absent_as_the_truth_is(homes):
    curves = homes[2].curves()
    assert list(curves) == ["area", "age", "town", "floor"]
    area, age, town, floor = (curve.effect for curve in curves.values())
    assert len(area[:-1]) == 2
    assert np.diff(area[:2]) / np.diff(area.index[:2]) == pytest.approx(3, abs=0.02)
    assert np.std(age.to_numpy()[:-1] - 5 * np.sin(age.index[:-1])) < 0.2
    assert town["York"] - town["Omsk"] == pytest.approx(4, abs=0.15)
    assert floor.iloc[-1] - floor.iloc[0] == pytest.approx(6, abs=0.2)


def test_far_outside_the_training_range_nothing_is_wild(homes):
    X, y, model = homes
    far = model.predict(X[:2].assign(area=[1e9, -1e9], age=[-1e9, 1e9]))
    assert np.abs(far - y.mean()).max() < 1.5 * np.ptp(y)


def test_a_target_that_multiplies_gets_a_log_scale_and_answers_in_its_units(homes):
    X = homes[0]
    mean = np.exp(np.sin(X.age) + 0.2 * X.area + (X.town == "York"))
    model = make_regressor().fit(X, np.random.default_rng(0).poisson(mean))
    assert model.additive_.link == "log"
    assert np.median(np.abs(model.predict(X) / mean - 1)) < 0.05
    far = X[:50].assign(area=18.0)
    assert model.explain(far)["(ceiling)"].min() < 0
    np.testing.assert_allclose(np.exp(model.explain(far).sum(axis=1)), model.predict(far))


def test_the_ceiling_spares_a_small_group_of_large_targets():
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"a": rng.normal(size=4000), "b": rng.normal(size=4000), "route": "near"})
    X.loc[:5, "route"] = "far"
    mean = np.exp(0.3 * X.a + 0.3 * X.b).mask(X.route == "far", 20)
    X.loc[:5, ["a", "b"]] = 0
    model = make_regressor().fit(X, mean * rng.lognormal(0, 0.05, len(X)))
    assert model.additive_.link == "log"
    np.testing.assert_allclose(model.predict(X[:6]), 20, rtol=0.1)


def test_giants_that_the_model_foresees_are_not_held_down():
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"exposure": rng.lognormal(0, 1.2, 2000), "risk": rng.normal(size=2000)})
    mean = 5 * X.exposure * np.exp(0.7 * X.risk)
    model = make_regressor().set_params(columns__search__max_features=0).fit(X, rng.poisson(mean))
    largest = mean.nlargest(2)
    assert model.additive_.link == "log"
    assert model.predict(X.loc[largest.index]).mean() == pytest.approx(largest.mean(), rel=0.1)


@pytest.mark.parametrize("classes", [0, 2, 3])
def test_the_terms_add_up_to_the_prediction(mixed, classes):
    X, y = mixed[0], mixed[1] * 1 + (classes != 2) * (mixed[0].b > 0.5)
    model = (make_classifier if classes else make_regressor)().fit(X, y)
    later = X[:50].assign(plan=["new", None, "intl", "home", "work"] * 10, b=X.b[:50] * 3)
    terms = model.explain(later)
    totals = terms.T.groupby(level="class").sum().T if classes == 3 else terms.sum(axis=1)
    expected = model.decision_function(later) if classes else model.predict(later)
    np.testing.assert_allclose(
        np.exp(totals) if model.additive_.link == "log" else totals, expected, atol=1e-9
    )


def test_the_picture_has_a_panel_for_each_term(homes):
    from matplotlib import pyplot

    figure = plot_curves(homes[2])
    assert [axes.get_xlabel() for axes in figure.axes if axes.axison] == list(homes[2].curves())
    pyplot.close(figure)


def test_rows_count_by_their_weight(homes):
    X, y, _ = homes
    spoiled = np.arange(len(y)) % 2 == 0
    model = make_regressor().fit(
        X, np.where(spoiled, -y, y), sample_weight=np.where(spoiled, 1e-6, 1)
    )
    assert model.score(X, y) > 0.98


def test_groups_and_weights_are_routed():
    rng, groups = np.random.default_rng(0), np.arange(1200) % 60
    X = rng.normal(size=(60, 4))[groups] + rng.normal(0, 0.01, (1200, 4))
    params = {"groups": groups, "sample_weight": np.ones(1200)}
    with config_context(enable_metadata_routing=True):
        found = cross_validate(
            make_regressor(),
            X,
            rng.normal(size=60)[groups],
            cv=GroupKFold(2),
            params=params,
            return_estimator=True,
        )
    assert [model.curves() for model in found["estimator"]] == [{}, {}]


def test_programs_for_the_first_release_still_run(mixed):
    grid = {"model__C": [1e-4, 1], "columns__search__max_features": [2]}
    model = (
        GridSearchCV(make_classifier(), grid, cv=2, scoring="neg_log_loss")
        .fit(*mixed)
        .best_estimator_
    )
    assert (list(model.named_steps), model["model"].C) == (["columns", "clip", "scale", "model"], 1)
    weights = pd.Series(model["model"].coef_[0], model[:-1].get_feature_names_out())
    assert weights.abs().idxmax() == str(model["columns"]["search"].formulas_[0])


def test_each_maker_refuses_the_other_kind_of_target(mixed):
    with pytest.raises(ValueError, match="make_regressor"):
        make_classifier().fit(mixed[0], mixed[0].b)
    with pytest.raises(ValueError, match="make_classifier"):
        make_regressor().fit(mixed[0], np.where(mixed[1], "yes", "no"))


@pytest.mark.parametrize("seed", range(6))
def test_rounding_for_publishing_keeps_the_slope_of_a_line(seed):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame({"a": rng.normal(size=1000) * rng.uniform(1, 30)})
    model = make_regressor().fit(X, X.a / X.a.std() + 0.3 * rng.normal(size=1000))
    assert np.abs(model.additive_.for_publishing(X).predict(X) - model.predict(X)).max() < 0.01


@pytest.mark.parametrize("seed", range(3))
def test_rounding_for_publishing_spares_steep_curves_that_multiply(seed):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame({"size": rng.choice(rng.uniform(0, 9, 12), 2000), "age": rng.random(2000)})
    y = np.exp(2 * np.sin(7 * X["size"]) + 3 * np.sin(5 * X.age)) * rng.lognormal(0, 0.05, 2000)
    model = make_regressor().fit(X, y)
    moved = model.additive_.for_publishing(X).predict(X) - model.predict(X)
    assert np.sqrt(np.square(moved).mean()) < 0.005 * y.std()
