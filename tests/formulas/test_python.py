import re
import sys

import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from featurelift.features import FeatureSearch, parse
from featurelift.formulas.python import module_source
from featurelift.tables import Schema
from featurelift.tables.columns import finite, named

TEXT = st.text(max_size=6) | st.sampled_from(
    ['"""', "'); import os #", "a\nb", "\\", "`", "{fill}", "df", "and", "вес", "😀", "x.1"]
)


def add_features(source, frame):
    namespace = {}
    exec(source, namespace)
    return namespace["add_features"](frame)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(
    names=st.lists(TEXT | st.integers(0, 2), min_size=5, max_size=5),
    plans=st.lists(TEXT, min_size=3, max_size=3, unique=True),
)
def test_code_reproduces_transform(mixed, names, plans):
    X = mixed[0].assign(
        plan=mixed[0].plan.map(dict(zip(["home", "intl", "work"], plans, strict=True)))
    )
    X = X.set_axis(names, axis=1)
    search = FeatureSearch(max_features=2).fit(X[:800], mixed[1][:800])
    result = add_features(search.to_code(), X)
    assert list(result.columns[5:]) == list(search.get_feature_names_out()) != []
    np.testing.assert_array_equal(result.iloc[:, 5:], search.transform(X))
    np.testing.assert_array_equal(result.iloc[:, 1], X.iloc[:, 1])


@settings(derandomize=True, max_examples=200, deadline=None)
@given(data=st.data())
def test_code_agrees_with_any_formula(formulas_over, data):
    frame = pd.DataFrame({"x": [2, 0, -1.5, np.nan, 1e300], 7: ["a", "'", None, "1", "a"]})
    strategy = formulas_over(st.sampled_from(list(named(frame))), st.sampled_from(["a", "'"]))
    formula = data.draw(strategy)
    result = add_features(module_source([formula], [0.25], Schema({})), frame)
    np.testing.assert_allclose(result.iloc[:, -1], finite(formula.evaluate(frame), 0.25), 1e-12)


def test_code_needs_only_numpy_and_pandas():
    source = module_source([parse("a * b")], [0.0], Schema({}))
    imported = set(re.findall(r"^ *(?:from|import) (\w+)", source, re.MULTILINE))
    assert imported - sys.stdlib_module_names == {"numpy", "pandas"}


def test_no_features_leave_the_table_as_it_is(mixed):
    pd.testing.assert_frame_equal(
        add_features(module_source([], [], Schema({})), mixed[0]), mixed[0]
    )
