import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.metrics import r2_score

from featurelift.features import make_classifier
from featurelift.fitting.rows import Rows

RNG = np.random.default_rng(0)


def rows_of(frame, y, weights=None, groups=None, limit=10**6):
    weights = np.ones(len(y)) if weights is None else weights
    return Rows.of(frame, y, y, weights, groups, limit, np.random.default_rng(0))


def test_copies_count_once_but_rows_that_coincide_by_nature_do_not():
    frame, y = pd.DataFrame(RNG.normal(size=(100, 3))), np.arange(100) % 2
    assert rows_of(pd.concat([frame] * 4), np.tile(y, 4)).weights.sum() == pytest.approx(100)
    assert rows_of(frame > 0, y).weights.sum() == pytest.approx(100)


def test_a_few_conflicting_labels_do_not_make_copies_count():
    frame = pd.concat([pd.DataFrame(RNG.normal(size=(500, 3)))] * 4)
    y = np.tile(np.arange(500) % 2, 4) ^ (np.arange(2000) < 10)
    assert rows_of(frame, y).weights.sum() == pytest.approx(500, rel=0.02)


@pytest.mark.parametrize("columns", ["separate", "nested"])
def test_faint_effects_show_in_a_long_table_of_few_distinct_rows(columns):
    rng = np.random.default_rng(0)
    codes = rng.integers(6, size=(4, 40_000))
    if columns == "nested":
        town = codes[0] * 6 + codes[1]
        codes = np.array([town, town // 3, town // 6, town // 18])
    X = pd.DataFrame(codes.T, columns=list("abcd")).astype(str)
    chance = expit(sum(rng.normal(0, 0.15, 36)[line] for line in codes))
    model = make_classifier().fit(X, rng.random(len(X)) < chance)
    assert r2_score(chance, model.predict_proba(X)[:, 1]) > 0.8


def test_a_table_of_frequencies_is_fitted_as_the_cases_that_it_counts():
    rng = np.random.default_rng(0)
    cases = pd.DataFrame({"a": rng.choice(list("pqr"), 3000), "b": rng.choice(list("stu"), 3000)})
    cases["y"] = rng.random(3000) < 0.3 + 0.2 * (cases.a == "p")
    table = cases.value_counts().reset_index()
    single = make_classifier().fit(cases[["a", "b"]], cases.y).predict_proba(table)
    assert np.ptp(single[:, 1]) > 0.15
    for unit in (1, 1000):
        model = make_classifier().fit(table[["a", "b"]], table.y, unit * table["count"])
        np.testing.assert_allclose(model.predict_proba(table), single, atol=0.01)


def test_the_smallest_table_of_frequencies_gives_its_rates():
    arms = pd.DataFrame({"arm": list("AABB")})
    model = make_classifier().fit(arms, [0, 1, 0, 1], [4501, 500, 4300, 700])
    assert model.predict_proba(arms)[::2, 1] == pytest.approx([0.1, 0.14], abs=0.003)


def test_a_huge_table_of_frequencies_is_thinned_in_proportion():
    frame, y = pd.DataFrame({"a": np.arange(12) // 2}), np.arange(12) % 2
    rows = rows_of(frame, y, np.where(y, 3e9, 1e9) + np.arange(12), limit=4000)
    assert rows.weights.sum() == pytest.approx(4000)
    assert np.bincount(y[rows.index]) / rows.kept == pytest.approx([10_000, 30_000], rel=0.03)


def test_whole_weights_on_single_cases_are_no_counts():
    rng = np.random.default_rng(0)
    frame, y = pd.DataFrame(rng.integers(8, size=(300, 3))), rng.integers(2, size=300)
    assert rows_of(frame, y, rng.integers(500, 900, 300) * 1.0).weights.sum() < 300


def test_the_scale_of_the_weights_means_nothing():
    frame, y, weights = pd.DataFrame(RNG.normal(size=(99, 3))), np.arange(99) % 2, RNG.random(99)
    small, large = (rows_of(frame, y, weights * factor).weights for factor in (1e-6, 1e9))
    np.testing.assert_allclose(small, large)


def test_a_sample_keeps_a_rare_class():
    y = (np.arange(50_000) < 30) * 1
    rows = rows_of(pd.DataFrame({"x": RNG.random(len(y))}), y, limit=2000)
    assert (len(rows.index), y[rows.index].sum(), rows.kept[1]) == (2000, 30, 1)


def test_the_latest_rows_or_whole_groups_are_held_out():
    frame, groups = pd.DataFrame({"x": RNG.random(500)}), RNG.integers(0, 50, 500)
    rows = rows_of(frame, np.arange(500) % 2, groups=groups)
    held = rows.held_out(None)
    assert 0 < held.mean() < 0.4
    assert set(groups[rows.index[held]]).isdisjoint(groups[rows.index[~held]])
    assert sorted(rows.index[rows.held_out(pd.date_range("2020", periods=500))]) == [
        *range(400, 500)
    ]
    assert not rows_of(frame, np.arange(500) % 2).held_out(None).any()
