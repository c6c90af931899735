"""The warm-up: classes by quadrant, six models on them, and the product that untangles them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from featurelift.evaluation.plane import Points, Regions
from featurelift.lessons import Accuracy, accuracy, experiment, list_functions, listing
from featurelift.lessons.tutorial.puzzle import Puzzle, plane_regions


@dataclass(frozen=True)
class Xor:
    seed: int
    rows: int
    models: dict[str, Accuracy]
    raw: Accuracy
    replaced: Accuracy
    product: Accuracy
    boundary_drift: float  # across the plot, as a share of the product's range
    puzzle: Puzzle
    points: Points
    model_regions: dict[str, Regions]
    moved_points: Points
    moved_regions: Regions


def make_xor(rows: int, seed: int) -> pd.DataFrame:
    coordinates = np.random.default_rng(seed).uniform(-1, 1, size=(rows, 2))
    table = pd.DataFrame(coordinates, columns=["x1", "x2"])
    table["label"] = np.where((table["x1"] > 0) == (table["x2"] > 0), "A", "B")
    return table


def classifiers() -> dict[str, Any]:
    return {
        "neighbours": KNeighborsClassifier(),
        "svm": SVC(),
        "bayes": GaussianNB(),
        "tree": DecisionTreeClassifier(random_state=0),
        "forest": RandomForestClassifier(random_state=0),
        "logistic": LogisticRegression(alpha=0),
    }


@experiment
def run() -> Xor:
    list_functions("make_xor", make_xor)
    list_functions("classifiers", classifiers)
    with listing("xor_data"):
        rows, seed = 300, 48
        xor = make_xor(rows, seed)
        X_train, X_test, y_train, y_test = train_test_split(
            xor[["x1", "x2"]], xor["label"], test_size=0.2, random_state=42
        )

    with listing("xor_models"):
        models = classifiers()
        for name, model in models.items():
            model.fit(X_train, y_train)
            print(f"{name:<10} {model.score(X_test, y_test):.3f}")

    with listing("xor_product"):
        X_train["product"] = X_train["x1"] * X_train["x2"]
        X_test["product"] = X_test["x1"] * X_test["x2"]
        replaced = LogisticRegression(alpha=0).fit(X_train[["x1", "product"]], y_train)
        print(replaced.score(X_test[["x1", "product"]], y_test))

    with listing("xor_product_alone"):
        alone = LogisticRegression(alpha=0).fit(X_train[["product"]], y_train)
        print(alone.score(X_test[["product"]], y_test))

    puzzle = Puzzle(xor, X_train.index, X_test.index)
    points = puzzle.points(xor["x1"], xor["x2"])
    moved = puzzle.points(xor["x1"], xor["x1"] * xor["x2"])
    scores = {name: accuracy(y_test, m.predict(X_test[["x1", "x2"]])) for name, m in models.items()}
    slope = replaced.coef_[0, 0] / replaced.coef_[0, 1]
    return Xor(
        seed=seed,
        rows=rows,
        models=scores,
        raw=scores["logistic"],
        replaced=accuracy(y_test, replaced.predict(X_test[["x1", "product"]])),
        product=accuracy(y_test, alone.predict(X_test[["product"]])),
        boundary_drift=float(abs(slope) * np.ptp(moved.x) / np.ptp(moved.y)),
        puzzle=puzzle,
        points=points,
        model_regions={name: plane_regions(model, points) for name, model in models.items()},
        moved_points=moved,
        moved_regions=plane_regions(replaced, moved),
    )
