import dataclasses

import numpy as np
import pandas as pd
import pytest

import featurelift
from featurelift.study import folds
from featurelift.study.page import summary
from featurelift.study.run import run_study
from featurelift.tables.limits import MIN_CELL


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_an_interaction_is_found_and_credited_to_features(xor, plan):
    study = run_study(plan(xor(300)))
    assert study.verdict == "features"
    assert study.scores["raw"]["accuracy"].high < 0.75 < study.scores["engineered"]["accuracy"].low
    assert study.curve[0] == study.scores["tuned"]["accuracy"]
    assert study.curve[-1] == study.scores["engineered"]["accuracy"]
    assert np.trace(study.confusion) / 300 == study.curve[-1].value
    for picture in [*study.pairs, study.features[0].profile]:
        cells = picture.counts.sum(axis=-1)
        assert cells[cells > 0].min() >= MIN_CELL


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
    spoiled = dataclasses.replace(made, X=X, rows=dataclasses.replace(made.rows, y=y))
    before, after = run_study(made), run_study(spoiled)
    assert (after.trials, after.chosen, after.code) == (before.trials, before.chosen, before.code)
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
    from featurelift.rendering.locale import Locale
    from featurelift.study.figures import draw_study

    frame = AWKWARD[case](xor(4000 if "thousands" in case else 2100))
    report = featurelift.report(frame, "y")
    assert report.results["metrics"]["engineered"] > 0.95
    assert "id" not in {finding["code"] for finding in report.results["findings"]}
    assert {"curve", "feature-1"} <= draw_study(report._study, Locale("ru")).keys()


def test_a_fold_in_which_no_column_varies(xor):
    frame = xor(200)[["y"]].assign(flag=np.arange(200) == 3)
    assert featurelift.report(frame, "y").results["verdict"] == "guessing"


def test_the_smallest_table_gives_a_page(xor):
    frame = xor(20).assign(y=["rare"] * 2 + ["usual"] * 18)
    assert "With so few independent rows" in featurelift.report(frame, "y").html()
