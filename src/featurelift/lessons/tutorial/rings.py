"""Task 2: two rings. The head-on attempt, the class balance, the radius and CatBoost."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from catboost import CatBoostClassifier
from scipy.stats import mannwhitneyu
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import ShuffleSplit, cross_val_score, train_test_split

from featurelift.evaluation.cost import Cost, Stopwatch, cost
from featurelift.evaluation.metrics import CONFIDENCE
from featurelift.evaluation.plane import Points, Regions, regions
from featurelift.lessons import Accuracy, accuracy, experiment, listing
from featurelift.lessons.tutorial.puzzle import Puzzle, plane_regions
from featurelift.lessons.tutorial.tables import Tables

SPLITS = 200


@dataclass(frozen=True)
class Ring:
    """One class: its size and its distances from the origin."""

    rows: int
    share: float
    radius: float
    nearest: float
    farthest: float


@dataclass(frozen=True)
class Spread:
    """The central range of the head-on accuracy over many random splits."""

    splits: int
    mean: float
    low: float
    high: float


@dataclass(frozen=True)
class Rings:
    rows: int
    head: list[list[float | str]]
    classes: dict[str, Ring]
    noise_p_value: float
    noise_held_at: float
    raw: Accuracy
    raw_spread: Spread
    sq_r: Accuracy
    sq_r_threshold: float
    sq_r_cost: Cost
    catboost: Accuracy
    catboost_cost: Cost
    catboost_trees: int
    puzzle: Puzzle
    with_radius: pd.DataFrame
    points: Points
    sq_r_regions: Regions
    catboost_regions: Regions


@experiment
def run(tables: Tables) -> Rings:
    with tables.at_hand(), listing("load"):
        df = pd.read_csv("simple_classification.csv", index_col=0)

    with listing("baseline"):
        X_train, X_test, y_train, y_test = train_test_split(
            df.drop(columns="label"), df["label"], test_size=0.2, random_state=42
        )
        baseline = LogisticRegression(alpha=0).fit(X_train, y_train)
        print(f"{baseline.score(X_test, y_test):.3f}")

    with listing("balance"):
        shares = df["label"].value_counts(normalize=True)
        print(shares.to_dict())

    puzzle = Puzzle(df.copy(), X_train.index, X_test.index)

    with listing("sq_r"):
        df["sq_r"] = df["features_1"] ** 2 + df["features_2"] ** 2

    with listing("sq_r_model"):
        R_train, R_test = df.loc[X_train.index, ["sq_r"]], df.loc[X_test.index, ["sq_r"]]
        radial = LogisticRegression().fit(R_train, y_train)
        print(radial.score(R_test, y_test))

    with Stopwatch() as boosting_fit, listing("catboost"):
        boosting = CatBoostClassifier(
            verbose=False,
            allow_writing_files=False,
            thread_count=1,
        )
        boosting.fit(X_train, y_train)
        print(boosting.score(X_test, y_test))

    with Stopwatch() as radial_fit:
        clone(radial).fit(R_train, y_train)

    points = puzzle.points(df["features_1"], df["features_2"])
    noise_held_at = float(X_train["features_3"].median())
    noise_by_class = [noise for _, noise in df.groupby("label")["features_3"]]
    return Rings(
        rows=len(df),
        head=puzzle.table.head().reset_index().to_numpy().tolist(),
        classes={
            label: Ring(len(r), shares[label], r.mean(), r.min(), r.max())
            for label, r in np.sqrt(df["sq_r"]).groupby(df["label"])
        },
        noise_p_value=float(mannwhitneyu(*noise_by_class).pvalue),
        noise_held_at=noise_held_at,
        raw=accuracy(y_test, baseline.predict(X_test)),
        raw_spread=_spread_over_splits(baseline, puzzle),
        sq_r=accuracy(y_test, radial.predict(R_test)),
        sq_r_threshold=float(-radial.intercept_[0] / radial.coef_[0, 0]),
        sq_r_cost=cost(radial, radial_fit.seconds, R_test),
        catboost=accuracy(y_test, boosting.predict(X_test)),
        catboost_cost=cost(boosting, boosting_fit.seconds, X_test),
        catboost_trees=boosting.tree_count_,
        puzzle=puzzle,
        with_radius=df,
        points=points,
        sq_r_regions=regions(
            lambda x, y: radial.predict_proba(pd.DataFrame({"sq_r": x**2 + y**2})), points
        ),
        catboost_regions=plane_regions(boosting, points, noise_held_at),
    )


def _spread_over_splits(model: LogisticRegression, puzzle: Puzzle) -> Spread:
    X, y = puzzle.table.drop(columns="label").to_numpy(), puzzle.table["label"].eq("B").to_numpy()
    splits = ShuffleSplit(SPLITS, test_size=len(puzzle.test), random_state=0)
    scores = cross_val_score(model, X, y, cv=splits)
    low, high = np.quantile(scores, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2])
    return Spread(SPLITS, float(scores.mean()), float(low), float(high))
