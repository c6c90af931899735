import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from featurelift.fitting.model import Model
from featurelift.fitting.newton import fit
from featurelift.fitting.sample import Sample


@pytest.mark.parametrize("classes", [2, 4])
def test_the_working_model_is_scikit_learns(mixed, classes):
    X, y = mixed
    y = y + 2 * (X.b > 0).to_numpy() * (classes == 4)
    sample = Sample.of(X, y)
    columns = sample.base[1:].T
    expected = LogisticRegression(tol=1e-8, max_iter=1000).fit(columns, y).predict_proba(columns)
    model = fit(Model.blank(sample), steps=30, tolerance=1e-6)
    np.testing.assert_allclose(model.probabilities.T, expected, atol=2e-3)
