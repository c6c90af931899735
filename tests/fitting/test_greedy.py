"""What the search finds, on tables whose rule is known."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from benchmarks.search_laws import planted
from benchmarks.search_models import split
from featurelift.features import FeatureSearch, make_classifier, make_regressor, parse

DATA = Path(__file__).parents[2] / "data"
RULES = [
    "x1 * x2 > 0",
    "abs(x1) > abs(x2)",
    "x1 * x2 * x3 > 0",
    "abs(x1 - x2) > 0.5",
    "max(x1, x2) > 0.4",
    "(x1 - 0.3)^2 + (x2 + 0.2)^2 < 0.4",
    "x1^2 + x2^2 + x3^2 + x4^2 + x5^2 > 1.6",
    "min((x1 - 0.6)^2 + x2^2, (x1 + 0.5)^2 + (x2 + 0.5)^2, x1^2 + (x2 - 0.7)^2) < 0.1",
    'plan == "intl" and x1 > 0.2',
    '((plan == "intl") != flag) != (tier == "gold")',
]


def table(rows=2500):
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.uniform(-1, 1, (rows, 12)), columns=[f"x{i + 1}" for i in range(12)])
    return X.assign(
        plan=rng.choice(["home", "intl"], rows),
        tier=rng.choice(["gold", "plain"], rows),
        flag=rng.random(rows) < 0.5,
    )


def rings(pairs):
    rng = np.random.default_rng(0)
    outer, angle = rng.random(1500) < 0.5, rng.uniform(0, 2 * np.pi, 1500)
    radius, centre = 2 + outer / 2, 10 * rng.integers(pairs, size=1500)
    X = table(1500).assign(x1=centre + radius * np.cos(angle), x2=centre + radius * np.sin(angle))
    return X, outer


def moved(X):
    numeric = enumerate(X.select_dtypes("number"))
    return X.assign(**{name: (X[name] + 7 * i - 30) * 10.0 ** (i % 5 - 2) for i, name in numeric})


def found(X, y):
    model = make_classifier().fit(X[500:], y[500:])
    return model["columns"]["search"].formulas_, model.score(X[:500], y[:500])


@pytest.mark.parametrize(
    ("rule", "units"),
    [(rule, pd.DataFrame) for rule in RULES]
    + [(rule, moved) for rule in RULES if "abs" not in rule],
)
def test_a_rule_among_noise_takes_one_feature(rule, units):
    X, rule = table(), parse(rule)
    [formula], accuracy = found(units(X), rule.evaluate(X))
    assert set(formula.columns) == set(rule.columns)
    assert accuracy >= 0.985


@pytest.mark.parametrize(
    ("pairs", "answer"), [(1, "x1^2 + x2^2"), (2, "min(x1^2 + x2^2, (x1 - 10)^2 + (x2 - 10)^2)")]
)
def test_rings_read_like_the_human_answer(pairs, answer):
    X, y = rings(pairs)
    assert found(X, y) == ([parse(answer)], 1.0)
    [_], accuracy = found(moved(X), y)
    assert accuracy == 1.0


def test_three_classes_from_a_ratio_of_products():
    X = pd.DataFrame(np.random.default_rng(0).integers(1, 6, (1200, 4)), columns=list("abcd"))
    assert found(X, np.sign(X.a * X.b - X.c * X.d))[1] > 0.99


def test_a_pair_is_found_in_a_wide_table():
    X = np.random.default_rng(0).normal(size=(800, 150))
    search = FeatureSearch().fit(X, X[:, 20] * X[:, 140] > 0)
    assert set(search.formulas_[0].columns) == {"x20", "x140"}


def test_the_limit_keeps_the_most_useful_feature(mixed):
    full, short = (FeatureSearch(limit).fit(*mixed).formulas_ for limit in (10, 1))
    assert len(full) > len(short) == 1
    assert set(full[0].columns) == {"a", "b"} <= set(short[0].columns)


@pytest.mark.parametrize(
    "name",
    ["gravity", "pendulum", "heat", "decay", "distance", "city blocks", "allowance", "daily load"],
)
def test_a_law_comes_back_as_one_short_formula(name):
    X, y, law = planted(name, 2000, seed=7)
    model = make_regressor().fit(X[500:], y[500:])
    [formula] = model["columns"]["search"].formulas_
    assert (set(formula.columns), formula.size <= law.size + 2) == (set(law.columns), True)
    assert model.score(X[:500], y[:500]) > 0.99


def test_like_columns_add_up_with_unit_weights_and_a_round_threshold():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(
        rng.normal(20, [8, 4, 2, 6], (3000, 4)), columns=["day", "evening", "night", "age"]
    )
    X = X.round(1).add_suffix("_cost").assign(plan=rng.choice(["flat", "metered"], 3000))
    rule = parse('day_cost + evening_cost + night_cost > 70 and plan == "metered"')
    y = rng.random(3000) < np.where(rule.evaluate(X), 0.97, 0.05)
    [formula] = FeatureSearch().fit(X, y).formulas_
    assert set(map(str, formula.args)) == set(map(str, rule.args))


@pytest.mark.parametrize("seed", range(4))
def test_an_exact_law_beats_a_shorter_likeness_of_it(seed):
    grid = pd.MultiIndex.from_product([range(1, 6)] * 4, names=["m1", "r1", "m2", "r2"])
    X = grid.to_frame(index=False).sample(500, random_state=seed)
    tilt = np.sign(X.m1 * X.r1 - X.m2 * X.r2)
    [formula] = FeatureSearch().fit(X, tilt.astype(str)).formulas_
    assert abs(np.corrcoef(np.sign(formula.evaluate(X) - 1), tilt)[0, 1]) > 0.999


@pytest.mark.parametrize("seed", range(4))
def test_random_targets_give_no_formula_and_no_curve(seed):
    X, rng = table(600), np.random.default_rng(seed)
    for model in (
        make_classifier().fit(X, rng.integers(0, 2 + seed % 2, 600)),
        make_regressor().fit(X, rng.lognormal(size=600)),
    ):
        assert (model["columns"]["search"].formulas_, model.curves()) == ([], {})


def test_what_holds_only_in_earlier_rows_is_dropped_when_time_is_given():
    X, time = table(), np.arange(2500)
    y = (
        X.x3
        + np.where(time < 2000, 1, -1) * X.x1 * X.x2
        + np.random.default_rng(1).normal(0, 0.3, 2500)
    )
    assert FeatureSearch().fit(X, y).formulas_
    assert not FeatureSearch().fit(X, y, time=time).formulas_


def test_a_random_target_for_each_group_is_not_learned():
    rng, groups = np.random.default_rng(0), np.arange(2400) % 60
    X = pd.DataFrame(rng.normal(size=(60, 5))[groups] + rng.normal(0, 0.01, (2400, 5)))
    y = rng.integers(0, 2, 60)[groups]
    assert make_classifier().fit(X, y).curves()
    assert not make_classifier().fit(X, y, groups=groups).curves()


def test_two_temperatures_in_kelvins_give_their_difference():
    X = table()
    X = X.assign(inlet=300 + 3 * X.x1, outlet=310 + 3 * X.x1 + 2 * X.x2).drop(columns=["x1", "x2"])
    (found,) = FeatureSearch().fit(X, (X.outlet - X.inlet).between(9, 10)).formulas_
    assert "outlet - inlet" in str(found) or "inlet - outlet" in str(found)


@pytest.mark.parametrize("seed", [1, 4])
def test_a_power_law_is_read_off_the_curves_of_a_log_scale(seed):
    X, y, _ = planted("Kepler", 2500, seed)
    A, _, a, _ = split(X, y, True, seed)
    assert FeatureSearch().fit(A, a).formulas_ == [parse("axis^1.5 / sqrt(mass)")]


def test_a_rough_law_is_kept_beside_the_curves_that_would_hide_it():
    X = pd.read_csv(DATA / "concrete.csv")
    y = X.pop("strength")
    first = FeatureSearch().fit(X, y).formulas_[0]
    assert parse("cement + slag") in first.nodes
    assert "age" in first.columns


@pytest.mark.parametrize("seed", [1, 3])
def test_a_level_gets_a_curve_of_its_own_whichever_rows_are_searched(seed):
    table = pd.read_csv(DATA / "bikes.csv")
    X = table.drop(columns=["instant", "dteday", "casual", "registered", "cnt"])
    search = FeatureSearch(2, seed).fit(X[:13_900], table.cnt[:13_900], time=table.dteday[:13_900])
    assert search.formulas_[0] == parse("hr * (workingday == 1)")


def test_a_formula_gets_no_credit_for_the_curves_that_it_took_over():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.uniform(1, 2, (2000, 3)), columns=["mass", "speed", "noise"])
    y = X.mass * X.speed + rng.normal(0, 0.02, 2000)
    search = FeatureSearch().fit(X, y)
    assert search.formulas_[0].columns in [("mass", "speed"), ("speed", "mass")]
    # Two straight lines leave only the product of the deviations.
    assert search.gains_[0] == pytest.approx(X.mass.var() * X.speed.var() / y.var(), abs=0.005)


def test_a_threshold_low_in_a_long_tail_keeps_the_digits_that_matter():
    X = pd.DataFrame(np.random.default_rng(0).lognormal(0, 3.5, (3000, 2)), columns=["a", "b"])
    [formula] = FeatureSearch().fit(X, X.a / X.b > 1.45).formulas_
    assert abs(np.corrcoef(formula.evaluate(X), X.a / X.b > 1.45)[0, 1]) > 0.995


def test_a_threshold_that_many_rows_meet_exactly_is_written_as_at_least():
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"share": rng.uniform(0.5, 1.2, 3000).clip(max=1), "age": rng.random(3000)})
    [formula] = FeatureSearch().fit(X, (X.share >= 1) & (X.age < 0.5)).formulas_
    assert parse("share >= 1") in formula.nodes


def test_straight_lines_on_a_log_scale_need_no_formula():
    for seed in range(10):
        rng = np.random.default_rng(seed)
        X = pd.DataFrame({"visits": rng.poisson(6, 1500), "discount": rng.uniform(0, 30, 1500)})
        y = np.exp(0.25 * X.visits + 0.03 * X.discount) * rng.lognormal(0, 0.4, 1500)
        assert not FeatureSearch().fit(X, y).formulas_


def test_a_column_that_changes_nothing_is_left_out_of_a_rule():
    X = table(1000).assign(age=np.random.default_rng(1).integers(18, 80, 1000))
    y = (X.x1 > 0) ^ (np.random.default_rng(2).random(1000) < 0.1)
    assert {formula.columns for formula in FeatureSearch().fit(X, y).formulas_} <= {("x1",)}
