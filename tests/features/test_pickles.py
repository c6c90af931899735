"""What version 0.1.0 stored still loads, and predicts the same."""

import json
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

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
