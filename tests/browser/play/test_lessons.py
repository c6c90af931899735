"""The exercises of the lessons on real data, solved as their pages say."""

import json

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import GroupKFold, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from featurelift.paths import languages

pytestmark = pytest.mark.parametrize("language", languages())


def solve(exercise, *lines):
    """Types the answer, of which only the last line may reach the goal."""
    for line in lines:
        expect(exercise["score"]).not_to_contain_class("play-solved")
        exercise.box.press_sequentially(f"{line}\n")
    expect(exercise["score"]).to_contain_class("play-solved")


def test_concrete(exercises, site, language):
    X = pd.read_csv(site / "data/concrete.csv")
    y, mix = X.pop("strength"), X.groupby(list(X.columns[:7])).ngroup()
    train, test = next(GroupKFold(5, shuffle=True, random_state=0).split(X, y, mix))

    def score(X):
        return LinearRegression().fit(X.iloc[train], y[train]).score(X.iloc[test], y[test])

    exercise = exercises(language, f"{language}/concrete.html")("strength")
    assert exercise.r2 == pytest.approx(score(X), abs=1e-6)
    solve(exercise, "log(age)")
    assert exercise.r2 == pytest.approx(score(X.assign(new=np.log(X.age))), abs=1e-6)


def test_bikes(exercises, site, language):
    metrics = json.loads((site / "results.json").read_bytes())["metrics"]
    exercise = exercises(language, f"{language}/bikes.html")("rentals")
    assert exercise.r2 == pytest.approx(metrics["bikes.raw"], abs=1e-5)
    solve(exercise, "category(hr, workingday)", "log(cnt)")
    assert exercise.r2 == pytest.approx(metrics["bikes.engineered"], abs=1e-5)
    exercise.box.fill("sin(2 * pi * hr / 24)\ncos(2 * pi * hr / 24)")
    assert exercise.r2 == pytest.approx(metrics["bikes.circle"], abs=1e-5)


def test_machines(exercises, site, language):
    table = pd.read_csv(site / "data/machines.csv")
    grade, air, process, speed, torque, wear, y = (table[name] for name in table.columns[2:])
    power = torque * speed * np.pi / 30
    laws = [
        (process - air < 8.6) & (speed < 1380),
        (power < 3500) | (power > 9000),
        (wear * torque > 11000) & (grade == "L"),
    ]
    X = np.column_stack([air, process, speed, torque, wear, *laws])
    X_train, X_test, y_train, y_test = train_test_split(
        X, y, test_size=0.2, random_state=0, stratify=y
    )
    model = make_pipeline(StandardScaler(), LogisticRegression(tol=1e-10, alpha=0))
    right = (model.fit(X_train, y_train).predict(X_test) == y_test).sum()

    exercise = exercises(language, f"{language}/machines.html")("failures")
    solve(exercise, *exercise.page.locator(".solution").text_content().strip().splitlines())
    assert exercise.score == (right, len(y_test))
