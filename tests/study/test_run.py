import dataclasses

import numpy as np
import pandas as pd
import pytest

import featurelift
from featurelift.study import folds
from featurelift.study.conclusion import conclude
from featurelift.study.page import summary
from featurelift.study.run import run_study


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_on_a_small_table_the_formulas_are_not_credited_with_other_folds_scores(xor, plan):
    study = run_study(plan(xor(300)))
    assert study.verdict == "features"
    assert study.scores["raw"]["accuracy"].high < 0.75 < study.scores["engineered"]["accuracy"].low
    assert study.curve[-1] == study.scores["engineered"]["log_loss"]
    assert np.trace(study.checks.confusion) / 300 == study.scores["engineered"]["accuracy"].value
    assert "formulas that each fold found for itself" in summary(study, "en")
    assert "a * b > 0  (in 5 of 5 folds)" in summary(study, "en")


def test_a_gain_that_the_rows_cannot_prove_is_not_denied(xor, plan, rng):
    frame = xor(400)
    study = run_study(
        plan(frame.assign(y=2 * frame.a + 0.4 * frame.b**2 + rng.logistic(size=400) > 0.4))
    )
    words = summary(study, "en")
    assert words.startswith("No proven gain")
    assert f"could hide a gain of up to {conclude(study).hidden_gain:.1%}" in words


def test_a_weak_signal_is_called_that(xor, plan, rng):
    frame = xor(6000)
    study = run_study(plan(frame.assign(y=0.7 * frame.a + rng.logistic(size=6000) > 3)))
    assert (
        study.scores["engineered"]["accuracy"].value == study.scores["majority"]["accuracy"].value
    )
    assert summary(study, "en").startswith("The signal is weak.")


