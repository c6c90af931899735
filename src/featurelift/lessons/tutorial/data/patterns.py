"""The playground's own shapes, free of noise: coordinates `x1`, `x2` and a `label`."""

import numpy as np
import pandas as pd


def moons(rows: int, rng: np.random.Generator) -> pd.DataFrame:
    """Two half circles, each with a tip in the other's hollow."""
    lower, angle = np.arange(rows) % 2 == 1, rng.uniform(0, np.pi, rows)
    side = np.where(lower, -1, 1)
    return _table(side * (np.cos(angle) - 0.5), side * (np.sin(angle) - 0.25), lower)


def spiral(rows: int, rng: np.random.Generator) -> pd.DataFrame:
    """Two arms of a turn and a half, on which the radius equals the angle."""
    second = np.arange(rows) % 2 == 1
    # The square root spreads the points evenly along an arm.
    angle = np.sqrt(rng.uniform(1, (3 * np.pi) ** 2, rows))
    radius = np.where(second, -angle, angle)
    return _table(radius * np.cos(angle), radius * np.sin(angle), second)


def chequerboard(rows: int, rng: np.random.Generator) -> pd.DataFrame:
    """Four by four unit squares."""
    x1, x2 = rng.uniform(-2, 2, (2, rows))
    return _table(x1, x2, (np.floor(x1) + np.floor(x2)) % 2 == 1)


def _table(x1: np.ndarray, x2: np.ndarray, is_b: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame({"x1": x1, "x2": x2, "label": np.where(is_b, "B", "A")}).round(3)
