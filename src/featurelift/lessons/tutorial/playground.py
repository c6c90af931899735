"""The playground's points, and what CatBoost and the search make of them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from featurelift import make_classifier
from featurelift.evaluation.boosting import default_catboost
from featurelift.lessons import Accuracy, accuracy, experiment
from featurelift.lessons.tutorial.automatic import Search
from featurelift.lessons.tutorial.data import patterns
from featurelift.lessons.tutorial.puzzle import Puzzle
from featurelift.lessons.tutorial.rings import Rings
from featurelift.lessons.tutorial.two_rings import TwoRings
from featurelift.lessons.tutorial.xor import Xor

MOST_ROWS = 2000
USUAL_ROWS = 600
SHIFTS = ["shift_1", "shift_2"]


@dataclass(frozen=True)
class Reference:
    """The scores to beat, and the only settings for which they hold."""

    noise: float
    rows: int
    catboost: Accuracy
    search: Accuracy
    formulas: list[str]


@dataclass(frozen=True)
class Dataset:
    pool: pd.DataFrame
    most_noise: float
    reference: Reference
    answer: list[str]  # formulas that a person might reason their way to


@dataclass(frozen=True)
class Playground:
    datasets: dict[str, Dataset]


def make_pool(puzzle: Puzzle) -> pd.DataFrame:
    """All the rows, with `test` and a unit noise vector, for the sliders to cut and scale.

    Test rows are spaced evenly, so any first rows hold their share of them.
    """
    parts = [
        puzzle.table.loc[index].assign(test=test).set_axis(np.arange(len(index)) / len(index))
        for test, index in enumerate([puzzle.train, puzzle.test])
    ]
    pool = pd.concat(parts).sort_index(kind="stable").reset_index(drop=True)
    pool[SHIFTS] = np.random.default_rng(0).standard_normal((len(pool), 2)).round(2)
    return pool


def draw(pool: pd.DataFrame, noise: float, rows: int) -> Puzzle:
    """The table that the page shows at these settings."""
    first = pool.head(rows)
    table = first.drop(columns=["test", *SHIFTS])
    table[table.columns[:2]] += noise * first[SHIFTS].to_numpy()
    return Puzzle(table, first.index[first["test"] == 0], first.index[first["test"] == 1])


@experiment(record=False)
def run(xor: Xor, rings: Rings, two_rings: TwoRings, search: Search) -> Playground:
    found = search.formulas
    return Playground(
        {
            "xor": _reuse(xor.puzzle, _boost(xor.puzzle), search.xor, found["xor"]),
            "rings": _reuse(rings.puzzle, rings.catboost, search.rings, found["rings"]),
            "two_rings": _reuse(
                two_rings.puzzle, two_rings.catboost, search.two_rings, found["two_rings"]
            ),
            "moons": _study(patterns.moons, 0.1, 0.5, ["x2", "sin(3 * x1)"]),
            "spiral": _study(patterns.spiral, 0.4, 2, ["cos(sqrt(x1^2 + x2^2) - atan2(x2, x1))"]),
            "chequerboard": _study(patterns.chequerboard, 0, 0.5, ["sin(pi * x1) * sin(pi * x2)"]),
        }
    )


def _reuse(puzzle: Puzzle, catboost: Accuracy, search: Accuracy, found: list[str]) -> Dataset:
    """One of the article's puzzles, with the scores that the article computed."""
    reference = Reference(0, len(puzzle.table), catboost, search, found)
    return Dataset(make_pool(puzzle), 0.5, reference, answer=[])


def _study(
    shape: Callable[[int, np.random.Generator], pd.DataFrame],
    noise: float,
    most_noise: float,
    answer: list[str],
) -> Dataset:
    table = shape(MOST_ROWS, np.random.default_rng(1))
    cut = MOST_ROWS * 4 // 5
    pool = make_pool(Puzzle(table, table.index[:cut], table.index[cut:]))
    puzzle = draw(pool, noise, USUAL_ROWS)
    X_train, X_test, y_train, y_test = puzzle.split()
    searched = make_classifier().fit(X_train, y_train)
    reference = Reference(
        noise=noise,
        rows=USUAL_ROWS,
        catboost=_boost(puzzle),
        search=accuracy(y_test, searched.predict(X_test)),
        formulas=list(map(str, searched["columns"]["search"].formulas_)),
    )
    return Dataset(pool, most_noise, reference, answer)


def _boost(puzzle: Puzzle) -> Accuracy:
    X_train, X_test, y_train, y_test = puzzle.split()
    return accuracy(y_test, default_catboost(thread_count=1).fit(X_train, y_train).predict(X_test))
