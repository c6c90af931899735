import numpy as np
import pandas as pd
import pytest

from featurelift.features import parse
from featurelift.fitting.price import Prices, count_constants
from featurelift.fitting.sample import Sample

FRAME = pd.DataFrame(np.random.default_rng(0).normal(size=(99, 6)), columns=list("abcdef"))
PRICES = Prices(Sample.of(FRAME.assign(salary=FRAME.a * 1e4)), None)


@pytest.mark.parametrize(
    "text",
    ["a * b / c^2", "a + b + c + d + e > 7 and f < 1", "(a - b)^2 + (c - d)^2", "a * exp(-b)"],
)
def test_readable(text):
    assert PRICES.allows(parse(text))


@pytest.mark.parametrize(
    "text",
    [
        "log(a)",
        "a * b + c",
        "a + salary",
        "a * b * c * d * e",
        "exp(abs(a)) * b",
        "(a - 1) * (b - 2) * (c - 3) > 4",
    ],
)
def test_unreadable(text):
    assert not PRICES.allows(parse(text))


def test_exponents_and_zeros_are_no_constants():
    assert count_constants(parse("max(a - 3, 0)^2 * (b > -1)")) == 2


def test_of_two_formulas_that_gain_as_much_the_plainer_is_worth_more():
    worths = [PRICES.worth(parse(text), 100) for text in ("a * b", "a * b^4", "a * b^4 * c")]
    assert worths == sorted(worths, reverse=True)


def test_no_root_of_a_sum_that_a_new_row_may_make_negative():
    frame = pd.DataFrame({"a": FRAME.a.abs(), "b": FRAME.b.abs(), "c": 0.1 - FRAME.a.abs()})
    prices = Prices(Sample.of(frame.add_prefix("flow_")), None)
    assert prices.allows(parse("sqrt(flow_a + flow_b)"))
    assert prices.allows(parse("flow_a + flow_c"))
    assert not prices.allows(parse("sqrt(flow_a + flow_c)"))
