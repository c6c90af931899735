"""The automatic search on all three puzzles, given only their raw columns."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import train_test_split

from featurelift import make_classifier
from featurelift.lessons import Accuracy, accuracy, experiment, listing
from featurelift.lessons.tutorial.rings import Rings
from featurelift.lessons.tutorial.two_rings import TwoRings
from featurelift.lessons.tutorial.xor import Xor


@dataclass(frozen=True)
class Search:
    xor: Accuracy
    rings: Accuracy
    two_rings: Accuracy
    formulas: dict[str, list[str]]
    agreement: dict[str, float]  # correlation of the first formula with the hand-made feature
    uses_noise: bool


@experiment("search")
def run(xor: Xor, rings: Rings, two_rings: TwoRings) -> Search:
    df = rings.with_radius
    found = _fit_all(xor.puzzle.table, df, two_rings.puzzle.table)
    puzzles = {"xor": xor.puzzle, "rings": rings.puzzle, "two_rings": two_rings.puzzle}
    by_hand = [xor.moved_points.y, df["sq_r"], two_rings.engineered_values]
    scores, formulas, agreement = {}, {}, {}
    for (name, puzzle), model, answer in zip(puzzles.items(), found, by_hand, strict=True):
        _, X_test, _, y_test = puzzle.split()
        scores[name] = accuracy(y_test, model.predict(X_test))
        formulas[name] = model["columns"]["search"].formulas_
        agreement[name] = _agreement(formulas[name], puzzle.table, answer)
    return Search(
        **scores,
        formulas={name: list(map(str, each)) for name, each in formulas.items()},
        agreement=agreement,
        uses_noise=any("features_3" in f.columns for each in formulas.values() for f in each),
    )


def _fit_all(xor: pd.DataFrame, df: pd.DataFrame, hard: pd.DataFrame) -> list[Any]:
    """The arguments are named as the article's earlier listings name them."""
    with listing("search"):
        found = []
        for table in [xor, df.drop(columns="sq_r"), hard]:
            X_train, X_test, y_train, y_test = train_test_split(
                table.drop(columns="label"), table["label"], test_size=0.2, random_state=42
            )
            model = make_classifier().fit(X_train, y_train)
            print(f"{model.score(X_test, y_test):.3f}", *model["columns"]["search"].formulas_)
            found.append(model)
    return found


def _agreement(formulas: list[Any], table: pd.DataFrame, answer: Any) -> float:
    if not formulas:
        return 0.0
    values = formulas[0].evaluate(table)
    if len(np.unique(values)) == 2:  # the same feature with its threshold built in
        return float(abs(2 * roc_auc_score(values == values.max(), answer) - 1))
    return float(abs(np.corrcoef(values, answer)[0, 1]))
