"""Failures of a simulated milling machine, predicted from its readings."""

from typing import Any

import numpy as np
import pandas as pd
from catboost import CatBoostClassifier
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, precision_score, recall_score
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from featurelift import make_classifier
from featurelift.lessons import Exercise, Results, accuracy, exercise, experiment, listing

GOAL = 0.99


@experiment("machines")
def run() -> dict[str, Any]:
    with listing("load"):
        table = pd.read_csv("data/machines.csv").drop(columns=["UDI", "Product ID"])
        table.columns = "type air_temp process_temp speed torque wear failure".split()
        X, y = table.drop(columns="failure"), table["failure"]

    with listing("split"):
        train, test = train_test_split(X.index, test_size=0.2, random_state=0, stratify=y)

        def examine(model: Any, features: pd.DataFrame) -> Any:
            model.fit(features.loc[train], y[train])
            alarms = model.predict(features.loc[test])
            print(f"accuracy  {accuracy_score(y[test], alarms):.4f}")
            print(f"recall    {recall_score(y[test], alarms):.4f}")
            if alarms.any():
                print(f"precision {precision_score(y[test], alarms):.4f}")
            return alarms

    with listing("baseline"):
        readings = X.drop(columns="type")
        logistic = make_pipeline(StandardScaler(), LogisticRegression())
        raw = examine(logistic, readings)

    with listing("silent"):
        silent = examine(DummyClassifier(), readings)

    with listing("laws"):
        power = X["torque"] * X["speed"] * 2 * np.pi / 60
        endurance = X["type"].map({"L": 11_000, "M": 12_000, "H": 13_000})
        with_laws = readings.assign(
            heat=(X["process_temp"] - X["air_temp"] < 8.6) & (X["speed"] < 1380),
            power=(power < 3500) | (power > 9000),
            strain=X["wear"] * X["torque"] > endurance,
        )
        engineered = examine(logistic, with_laws)

    with listing("catboost"):
        booster = CatBoostClassifier(
            cat_features=["type"],
            one_hot_max_size=3,
            verbose=False,
            thread_count=1,
            allow_writing_files=False,
        )
        boosted = examine(booster, X)

    with listing("search"):
        model = make_classifier()
        searched = examine(model, X)
        print(*model["columns"]["search"].formulas_, sep="\n")

    alarms = {
        "silent": silent,
        "raw": raw,
        "engineered": engineered,
        "catboost": boosted,
        "search": searched,
    }
    failed = y[test].to_numpy() == 1
    missed = table.loc[test[failed & (engineered == 0)]]
    worn = X["wear"].between(200, 240)
    return {
        **{name: accuracy(failed, each) for name, each in alarms.items()},
        "caught": {name: accuracy(failed[failed], each[failed]) for name, each in alarms.items()},
        "justified": {
            name: accuracy(failed[each == 1], each[each == 1])
            for name, each in alarms.items()
            if each.any()
        },
        "rows": len(table),
        "failures": y.sum(),
        "missed": len(missed),
        "missed_worn": worn[missed.index].sum(),
        "worn_that_fail": y[worn & ~_any_law(with_laws)].mean(),
        "formula_columns": [sorted(f.columns) for f in model["columns"]["search"].formulas_],
        "goal": GOAL,
        "table": table,
        "first_failure": table.loc[: y.idxmax()].tail(3),
        "laws": with_laws[["heat", "power", "strain"]],
        "train": train,
        "test": test,
    }


def _any_law(features: pd.DataFrame) -> pd.Series:
    return features[["heat", "power", "strain"]].any(axis=1)


@exercise
def failures(r: Results) -> Exercise:
    X, y = r.table.drop(columns="failure"), r.table["failure"]
    return Exercise(
        X.loc[r.train],
        X.loc[r.test],
        y[r.train],
        y[r.test],
        goal=GOAL,
        axes=["speed", "torque"],
        keep_raw=True,
    )
