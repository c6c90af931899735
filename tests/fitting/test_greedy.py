"""What the search finds, on tables whose rule is known."""

import numpy as np
import pandas as pd
import pytest

from featurelift.features import FeatureSearch, make_classifier, parse

RULES = [
    "x1 * x2 > 0",
    "x1 * x2 * x3 > 0",
    "abs(x1 - x2) > 0.5",
    "max(x1, x2) > 0.4",
    "(x1 - 0.3)^2 + (x2 + 0.2)^2 < 0.4",
    "x1^2 + x2^2 + x3^2 + x4^2 + x5^2 > 1.6",
    "min((x1 - 0.5)^2 + (x2 - 0.5)^2, (x1 + 0.5)^2 + (x2 + 0.4)^2) < 0.2",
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


@pytest.mark.parametrize("units", [pd.DataFrame, moved])
@pytest.mark.parametrize("rule", RULES)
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
    assert found(X, np.sign(X.a * X.b - X.c * X.d))[1] == 1.0


def test_a_pair_is_found_in_a_wide_table():
    X = np.random.default_rng(0).normal(size=(800, 150))
    search = FeatureSearch().fit(X, X[:, 20] * X[:, 140] > 0)
    assert set(search.formulas_[0].columns) == {"x20", "x140"}


def test_the_limit_keeps_the_most_useful_feature(mixed):
    full, short = (FeatureSearch(limit).fit(*mixed).formulas_ for limit in (10, 1))
    assert len(full) > len(short) == 1
    assert set(full[0].columns) == {"a", "b"} <= set(short[0].columns)
