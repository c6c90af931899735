"""Generated tables whose class follows a known rule."""

from collections.abc import Callable

import numpy as np
import pandas as pd

Table = tuple[pd.DataFrame, np.ndarray]
Shape = Callable[[np.random.Generator, int], Table]


def _uniform(rng: np.random.Generator, rows: int, width: int) -> pd.DataFrame:
    names = [f"x{index + 1}" for index in range(width)]
    return pd.DataFrame(rng.uniform(-1, 1, (rows, width)), columns=names)


def xor(rng: np.random.Generator, rows: int) -> Table:
    X = _uniform(rng, rows, 2)
    return X, np.asarray(X.x1 * X.x2 > 0)


def turned_xor(rng: np.random.Generator, rows: int) -> Table:
    X = _uniform(rng, rows, 2)
    return X, np.asarray(X.x1.abs() > X.x2.abs())


def rings(rng: np.random.Generator, rows: int) -> Table:
    outer, angle = rng.random(rows) < 0.5, rng.uniform(0, 2 * np.pi, rows)
    radius = np.where(outer, 2.5, 2.0)
    return pd.DataFrame({"x1": radius * np.cos(angle), "x2": radius * np.sin(angle)}), outer


def two_ring_pairs(rng: np.random.Generator, rows: int) -> Table:
    X, outer = rings(rng, rows)
    return X + 10 * rng.integers(2, size=(rows, 1)), outer


def three_way_xor(rng: np.random.Generator, rows: int) -> Table:
    X = _uniform(rng, rows, 3)
    return X, np.asarray(X.x1 * X.x2 * X.x3 > 0)


def parity_of_categories(rng: np.random.Generator, rows: int) -> Table:
    X = _uniform(rng, rows, 3) > 0
    return X.map({True: "on", False: "off"}.get), np.asarray(X.sum(axis=1) % 2 == 1)


def body_mass(rng: np.random.Generator, rows: int) -> Table:
    X = pd.DataFrame({"weight": rng.uniform(45, 120, rows), "height": rng.uniform(1.4, 2.1, rows)})
    return X, np.asarray((X.weight / X.height**2).between(20, 30))


def diagonal_band(rng: np.random.Generator, rows: int) -> Table:
    X = _uniform(rng, rows, 2)
    return X, np.asarray((X.x1 - X.x2).abs() < 0.5)


def three_discs(rng: np.random.Generator, rows: int) -> Table:
    X = _uniform(rng, rows, 2)
    centres = [(-0.5, -0.5), (0.6, -0.3), (0.0, 0.6)]
    return X, np.min([np.hypot(X.x1 - a, X.x2 - b) for a, b in centres], axis=0) < 0.35


def ball_in_six_columns(rng: np.random.Generator, rows: int) -> Table:
    X = _uniform(rng, rows, 6)
    return X, np.asarray((X**2).sum(axis=1) < 2)


def plan_and_minutes(rng: np.random.Generator, rows: int) -> Table:
    X = pd.DataFrame(
        {"plan": rng.choice(["home", "intl", "work"], rows), "minutes": rng.uniform(0, 25, rows)}
    )
    return X, np.asarray((X.plan == "intl") & (X.minutes > 13))


def either_high(rng: np.random.Generator, rows: int) -> Table:
    X = _uniform(rng, rows, 2)
    return X, np.asarray(X.max(axis=1) > 0.4)


PUZZLES: dict[str, Shape] = {
    "XOR": xor,
    "abs(a) > abs(b)": turned_xor,
    "rings": rings,
    "two ring pairs": two_ring_pairs,
}
OTHERS: dict[str, Shape] = {
    "XOR in three columns": three_way_xor,
    "parity of three categories": parity_of_categories,
    "range of weight / height²": body_mass,
    "diagonal band": diagonal_band,
    "three discs": three_discs,
    "ball in six columns": ball_in_six_columns,
    "category and threshold": plan_and_minutes,
    "either column high": either_high,
}


def among_noise(X: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    noise = pd.DataFrame(rng.normal(size=(len(X), 10))).add_prefix("noise")
    return pd.concat([X, noise], axis=1)


def disguised(X: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """Among noise columns, with every number shifted and rescaled."""
    X = among_noise(X, rng)
    for name in X.select_dtypes("number"):
        X[name] = (X[name] + rng.uniform(-50, 50)) * 10 ** rng.uniform(-2, 3)
    return X[rng.permutation(X.columns)]


def random_labels(rng: np.random.Generator) -> Table:
    """Numbers and categories in a table of random size, with labels that owe them nothing."""
    rows, width = rng.choice([100, 300, 1000, 3000]), rng.choice([2, 5, 10, 30])
    X = _uniform(rng, rows, width)
    X["skewed"] = rng.lognormal(size=rows)
    X["colour"] = rng.choice(["red", "green", "blue", "grey"], rows)
    shares = [[0.5, 0.5], [0.9, 0.1], [0.4, 0.3, 0.3]][rng.integers(3)]
    return X, rng.choice(len(shares), rows, p=shares)


def large(rng: np.random.Generator, rows: int, width: int) -> Table:
    """Noisy labels from a line, a product, a ring and a rule, in columns placed at random."""
    X = pd.DataFrame(rng.normal(size=(rows, width))).add_prefix("x")
    a, b, c, d, e, f, g = X.to_numpy().T[rng.choice(width, 7, replace=False)]
    logit = a + 2 * b * c + (d**2 + e**2 - 2) + 3 * ((f > 0.5) & (g < 0)) - 0.5
    return X, np.asarray(logit + rng.logistic(size=rows) > 0)
