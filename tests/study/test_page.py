"""Every wording that the results can call for exists in every language."""

import dataclasses
import re
from typing import get_args

import numpy as np
import pandas as pd
import pytest

from featurelift.paths import DOCS, PACKAGE, languages
from featurelift.rendering.locale import Locale
from featurelift.study import page
from featurelift.study.diagnostics import confusion_rows
from featurelift.study.result import Verdict
from featurelift.study.run import run_study
from featurelift.study.wording import short_and_distinct
from featurelift.tables import Finding


def shape(entry):
    """Keys and placeholders; plural forms differ between languages."""
    if isinstance(entry, str):
        return set(re.findall(r"{(\w+)}", entry))
    return shape(entry["other"]) if "other" in entry else {k: shape(v) for k, v in entry.items()}


@pytest.mark.parametrize("language", languages())
def test_catalogues_agree(language):
    ours, english = (Locale(code).entry("study") for code in (language, "en"))
    assert shape(ours) == shape(english)


def test_every_finding_has_a_wording_and_a_remedy():
    source = "".join(path.read_text("utf-8") for path in PACKAGE.rglob("*.py"))
    worded = set(Locale("en").entry("study.finding"))
    assert set(re.findall(r'Finding\("([\w-]+)"', source)) <= worded
    assert worded == set(Locale("en").entry("study.remedy"))
    manual = (DOCS / "report.md").read_text("utf-8")
    assert worded <= set(re.findall(r"`([\w-]+)`", manual))


def test_every_verdict_and_outcome_can_be_written(xor, plan, monkeypatch):
    study = run_study(plan(xor(2000)))
    drawn = page.draw_study(study, Locale("en"))
    monkeypatch.setattr(page, "draw_study", lambda *_: drawn)
    findings = [Finding(code, "a", 3) for code in Locale("en").entry("study.finding")] * 14
    for verdict in get_args(Verdict):
        for outcome in ["better", "worse", "negligible", "unclear"]:
            gains = {k: dataclasses.replace(g, verdict=outcome) for k, g in study.gains.items()}
            other = dataclasses.replace(study, verdict=verdict, gains=gains, findings=findings)
            for locale in map(Locale, languages()):
                wording = locale.entry(f"study.verdict.{verdict}")
                headline = wording.get("unproven") or wording.get("mostly") or wording["headline"]
                assert headline in page.summary(other, locale.code)
                assert headline in page.render_page(other, locale)


def test_the_bounds_of_a_target_are_told_and_handed_over(xor, plan):
    frame = xor(600).assign(y=lambda f: (50 + 40 * f.a + 20 * f.b).clip(0, 100))
    study = run_study(plan(frame, task="numbers"))
    assert study.model.predict(frame).prediction.between(0, 100).all()
    assert "between 0 and 100" in page.render_page(study, Locale("en"))


def test_the_cap_on_terms_that_multiply_is_told_in_the_units_of_the_target(xor, plan):
    frame = xor(1500).assign(y=lambda f: np.minimum(100 * np.exp(f.a + f.b / 2), 450))
    study = run_study(plan(frame, task="numbers"))
    html = page.render_page(study, Locale("en"))
    assert "terms multiply" in html
    assert "never more than 450." in html
    assert "run away" not in html


def test_rare_levels_are_no_gain_from_features_and_the_true_extremes_are_named(plan):
    rng = np.random.default_rng(0)
    shop, effects = np.repeat(np.arange(150), [60] * 20 + [10] * 130), rng.uniform(-3, 3, 150)
    effects[-2:] = -4.5, 4.5
    y = effects[shop] + rng.normal(0, 0.2, len(shop))
    study = run_study(plan(pd.DataFrame({"town": [f"t{n}" for n in shop], "y": y}), task="numbers"))
    assert study.scores["raw"]["r2"].value > 0.95
    assert study.verdict in ("tuning", "neither")
    assert (study.drivers[0].first.at, study.drivers[0].second.at) == ("t148", "t149")


def test_labels_that_start_alike_stay_distinct():
    labels = ["Категория товаров номер 7", "Категория товаров номер 17", "Other goods of any kind"]
    assert short_and_distinct(labels, 14) == ["…номер 7", "…номер 17", "Other goods o…"]
    assert len(set(short_and_distinct(["a" * 30 + end + "b" * 30 for end in "xy"], 14))) == 2


def test_a_mistake_among_the_rarest_classes_is_no_hit():
    confusion = np.eye(14, dtype=int) * 5
    confusion[12, 13], confusion[0, 13], confusion[13, 1] = 4, 2, 1
    first, *_, rest = confusion_rows(confusion.tolist())
    assert (first.wrong, rest.right, rest.wrong, rest.rows) == (2, 15, 4, 20)


def test_a_weak_signal_is_told_with_the_best_of_the_models_auc(xor, plan):
    frame = xor(6000)
    frame["y"] = frame.a / frame.a.std() + 2 * np.random.default_rng(1).logistic(size=6000) > 0
    study = run_study(plan(frame))
    aucs = [scores["roc_auc"].value for scores in study.scores.values()]
    assert min(aucs) == 0.5 < 0.58 < max(aucs)
    assert f"{max(aucs):.2f}" in page.summary(study, "en").split("The signal is weak.")[1][:250]
