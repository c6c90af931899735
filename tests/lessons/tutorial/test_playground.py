import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import train_test_split

from featurelift.lessons.tutorial.data.geometry import make_rings
from featurelift.lessons.tutorial.playground import draw, make_pool
from featurelift.lessons.tutorial.puzzle import Puzzle


@pytest.fixture
def puzzle():
    table = make_rings([0], {"A": 2, "B": 2.5}, seed=0)
    return Puzzle(table, *train_test_split(table.index, test_size=0.2, random_state=0))


def test_the_whole_pool_without_noise_is_the_puzzle(puzzle):
    drawn = draw(make_pool(puzzle), 0, len(puzzle.table))
    for ours, theirs in zip(drawn.split(), puzzle.split(), strict=True):
        np.testing.assert_array_equal(ours, theirs)


@pytest.mark.parametrize("rows", [50, 51, 333, 1000])
def test_any_size_holds_back_a_fifth(puzzle, rows):
    assert len(draw(make_pool(puzzle), 0, rows).test) == pytest.approx(rows / 5, abs=1)


def test_noise_moves_only_the_plane_by_its_standard_deviation(puzzle):
    pool = make_pool(puzzle)
    clean, noisy = (draw(pool, noise, 1000).table for noise in (0, 0.3))
    np.testing.assert_allclose((noisy.iloc[:, :2] - clean.iloc[:, :2]).std(), 0.3, rtol=0.1)
    pd.testing.assert_frame_equal(noisy.iloc[:, 2:], clean.iloc[:, 2:])
