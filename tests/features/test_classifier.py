import numpy as np
import pandas as pd
import pytest
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from featurelift.features import make_classifier, make_encoder


def test_no_features_is_the_textbook_model(mixed):
    X, y = mixed
    textbook = make_pipeline(
        SimpleImputer(strategy="median"), StandardScaler(), LogisticRegression(max_iter=2000)
    )
    dummies = pd.get_dummies(X, dummy_na=True).astype(float)
    expected = textbook.fit(dummies, y).predict_proba(dummies)
    np.testing.assert_allclose(make_classifier(0).fit(X, y).predict_proba(X), expected, atol=1e-6)


def test_encoder_names_its_columns(mixed):
    encoder = make_encoder().fit(mixed[0])
    names = encoder.get_feature_names_out()
    assert {"a", "flag", 'plan == "intl"', "missing(plan)"} < set(names)
    assert encoder.transform(mixed[0]).shape[1] == len(names)


def test_groups_reach_the_search(mixed):
    with pytest.raises(ValueError, match="inconsistent numbers"):
        make_classifier().fit(*mixed, columns__groups=[1, 2])


AWKWARD = {
    "thousands of categories": lambda X: X.assign(code=X.index.astype(str)),
    "huge outlier": lambda X: X.assign(b=X.b.mask(X.index == 5, 1e300)),
    "infinities": lambda X: X.assign(b=X.b.mask(X.index < 5, np.inf)),
    "tiny and vast units": lambda X: X.assign(a=X.a * 1e-30, b=X.b * 1e30),
    "units whose squares vanish": lambda X: X.assign(minutes=X.minutes * 1e-200),
    "empty and constant columns": lambda X: X.assign(gap=np.nan, none=None, same=1, word="w"),
    "repeated names": lambda X: X.set_axis(["a", "a", "b", "b", "a"], axis=1),
    "names that are no strings": lambda X: X.set_axis([0, 1.5, ("a", 1), "b", None], axis=1),
    "nullable types": lambda X: X.convert_dtypes(),
    "category types": lambda X: X.astype({"plan": "category", "flag": "category"}),
    "object array": lambda X: X.to_numpy(),
    "lists": lambda X: X.to_numpy().tolist(),
}


@pytest.mark.parametrize("change", AWKWARD.values(), ids=AWKWARD)
def test_awkward_tables_are_still_lifted(mixed, change):
    X, y = change(mixed[0]), mixed[1]
    assert make_classifier(3).fit(X[:900], y[:900]).score(X[900:], y[900:]) > 0.78


@pytest.mark.parametrize(
    "columns", [["a"], ["plan"], ["flag"], ["plan", "flag"], ["gap"], ["word"], ["text gap"]]
)
@pytest.mark.parametrize("rows", [4, 30, 300])
def test_meagre_tables(mixed, columns, rows):
    X = mixed[0].assign(gap=np.nan, word="w", **{"text gap": pd.Series(dtype="string")})
    X, y = X[columns][:rows], np.arange(rows) % 2
    assert make_classifier().fit(X, y).predict(X).shape == (rows,)


@pytest.mark.parametrize("classes", [1, 20])
def test_rare_classes(mixed, classes):
    X, y = mixed[0][:500], mixed[1][:500].astype(int)
    y[: 2 * classes] = 2 + np.arange(2 * classes) // 2
    assert make_classifier(2).fit(X, y).score(X, y) > 0.7
