import pytest

from featurelift.features import parse
from featurelift.formulas.tidy import tidy


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(x - -3)^2 + ((y - 0) / 1)^2", "(x + 3)^2 + y^2"),
        ("a + -2 * b", "a - 2 * b"),
        ("a + -1 * b", "a - b"),
        ("max(0 - x, 0)", "max(-x, 0)"),
        ('(plan == "intl") * (x > 1)', 'plan == "intl" and x > 1'),
        ("log(a / b) > 0", "a / b > 1"),
    ],
)
def test_idle_steps_go(text, expected):
    assert str(tidy(parse(text))) == expected
