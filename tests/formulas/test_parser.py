import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from featurelift.features import FormulaError, parse


@settings(derandomize=True, max_examples=300, deadline=None)
@given(data=st.data())
def test_text_round_trips(formulas_over, data):
    names = st.text() | st.sampled_from(["x", "and", "min", "neg", "missing", "x²", "вес"])
    formula = data.draw(formulas_over(names, st.text()))
    assert parse(str(formula)) == formula


@pytest.mark.parametrize(
    "text",
    [
        "(x1 - 10)^2 + (x2 - 10)^2",
        "weight / height^2",
        "max(calls - 3, 0)",
        'plan == "intl" and minutes > 13',
        '(plan != "intl") * `day minutes`',
        "a - (b - c)",
    ],
)
def test_plain_text_is_kept(text):
    assert str(parse(text)) == text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "character 1, found the end"),
        ("x +* y", "character 4"),
        ("2 x", "an operator"),
        ("(x", r"'\)'"),
        ("tan(x)", "known function"),
        ("min(x)", "','"),
        ("abs(x, y)", r"'\)'"),
        ("a < b < c", "two comparisons"),
        ('x + "a"', "character 5"),
        ('2 in ("a")', "only a column"),
        ("x²", "character 1"),
        ("1e999", "smaller number"),
        ("(" * 5000 + "x" + ")" * 5000, "levels deep"),
        ("x + " * 5000 + "x", "levels deep"),
    ],
    ids=lambda value: value[:20],
)
def test_mistakes_are_located(text, message):
    with pytest.raises(FormulaError, match=message):
        parse(text)
