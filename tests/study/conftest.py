import numpy as np
import pandas as pd
import pytest

from featurelift.evaluation import boosting
from featurelift.study.plan import make_plan
from featurelift.tables import clean_frame


@pytest.fixture(scope="session")
def xor():
    """Makes a table whose class is the sign of a * b."""

    def make(rows=200, seed=0):
        frame = pd.DataFrame(np.random.default_rng(seed).normal(size=(rows, 2)), columns=["a", "b"])
        return frame.assign(y=np.where(frame.a * frame.b > 0, "yes", "no"))

    return make


@pytest.fixture
def plan():
    return lambda frame, **options: make_plan(clean_frame(frame, as_text=["y"]), "y", **options)


@pytest.fixture(autouse=True)
def few_trees(monkeypatch):
    """Every table counts as large for CatBoost, which keeps the tests quick."""
    monkeypatch.setattr(boosting, "_WORK", 1)
