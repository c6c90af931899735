import numpy as np
import pandas as pd
import pytest

from featurelift.features import make_regressor
from featurelift.tables.strays import stray_rows

RNG = np.random.default_rng(0)
X = pd.DataFrame({"size": RNG.uniform(10, 50, 400), "town": RNG.choice(["a", "b"], 400)})
Y = X["size"].to_numpy() + RNG.normal(size=400)


@pytest.mark.parametrize("slips", [{5: 300}, {5: -999}, {5: 99999, 9: 99999}, {5: 1e9, 9: 400}])
def test_slips_change_nothing_but_are_named(slips):
    y = Y.copy()
    y[list(slips)] = list(slips.values())
    with pytest.warns(UserWarning, match=r"positions \[5") as warned:
        model = make_regressor().fit(X, y)
    assert len(warned) == 1
    clean = make_regressor().fit(X.drop(list(slips)), np.delete(Y, list(slips)))
    np.testing.assert_allclose(model.predict(X), clean.predict(X), rtol=1e-3)


@pytest.mark.parametrize("code", [999, 99999, -999])
def test_many_rows_with_a_code_for_unknown_change_nothing(code):
    with pytest.warns(UserWarning, match=r"positions \[0, 1, .*9\] and 20 more"):
        model = make_regressor().fit(X, np.where(X.index < 30, code, Y))
    clean = make_regressor().fit(X[30:], Y[30:])
    np.testing.assert_allclose(model.predict(X), clean.predict(X), rtol=1e-2)


def test_nines_stay_if_they_are_common_near_the_rest_or_a_level_of_their_own():
    assert not stray_rows(np.where(X.index < 120, 999, Y), X).any()
    assert not stray_rows(np.where(X.index < 30, 999, 15 * Y), X).any()
    plans = X.assign(town=X["town"].mask(X.index < 30, "c"))
    assert not stray_rows(np.where(X.index < 30, 999, Y), plans).any()


def test_nines_among_the_rest_do_not_make_room_for_more_strays():
    y = np.where(X.index >= 390, 999, 30 * Y) + 1e5 * (X.index < 6)
    assert not stray_rows(y, X).any()


def test_a_giant_that_a_column_accounts_for_stays():
    giant = np.where(X.index == 5, 30, 1)
    assert stray_rows(Y * giant, X).sum() == 1
    assert not stray_rows(Y * giant, X.assign(size=X["size"] * giant)).any()


def test_a_slip_in_a_level_of_its_own_is_still_a_slip():
    towns, y = X.assign(town=X["town"].mask(X.index == 5, "c")), Y + 1e5 * (X.index == 5)
    with pytest.warns(UserWarning, match=r"positions \[5\]"):
        model = make_regressor().fit(towns, y)
    assert np.abs(model.predict(towns) - X["size"]).max() < 1


@pytest.mark.parametrize("encoded", [lambda frame: frame, pd.get_dummies])
def test_large_values_that_share_a_level_of_their_own_stay(encoded):
    villas = X.index < 3
    towns = X.assign(town=X["town"].mask(villas, "c"))
    assert stray_rows(Y + 1000 * villas, encoded(X)).sum() == 3
    assert not stray_rows(Y + 1000 * villas, encoded(towns)).any()


def test_a_giant_vouches_for_smaller_ones():
    giant = np.where(X.index == 5, 300, 1)
    y = Y * giant * np.where(X.index == 6, 30, 1)
    assert not stray_rows(y, X.assign(size=X["size"] * giant)).any()


def test_a_small_group_of_large_values_stays():
    assert not stray_rows(Y + 1000 * (X.index < 6), X).any()


@pytest.mark.parametrize("factors", [[100], [100, 1000]])
def test_many_lost_decimal_points_change_nothing(factors):
    with pytest.warns(UserWarning, match=r"positions \[0, 1, .*9\]\."):
        model = make_regressor().fit(X, Y * np.where(X.index < 10, np.resize(factors, 400), 1))
    clean = make_regressor().fit(X[10:], Y[10:])
    np.testing.assert_allclose(model.predict(X), clean.predict(X), rtol=1e-2)


@pytest.mark.parametrize("encoded", [lambda frame: frame, pd.get_dummies])
def test_a_group_that_a_column_foretells_stays_whatever_its_digits(encoded):
    y, ages = Y * np.where(X.index < 10, 100, 1), np.random.default_rng(1).uniform(20, 70, 400)
    assert stray_rows(y, encoded(X.assign(age=ages))).sum() == 10
    assert not stray_rows(y, encoded(X.assign(age=np.sort(ages)))).any()
    assert not stray_rows(y, encoded(X.assign(town=X["town"].mask(X.index < 40, "c")))).any()


def test_a_slip_far_beyond_a_long_tail_is_one():
    prices = np.random.default_rng(0).lognormal(0, 0.8, 4000)
    assert np.abs(prices - np.median(prices)).max() > 8 * prices.std()
    prices[5] *= 1000
    assert np.flatnonzero(stray_rows(prices, pd.DataFrame(index=range(4000)))) == [5]


@pytest.mark.parametrize(
    "draw",
    [
        lambda rng: rng.lognormal(0, 2, 400),
        lambda rng: rng.pareto(1.2, 400),
        lambda rng: rng.lognormal(0, 1.5, 400) * (rng.random(400) < 0.03),
    ],
)
def test_the_largest_values_of_a_long_tail_nearly_always_stay(draw):
    assert sum(stray_rows(draw(np.random.default_rng(seed)), X).any() for seed in range(200)) <= 10
