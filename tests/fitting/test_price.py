import pytest

from featurelift.features import parse
from featurelift.fitting.price import is_readable


@pytest.mark.parametrize(
    ("text", "readable"),
    [
        ("a * b / (c * d)", True),
        ("a * b * c * d * e", False),
        ("a^2 + b^2 + c^2 + d^2 + (e - 1)^2 > 3", True),
        ("exp(-(a^2 + b^2 + c^2 + d^2 + e^2))", False),
        ("min(a^2 + b^2, (a - 1)^2 + (b - 1)^2)", True),
        ("max(abs(a - b) - 1, 0)", False),
        ("a * (b > 0) > 1", False),
    ],
)
def test_one_idea_in_few_columns(text, readable):
    assert is_readable(parse(text)) == readable
