"""The search must not be fooled by noise."""

import numpy as np

from featurelift.features import FeatureSearch

SEEDS = range(20)


def false_finds(make):
    tables = (make(np.random.default_rng(seed)) for seed in SEEDS)
    return sum(bool(FeatureSearch().fit(*table).formulas_) for table in tables)


def test_random_labels():
    assert false_finds(lambda rng: (rng.normal(size=(300, 6)), rng.integers(2, size=300))) <= 1


def test_a_linear_rule_needs_no_feature():
    def linear(rng):
        X = rng.normal(size=(500, 4))
        return X, X[:, 0] - X[:, 1] + rng.logistic(size=500) > 0

    assert false_finds(linear) <= 1


def repeated(rng, jitter):
    groups = np.repeat(np.arange(60), 8)
    X = rng.normal(size=(60, 4))[groups] + jitter * rng.normal(size=(480, 4))
    return X, rng.integers(2, size=60)[groups], groups


def test_copies_of_rows():
    assert false_finds(lambda rng: repeated(rng, jitter=0)[:2]) <= 1


def test_groups_of_similar_rows():
    assert false_finds(lambda rng: repeated(rng, jitter=0.02)) <= 1
    assert FeatureSearch().fit(*repeated(np.random.default_rng(0), jitter=0.02)[:2]).formulas_


def test_a_real_feature_is_found_across_a_few_groups(mixed):
    X, y = mixed
    assert FeatureSearch().fit(X, y, groups=[f"site {row % 3}" for row in X.index]).formulas_
