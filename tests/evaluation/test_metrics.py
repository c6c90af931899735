import numpy as np
import pytest

from featurelift.evaluation.metrics import accuracy
from featurelift.evaluation.plane import Points, regions


def test_accuracy_carries_its_wilson_interval():
    score = accuracy(["A"] * 10, [["A"]] * 8 + [["B"]] * 2)
    assert (score.value, score.correct, score.rows) == (0.8, 8, 10)
    assert (score.low, score.high) == pytest.approx((0.4902, 0.9433), abs=1e-4)


def test_regions_are_indexed_by_y_then_x():
    corners = Points(np.array([0.0, 1]), np.array([10.0, 20]), np.arange(2), np.zeros(2, bool))
    grid = regions(lambda x, y: np.column_stack([x, y]), corners, steps=4)
    assert grid.probability[3, 1].tolist() == [grid.x[1], grid.y[3]]
