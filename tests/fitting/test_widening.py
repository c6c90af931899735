"""Tables with more columns than the first fit has room for."""

import numpy as np
import pandas as pd
import pytest

from featurelift.features import make_regressor

ROWS, COLUMNS = 1000, 600


def fitted(effects, time=None):
    """The model without formulas, and its R² beside that of the plain one."""
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(2 * ROWS, COLUMNS))).add_prefix("x")
    y = X @ effects / np.linalg.norm(effects) + rng.normal(0, 0.4, len(X))
    ours, plain = make_regressor().set_params(columns__search__max_features=0), make_regressor(0)
    models = [model.fit(X[:ROWS], y[:ROWS], time=time) for model in (ours, plain)]
    return ours, *(model.score(X[ROWS:], y[ROWS:]) for model in models)


@pytest.mark.parametrize("time", [None, np.arange(ROWS)])
def test_hundreds_of_columns_that_each_hold_a_little_do_as_well_as_in_plain_regression(time):
    _, ours, plain = fitted(np.random.default_rng(1).normal(size=COLUMNS), time)
    assert ours > plain > 0.5


def test_a_few_columns_among_hundreds_bring_no_crowd_with_them():
    model, ours, _ = fitted(np.arange(COLUMNS) < 4)
    assert ours > 0.84
    assert len(model.curves()) < 15
