"""Textbook laws, planted among noise columns."""

import numpy as np
import pandas as pd

from featurelift.features import Formula, parse

NOISE_COLUMNS = 6
NOISE = 0.05  # of the target's standard deviation, which leaves an R² of 0.9975 to be had

# A law, and the range of each of its columns.
LAWS: dict[str, tuple[str, dict[str, tuple[float, float]]]] = {
    "Ohm": ("voltage / resistance", {"voltage": (1, 24), "resistance": (10, 100)}),
    "shaft power": ("0.1047 * torque * rpm", {"torque": (5, 80), "rpm": (600, 3000)}),
    "kinetic energy": ("0.5 * mass * speed^2", {"mass": (1, 50), "speed": (1, 30)}),
    "body mass": ("weight / height^2", {"weight": (45, 120), "height": (1.4, 2.1)}),
    "ideal gas": ("8.314 * n * T / V", {"n": (1, 5), "T": (250, 450), "V": (0.5, 3)}),
    "gravity": ("6.67 * m1 * m2 / r^2", {"m1": (1, 10), "m2": (1, 10), "r": (1, 4)}),
    "Reynolds": (
        "density * speed * length / viscosity",
        {"density": (700, 1300), "speed": (0.5, 5), "length": (0.1, 1), "viscosity": (1, 4)},
    ),
    "pendulum": ("6.283 * sqrt(length / g)", {"length": (0.2, 3), "g": (1.6, 25)}),
    "wave on a string": ("sqrt(tension / density)", {"tension": (20, 200), "density": (1, 9)}),
    "Kepler": ("sqrt(axis^3 / mass)", {"axis": (0.4, 5), "mass": (0.5, 3)}),
    "heat": ("mass * (t_end - t_start)", {"mass": (1, 9), "t_end": (40, 95), "t_start": (5, 35)}),
    "decay": ("amount * exp(-years / 8)", {"amount": (10, 100), "years": (0, 25)}),
    "absorption": (
        "light * exp(-opacity * depth)",
        {"light": (50, 200), "opacity": (0.05, 0.5), "depth": (0, 8)},
    ),
    "distance": (
        "sqrt((x1 - x2)^2 + (y1 - y2)^2)",
        dict.fromkeys(["x1", "x2", "y1", "y2"], (0, 100)),
    ),
    "city blocks": (
        "abs(from_x - to_x) + abs(from_y - to_y)",
        dict.fromkeys(["from_x", "to_x", "from_y", "to_y"], (-20, 20)),
    ),
    "hypotenuse": ("sqrt(east^2 + north^2)", dict.fromkeys(["east", "north"], (-10, 10))),
    "overage": ("15 + rate * max(minutes - 300, 0)", {"rate": (0.05, 0.4), "minutes": (0, 800)}),
    "allowance": (
        "price * max(used - included, 0)",
        {"price": (1, 5), "used": (0, 60), "included": (5, 40)},
    ),
    "daily load": ("peak * sin(6.283 * (hour - 9) / 24)", {"peak": (2, 10), "hour": (0, 24)}),
    "daily demand": (
        "homes * (1 + 0.4 * cos(6.283 * (hour - 19) / 24))",
        {"homes": (100, 900), "hour": (0, 24)},
    ),
}


def planted(name: str, rows: int, seed: int) -> tuple[pd.DataFrame, np.ndarray, Formula]:
    rng, (text, ranges) = np.random.default_rng(seed), LAWS[name]
    X = pd.DataFrame({column: rng.uniform(*ends, rows) for column, ends in ranges.items()})
    for number in range(NOISE_COLUMNS):
        X[f"noise{number}"] = rng.uniform(1, 10, rows) if number % 2 else rng.normal(size=rows)
    y = parse(text).evaluate(X)
    return X[rng.permutation(X.columns)], y + NOISE * y.std() * rng.normal(size=rows), parse(text)
