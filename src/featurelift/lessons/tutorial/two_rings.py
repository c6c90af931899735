"""Task 3: two pairs of rings, where the distance must be taken from the nearer centre."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer

from featurelift.arrays import Floats
from featurelift.evaluation.boosting import default_catboost
from featurelift.evaluation.plane import Points, Regions
from featurelift.lessons import Accuracy, accuracy, experiment, list_functions, listing
from featurelift.lessons.tutorial.puzzle import Puzzle, plane_regions
from featurelift.lessons.tutorial.tables import Tables


@dataclass(frozen=True)
class TwoRings:
    rows: int
    centres: list[list[float]]  # nearest to the origin first
    pair_gaps: list[float]  # in sq_r, between the classes of each pair; negative if they overlap
    noise_range_ratio: float  # the noise column's range over the widest coordinate's
    raw: Accuracy
    sq_r: Accuracy
    engineered: Accuracy
    noisy_centres: Accuracy
    catboost: Accuracy
    puzzle: Puzzle
    points: Points
    sq_r_values: Floats
    engineered_values: Floats
    engineered_regions: Regions
    catboost_regions: Regions


def nearest_centre_model() -> Pipeline:
    return make_pipeline(
        KMeans(n_clusters=2, n_init=10, random_state=0),
        FunctionTransformer(lambda d: d.min(axis=1, keepdims=True) ** 2),
        LogisticRegression(),
    )


@experiment
def run(tables: Tables) -> TwoRings:
    list_functions("nearest_centre_model", nearest_centre_model)
    with tables.at_hand(), listing("load_hard"):
        hard = pd.read_csv("complex_classification.csv", index_col=0)
        X_train, X_test, y_train, y_test = train_test_split(
            hard.drop(columns="label"), hard["label"], test_size=0.2, random_state=42
        )

    with listing("hard_sq_r"):
        plane = ["features_1", "features_2"]
        sq_r = (hard[plane] ** 2).sum(axis=1).to_frame("sq_r")
        radial = LogisticRegression().fit(sq_r.loc[X_train.index], y_train)
        print(f"{radial.score(sq_r.loc[X_test.index], y_test):.3f}")

    with listing("nearest_centre"):
        nearest = nearest_centre_model().fit(X_train[plane], y_train)
        print(nearest.score(X_test[plane], y_test))

    raw = LogisticRegression(alpha=0).fit(X_train, y_train)
    noisy = nearest_centre_model().fit(X_train, y_train)
    boosting = default_catboost(thread_count=1).fit(X_train, y_train)

    puzzle = Puzzle(hard, X_train.index, X_test.index)
    points = puzzle.points(hard["features_1"], hard["features_2"])
    centres = nearest[0].cluster_centers_
    outwards = np.argsort(np.hypot(*centres.T))
    pair = nearest[0].predict(hard[plane])
    return TwoRings(
        rows=len(hard),
        centres=centres[outwards].tolist(),
        pair_gaps=[_gap(sq_r["sq_r"][pair == i], hard["label"][pair == i]) for i in outwards],
        noise_range_ratio=float(np.ptp(hard["features_3"]) / np.ptp(hard[plane], axis=0).max()),
        raw=accuracy(y_test, raw.predict(X_test)),
        sq_r=accuracy(y_test, radial.predict(sq_r.loc[X_test.index])),
        engineered=accuracy(y_test, nearest.predict(X_test[plane])),
        noisy_centres=accuracy(y_test, noisy.predict(X_test)),
        catboost=accuracy(y_test, boosting.predict(X_test)),
        puzzle=puzzle,
        points=points,
        sq_r_values=sq_r["sq_r"].to_numpy(),
        engineered_values=nearest[:-1].transform(hard[plane]).ravel(),
        engineered_regions=plane_regions(nearest, points),
        catboost_regions=plane_regions(boosting, points, X_train["features_3"].median()),
    )


def _gap(values: pd.Series, labels: pd.Series) -> float:
    by_class = values.groupby(labels)
    return float(by_class.min().max() - by_class.max().min())
