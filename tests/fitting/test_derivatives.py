import numpy as np
import pytest

from featurelift.features import parse
from featurelift.fitting.derivatives import Trace
from featurelift.fitting.sample import Sample
from featurelift.formulas.editing import constants, graft, offset, walk, with_values


@pytest.mark.parametrize(
    "text",
    [
        "exp(-((b - 0.3) / 0.7)^2)",
        "log(abs(b - 0.3) + 0.7) * sqrt(minutes^2 + 0.3)",
        "min(b + 0.7 * minutes, 0.3) / (b^2 + 0.7)^0.3",
        "max(0.3 - b, 0) * (b > 0.7 and minutes < 0.3)",
    ],
)
def test_slopes_match_finite_differences(mixed, text):
    sample, formula = Sample.of(*mixed), parse(text)
    for path, node in walk(formula):
        if node.value in (0.3, 0.7):
            formula = graft(formula, path, offset(node.value))
    trace = Trace.of(formula, sample, softness=0.2)
    slopes = trace.slopes()
    for path, constant in constants(formula).items():
        nudged = Trace.of(with_values(formula, {path: constant.value + 1e-7}), sample, 0.2)
        np.testing.assert_allclose(slopes[path], (nudged.values - trace.values) / 1e-7, atol=1e-4)
