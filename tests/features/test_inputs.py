"""The estimators read a later table by their Schema."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from featurelift import make_classifier


@pytest.fixture(scope="module")
def fitted():
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"kids": rng.choice(["1", "2", "3+"], 600), "pay": rng.normal(size=600) * 50})
    X["shop"] = pd.Categorical(rng.choice([10, 20, 30], 600))
    model = make_classifier().fit(X, ((X.kids == "1") == (X.pay > 0)) | (X.shop == 20))
    later = X[X.kids != "3+"].round(2)
    return model, later, model.predict_proba(later)


CHANGES = {
    "levels as floats": lambda X: X.astype({"kids": float, "shop": float}),
    "numbers as text": lambda X: X.assign(pay=X.pay.astype(str).str.replace(".", ",")),
    "other order, case and extra columns": lambda X: (
        X.iloc[:, ::-1].assign(note="x").rename(columns=str.upper)
    ),
    "polars": lambda X: pl.from_pandas(X.astype({"shop": int})),
    "arrow": pa.Table.from_pandas,
    "arrow dtypes": lambda X: X.convert_dtypes(dtype_backend="pyarrow"),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_later_table_predicts_the_same(fitted, change):
    model, later, expected = fitted
    np.testing.assert_array_equal(model.predict_proba(change(later)), expected)
    search, module = model["columns"]["search"], {}
    if isinstance(frame := change(later), pd.DataFrame):
        exec(search.to_code(), module)
        features = module["add_features"](frame).iloc[:, frame.shape[1] :]
        assert features.size
        np.testing.assert_array_equal(features, search.transform(later))


@pytest.mark.parametrize(
    "change", [lambda X: X.assign(pay="lots"), lambda X: X.drop(columns="pay")]
)
def test_what_cannot_be_read_names_its_column(fitted, change):
    with pytest.raises(ValueError, match="'pay'"):
        fitted[0].predict(change(fitted[1]))


def test_a_category_of_numbers_is_a_category(fitted):
    assert fitted[0]["columns"]["search"].schema_.columns["shop"].kind == "category"


def test_fitting_on_polars_is_fitting_on_pandas(mixed):
    X, y = mixed[0][:400], mixed[1][:400]
    ours, theirs = (make_classifier(1).fit(T, y).predict_proba(X) for T in (X, pl.from_pandas(X)))
    np.testing.assert_array_equal(ours, theirs)
