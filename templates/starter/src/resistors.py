"""Will this resistor burn out? The trials in data/resistors.csv are simulated."""

import pandas as pd
from matplotlib.figure import Figure
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

from featurelift.lessons import (
    Exercise,
    Locale,
    Results,
    accuracy,
    canvas,
    claim,
    exercise,
    experiment,
    figure,
    listing,
)


@experiment
def run() -> dict:
    with listing("raw"):
        table = pd.read_csv("data/resistors.csv")
        X_train, X_test, y_train, y_test = train_test_split(
            table[["volts", "milliamps"]], table["burned"], test_size=0.3, random_state=0
        )
        raw = LogisticRegression().fit(X_train, y_train)
        print(f"{raw.score(X_test, y_test):.3f}")

    with listing("power"):
        power = (table["volts"] * table["milliamps"]).to_frame("milliwatts")
        P_train, P_test = power.loc[X_train.index], power.loc[X_test.index]
        engineered = LogisticRegression().fit(P_train, y_train)
        print(f"{engineered.score(P_test, y_test):.3f}")

    # Templates, figures, claims and exercises see these as r.rows, r.raw and so on.
    return {
        "rows": len(table),
        "raw": accuracy(y_test, raw.predict(X_test)),
        "engineered": accuracy(y_test, engineered.predict(P_test)),
        "limit": -engineered.intercept_[0] / engineered.coef_[0, 0],
        "table": table,
        "split": (X_train, X_test, y_train, y_test),
    }


@claim
def power_wins(r: Results) -> bool:
    return r.engineered.value > r.raw.value


@figure
def trials(r: Results, locale: Locale) -> Figure:
    picture, axes = canvas(
        locale,
        locale.pick(ru="Напряжение, В", en="Voltage, V"),
        locale.pick(ru="Ток, мА", en="Current, mA"),
        size=(4.2, 3.6),
    )
    names = [locale.pick(ru="Выдержал", en="Survived"), locale.pick(ru="Сгорел", en="Burned out")]
    for burned, rows in r.table.groupby("burned"):
        axes.scatter(rows.volts, rows.milliamps, s=10, marker="o^"[burned], label=names[burned])
    picture.legend(loc="outside upper center", ncols=2)
    return picture


@exercise
def guess(r: Results) -> Exercise:
    return Exercise(*r.split, goal=r.engineered.value - 0.01)
