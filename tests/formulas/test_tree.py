import numpy as np
import pandas as pd
import pytest

from featurelift.features import parse

NAN = np.nan
TABLE = pd.DataFrame(
    {
        "x": [2.0, 0.0, -1.0, NAN],
        "plan": ["intl", "home", 'a"b', None],
        "flag": [True, False, None, True],
        "grade": pd.Categorical([1, 2, None, 1]),
        "odd `name`": [1, np.inf, "word", "4"],
    }
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("-x^2", [-4, 0, -1, NAN]),
        ("2^3^2", [512] * 4),
        ("8 / 2 / 2 - 1 - 2^-1", [0.5] * 4),
        ("1 / x", [0.5, NAN, -1, NAN]),
        ("min(1 / x, 5, 7)", [0.5, 5, -1, NAN]),
        ("log(x)", [np.log(2), NAN, NAN, NAN]),
        ("exp(1000 * x)", [NAN, 1, 0, NAN]),
        ("atan2(x, 0)", [np.pi / 2, 0, -np.pi / 2, NAN]),
        ("x >= 0", [1, 1, 0, 0]),
        ("x != 0", [1, 0, 1, 1]),
        ("not x", [0, 1, 0, 1]),
        ("x > 1 or x < 0 and not x", [1, 0, 0, 0]),
        ("(x > 0) + (x > 1)", [2, 0, 0, 0]),
        ('plan == "intl"', [1, 0, 0, 0]),
        ('plan != "intl"', [0, 1, 1, 1]),
        ('plan in ("home", "a""b")', [0, 1, 1, 0]),
        ('grade == "1"', [1, 0, 0, 1]),
        ("missing(plan) + missing(x)", [0, 0, 0, 2]),
        ("flag", [1, 0, NAN, 1]),
        ("`odd ``name```", [1, NAN, NAN, 4]),
    ],
)
def test_values(text, expected):
    np.testing.assert_allclose(parse(text).evaluate(TABLE), expected)


def test_columns_are_listed_once_in_order():
    assert parse('b * a + b + (c == "d")').columns == ("b", "a", "c")


def test_repeated_and_non_string_names():
    table = pd.DataFrame([[1, 20, 300, 4000]], columns=["a", "a", "a.1", 7])
    assert parse("a + `a.2` - `a.1` + `7`").evaluate(table) == [3721]