def test_a_drift_is_named_and_the_guess_knows_the_later_rows(xor, plan, rng):
    frame = xor(3000).assign(day=np.arange(3000) // 10)
    y = frame.a + rng.logistic(size=3000) > np.where(frame.day < 240, 0.5, -1.2)
    study = run_study(plan(frame.assign(y=y), time="day"))
    assert study.findings[0].code == "drift"
    assert study.scores["majority"]["accuracy"].value == pytest.approx(y[2400:].mean())
    assert f"{y[:2400].mean():.0%} of the earlier rows and {y[2400:].mean():.0%}" in summary(
        study, "en"
    )


def test_there_is_no_boast_over_a_rival_that_failed(plan, rng):
    frame = pd.DataFrame(rng.normal(size=(2000, 60))).add_prefix("x")
    study = run_study(plan(frame.assign(y=frame.x0 * frame.x1 * frame.x2 > 0)))
    assert study.gains["catboost-engineered"].verdict == "worse"
    assert "no yardstick" in summary(study, "en")
    assert "better than CatBoost" not in summary(study, "en")


def test_terms_are_told_in_the_users_units(plan, rng):
    frame = pd.DataFrame(rng.uniform(0, 10, (3000, 3)), columns=["size", "age", "bmi"])
    frame["smokes"] = rng.choice(["yes", "no"], 3000)
    y = (
        30 * frame["size"]
        - 4 * (frame.age - 5) ** 2
        + 500 * ((frame.smokes == "yes") & (frame.bmi > 7))
    )
    rule, size, age = run_study(plan(frame.assign(y=y + rng.normal(0, 5, 3000)))).drivers
    assert (rule.shape, size.shape, age.shape) == ("rule", "rises", "peak")
    assert rule.second.response - rule.first.response == pytest.approx(500, abs=2)
    assert (size.second.response - size.first.response) / (
        size.second.at - size.first.at
    ) == pytest.approx(30, abs=0.2)
    assert age.second.at == pytest.approx(5, abs=0.4)
    assert [np.nanmin(rule.map.effects), np.nanmax(rule.map.effects)] == pytest.approx(
        [0, 500], abs=2
    )


def test_thresholds_count_the_positive_class(xor, plan, rng):
    frame = xor(2000)
    frame["y"] = np.where(2 * frame.a + rng.logistic(size=2000) > 1, "left", "stayed")
    for positive, place in ((None, 1), ("STAYED", 0)):
        checks = run_study(plan(frame, positive=positive)).checks
        (even,) = (each for each in checks.thresholds if each.chance == 0.5)
        truth, other = checks.confusion[place], checks.confusion[1 - place]
        assert (even.caught, even.missed, even.false_alarms) == (
            truth[place],
            truth[1 - place],
            other[place],
        )


@pytest.mark.parametrize(
    ("rows", "share", "copies"), [(150, 0.5, 1), (2500, 0.15, 1), (80, 0.5, 4)]
)
def test_random_labels_give_no_gain(xor, plan, rng, rows, share, copies):
    frame = pd.concat([xor(rows).assign(y=rng.random(rows) < share)] * copies)
    study = run_study(plan(frame))
    assert study.verdict == "guessing"
    assert "Nothing beats guessing" in summary(study, "en")


def test_a_straight_boundary_needs_no_features(xor, plan, rng):
    frame = xor(2000)
    study = run_study(plan(frame.assign(y=frame.a + frame.b + rng.logistic(size=2000) > 0)))
    assert study.verdict == "neither"
    assert "Features do not help here" in summary(study, "en")


def test_one_very_common_row_does_not_drown_the_signal(xor, plan):
    frame = xor(900)
    frame = frame.assign(y=frame.a + frame.b > 2)
    frame.iloc[:400] = [-1.0, -1.0, False]
    assert run_study(plan(frame)).gains["raw-majority"].low > 0.05


def test_many_noisy_columns_call_for_tuning(plan, rng):
    frame = pd.DataFrame(rng.normal(size=(200, 70))).add_prefix("x")
    study = run_study(plan(frame.assign(y=frame.x0 + 0.4 * rng.normal(size=200) > 0)))
    assert study.verdict == "tuning"


def test_held_out_rows_influence_no_choice(xor, plan):
    made = plan(xor(2000))
    ((_, test),) = made.folds
    X, y = made.X.copy(), made.rows.y.copy()
    X.iloc[test], y[test] = X.iloc[test] * 50 + 9, 1 - y[test]
    rows, outcome = (dataclasses.replace(each, y=y) for each in (made.rows, made.outcome))
    spoiled = dataclasses.replace(made, X=X, rows=rows, outcome=outcome)
    before, after = run_study(made), run_study(spoiled)
    assert (after.trials, after.features[0].formula) == (before.trials, before.features[0].formula)
    assert after.scores != before.scores


@pytest.mark.parametrize("form", ["category", "number", "gap"])
def test_a_column_that_gives_the_target_away_is_named_first(xor, plan, form):
    frame = xor(2000)
    yes = frame.y == "yes"
    leak = {"category": frame.y + "!", "number": yes * 9 + frame.a, "gap": frame.b.where(yes)}
    study = run_study(plan(frame.assign(refund=leak[form])))
    assert [finding.column for finding in study.findings if finding.code == "leak"] == ["refund"]
    assert summary(study, "en").startswith("Column 'refund' gives the target away")


def test_a_sample_that_favours_a_rare_class_keeps_probabilities_true(xor, plan, rng, monkeypatch):
    monkeypatch.setattr(folds, "TRAIN_ROWS", 2000)
    study = run_study(plan(xor(30_000).assign(y=rng.random(30_000) < 0.01)))
    assert "sampled" in {finding.code for finding in study.findings}
    assert study.split.train_rows < 2200
    assert study.scores["tuned"]["log_loss"].value == pytest.approx(0.056, abs=0.004)


AWKWARD = {
    "only categories": lambda f: f.assign(a=np.where(f.a > 0, "p", "q"), b=f.b > 0),
    "a single column": lambda f: f[["a"]].assign(y=f.a.abs() > 0.7),
    "a column named index": lambda f: f.rename(columns={"a": "index"}),
    "repeated names": lambda f: f.set_axis(["a", "a", "y"], axis=1),
    "a class of two rows": lambda f: f.assign(y=f.y.mask(f.index < 2, "maybe")),
    "missing labels": lambda f: f.assign(y=f.y.mask(f.index < 4)),
    "a huge outlier": lambda f: f.assign(a=f.a.mask(f.index == 3, 1e300)),
    "thousands of categories": lambda f: f.assign(c=[f"k{i % 2000}" for i in f.index]),
}


@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_tables_are_solved_and_drawn(xor, case):
    frame = AWKWARD[case](xor(4000 if "thousands" in case else 2100))
    report = featurelift.report(frame, "y")
    assert report.results["metrics"]["engineered"] > 0.95
    assert "id" not in {finding["code"] for finding in report.results["findings"]}
    assert 'id="fig-driver1"' in report.html("ru")
    assert report.predict(frame).prediction.nunique() >= 2


def test_a_fold_in_which_no_column_varies(xor):
    frame = xor(200)[["y"]].assign(flag=np.arange(200) == 3)
    assert featurelift.report(frame, "y").results["verdict"] == "guessing"


def test_the_smallest_table_gives_a_page(xor):
    frame = xor(20).assign(y=["rare"] * 2 + ["usual"] * 18)
    assert "With so few independent rows" in featurelift.report(frame, "y").html()
