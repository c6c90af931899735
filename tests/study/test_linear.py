import numpy as np
import pandas as pd

from featurelift.study.linear import Encoder

RNG = np.random.default_rng(0)
X = pd.DataFrame(
    {
        "year": RNG.integers(2020, 2025, 3000),
        "plan": RNG.choice(list("abcdefgh"), 3000),
        "town": [f"t{row % 300}" for row in range(3000)],
    }
)


def test_a_large_category_keeps_the_matrix_sparse_and_its_numbers_near_zero():
    matrix = Encoder().fit_transform(X)
    assert matrix.shape == (3000, 1 + 8 + 300 + 1)
    assert matrix.nnz <= 3 * len(X)
    assert abs(matrix).max() < 4


def test_a_missing_level_has_a_flag_and_a_new_one_has_none():
    encoder = Encoder()
    encoder.fit_transform(X[["town"]])
    flags = encoder.transform(pd.DataFrame({"town": ["t0", None, "new"]})).toarray()
    assert [np.flatnonzero(row).tolist() for row in flags] == [[0], [300], []]
