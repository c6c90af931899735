"""What version 0.1.0 stored still loads, and predicts the same."""

import json
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone

from featurelift.features import migrated

STORED = Path(__file__).with_name("stored")


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
@pytest.mark.parametrize("name", ["search", "encoder", "classifier"])
def test_a_pickle_of_the_first_release(name):
    rows = pd.read_csv(STORED / "rows.csv")
    model = pickle.loads((STORED / f"{name}-0.1.0.pickle").read_bytes())
    expected = json.loads((STORED / "outputs.json").read_bytes())[name]
    for loaded in (model, pickle.loads(pickle.dumps(model))):
        method = loaded.predict_proba if name == "classifier" else loaded.transform
        np.testing.assert_allclose(method(rows), expected, rtol=1e-12)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
def test_a_migrated_pipeline_predicts_the_same_and_can_be_refitted():
    rows = pd.read_csv(STORED / "rows.csv")
    model = pickle.loads((STORED / "classifier-0.1.0.pickle").read_bytes())
    model[-1].C = 4.0
    before, labels = model.predict_proba(rows), model.predict(rows)
    assert "LogisticRegression(alpha=0.25" in repr(migrated(migrated(model))[-1])
    np.testing.assert_array_equal(model.predict_proba(rows), before)
    for each in (clone(model), model):
        assert each.fit(rows, labels).score(rows, labels) > 0.8
