import numpy as np
import pytest

from featurelift.features import parse
from featurelift.lessons.tutorial.data import patterns


@pytest.mark.parametrize(
    ("shape", "is_b"),
    [
        (patterns.moons, "abs((x1 - 0.5)^2 + (x2 - 0.25)^2 - 1) < 0.01 and x2 <= 0.25"),
        (patterns.spiral, "cos(sqrt(x1^2 + x2^2) - atan2(x2, x1)) < 0"),
        (patterns.chequerboard, "sin(3.14159265 * x1) * sin(3.14159265 * x2) < 0"),
    ],
)
def test_the_classes_are_balanced_and_follow_their_geometry(shape, is_b):
    table = shape(1000, np.random.default_rng(0))
    assert table["label"].eq("B").mean() == pytest.approx(0.5, abs=0.05)
    assert (parse(is_b).evaluate(table) == table["label"].eq("B")).mean() > 0.995
